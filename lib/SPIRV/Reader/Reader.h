// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Rebuilds LLVM IR from a ParsedModule.
//
// LLVM's constructors assert or accept nonsense, so operand types are checked
// before anything is created. After an error, the accessors here still give a
// value of the type that was asked for.

#ifndef LLVM_SPIRV_READER_READER_H
#define LLVM_SPIRV_READER_READER_H

#include "Builtins/BuiltinBuilder.h"
#include "Reader/Annotations.h"
#include "Reader/Debug.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace llvm {
class APInt;
class BasicBlock;
class Constant;
class FunctionType;
class GlobalObject;
class Instruction;
class MDNode;
class PHINode;
} // namespace llvm

namespace spirv {

Expected<std::unique_ptr<Module>>
readModule(LLVMContext &Ctx, const ParsedModule &In, const Options &Opts);

/// Of a type or a constant, if all that it shares is written out.
constexpr uint64_t MaxParts = 1 << 26;
constexpr uint64_t MaxTypeBytes = uint64_t(1) << 48;
/// How many lanes and members may be made that the module does not spell out.
constexpr uint64_t MaxExpansion = 1 << 20, ExpansionPerWord = 16;

/// An instruction, or the operation of an OpSpecConstantOp, taken apart.
struct Step {
  Op Code;
  Id TypeId = 0, Result = 0;
  /// Void if there is no result type.
  Type *Ty = nullptr;
  /// The operands after the result.
  ArrayRef<Word> Ops;

  Word operator[](size_t I) const { return I < Ops.size() ? Ops[I] : 0; }
  ArrayRef<Word> from(size_t I) const {
    return Ops.drop_front(std::min(I, Ops.size()));
  }
};

/// \p Words must hold \p Width bits.
APInt literal(unsigned Width, ArrayRef<Word> Words);

/// The state of one module being read. Its functions are spread over this
/// folder's files, by subject.
class Reader {
public:
  /// \p Emitter must not fold, and \p Folder must.
  Reader(const ParsedModule &In, Module &M, const Options &Opts,
         Diagnostics &Diags, IRBuilderBase &Emitter, IRBuilderBase &Folder);
  void run();

  const ParsedModule &In;
  Module &M;
  LLVMContext &Ctx;
  const Options &Opts;
  Diagnostics &Diags;
  /// The emitter, or the folder while a constant is worked out.
  IRBuilderBase *IR;
  BuiltinBuilder Builtins;
  Annotations Notes;
  /// Set where the module has its own way with LLVM's rules, which only the
  /// verifier knows in full.
  bool NeedsVerifier = false;
  /// What extensions have made so far: strings by their text, and nodes by id.
  StringMap<Constant *> AnnotationTexts;
  DenseMap<Id, MDNode *> MetadataNodes;

  /// Reports that the module is invalid.
  std::nullptr_t fail(const Twine &Why);
  /// Fails unless \p Holds.
  bool check(bool Holds, const char *Why = "an operand has the wrong type") {
    if (!Holds)
      fail(Why);
    return Holds;
  }
  bool isFriendly() const {
    return Builtins.Target == Spelling::SPIRVFriendlyIR;
  }

  // Limits.cpp
  /// Counts work that a few words have asked for. Fails if it is too much.
  bool spend(uint64_t Steps, const char *On = "vectors and aggregates");

  // Types.cpp
  Type *type(Id I);
  uint64_t bytesOf(Type *Ty) const;
  /// The SPIR-V type of the value \p I.
  Id typeIdOf(Id I) const;
  /// What the pointer type \p Pointer points to, or null if it does not say.
  Type *pointee(Id Pointer);
  /// As type(), but a pointer keeps its pointee.
  Type *typeWithPointee(Id I, unsigned Depth = 0);

  // Constants.cpp

  Value *value(Id I) {
    return I < Values.size() && Values[I] ? Values[I] : materialize(I);
  }
  Value *value(Id I, Type *Expected);
  Value *pointer(Id I);
  /// Null unless \p I is a constant.
  Constant *constant(Id I) const;
  std::optional<uint64_t> integer(Id I) const;
  /// The operands of \p S, and of the instructions that continue it.
  SmallVector<Word, 16> continuedOperands(const Step &S) const;

  // Instructions.cpp

  /// Null after an error, or if there is no result.
  Value *instruction(const Step &S);

  BasicBlock *block(Id Label);

  // Calls.cpp

  /// Spells an instruction as a call to a builtin.
  Value *builtin(const Step &S, Opcode Code, ArrayRef<Word> Ops);

  // Decorations.cpp

  Modifiers modifiers(Id Result) const;
  MaybeAlign alignment(Id Target) const;

  /// A list for `!spirv.Decorations`, of those that \p Keep takes.
  MDNode *decorationList(Id Target, function_ref<bool(Decoration)> Keep);

private:
  friend DebugRebuilder;

  // Reader.cpp
  Step decode(Inst I);
  void readModuleInstruction(Inst I);
  void readMemoryModel(Inst I);
  void define(Id Result, Value *V);
  void finish();

  // Limits.cpp
  bool measure(const Step &S);
  void checkDominance();

  // Types.cpp
  Type *newType(const Step &S);
  Type *opaque(const Step &S);
  Type *sizedType(Id I);

  // Constants.cpp
  Value *materialize(Id I);
  Constant *newConstant(const Step &S);
  Constant *scalar(const Step &S);
  Constant *fold(const Step &S);
  Value *evaluate(const Step &S);

  // Globals.cpp
  Value *globalVariable(const Step &S);
  void declareFunctions(InstIterator From);
  void declareFunction(Inst I, bool AddressTaken = false);
  void nameGlobal(GlobalObject &G, Id Result);
  void mergeKernelWrappers();
  void restoreIntrinsics();

  // Kernels.cpp
  void describeKernels();
  void describeArguments(Function &Kernel, Inst Definition);
  void readExecutionMode(Function &Kernel, Inst I);

  // Functions.cpp
  InstIterator readFunction(InstIterator At);
  bool readInBlock(const Step &S);
  void finishFunction();
  void terminate(const Step &S);
  void readSwitch(const Step &S);
  void completeLoops();
  void completePhis();

  // Instructions.cpp
  Value *binary(const Step &S, unsigned Opcode);
  Value *compare(const Step &S, unsigned Predicate);
  Value *conversion(const Step &S, unsigned Opcode);
  Value *bitcast(const Step &S);
  Value *modulo(const Step &S);
  Value *carrying(const Step &S);

  // Memory.cpp
  Value *memory(const Step &S);
  Value *stackVariable(const Step &S);
  Value *accessChain(const Step &S);
  void copyMemory(const Step &S);
  Type *pointeeOfValue(Id Pointer);
  /// Where the next instruction stores the result of \p S, if it does.
  Value *storeTarget(const Step &S);
  void markVolatileAccesses();

  // Composites.cpp
  Value *composite(const Step &S);
  Value *construct(const Step &S);
  Value *extract(Value *Composite, ArrayRef<Word> Indices);
  Value *insert(Value *Composite, Value *Member, ArrayRef<Word> Indices);
  Value *shuffle(const Step &S);
  Value *copyLogical(Value *V, Type *Ty, unsigned Depth = 0);

  // Matrices.cpp
  Value *matrix(const Step &S);

  // Calls.cpp
  Value *functionCall(const Step &S);
  /// Whether an extended instruction does something.
  bool isSemantic(const Step &S) const;
  Value *extendedInstruction(const Step &S);
  Value *otherInstruction(const Step &S);

  // Decorations.cpp
  std::optional<uint64_t> decoratedNumber(Id Target, Decoration ByLiteral,
                                          Decoration ById) const;
  /// Gives the value to use from then on.
  Value *decorate(Instruction &I, const Step &S);
  void decorateFunction(Function &F, Inst Definition);

  IRBuilderBase &Emitter, &Folder;
  /// By id.
  std::vector<Type *> Types;
  std::vector<Value *> Values;
  struct Extent {
    Word Depth = 0, Size = 0;
  };
  std::vector<Extent> Extents;
  uint64_t Spent = 0;
  bool HasMemoryModel = false, UsesImages = false, UsesDoubles = false,
       UsesHalves = false, HasSmallNumbers = false, DeclaredFunctions = false;
  /// The functions and variables that have decorations.
  SmallVector<Id> DecoratedGlobals;
  /// The variables and parameters that are decorated Volatile.
  SmallVector<Value *, 0> VolatileObjects;
  SmallVector<Inst> AuxData;
  Inst Source;
  SmallVector<Inst> EntryPoints, ExecutionModes, Strings;
  SmallVector<StringRef> SourceExtensions;
  /// By "kernel_arg_type.kernel", the list that an OpString holds.
  StringMap<StringRef> ArgumentStrings;
  /// By function id, its first entry point.
  DenseMap<Id, Inst> EntryPointOf;
  SmallVector<std::pair<GlobalVariable *, BuiltIn>> BuiltinVariables;
  /// Takes the instructions of a constant that does not fold.
  Function *Scratch = nullptr;
  unsigned Nesting = 0;

  DebugRebuilder Debug{*this};

  // The function being read.

  Function *Current = nullptr;
  /// The ids that end with it.
  SmallVector<Id, 0> Locals;
  SmallVector<std::pair<PHINode *, ArrayRef<Word>>> Phis;
  /// The mask and parameters of each loop's hints, with its header.
  SmallVector<std::pair<BasicBlock *, ArrayRef<Word>>> Loops;
  /// A store that the builtin before it has made, through an sret parameter.
  const Word *StoreDone = nullptr;
  SmallVector<Instruction *> MaybeUnused;
};

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Writes lowered IR into a ModuleBuilder.

#ifndef LLVM_SPIRV_WRITER_WRITER_H
#define LLVM_SPIRV_WRITER_WRITER_H

#include "Module/ModuleBuilder.h"
#include "Writer/Debug.h"
#include "Writer/PointerTypes.h"

#include "llvm/ADT/DenseSet.h"

namespace llvm {
class AllocaInst;
class APInt;
class Argument;
class BasicBlock;
class CmpInst;
class GlobalObject;
class GlobalValue;
class GlobalVariable;
class MDNode;
class PHINode;
class Use;
} // namespace llvm

namespace spirv {

/// Lowers \p M, which changes it, and writes it.
Expected<WordBuffer> writeModule(Module &M, const Options &Opts,
                                 function_ref<void()> AfterLowering = nullptr);

/// A value and its SPIR-V type.
struct Typed {
  Id Value = 0, Type = 0;
};

bool isEntryPoint(const Function *F);
void appendLiteral(Operands &Ops, const APInt &Value);

/// The state of one module being written. Its functions are spread over this
/// folder's files, by subject.
class Writer {
public:
  Writer(const Module &M, const Options &Opts, ModuleBuilder &Out,
         Diagnostics &Diags);
  void run();

  const Module &M;
  const Options &Opts;
  ModuleBuilder &Out;
  Gate &Features;
  Diagnostics &Diags;
  /// Whether pointers are written as SPV_KHR_untyped_pointers has them.
  const bool Untyped;
  /// The ids of the metadata nodes that have been declared.
  DenseMap<const MDNode *, Id> MetadataIds;

  // Types.cpp

  /// Pointers in \p Ty point to i8, unless they are TypedPointerTypes.
  Id type(Type *Ty);
  Id pointerType(unsigned Space, Id Pointee);
  Id typedPointerType(unsigned Space, Id Pointee);
  /// A pointer in the storage class of \p Pointer; untyped if \p Pointee is
  /// zero.
  Id pointerLike(Id Pointer, Id Pointee);
  Id untypedPointerType(unsigned Space);
  Id pointee(PointerTypes::Node N, unsigned Depth = 0);
  /// The type of \p V, with the pointee that was inferred for it.
  Id inferredType(const Value *V);
  /// The type of member \p Index of a composite type.
  Id memberType(Id Composite, uint64_t Index) const;
  /// What a typed pointer points to, or zero.
  Id pointeeOf(Id Pointer) const;
  StorageClass storageClass(unsigned Space);

  // Constants.cpp

  Id integer(Id Type, unsigned Width, uint64_t Value);
  Id int32(Word Value);
  /// \p C with the type \p Wanted, or else with its own.
  Typed constant(const Constant *C, Id Wanted = 0);
  /// Writes a composite type or constant, in pieces if it is too long.
  Id declareLong(Op Code, Id Type, ArrayRef<Word> Members, bool Shared);

  // Functions.cpp

  Typed value(const Value *V);
  Id id(const Value *V) { return value(V).Value; }
  /// \p V with the type \p Wanted, which may take a bitcast.
  Id idAs(const Value *V, Id Wanted);
  /// \p Pointer as a pointer to \p Pointee.
  Id pointerTo(const Value *Pointer, Id Pointee);
  /// Appends an instruction to the current function, and gives its result.
  Id emit(Op Code, Id Type, ArrayRef<Word> Ops);
  Typed typed(Op Code, Id Type, ArrayRef<Word> Ops) {
    return {emit(Code, Type, Ops), Type};
  }
  /// A variable of the current function, or of the module.
  Typed variable(Id Type, Id Pointee, Id Initializer = 0);
  Typed localVariable(Id Pointee, Id Initializer = 0) {
    return variable(pointerType(PrivateSpace, Pointee), Pointee, Initializer);
  }

  // Globals.cpp
  /// A function or a global variable, and what it needs of an entry point.
  struct Global {
    Typed As;
    /// A function's type; its parameters' ids follow its own.
    Id Signature = 0;
    bool IsInput = false, ForbidsContraction = false;
    /// The functions it calls and the variables it uses.
    SmallVector<const GlobalValue *, 2> Uses;
    /// The last entry point that reached it.
    const Function *Visitor = nullptr;
  };
  /// Declares \p G if that has not been done, and notes the use.
  Global &use(const GlobalValue &G);
  /// Zero if \p G is not in the output.
  Id idIfWritten(const GlobalValue &G) const;
  void forbidContraction() { Current->ForbidsContraction = true; }

  // EntryPoints.cpp

  /// Adds a mode, unless \p Entry has it already.
  void executionMode(Id Entry, ExecutionMode Mode, ArrayRef<Word> Args = {});

  // Instructions.cpp

  Typed instruction(const Instruction &I);
  /// The operations that instructions and constant expressions share.
  Typed operation(const User &U, unsigned Opcode);
  void appendMemoryAccess(Operands &Ops, const Instruction &I,
                          uint64_t Alignment);

  // Calls.cpp

  Typed call(const CallInst &Call);
  Id extended(OpenCLStd Code, Id Type, ArrayRef<Word> Ops);

  // Decorations.cpp

  /// Adds a decoration if it is allowed.
  void hint(Id Target, Decoration D, ArrayRef<Word> Args = {});
  void decorateInstruction(const Instruction &I, Id Result);
  void decorateFunction(const Function &F, Id Result);
  void decorateVariable(const GlobalVariable &G, Id Result);
  void decorateFromMetadata(Id Target, const MDNode *List, const Value &Owner);

private:
  friend DebugEmitter;

  /// OpLoopMerge or OpLoopControlINTEL.
  struct LoopControlInst {
    Op Code;
    Operands Ops;
    /// The operands that name values, which may be still to come, by their
    /// distance from the end.
    SmallVector<std::pair<size_t, const Value *>, 0> Arrays;
  };

  // Writer.cpp
  void writeHeader();

  // Globals.cpp
  void declareGlobals();
  Global &declare(const GlobalValue &G);
  void declareVariable(const GlobalVariable &G, Global &Record);
  void declareFunction(const Function &F, Global &Record);
  void declareBuiltinVariable(const Function &F, BuiltIn Which);
  bool isWritten(const Function &F) const;
  bool isWritten(const GlobalVariable &G) const;

  // EntryPoints.cpp
  void writeEntryPoints();
  void writeEntryPoint(const Function &Kernel);
  void writeKernelModes(const Function &Kernel, Id Entry);
  void writeListedModes();

  // Types.cpp
  Id newType(Type *Ty);
  Id opaque(TargetExtType *Ty);
  Id arrayType(Id Element, uint64_t Length);

  // Constants.cpp
  Id newConstant(const Constant *C, Id Type);
  Typed expression(const Constant *C);

  // Functions.cpp
  void writeFunction(const Function &F);
  void writeBody(const Function &F);
  void writeBlock(const BasicBlock &Block);
  void writeTerminator(const Instruction &I);
  void findLoopMerges(const Function &F);
  LoopControlInst loopControl(const Function &F, const MDNode &LoopId);
  Typed phi(const PHINode &Phi);

  // Instructions.cpp
  Typed stackVariable(const AllocaInst &Alloca);
  Typed compare(const CmpInst &Compare);
  Typed conversion(const User &U, unsigned Opcode);
  Typed addressSpaceCast(const User &U);
  Typed accessChain(const User &U);
  Typed select(const Instruction &I);
  Id selectMembers(Id Condition, Type *Ty, Id IfTrue, Id IfFalse);

  // Calls.cpp
  Typed intrinsic(const CallInst &Call);
  Typed functionCall(const CallInst &Call, const Function &F);
  void copyMemory(const CallInst &Call);

  // Builtins.cpp
  Typed builtin(const CallInst &Call, Callee &Info, FriendlyName Name);
  Typed builtinVariable(const CallInst &Call, BuiltIn Which);
  /// OpAbortKHR ends its block, so it stands for a call and the `unreachable`
  /// after it.
  bool isAbort(const CallInst &Call) const;

  /// Counts how deeply types and constants nest.
  class Nested {
  public:
    explicit Nested(Writer &W);
    ~Nested() { --W.Nesting; }
    Nested(const Nested &) = delete;
    Nested &operator=(const Nested &) = delete;
    explicit operator bool() const { return W.Nesting <= MaxNesting; }

  private:
    Writer &W;
  };

  PointerTypes Pointers;
  unsigned DecorationsKind;
  unsigned Nesting = 0;
  Id OpenCLStdSet = 0;
  DenseMap<Type *, Id> Types;
  /// By root node: its type, and the last pointer to it that was asked for.
  struct NodeType {
    Id Pointee = 0, Pointer = 0;
    unsigned Space = 0;
  };
  std::vector<NodeType> NodeTypes;
  /// The constants that name no global, which every function may share.
  DenseMap<const Constant *, Typed> Constants;
  /// Has every global from the start, so references into it stay good.
  DenseMap<const GlobalValue *, Global> Globals;
  /// The global whose body or initializer is being written.
  Global *Current = nullptr;
  /// Counts calls to use(), so that a constant can tell if it made one.
  size_t NumUses = 0;
  /// The variable of each builtin that is called as a function.
  DenseMap<Word, const GlobalValue *> BuiltinVariables;
  /// The execution modes that were written, with their entry points.
  DenseSet<uint64_t> Modes;
  /// The decorations that a warning has been given for.
  DenseSet<Word> DroppedHints;
  /// Whether operations become OpSpecConstantOp.
  bool InConstant = false;
  /// The instruction that first needed an extension that is not allowed.
  const Instruction *FirstRefused = nullptr;

  DebugEmitter Debug{*this};

  // The function being written.

  DenseMap<const Value *, Typed> Locals;
  /// By the block that each ends.
  DenseMap<const BasicBlock *, LoopControlInst> LoopMerges;
  SmallVector<std::pair<size_t, const Value *>, 0> LateOperands;
  /// A phi's operand is known only at the end of the block that it comes from.
  DenseMap<const Use *, Id> PointerEdges;
  DenseMap<const BasicBlock *, SmallVector<const Use *, 2>> PointerEdgesFrom;
  /// The words that wait for such an operand.
  SmallVector<std::pair<size_t, const Use *>> PhiOperands;
};

} // namespace spirv

#endif

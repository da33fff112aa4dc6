// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns an Operation into IR, in any spelling, and an OpenCL C call into
// SPIR-V friendly IR.

#ifndef LLVM_SPIRV_BUILTINS_BUILTINBUILDER_H
#define LLVM_SPIRV_BUILTINS_BUILTINBUILDER_H

#include "Builtins/Operation.h"
#include "IR/Functions.h"
#include "IR/Values.h"
#include "Support/AddressMap.h"
#include "Support/Diagnostics.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/Allocator.h"

namespace llvm {
class AllocaInst;
class GlobalVariable;
} // namespace llvm

namespace spirv {

using Spelling = SPIRV::BIsRepresentation;
struct BuiltinShape;

/// The lanes of GlobalInvocationId and its kin.
constexpr unsigned NumDimensions = 3;

/// An OpenCL C function, and the instruction that does its work.
struct BuiltinRow {
  /// Without the parts that OpenCLCall holds, and without a vector length. A
  /// name that starts with "__" is not mangled.
  StringRef Name;
  Opcode Code;
  const BuiltinShape *Arguments;
  Signature Params = {};
  /// A constant whose meaning the shape gives.
  Word Detail = 0;

  /// Params, or if there are none, the sign that the instruction asks for.
  Signature signature() const;
};

using RowList = SmallVector<BuiltinRow, 3>;

class BuiltinBuilder {
public:
  /// Code goes wherever \p IR points. It may use what \p MaxVersion has.
  BuiltinBuilder(Module &M, IRBuilderBase &IR, Diagnostics &Diags,
                 Spelling Target = Spelling::SPIRVFriendlyIR,
                 Version MaxVersion = Version::MaximumVersion)
      : M(M), IR(IR), Diags(Diags), Target(Target), MaxVersion(MaxVersion) {}

  /// For IR whose address spaces will get other numbers. Call it first.
  void nameSpacesAs(SpaceNames Names) { Spaces = Names; }

  /// Whether an atomic of OpenCL C on a pointer that is cast to the generic
  /// space is given the pointer from before the cast.
  void setNarrowsAtomics(bool V) { NarrowsAtomics = V; }
  bool narrowsAtomics() const { return NarrowsAtomics; }

  /// Spells \p O for the target. It gets the other spelling if OpenCL C has no
  /// function for it, or if the module has a symbol of its own by that name.
  /// The value has \p O's result type.
  Value *spell(const Operation &O);
  /// Null, with nothing emitted, if no function of OpenCL C can do \p O.
  Value *spellOpenCL(const Operation &O);
  /// One call to `__spirv_*`, with exactly the types of \p O.
  CallInst *friendly(const Operation &O);

  /// The value of the builtin variable \p Which, whose type is \p Ty, by calls.
  /// With \p Lane, which is an i32, only that lane of it.
  Value *readVariable(BuiltIn Which, Type *Ty, Value *Lane = nullptr);

  /// Rewrites the calls to \p F if it declares an OpenCL C builtin, and then
  /// erases it.
  void lowerOpenCLCalls(Function &F);
  /// Rewrites the loads of a builtin variable as calls. False if another kind
  /// of use is left.
  bool replaceLoadsWithCalls(GlobalVariable &Variable, BuiltIn Which);
  /// Rewrites each load of a part of a builtin vector as a load of the whole.
  void replaceLoadsOfParts(GlobalVariable &Variable);
  /// Erases the calls that only carried operands to other builtins.
  void eraseScaffolding();

  /// A call to an overloaded OpenCL C function that does the work of \p O.
  Value *callOpenCL(const Operation &O, const Twine &Name, Type *Result,
                    ArrayRef<Operand> Args, Signature Params = {});
  /// A call to \p Symbol, as it stands, that does the work of \p Code.
  CallInst *call(Opcode Code, StringRef Symbol, Type *Result,
                 ArrayRef<Operand> Args, bool Variadic = false);
  /// As clang makes a sampler of type \p Ty from its bits.
  CallInst *makeSampler(Type *Ty, Value *Bits);
  /// A variable in the entry block of the function that is being built.
  AllocaInst *temporary(Type *Ty, const Twine &Name = "");
  /// Casts a pointer to the generic address space.
  Operand generic(Operand Pointer);
  /// The integer that is as wide as an address.
  Type *sizeType() const;
  /// The level of detail of nearly every read of an image.
  Constant *floatZero();

  Module &module() const { return M; }
  IRBuilderBase &ir() const { return IR; }
  Diagnostics &diags() const { return Diags; }
  Spelling target() const { return Target; }
  Version maxVersion() const { return MaxVersion; }

private:
  /// What a builtin may do besides giving a value.
  /// OnlyConvergent is what a call to a convergent one says.
  enum Effects {
    Any,
    Convergent,
    OnlyConvergent,
    Reads,
    Pure,
    Query,
    NumEffects
  };
  static Effects findEffects(Opcode Code, Type *Result, ArrayRef<Operand> Args);
  AttributeList getAttributes(Effects E);
  Function *declare(StringRef Symbol, FunctionType *Ty, Effects E);
  CallInst *call(Function *F, ArrayRef<Operand> Args, Effects E);

  /// What may turn out to be wrong with a call once it has been emitted.
  enum Obstacle : uint8_t {
    /// The module has a symbol of its own with the builtin's name.
    NameIsTaken = 1,
    /// The instruction does not take operands of these types.
    WrongTypes = 2,
  };
  /// Runs \p Emit. If that gives null, or meets one of \p Unwanted, erases what
  /// it emitted and gives null.
  Value *emitUnless(uint8_t Unwanted, function_ref<Value *()> Emit);
  ArrayRef<BuiltinRow> rowsFor(Opcode Code);

  /// As callOpenCL(), spell(), friendly() and makeSampler() make a call.
  enum class Form { OpenCL, Friendly, Exact, Verbatim };
  struct Request {
    Form How;
    const Operation &O;
    Type *Result;
    ArrayRef<Operand> Args;
    /// These two are not for `__spirv_*`.
    StringRef Name = "";
    Signature Params = {};
  };
  struct Declared {
    WeakVH F;
    Effects Does = Any;
    uint8_t Obstacles = 0;
  };
  void mangleFor(SmallVectorImpl<char> &Symbol, const Request &R) const;
  Declared &lookUp(const Request &R, ArrayRef<Operand> Passed);
  Value *callOverload(const Request &R);
  Value *spellFriendly(const Operation &O);

  Module &M;
  IRBuilderBase &IR;
  Diagnostics &Diags;
  const Spelling Target;
  const Version MaxVersion;
  SpaceNames Spaces;
  bool NarrowsAtomics = true;
  /// Those that calls have met since emitUnless() began.
  uint8_t Obstacles = 0;

  Constant *FloatZero = nullptr;
  AttributeList Attributes[NumEffects];
  StringMap<Declared, BumpPtrAllocator> Overloads;
  std::array<StringMapEntry<Declared> *, 64> Recent{};
  StringSet<BumpPtrAllocator> Symbols;
  /// What findRowsFor() has given, by the opcode's entry.
  AddressMap<Entry, RowList> Rows;
};

/// Whether the declaration \p F stands for instructions, and is no import. One
/// that is `nobuiltin` never does.
bool isBuiltin(const Function &F);

/// Gives each builtin that \p M calls the spelling \p Target, where it has one.
Error respell(Module &M, Spelling Target);

} // namespace spirv

#endif

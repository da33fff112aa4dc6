// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns an Operation into IR, in any spelling, and an OpenCL C call into
// SPIR-V friendly IR.

#ifndef LLVM_SPIRV_BUILTINS_BUILTINBUILDER_H
#define LLVM_SPIRV_BUILTINS_BUILTINBUILDER_H

#include "Builtins/Operation.h"
#include "IR/Functions.h"
#include "IR/Values.h"
#include "Support/Diagnostics.h"

#include "llvm/ADT/DenseMap.h"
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

using RowList = SmallVector<BuiltinRow, 1>;

class BuiltinBuilder {
public:
  /// Code goes wherever \p IR points. It may use what \p MaxVersion has.
  BuiltinBuilder(Module &M, IRBuilderBase &IR, Diagnostics &Diags,
                 Spelling Target = Spelling::SPIRVFriendlyIR,
                 Version MaxVersion = Version::MaximumVersion)
      : M(M), IR(IR), Diags(Diags), Target(Target), MaxVersion(MaxVersion) {}

  /// For IR whose address spaces will get other numbers. Call it first.
  void nameSpacesAs(SpaceNames Names) { Spaces = Names; }

  /// Spells \p O for the target, or as `__spirv_*` if OpenCL C has no name for
  /// it. The value has \p O's result type.
  Value *spell(const Operation &O);
  /// Null, with nothing emitted, if OpenCL C has no name for \p O.
  Value *spellOpenCL(const Operation &O);
  /// One call to `__spirv_*`, with exactly the types of \p O.
  CallInst *friendly(const Operation &O);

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
  /// Whether a builtin with the name \p Symbol has been called.
  bool hasCalled(StringRef Symbol) const { return Symbols.contains(Symbol); }

  /// A call to an overloaded OpenCL C function that does the work of \p O.
  Value *callOpenCL(const Operation &O, const Twine &Name, Type *Result,
                    ArrayRef<Operand> Args, Signature Params = {});
  /// A call to \p Symbol, as it stands, that does the work of \p Code.
  CallInst *call(Opcode Code, StringRef Symbol, Type *Result,
                 ArrayRef<Operand> Args, bool Variadic = false);
  /// A variable in the entry block of the function that is being built.
  AllocaInst *temporary(Type *Ty, const Twine &Name = "");
  /// Casts a pointer to the generic address space.
  Operand generic(Operand Pointer);
  /// The integer that is as wide as an address.
  Type *sizeType() const;

  Module &module() const { return M; }
  IRBuilderBase &ir() const { return IR; }
  Diagnostics &diags() const { return Diags; }
  Spelling target() const { return Target; }
  Version maxVersion() const { return MaxVersion; }

private:
  /// What a builtin may do besides giving a value.
  enum Effects { Any, Convergent, Reads, Pure, Query, NumEffects };
  static Effects findEffects(Opcode Code, Type *Result, ArrayRef<Operand> Args);
  AttributeList getAttributes(Effects E);
  Function *declare(StringRef Symbol, FunctionType *Ty, Effects E);
  CallInst *call(Function *F, ArrayRef<Operand> Args, Effects E);

  /// As callOpenCL(), spell() and friendly() make a call.
  enum class Form { OpenCL, Friendly, Exact };
  struct Request {
    Form How;
    const Operation &O;
    Type *Result;
    ArrayRef<Operand> Args;
    /// These two are only for OpenCL C.
    StringRef Name = "";
    Signature Params = {};
  };
  struct Declared {
    WeakVH F;
    Effects Does = Any;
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

  AttributeList Attributes[NumEffects];
  StringMap<Declared, BumpPtrAllocator> Overloads;
  StringSet<BumpPtrAllocator> Symbols;
  /// What findRowsFor() has given, by set and opcode.
  DenseMap<uint64_t, RowList> Rows;
};

/// Whether the declaration \p F stands for instructions, and is no import.
bool isBuiltin(const Function &F);

} // namespace spirv

#endif

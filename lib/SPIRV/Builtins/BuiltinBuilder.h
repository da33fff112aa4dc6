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
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/Allocator.h"

namespace llvm {
class AllocaInst;
class GlobalVariable;
} // namespace llvm

namespace spirv {

using Spelling = SPIRV::BIsRepresentation;
struct BuiltinRow;

class BuiltinBuilder {
public:
  /// Code goes wherever \p IR points. It may use what \p MaxVersion has.
  BuiltinBuilder(Module &M, IRBuilderBase &IR, Diagnostics &Diags,
                 Spelling Target = Spelling::SPIRVFriendlyIR,
                 Version MaxVersion = Version::MaximumVersion)
      : M(M), IR(IR), Diags(Diags), Target(Target), MaxVersion(MaxVersion) {}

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
  /// Erases the calls that only carried operands to other builtins.
  void eraseScaffolding();

  // For the families of builtins.

  /// A call to an overloaded OpenCL C function that does the work of \p O.
  Value *openCL(const Operation &O, const Twine &Name, Type *Result,
                ArrayRef<Operand> Args, StringRef Signature = "");
  /// A call to \p Symbol, as it stands, that does the work of \p Code.
  CallInst *call(Opcode Code, StringRef Symbol, Type *Result,
                 ArrayRef<Operand> Args, bool Variadic = false);
  AllocaInst *temporary(Type *Ty, const Twine &Name = "");
  /// Casts a pointer to the generic address space.
  Operand generic(Operand Pointer);
  Type *sizeType() const;

  Module &M;
  IRBuilderBase &IR;
  Diagnostics &Diags;
  const Spelling Target;
  const Version MaxVersion;
  /// If it is set, the next `__spirv_*` declaration follows it in the module.
  Function *DeclareAfter = nullptr;

private:
  /// What a builtin may do besides giving a value.
  enum Effects { Any, Convergent, Pure, Query, NumEffects };
  static Effects effectsOf(Opcode Code, ArrayRef<Operand> Args);
  AttributeList attributes(Effects E);
  Function *declare(StringRef Symbol, FunctionType *Ty, Effects E);
  CallInst *call(Function *F, ArrayRef<Operand> Args, Effects E);

  /// As openCL(), spell() and friendly() make a call.
  enum class Form { OpenCL, Friendly, Exact };
  struct Request {
    Form How;
    const Operation &O;
    Type *Result;
    ArrayRef<Operand> Args;
    /// Only for OpenCL C.
    StringRef Name = "", Signature = "";
  };
  struct Declared {
    WeakVH F;
    Effects Does = Any;
  };
  void mangleFor(SmallVectorImpl<char> &Symbol, const Request &R) const;
  Declared &lookUp(const Request &R, ArrayRef<Operand> Passed);
  Value *mangledCall(const Request &R);
  Value *spellFriendly(const Operation &O);

  AttributeList Attributes[NumEffects];
  StringMap<Declared, BumpPtrAllocator> Overloads;
  /// What rowsFor() has given, by set and opcode.
  DenseMap<uint64_t, ArrayRef<BuiltinRow>> Rows;
};

} // namespace spirv

#endif

// Turns an Operation into IR, in any spelling, and an OpenCL C call into
// SPIR-V friendly IR.

#ifndef LLVM_SPIRV_BUILTINS_BUILTINBUILDER_H
#define LLVM_SPIRV_BUILTINS_BUILTINBUILDER_H

#include "Builtins/Operation.h"
#include "Support/Diagnostics.h"

#include "llvm/IR/Attributes.h"

namespace llvm {
class AllocaInst;
class ConstantInt;
class GlobalVariable;
class IRBuilderBase;
class Module;
class Use;
} // namespace llvm

namespace spirv {

using Spelling = SPIRV::BIsRepresentation;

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
  Value *mangledCall(const Operation &O, StringRef Name, Type *Result,
                     ArrayRef<Operand> Args, StringRef Signature, Dialect D,
                     bool StructsByPointer);
  Value *spellFriendly(const Operation &O);

  AttributeList Attributes[NumEffects];
};

/// What is wrong with the types of a call to a builtin, or nothing.
std::string typeFault(Opcode Code, Type *Result, ArrayRef<Use> Args,
                      const Module &M);

/// The value of an integer constant.
std::optional<uint64_t> constantOf(const Value *V);
/// Zero for anything but a vector.
unsigned vectorLength(const Type *Ty);
Value *buildVector(IRBuilderBase &IR, ArrayRef<Value *> Lanes);

} // namespace spirv

#endif

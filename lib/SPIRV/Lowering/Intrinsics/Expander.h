// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the expansions of intrinsics share. Each file beside this one has a
// subject, and one of the expand*() functions below. That emits code before the
// call, and gives the value that replaces it. It gives null if the intrinsic is
// not its own, or is to be kept; and done() for a call that has no result.

#ifndef LLVM_SPIRV_LOWERING_INTRINSICS_EXPANDER_H
#define LLVM_SPIRV_LOWERING_INTRINSICS_EXPANDER_H

#include "Lowering/Rewriting.h"

namespace spirv {

/// One call that is being expanded.
struct Expander {
  using CL = OpenCLStd;

  Expander(LoweringContext &C, CallInst &Call)
      : C(C), IR(C.IR), Call(Call), ID(Call.getIntrinsicID()),
        Ty(Call.getType()) {
    assert(Call.getCalledFunction() &&
           Call.getCalledFunction()->isIntrinsic() &&
           "only an intrinsic is expanded");
  }

  Value *arg(unsigned I) const { return Call.getArgOperand(I); }
  /// What an expansion gives for a call with no result. Any value but null
  /// would do.
  Value *done() const { return IR.getTrue(); }
  /// Calls the `__spirv_*` builtin for the instruction \p Code.
  Value *callBuiltin(Opcode Code, Type *Result, OperandList Args,
                     Modifiers Mods = {}) const {
    return C.Builtins.friendly({Code, Result, std::move(Args), Mods});
  }
  /// Calls another intrinsic, and lowers that call.
  Value *callIntrinsic(Intrinsic::ID Other, Type *Result,
                       ArrayRef<Value *> Args) const;
  /// Builds the call's result, which is a struct of two members.
  Value *makePair(Value *First, Value *Second) const {
    assert(Ty->isStructTy() && numMembers(Ty) == 2 && "the result is no pair");
    return buildComposite(IR, Ty, {First, Second});
  }
  /// `select (cmp P A, B), A, B`: the minimum or the maximum, by \p P.
  Value *pick(CmpInst::Predicate P, Value *A, Value *B) const {
    return IR.CreateSelect(IR.CreateCmp(P, A, B), A, B);
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  CallInst &Call;
  Intrinsic::ID ID;
  Type *Ty;
};

/// The modifiers of a builtin that rounds as \p How says. They are empty if
/// SPIR-V lacks that mode.
Modifiers roundAs(std::optional<RoundingMode> How);
/// The mode that llvm.fptrunc.round or a constrained intrinsic names, if SPIR-V
/// has it.
std::optional<FPRoundingMode> findRoundingMode(const CallInst &Call);
/// A mask of the lanes that are set in the mask of \p VP, and below its
/// explicit vector length.
Value *findActiveLanes(IRBuilderBase &IR, VPIntrinsic &VP);

Value *expandHint(const Expander &E);
Value *expandIntegerIntrinsic(const Expander &E);
Value *expandFloatIntrinsic(const Expander &E);
Value *expandVectorIntrinsic(const Expander &E);
Value *expandPredicatedIntrinsic(const Expander &E);
Value *expandAddressIntrinsic(const Expander &E);
Value *expandMemoryIntrinsic(const Expander &E);

} // namespace spirv

#endif

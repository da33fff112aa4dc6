// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the expansions of intrinsics share. Each subject has a function that
// emits code before a call and gives its result: null if it has no expansion,
// and anything else for a call with no result.

#ifndef LLVM_SPIRV_LOWERING_INTRINSICS_EXPANDER_H
#define LLVM_SPIRV_LOWERING_INTRINSICS_EXPANDER_H

#include "Lowering/Rewriting.h"

namespace spirv {

/// One call that is being expanded.
struct Expander {
  using CL = OpenCLStd;

  Expander(LoweringContext &C, CallInst &Call)
      : C(C), IR(C.IR), Call(Call), ID(Call.getIntrinsicID()),
        Ty(Call.getType()) {}

  Value *arg(unsigned I) const { return Call.getArgOperand(I); }
  /// The result of an expansion that has no value to give.
  Value *done() const { return IR.getTrue(); }
  Value *callBuiltin(Opcode Code, Type *Result, OperandList Args,
                     Modifiers Mods = {}) const {
    return C.Builtins.friendly({Code, Result, std::move(Args), Mods});
  }
  /// Calls another intrinsic, and lowers that call.
  Value *callIntrinsic(Intrinsic::ID Other, Type *Result,
                       ArrayRef<Value *> Args) const;
  /// A value of the call's type, which is a struct.
  Value *makePair(Value *First, Value *Second) const {
    return buildComposite(IR, Ty, {First, Second});
  }
  /// \p A if it compares so with \p B, and otherwise \p B.
  Value *pick(CmpInst::Predicate P, Value *A, Value *B) const {
    return IR.CreateSelect(IR.CreateCmp(P, A, B), A, B);
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  CallInst &Call;
  Intrinsic::ID ID;
  Type *Ty;
};

/// SPIR-V's rounding mode for \p How, if it has one.
Modifiers roundAs(std::optional<RoundingMode> How);
/// The mode that llvm.fptrunc.round or a constrained intrinsic names, if SPIR-V
/// has it.
std::optional<FPRoundingMode> findRoundingMode(const CallInst &Call);
/// The lanes of \p VP that are in its mask, and below its length.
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

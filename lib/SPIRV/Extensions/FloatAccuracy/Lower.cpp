// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// With SPV_INTEL_rounded_divide_sqrt, a constrained division or square root
// keeps its rounding mode.
//
//   call float @llvm.experimental.constrained.fdiv(%a, %b, !"round.upward",
//   ...)
//     =>   call float @__spirv_FDiv_rtp(%a, %b)

#include "Lowering/Intrinsics/Expander.h"

namespace spirv {

static Value *expandRounded(const Expander &E) {
  bool Divides = E.ID == Intrinsic::experimental_constrained_fdiv;
  if ((!Divides && E.ID != Intrinsic::experimental_constrained_sqrt) ||
      !E.C.Features.isNamed(Extension::SPV_INTEL_rounded_divide_sqrt) ||
      hasIllegalType(E.C.Types, E.Call))
    return nullptr;
  Modifiers Mods =
      roundAs(cast<ConstrainedFPIntrinsic>(E.Call).getRoundingMode());
  return Divides ? E.callBuiltin(Op::FDiv, E.Ty, {E.arg(0), E.arg(1)}, Mods)
                 : E.callBuiltin(OpenCLStd::sqrt, E.Ty, {E.arg(0)}, Mods);
}

extern constexpr LoweringFamily FloatAccuracyLowering = [] {
  LoweringFamily Family;
  Family.ExpandIntrinsic = expandRounded;
  return Family;
}();

} // namespace spirv

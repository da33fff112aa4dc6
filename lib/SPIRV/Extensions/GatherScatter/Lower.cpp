// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_masked_gather_scatter: what need not be done a lane at a time.

#include "Lowering/Intrinsics/Expander.h"

namespace spirv {

constexpr Extension Ext = Extension::SPV_INTEL_masked_gather_scatter;

static Value *keepGatherOrScatter(const Expander &E) {
  bool Keeps =
      (E.ID == Intrinsic::masked_gather || E.ID == Intrinsic::masked_scatter) &&
      E.C.Features.allows(Ext) && !hasIllegalType(E.C.Types, E.Call);
  return Keeps ? &E.Call : nullptr;
}

extern constexpr LoweringFamily GatherScatterLowering = [] {
  LoweringFamily Family;
  Family.ExpandIntrinsic = keepGatherOrScatter;
  Family.AllowsPointerVectors = std::optional(Ext);
  return Family;
}();

} // namespace spirv

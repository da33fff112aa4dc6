// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// With SPV_INTEL_masked_gather_scatter, vectors of pointers are legal, and
// llvm.masked.gather and llvm.masked.scatter are each one instruction. So they
// are kept for the writer, and not expanded into a branch for each lane.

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

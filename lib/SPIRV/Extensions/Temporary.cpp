// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Context.h"
namespace spirv {
extern const LoweringFamily CacheControlsLowering, FloatAccuracyLowering,
    FloatAtomicsLowering, GatherScatterLowering, MotionEstimationLowering,
    SyclLowering, VariableLengthArraysLowering;
ArrayRef<const LoweringFamily *> loweringFamilies() {
  static constexpr const LoweringFamily *All[] = {
      &CacheControlsLowering,       &FloatAccuracyLowering,
      &FloatAtomicsLowering,        &GatherScatterLowering,
      &MotionEstimationLowering,    &SyclLowering,
      &VariableLengthArraysLowering};
  return All;
}
void lower(Module &M, const Options &Opts, const Gate &Features,
           Diagnostics &Diags) {
  lower(M, Opts, Features, Diags, loweringFamilies());
}
} // namespace spirv

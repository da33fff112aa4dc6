// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The extension families that have builtins. One list serves both directions.

#include "Builtins/Family.h"

namespace spirv {

extern const BuiltinFamily BFloat16Builtins;
extern const BuiltinFamily BindlessImagesBuiltins;
extern const BuiltinFamily CooperativeMatrixBuiltins;
extern const BuiltinFamily FpgaKernelsBuiltins;
extern const BuiltinFamily IntelSubgroupsBuiltins;
extern const BuiltinFamily MotionEstimationBuiltins;
extern const BuiltinFamily PredicatedIOBuiltins;
extern const BuiltinFamily SplitBarriersBuiltins;
extern const BuiltinFamily VendorArithmeticBuiltins;

ArrayRef<const BuiltinFamily *> builtinFamilies() {
  static constexpr const BuiltinFamily *Families[] = {
      &BFloat16Builtins,          &BindlessImagesBuiltins,
      &CooperativeMatrixBuiltins, &FpgaKernelsBuiltins,
      &IntelSubgroupsBuiltins,    &MotionEstimationBuiltins,
      &PredicatedIOBuiltins,      &SplitBarriersBuiltins,
      &VendorArithmeticBuiltins,
  };
  return Families;
}

} // namespace spirv

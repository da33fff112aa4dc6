// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_function_pointers leaves indirect calls to the driver. The passes
// in Lowering/Calls ask whether it is allowed, and name it as the way out.

#include "Lowering/Context.h"

namespace spirv {

extern constexpr LoweringFamily FunctionPointersLowering = [] {
  LoweringFamily Family;
  Family.AllowsFunctionPointers =
      std::optional(Extension::SPV_INTEL_function_pointers);
  return Family;
}();

} // namespace spirv

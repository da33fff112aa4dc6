// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_vector_compute has variables of private storage outside functions.

#include "Lowering/Context.h"

namespace spirv {

/// Whether a global variable in address space 0 is private to each work-item.
/// The extension may be allowed for any module, but only the languages that set
/// its attributes mean that.
static bool hasPrivateVariables(const LoweringContext &C) {
  return C.Features.allows(Extension::SPV_INTEL_vector_compute) &&
         (any_of(C.M.globals(),
                 [](const GlobalVariable &G) {
                   return G.hasAttribute("VCGlobalVariable");
                 }) ||
          any_of(C.M, [](const Function &F) {
            return F.hasFnAttribute("VCFunction");
          }));
}

extern constexpr LoweringFamily VectorComputeLowering = [] {
  LoweringFamily Family;
  Family.HasPrivateVariables = hasPrivateVariables;
  return Family;
}();

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Says which atomics SPV_INTEL_16bit_atomics adds. Without it, an atomic of 16
// bits is a compare-exchange loop on the 32-bit word around it.

#include "Lowering/Context.h"

namespace spirv {

static bool hasAtomic(const Gate &Features, Op Code, const Type *Ty) {
  return (Ty->isIntegerTy(16) ||
          (Ty->isHalfTy() && hasTrait(Code, Trait::AtomicMove))) &&
         Features.allows(Extension::SPV_INTEL_16bit_atomics);
}

extern constexpr LoweringFamily ShortAtomicsLowering = [] {
  LoweringFamily Family;
  Family.HasAtomic = hasAtomic;
  return Family;
}();

} // namespace spirv

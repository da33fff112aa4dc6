// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The atomic arithmetic on floats that extensions add. Any other is a loop
// around compare-exchange.

#include "Lowering/Context.h"

namespace spirv {

static bool hasAtomic(const Gate &Features, Op Code, const Type *Ty) {
  if (Ty->isVectorTy())
    return false;
  if (Ty->isBFloatTy())
    return Features.allows(Extension::SPV_KHR_bfloat16) &&
           Features.allows(Extension::SPV_INTEL_16bit_atomics);
  if (Code == Op::AtomicFAddEXT)
    return Features.allows(Ty->isHalfTy()
                               ? Extension::SPV_EXT_shader_atomic_float16_add
                               : Extension::SPV_EXT_shader_atomic_float_add);
  return (Code == Op::AtomicFMinEXT || Code == Op::AtomicFMaxEXT) &&
         Features.allows(Extension::SPV_EXT_shader_atomic_float_min_max);
}

extern constexpr LoweringFamily FloatAtomicsLowering = [] {
  LoweringFamily Family;
  Family.HasAtomic = hasAtomic;
  return Family;
}();

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The atomics that extensions add to OpenCL's, which are moves of 32 or 64 bits
// and arithmetic on such integers. Any other is a loop around compare-exchange.

#include "Lowering/Context.h"

namespace spirv {

static bool hasAtomic(const Gate &Features, Op Code, const Type *Ty) {
  if (Ty->isVectorTy())
    return false;
  // A bfloat needs an extension anyway, so the writer names the one for its
  // atomics too.
  if (Ty->isBFloatTy())
    return true;
  if (Code == Op::AtomicFAddEXT)
    return Features.allows(Ty->isHalfTy()
                               ? Extension::SPV_EXT_shader_atomic_float16_add
                               : Extension::SPV_EXT_shader_atomic_float_add);
  if (Code == Op::AtomicFMinEXT || Code == Op::AtomicFMaxEXT)
    return Features.allows(Extension::SPV_EXT_shader_atomic_float_min_max);
  return Ty->getScalarSizeInBits() == 16 &&
         Features.allows(Extension::SPV_INTEL_16bit_atomics);
}

extern constexpr LoweringFamily FloatAtomicsLowering = [] {
  LoweringFamily Family;
  Family.HasAtomic = hasAtomic;
  return Family;
}();

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Says which atomic operations on floats the allowed extensions add. Any other
// becomes a compare-exchange loop.

#include "IR/Values.h"
#include "Lowering/Context.h"

namespace spirv {

static bool hasAtomic(const Gate &Features, Op Code, const Type *Ty) {
  if (Ty->isVectorTy())
    return Features.isNamed(Extension::SPV_NV_shader_atomic_fp16_vector) &&
           Features.allows(Code) && Ty->getScalarType()->isHalfTy() &&
           is_contained({2U, 4U}, vectorLength(Ty)) &&
           is_contained({Op::AtomicFAddEXT, Op::AtomicFMinEXT,
                         Op::AtomicFMaxEXT, Op::AtomicExchange},
                        Code);
  if (Ty->isBFloatTy())
    return Features.allows(Extension::SPV_KHR_bfloat16) &&
           Features.allows(Extension::SPV_INTEL_16bit_atomics);
  constexpr Capability Adds[] = {Capability::AtomicFloat16AddEXT,
                                 Capability::AtomicFloat32AddEXT,
                                 Capability::AtomicFloat64AddEXT};
  constexpr Capability Extremes[] = {Capability::AtomicFloat16MinMaxEXT,
                                     Capability::AtomicFloat32MinMaxEXT,
                                     Capability::AtomicFloat64MinMaxEXT};
  unsigned Width = Ty->isHalfTy() ? 0 : Ty->isFloatTy() ? 1 : 2;
  if (Code == Op::AtomicFAddEXT)
    return Features.allows(Adds[Width]);
  return (Code == Op::AtomicFMinEXT || Code == Op::AtomicFMaxEXT) &&
         Features.allows(Extremes[Width]);
}

extern constexpr LoweringFamily FloatAtomicsLowering = [] {
  LoweringFamily Family;
  Family.HasAtomic = hasAtomic;
  return Family;
}();

} // namespace spirv

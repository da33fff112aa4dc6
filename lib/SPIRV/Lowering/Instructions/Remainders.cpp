// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns frem into OpenCL's fmod, which computes the same.
//
//   %r = frem float %a, %b   =>   %r = call float @__spirv_ocl_fmod(%a, %b)
//
// OpenCL C has no `%` for floats, so drivers seldom meet OpFRem: Intel's CPU
// runtime makes it a call to a C library that it does not link. OpFRem is also
// undefined for a divisor of zero, where LLVM gives NaN.

#include "Lowering/Instructions/Passes.h"
#include "Lowering/Types/Passes.h"
#include "Mapping/Metadata.h"

namespace spirv {

Value *emitRemainder(LoweringContext &C, Value *A, Value *B) {
  Type *Ty = A->getType();
  if (C.Types.isLegal(Ty))
    return C.Builtins.friendly({OpenCLStd::fmod, Ty, {A, B}});
  assert(Ty->isVectorTy() && "a scalar that SPIR-V lacks is not divided");
  return buildVector(C.IR, vectorLength(Ty), [&](uint64_t I) {
    Value *Dividend = C.IR.CreateExtractElement(A, I);
    return emitRemainder(C, Dividend, C.IR.CreateExtractElement(B, I));
  });
}

void lowerRemainders(LoweringContext &C) {
  // The drivers of OpenCL C and SYCL expect OpFRem where those compilers emit
  // frem.
  if (sourceOf(C.M).isOpenCL())
    return;
  lowerAll(C, Flaw::FloatRemainder, [&](Instruction &I) {
    if (canSplit(C, I))
      replaceInstruction(I, emitRemainder(C, I.getOperand(0), I.getOperand(1)));
  });
}

} // namespace spirv

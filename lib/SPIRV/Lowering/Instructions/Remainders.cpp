// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The remainder of floats. OpenCL C has no operator for it, so drivers seldom
// meet OpFRem: Intel's CPU runtime makes it a call to a C library that it does
// not link. It is also undefined for a divisor of zero, where LLVM gives NaN.

#include "Lowering/Instructions/Passes.h"
#include "Lowering/Types/Passes.h"
#include "Mapping/Metadata.h"

namespace spirv {

Value *emitRemainder(LoweringContext &C, Value *A, Value *B) {
  Type *Ty = A->getType();
  if (C.Types.isLegal(Ty))
    return C.Builtins.friendly({OpenCLStd::fmod, Ty, {A, B}});
  SmallVector<Value *, 16> Lanes;
  for (uint64_t I = 0; I < vectorLength(Ty); ++I) {
    Value *Dividend = C.IR.CreateExtractElement(A, I);
    Lanes.push_back(
        emitRemainder(C, Dividend, C.IR.CreateExtractElement(B, I)));
  }
  return buildVector(C.IR, Lanes);
}

void lowerRemainders(LoweringContext &C) {
  // What OpenCL's own compilers emit, their drivers expect.
  if (sourceOf(C.M).isOpenCL())
    return;
  for (FunctionFlaws &Found : C.Flaws.functions())
    if (lowerEach(C, Found, Flaw::FloatRemainder, [&](Instruction &I) {
          if (canSplit(C, I))
            replaceInstruction(
                I, emitRemainder(C, I.getOperand(0), I.getOperand(1)));
        }))
      Found.reexamine();
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Hides a value from the driver's optimiser, which is LLVM again on most
// devices, and may not assume what a volatile load gives.
//
//   store volatile float 0.0, ptr %slot
//   store volatile float %x, ptr %slot
//   %hidden = load volatile float, ptr %slot

#include "Lowering/Instructions/Passes.h"

namespace spirv {

Value *hideFromOptimiser(LoweringContext &C, Value *V) {
  IRBuilderBase &IR = C.IR;
  Type *Ty = V->getType();
  assert(!Ty->isVoidTy() && "only a value can be hidden");
  // An image or the like comes from the driver, and no variable may hold it.
  if (Ty->isTargetExtTy() || !Ty->isSized() || Ty->isEmptyTy())
    return V;
  // The last pass calls this too, when illegal accesses are no longer split.
  if (C.Types.isLegal(Ty) && isBool(V)) {
    Type *Bytes = Ty->getWithNewBitWidth(8);
    return IR.CreateIsNotNull(hideFromOptimiser(
        C, IR.CreateSelect(V, ConstantInt::get(Bytes, 1), getZero(Bytes))));
  }
  if (C.Types.isLegal(Ty) && Ty->isAggregateType() &&
      !C.Types.isAccessible(Ty, GlobalSpace)) {
    SmallVector<Value *> Members;
    for (unsigned I = 0; I < numMembers(Ty); ++I)
      Members.push_back(hideFromOptimiser(C, IR.CreateExtractValue(V, I)));
    return buildComposite(IR, Ty, Members);
  }
  Value *Slot = C.Builtins.temporary(Ty);
  if (C.Features.avoids(Quirk::OnlyStore))
    IR.CreateStore(getZero(Ty), Slot, /*isVolatile=*/true);
  IR.CreateStore(V, Slot, /*isVolatile=*/true);
  return IR.CreateLoad(Ty, Slot, /*isVolatile=*/true);
}

} // namespace spirv

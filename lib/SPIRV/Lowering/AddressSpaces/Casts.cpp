// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPIR-V casts a pointer only to and from the generic address space. LLVM's
// optimiser joins two such casts into one, which is taken apart again here.
//
//   %local = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
//     =>
//   %any = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
//   %local = addrspacecast ptr addrspace(4) %any to ptr addrspace(3)

#include "Lowering/AddressSpaces/Passes.h"

namespace spirv {

void lowerCast(LoweringContext &C, AddrSpaceCastInst &Cast) {
  Value *Pointer = Cast.getPointerOperand();
  if (isa<ConstantData>(Pointer))
    return replaceInstruction(Cast, getZero(Cast.getType()));
  if (Cast.getSrcAddressSpace() == ConstantSpace ||
      Cast.getDestAddressSpace() == ConstantSpace)
    return C.Diags.error(
        ErrorKind::InvalidModule,
        "SPIR-V cannot cast a pointer to or from constant memory, and what "
        "this one points to cannot be moved out of it",
        "put the data in global memory, which is address space 1");
  Type *Generic = Cast.getType()->getWithNewType(C.IR.getPtrTy(GenericSpace));
  assert(Pointer->getType() != Generic && Cast.getType() != Generic &&
         "such a cast is legal as it is");
  Value *Between = C.IR.Insert(new AddrSpaceCastInst(Pointer, Generic));
  // The result is undefined if the pointer is not into its space. But pointers
  // into different spaces compare as unequal, which generic ones can tell.
  SmallVector<ICmpInst *> Comparisons;
  for (Use &U : Cast.uses())
    if (auto *Compare = dyn_cast<ICmpInst>(U.getUser());
        Compare && Compare->getOperand(0) != Compare->getOperand(1))
      Comparisons.push_back(Compare);
  for (ICmpInst *Compare : Comparisons)
    for (Use &Side : Compare->operands()) {
      auto *Other = dyn_cast<AddrSpaceCastInst>(Side.get());
      Value *Source =
          Other && needsGenericStep(*Other) ? Other->getOperand(0) : Side.get();
      if (Side == &Cast)
        Side.set(Between);
      else if (isa<ConstantData>(Source))
        Side.set(getZero(Generic));
      else
        Side.set(
            new AddrSpaceCastInst(Source, Generic, "", Compare->getIterator()));
    }
  if (Cast.use_empty())
    Cast.eraseFromParent();
  else
    Cast.setOperand(0, Between);
}

void lowerAddressSpaceCasts(LoweringContext &C) {
  lowerAll(C, Flaw::IllegalCast,
           [&](Instruction &I) { lowerCast(C, cast<AddrSpaceCastInst>(I)); });
}

} // namespace spirv

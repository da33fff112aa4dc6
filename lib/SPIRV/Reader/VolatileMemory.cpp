// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finding volatile objects, and following their addresses to the accesses.

#include "Reader/VolatileMemory.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

namespace spirv {

void VolatileMemory::noteIfVolatile(Id Result, Value *V) {
  if (isa_and_nonnull<Argument, AllocaInst, GlobalVariable>(V) &&
      V->getType()->isPointerTy() &&
      Ids.context().annotations().find(Result, Decoration::Volatile))
    Pointers.push_back(V);
}

void VolatileMemory::markAccesses() const {
  SetVector<Value *> Reached(Pointers.begin(), Pointers.end());
  for (size_t I = 0; I < Reached.size(); ++I) {
    Value *Pointer = Reached[I];
    for (User *U : Pointer->users()) {
      if (auto *Load = dyn_cast<LoadInst>(U))
        Load->setVolatile(true);
      else if (getLoadStorePointerOperand(U) == Pointer)
        cast<StoreInst>(U)->setVolatile(true);
      else if (auto *Copy = dyn_cast<MemCpyInst>(U))
        Copy->setVolatile(ConstantInt::getTrue(U->getContext()));
      else if (isa<GEPOperator, BitCastOperator, AddrSpaceCastOperator, PHINode,
                   SelectInst>(U))
        Reached.insert(U);
    }
  }
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Moves an alloca to address space 0. SPIR-V has one kind of variable in a
// function, and a pointer to it is private or generic.
//
//   %x = alloca i32, addrspace(5)            %x = alloca i32
//   store i32 0, ptr addrspace(5) %x    =>   store i32 0, ptr %x

#include "Lowering/AddressSpaces/Passes.h"

#include "llvm/ADT/SetVector.h"

namespace spirv {

/// Whether \p U could as well take a private pointer.
static bool takesPrivatePointer(const Use &U) {
  const User *By = U.getUser();
  if (isa<StoreInst>(By))
    return U.getOperandNo() == StoreInst::getPointerOperandIndex();
  if (const auto *Cast = dyn_cast<AddrSpaceCastInst>(By))
    return Cast->getDestAddressSpace() == PrivateSpace ||
           Cast->getDestAddressSpace() == GenericSpace;
  return isa<LoadInst, MemIntrinsic, LifetimeIntrinsic>(By);
}

bool makePrivateInPlace(Value &Object) {
  SmallVector<Value *> Pointers{&Object};
  SmallSetVector<Instruction *, 8> Ends;
  for (size_t I = 0; I < Pointers.size(); ++I)
    for (Use &U : Pointers[I]->uses()) {
      User *By = U.getUser();
      if (isa<GetElementPtrInst>(By) && By->getType()->isPointerTy())
        Pointers.push_back(By);
      else if (takesPrivatePointer(U))
        Ends.insert(cast<Instruction>(By));
      else
        return false;
    }
  for (Value *Pointer : Pointers)
    Pointer->mutateType(PointerType::get(Object.getContext(), PrivateSpace));
  for (Instruction *I : Ends) {
    if (auto *Call = dyn_cast<IntrinsicInst>(I))
      selectOverload(*Call, Call->getType());
    else if (isa<CastInst>(I) && I->getType() == Object.getType())
      replaceInstruction(*I, I->getOperand(0));
  }
  return true;
}

void makeAllocaPrivate(LoweringContext &C, Instruction &I) {
  if (makePrivateInPlace(I))
    return;
  // A generic pointer can still point to it.
  if (I.getType()->getPointerAddressSpace() != GenericSpace)
    return C.Diags.error(ErrorKind::InvalidInstruction,
                         "an alloca whose address is passed on must be in "
                         "address space 0",
                         "allocate it there, and cast it to address space 4");
  Instruction *Private = C.IR.Insert(I.clone());
  Private->mutateType(C.IR.getPtrTy());
  for (User *U : make_early_inc_range(I.users()))
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      Marker->eraseFromParent();
  replaceInstruction(I, C.IR.CreateAddrSpaceCast(Private, I.getType()));
}

void makeAllocasPrivate(LoweringContext &C) {
  lowerAll(C, Flaw::ForeignAlloca,
           [&](Instruction &I) { makeAllocaPrivate(C, I); });
}

} // namespace spirv

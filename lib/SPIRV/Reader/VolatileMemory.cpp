// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finds the objects and members that are decorated Volatile, and follows their
// addresses to the accesses.
//
//   OpDecorate %flag Volatile
//   %x = OpLoad %int %flag          =>     %x = load volatile i32, ptr %flag

#include "Reader/VolatileMemory.h"
#include "IR/ValueFollower.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace spirv {

void VolatileMemory::noteType(Id Result, Type *Ty) {
  if (!IsUsed || !Ty->isAggregateType())
    return;
  for (const Decorated &D : Ids.context().annotations().decorations(Result))
    if (D.Kind == Decoration::Volatile && D.isOnMember()) {
      Members.insert({Ty, D.Member});
      Containers.insert(Ty);
    }
  // A type's parts are declared before it.
  if (any_of(Ty->subtypes(),
             [&](Type *Part) { return Containers.contains(Part); }))
    Containers.insert(Ty);
}

void VolatileMemory::notePointer(Id Result, Value *V) {
  if (!V->getType()->isPointerTy() || isa<ConstantData>(V))
    return;
  if (Ids.context().annotations().find(Result, Decoration::Volatile))
    return ToVolatile.push_back(V);
  Inst Pointer = Ids.context().input().definition(Ids.typeIdOf(Result));
  if (Pointer.op() == Op::TypePointer &&
      Containers.contains(Ids.findType(Pointer[2])))
    ToContainers.push_back(V);
}

bool VolatileMemory::entersVolatileMember(const GEPOperator &GEP) const {
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It)
    if (StructType *Struct = It.getStructTypeOrNull();
        Struct && Members.contains({Struct, *constantOf(It.getOperand())}))
      return true;
  return false;
}

/// Makes \p U volatile if it loads, stores or copies through \p Pointer.
static void markIfAccess(User *U, Value *Pointer) {
  if (auto *Load = dyn_cast<LoadInst>(U))
    Load->setVolatile(true);
  else if (getLoadStorePointerOperand(U) == Pointer)
    cast<StoreInst>(U)->setVolatile(true);
  else if (auto *Copy = dyn_cast<MemCpyInst>(U))
    Copy->setVolatile(ConstantInt::getTrue(U->getContext()));
}

/// Notes the addresses of volatile members, and marks each access to a whole
/// that has one.
void VolatileMemory::findMemberAccesses() {
  for (Function &F : Ids.context().module())
    for (Instruction &I : instructions(F)) {
      for (Value *Operand : I.operand_values())
        if (auto *GEP = dyn_cast<GEPOperator>(Operand);
            GEP && entersVolatileMember(*GEP))
          ToVolatile.push_back(GEP);
      if (Value *Pointer = getLoadStorePointerOperand(&I);
          Pointer && Containers.contains(getLoadStoreType(&I)))
        markIfAccess(&I, Pointer);
    }
  // A copy has no type, and its pointer may have been cast to point to bytes.
  SetVector<Value *> Wholes(ToContainers.begin(), ToContainers.end());
  for (size_t I = 0; I < Wholes.size(); ++I)
    for (User *U : Wholes[I]->users()) {
      markIfAccess(U, Wholes[I]);
      if (isa<BitCastOperator, AddrSpaceCastOperator>(U))
        Wholes.insert(U);
    }
}

void VolatileMemory::markAccesses() {
  if (!Members.empty())
    findMemberAccesses();
  ValueFollower Pointers;
  for (Value *Root : ToVolatile)
    Pointers.add(*Root);
  while (Value *Pointer = Pointers.next())
    for (Use &U : Pointer->uses()) {
      markIfAccess(U.getUser(), Pointer);
      if (isa<GEPOperator, BitCastOperator, AddrSpaceCastOperator>(U.getUser()))
        Pointers.add(*U.getUser());
      else
        Pointers.followForwards(U);
    }
}

} // namespace spirv

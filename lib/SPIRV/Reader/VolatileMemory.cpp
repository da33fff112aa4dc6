// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finding volatile objects and members, and following their addresses to the
// accesses.

#include "Reader/VolatileMemory.h"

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

namespace {

/// Finds where a pointer goes: into other pointers, into the functions that it
/// is passed to and returned to, and through the variables that it is kept in.
class PointerFollower {
public:
  explicit PointerFollower(ArrayRef<Value *> Roots)
      : Reached(Roots.begin(), Roots.end()) {}

  void markAccesses() {
    for (size_t I = 0; I < Reached.size(); ++I)
      for (Use &U : Reached[I]->uses()) {
        markIfAccess(U.getUser(), U);
        follow(U);
      }
  }

private:
  void follow(Use &U) {
    User *By = U.getUser();
    if (isa<GEPOperator, BitCastOperator, AddrSpaceCastOperator, PHINode,
            SelectInst, FreezeInst>(By)) {
      Reached.insert(By);
    } else if (auto *Call = dyn_cast<CallInst>(By)) {
      if (Function *Callee = Call->getCalledFunction();
          Callee && Call->isArgOperand(&U) &&
          U.getOperandNo() < Callee->arg_size())
        Reached.insert(Callee->getArg(U.getOperandNo()));
    } else if (auto *Return = dyn_cast<ReturnInst>(By)) {
      followOutOf<CallInst>(Return->getFunction());
    } else if (auto *Store = dyn_cast<StoreInst>(By);
               Store && Store->getValueOperand() == U &&
               isa<AllocaInst, GlobalVariable>(Store->getPointerOperand())) {
      followOutOf<LoadInst>(Store->getPointerOperand());
    }
  }

  /// Each pointer that a \p ReaderT gets from \p Holder may be the one.
  template <typename ReaderT> void followOutOf(Value *Holder) {
    if (!Holders.insert(Holder).second)
      return;
    for (User *U : Holder->users())
      if (isa<ReaderT>(U) && U->getType()->isPointerTy())
        Reached.insert(U);
  }

  SetVector<Value *> Reached;
  DenseSet<Value *> Holders;
};

} // namespace

void VolatileMemory::markAccesses() {
  if (!Members.empty())
    findMemberAccesses();
  PointerFollower(ToVolatile).markAccesses();
}

} // namespace spirv

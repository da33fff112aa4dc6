// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Moves variables between address spaces: out of those where SPIR-V cannot have
// them, and into constant memory where that is safe.

#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/AddressSpaces/PointerFlow.h"

#include "llvm/ADT/SetVector.h"

namespace spirv {

/// Half of the constant memory that every device has. The rest is left to the
/// program's own use of it.
constexpr uint64_t MaxPromotedBytes = 32768;

GlobalVariable &copyVariable(GlobalVariable &G, unsigned Space) {
  auto *New = new GlobalVariable(
      *G.getParent(), G.getValueType(), G.isConstant(), G.getLinkage(),
      G.hasInitializer() ? G.getInitializer() : nullptr, "", &G,
      GlobalValue::NotThreadLocal, Space);
  New->copyAttributesFrom(&G);
  New->copyMetadata(&G, 0);
  New->takeName(&G);
  return *New;
}

GlobalVariable &moveVariable(GlobalVariable &G, unsigned Space) {
  GlobalVariable &New = copyVariable(G, Space);
  G.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(&New, G.getType()));
  G.eraseFromParent();
  return New;
}

/// A generic pointer may point to a variable, but none is declared so.
void makeGenericVariablesGlobal(LoweringContext &C) {
  for (GlobalVariable &G : make_early_inc_range(C.M.globals()))
    if (G.getAddressSpace() == GenericSpace &&
        G.getSection() != "llvm.metadata")
      moveVariable(G, GlobalSpace);
}

/// Moves each group of variables in \p From that \p Wants, with its pointers.
static void moveGroups(LoweringContext &C, unsigned From, unsigned To,
                       function_ref<bool(const PointerFlow::Group &)> Wants) {
  bool Moved = false;
  for (const PointerFlow::Group &Each : PointerFlow(C, From).findGroups())
    if (Each.IsClosed && Wants(Each)) {
      for (GlobalVariable *G : Each.Variables)
        moveVariable(*G, To);
      Moved = true;
    }
  if (Moved)
    PointerFlow(C, From).narrow();
}

void promoteConstants(LoweringContext &C,
                      ArrayRef<GlobalVariable *> Constants) {
  // Another module, or the host, expects a variable where it was.
  SmallPtrSet<GlobalVariable *, 16> Own;
  for (GlobalVariable *G : Constants)
    if (G->hasLocalLinkage() && !G->isExternallyInitialized() &&
        G->getValueType()->isSized() && !namesVariable(*G->getInitializer()))
      Own.insert(G);
  if (Own.empty())
    return;
  uint64_t Room = MaxPromotedBytes;
  moveGroups(C, GlobalSpace, ConstantSpace, [&](const PointerFlow::Group &Its) {
    uint64_t Bytes = 0;
    for (GlobalVariable *G : Its.Variables) {
      if (!Own.erase(G))
        return false;
      Bytes = SaturatingAdd(
          Bytes, allocSize(C.Types.sourceLayout(), G->getValueType()));
    }
    if (Its.IsCast || Its.IsWritten || Bytes > Room)
      return false;
    Room -= Bytes;
    return true;
  });
}

/// Whether the address of a variable in constant memory may be cast. This looks
/// only at what the addresses reach, so most modules pay little for it.
static bool mayCastConstant(Module &M) {
  SmallSetVector<Value *, 16> Holders;
  for (GlobalVariable &G : M.globals())
    if (G.getAddressSpace() == ConstantSpace && isProgramVariable(G))
      Holders.insert(&G);
  auto IsConstantPointer = [](const Value *V) {
    return V->getType()->isPointerTy() &&
           V->getType()->getPointerAddressSpace() == ConstantSpace;
  };
  for (size_t I = 0; I < Holders.size(); ++I)
    for (Use &U : Holders[I]->uses()) {
      User *By = U.getUser();
      auto *Call = dyn_cast<CallInst>(By);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (isa<AddrSpaceCastOperator>(By) && IsConstantPointer(U))
        return true;
      if (IsConstantPointer(By))
        Holders.insert(By);
      if (Callee && U.getOperandNo() < Callee->arg_size())
        Holders.insert(Callee->getArg(U.getOperandNo()));
      else if (isa<StoreInst>(By) && isa<AllocaInst>(By->getOperand(1)))
        Holders.insert(By->getOperand(1));
      else if (auto *Return = dyn_cast<ReturnInst>(By))
        Holders.insert(Return->getFunction());
    }
  return false;
}

/// A generic pointer cannot point to constant memory.
void moveConstantsCastToGeneric(LoweringContext &C) {
  if (mayCastConstant(C.M))
    moveGroups(C, ConstantSpace, GlobalSpace,
               [](const PointerFlow::Group &Its) {
                 return Its.IsCast && all_of(make_pointee_range(Its.Variables),
                                             isProgramVariable);
               });
}

} // namespace spirv

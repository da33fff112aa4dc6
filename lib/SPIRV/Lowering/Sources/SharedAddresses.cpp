// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Takes the addresses of shared variables out of initializers. clang makes a
// constant of `Tile t = {shared}`, but each work-group has the variable at an
// address of its own, so drivers cannot lay such a constant out. A function
// that reads it gets a copy on its stack.
//
//   @init = constant { ptr } { ptr @shared }      %copy = alloca { ptr }
//   memcpy(%t, @init)                       =>    store { ptr @shared }, %copy
//                                                 memcpy(%t, %copy)

#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/Sources/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/ReplaceConstant.h"

namespace spirv {

/// The variables whose initializers hold the address of one of \p Shared.
static SmallVector<GlobalVariable *> findHolders(ArrayRef<Constant *> Shared) {
  SmallSetVector<Constant *, 16> Parts(Shared.begin(), Shared.end());
  SmallSetVector<GlobalVariable *, 4> Holders;
  for (size_t I = 0; I < Parts.size(); ++I)
    for (User *By : Parts[I]->users())
      if (auto *G = dyn_cast<GlobalVariable>(By))
        Holders.insert(G);
      else if (isa<ConstantExpr, ConstantAggregate>(By))
        Parts.insert(cast<Constant>(By));
  return to_vector(Holders);
}

/// Whether \p G is only loaded and copied from, so that no code can tell it
/// from a copy.
static bool isOnlyRead(GlobalVariable &G) {
  G.removeDeadConstantUsers();
  for (SmallVector<Value *> Pointers{&G}; !Pointers.empty();)
    for (User *By : Pointers.pop_back_val()->users())
      if (isa<GEPOperator, AddrSpaceCastOperator>(By))
        Pointers.push_back(By);
      else if (!isa<LoadInst, MemTransferInst>(By))
        return false;
  return G.isConstant() && G.hasLocalLinkage();
}

static void copyToStacks(IRBuilderBase &IR, GlobalVariable &G) {
  convertUsersOfConstantsToInstructions(&G);
  G.removeDeadConstantUsers();
  SmallMapVector<Function *, AllocaInst *, 2> Copies;
  for (Use &U : make_early_inc_range(G.uses())) {
    Function &F = *cast<Instruction>(U.getUser())->getFunction();
    AllocaInst *&Copy = Copies[&F];
    if (!Copy) {
      moveToEntry(IR, F);
      Copy = IR.CreateAlloca(G.getValueType(), G.getAddressSpace());
      Copy->setAlignment(std::max(Copy->getAlign(), G.getAlign().valueOrOne()));
      IR.CreateStore(G.getInitializer(), Copy);
    }
    U.set(Copy);
  }
  for (AllocaInst *Copy : make_second_range(Copies))
    makePrivateInPlace(*Copy);
  G.eraseFromParent();
}

void moveSharedAddressesToStack(LoweringContext &C) {
  if (isFromOpenCL(C))
    return;
  SmallVector<Constant *> Shared;
  for (GlobalVariable &G : C.M.globals())
    if (G.getAddressSpace() == LocalSpace)
      Shared.push_back(&G);
  bool Changed = false;
  for (GlobalVariable *G : findHolders(Shared))
    if (isOnlyRead(*G)) {
      copyToStacks(C.IR, *G);
      Changed = true;
    }
  // A stored aggregate would still be one constant to the driver.
  if (Changed && checkNesting(C))
    convertUsersOfConstantsToInstructions(Shared);
}

} // namespace spirv

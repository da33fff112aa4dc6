// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Nothing unwinds on a device, in this module or in one that it is linked to.
// So an invoke is a call, and no landing pad runs. Refusals.cpp reports a throw
// that is left.

#include "Lowering/Calls/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace spirv {

static void addCallees(Function &F, SetVector<Function *> &Callees) {
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (Function *Callee = Call->getCalledFunction())
        Callees.insert(Callee);
}

void removeUnwinding(LoweringContext &C) {
  SetVector<Function *> Helpers;
  for (Function &F : C.M) {
    if (!F.hasPersonalityFn())
      continue;
    for (BasicBlock &Block : F)
      if (auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator()))
        changeToCall(Invoke);
    // What only the landing pads call, such as __cxa_begin_catch, goes too.
    addCallees(F, Helpers);
    EliminateUnreachableBlocks(F);
    if (auto *Personality =
            dyn_cast<Function>(F.getPersonalityFn()->stripPointerCasts()))
      Helpers.insert(Personality);
    F.setPersonalityFn(nullptr);
  }
  while (!Helpers.empty()) {
    Function *F = Helpers.pop_back_val();
    F->removeDeadConstantUsers();
    if (!F->use_empty() || !(F->isDeclaration() || F->isDiscardableIfUnused()))
      continue;
    addCallees(*F, Helpers);
    F->eraseFromParent();
  }
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Removes what only serves to unwind the stack. Nothing unwinds on a device, in
// this module or in one that it is linked to, so no landing pad runs.
//
//   invoke void @f() to label %next        call void @f()
//                    unwind label %pad  => br label %next
//
// Refusals.cpp reports a throw that a kernel can still reach.

#include "IR/CallGraph.h"
#include "Lowering/Calls/Passes.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace spirv {

void removeUnwinding(LoweringContext &C) {
  if (none_of(C.M, [](const Function &F) { return F.hasPersonalityFn(); }))
    return;
  // What only the landing pads use, such as __cxa_begin_catch, goes with them.
  DenseSet<const Function *> WereUsed;
  for (Function &F : C.M)
    if (!F.use_empty() && !isKernel(F) &&
        (F.isDeclaration() || F.isDiscardableIfUnused()))
      WereUsed.insert(&F);
  for (Function &F : C.M) {
    if (!F.hasPersonalityFn())
      continue;
    for (BasicBlock &Block : F)
      if (auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator()))
        changeToCall(Invoke);
    EliminateUnreachableBlocks(F);
    F.setPersonalityFn(nullptr);
  }
  eraseDeadFunctions(C.M,
                     [&](const Function &F) { return WereUsed.contains(&F); });
}

} // namespace spirv

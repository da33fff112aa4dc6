// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Spreads `convergent` up the call graph. SPIR-V takes every function to be
// convergent, and LLVM none that does not say so.
//
//   define void @sync() {            define void @sync() convergent {
//     call void @barrier()     =>      call void @barrier() convergent

#include "IR/CallGraph.h"
#include "IR/Functions.h"
#include "Reader/Passes/Passes.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv {

void markConvergent(Module &M) {
  SmallVector<Function *> Convergent;
  // Linking may replace a weak definition with one that has a barrier.
  for (Function &F : M)
    if (F.isConvergent() || F.isInterposable())
      Convergent.push_back(&F);
  for (Function *F : findTransitiveCallers(Convergent)) {
    if (!F->isConvergent())
      F->setConvergent();
    for (CallInst *Call : callsTo(*F))
      if (!Call->getAttributes().hasFnAttr(Attribute::Convergent))
        Call->setConvergent();
  }
}

} // namespace spirv

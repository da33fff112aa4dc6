// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Spreads `convergent` up the call graph. SPIR-V takes every function to be
// convergent, and LLVM none that does not say so.

#include "IR/Functions.h"
#include "Reader/Passes/Passes.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv {

void markConvergent(Module &M) {
  SmallVector<Function *> Work;
  for (Function &F : M) {
    // Linking may replace a weak definition with one that has a barrier.
    if (F.isInterposable())
      F.setConvergent();
    if (F.isConvergent())
      Work.push_back(&F);
  }
  // A function enters the list once, so each call is looked at once.
  while (!Work.empty())
    for (CallInst *Call : callsTo(*Work.pop_back_val())) {
      if (!Call->getAttributes().hasFnAttr(Attribute::Convergent))
        Call->setConvergent();
      if (Function *Caller = Call->getFunction(); !Caller->isConvergent()) {
        Caller->setConvergent();
        Work.push_back(Caller);
      }
    }
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Most values are defined in the block that uses them, in its only predecessor
// or in the entry block. So the dominator tree is built only when a use is none
// of these, and most functions need none.

#include "Reader/Function/Dominance.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

namespace spirv {

bool definitionsDominateUses(Function &F) {
  assert(!F.empty() && "a declaration has nothing to check");
  std::optional<DominatorTree> Dominators;
  const BasicBlock *Entry = &F.front();
  for (const BasicBlock &Block : drop_begin(F))
    for (const Instruction &I : Block)
      for (const Use &U : I.operands()) {
        const auto *Definition = dyn_cast<Instruction>(U.get());
        if (!Definition)
          continue;
        // A phi uses its operand at the end of the block that it comes from.
        const auto *Phi = dyn_cast<PHINode>(&I);
        const BasicBlock *At = Phi ? Phi->getIncomingBlock(U) : &Block;
        const BasicBlock *From = Definition->getParent();
        if (From == At || From == Entry || From == At->getSinglePredecessor())
          continue;
        if (!Dominators)
          Dominators.emplace(F);
        if (!Dominators->dominates(From, At))
          return false;
      }
  return true;
}

} // namespace spirv

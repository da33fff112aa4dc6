// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/Loops.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace spirv {

/// Collapses each loop into its header, from the innermost out.
static bool nestsTooDeeply(const Function &F, const DominatorTree &Tree) {
  struct Place {
    const DomTreeNode *Node = nullptr, *Header = nullptr;
    unsigned Height = 0;
  };
  Tree.updateDFSNumbers();
  std::vector<Place> Places(2 * F.size());
  auto At = [&](const DomTreeNode *N) -> Place & {
    return Places[N->getDFSNumIn()];
  };
  for (const BasicBlock &Block : F)
    if (const DomTreeNode *N = Tree.getNode(&Block))
      At(N).Node = N;
  SmallVector<const DomTreeNode *> Work;
  for (Place &Outer : reverse(Places)) {
    const DomTreeNode *Header = Outer.Node;
    if (!Header)
      continue;
    auto GoBack = [&](const DomTreeNode *From) {
      for (const BasicBlock *Block : predecessors(From->getBlock()))
        if (const DomTreeNode *N = Tree.getNode(Block);
            N && Tree.dominates(Header, N))
          Work.push_back(N);
    };
    for (GoBack(Header); !Work.empty();) {
      const DomTreeNode *N = Work.pop_back_val();
      while (At(N).Header)
        N = At(N).Header;
      unsigned Inside = N == Header ? 0 : At(N).Height;
      Outer.Height = std::max(Outer.Height, Inside + 1);
      if (N == Header)
        continue;
      At(N).Header = Header;
      GoBack(N);
    }
    if (Outer.Height > MaxNesting)
      return true;
  }
  return false;
}

void findLoops(const Function &F, LoopInfo &Loops) {
  DominatorTree Tree(const_cast<Function &>(F));
  if (F.size() <= MaxNesting || !nestsTooDeeply(F, Tree))
    Loops.analyze(Tree);
}

Loop *findLoopAround(const BasicBlock &Block, const LoopInfo &Loops) {
  return Loops.empty() ? nullptr : Loops.getLoopFor(&Block);
}

} // namespace spirv

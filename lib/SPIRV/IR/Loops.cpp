#include "IR/Loops.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace spirv {

/// Collapses each loop into its header, from the innermost out.
static bool nestsTooDeeply(const DominatorTree &Tree, size_t NumBlocks) {
  struct Place {
    const DomTreeNode *Header = nullptr;
    unsigned Height = 0;
  };
  Tree.updateDFSNumbers();
  std::vector<Place> Places(2 * NumBlocks);
  auto At = [&](const DomTreeNode *N) -> Place & {
    return Places[N->getDFSNumIn()];
  };
  SmallVector<const DomTreeNode *> Work;
  for (const DomTreeNode *Header : post_order(Tree.getRootNode())) {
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
      At(Header).Height = std::max(At(Header).Height, Inside + 1);
      if (N == Header)
        continue;
      At(N).Header = Header;
      GoBack(N);
    }
    if (At(Header).Height > MaxNesting)
      return true;
  }
  return false;
}

void findLoops(const Function &F, LoopInfo &Loops) {
  DominatorTree Tree(const_cast<Function &>(F));
  size_t NumBlocks = F.size();
  if (NumBlocks <= MaxNesting || !nestsTooDeeply(Tree, NumBlocks))
    Loops.analyze(Tree);
}

} // namespace spirv

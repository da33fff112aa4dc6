// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Each strongly connected component gets a summary, after those that it leads
// to. A short summary is copied into those of its predecessors, so code that
// reaches few marks is never visited again. A long one is referred to instead,
// so that a chain in which each function adds a mark takes linear space.

#include "IR/Reach.h"
#include "IR/Vertex.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"

#include <deque>

namespace spirv {
namespace {

/// Stands for the marks in Listed, and all those of the summaries in Linked.
struct Summary {
  Marks Listed;
  SmallVector<unsigned, 2> Linked;
};

struct Facts {
  const Value *Of = nullptr;
  Marks Direct = {};
  /// The index of its component's summary.
  unsigned Component = 0;
};

using Node = Vertex<Facts>;

} // namespace

/// More than a kernel has builtin variables.
constexpr size_t MaxCopiedSummary = 64;

static void sortAndUnique(SmallVectorImpl<unsigned> &Numbers) {
  // LLVM's sort would call qsort, which is slow for the few that are usual.
  std::sort(Numbers.begin(), Numbers.end());
  Numbers.erase(llvm::unique(Numbers), Numbers.end());
}

static void summarize(ArrayRef<Node *> Component,
                      std::vector<Summary> &Summaries) {
  unsigned Index = Summaries.size();
  for (Node *Member : Component)
    Member->Item.Component = Index;
  Summary Whole;
  for (const Node *Member : Component) {
    append_range(Whole.Listed, Member->Item.Direct);
    for (const Node *Next : Member->Successors) {
      unsigned Other = Next->Item.Component;
      if (Other == Index)
        continue;
      const Summary &Part = Summaries[Other];
      if (Part.Listed.size() + Part.Linked.size() > MaxCopiedSummary) {
        Whole.Linked.push_back(Other);
      } else {
        append_range(Whole.Listed, Part.Listed);
        append_range(Whole.Linked, Part.Linked);
      }
    }
  }
  sortAndUnique(Whole.Listed);
  sortAndUnique(Whole.Linked);
  Summaries.push_back(std::move(Whole));
}

/// All the marks that the summary \p Start stands for.
static Marks expand(unsigned Start, ArrayRef<Summary> Summaries) {
  Marks All;
  SmallSetVector<unsigned, 8> Reached;
  Reached.insert(Start);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const Summary &Part = Summaries[Reached[I]];
    append_range(All, Part.Listed);
    Reached.insert(Part.Linked.begin(), Part.Linked.end());
  }
  sortAndUnique(All);
  return All;
}

std::vector<Marks>
findReachedMarks(ArrayRef<const Value *> Roots,
                 function_ref<void(const Value &, ReachStep &)> Describe) {
  std::deque<Node> Nodes;
  DenseMap<const Value *, Node *> NodeOf;
  auto Link = [&](Node &From, ArrayRef<const Value *> To) {
    for (const Value *V : To) {
      Node *&N = NodeOf[V];
      if (!N)
        N = &Nodes.emplace_back(Node{{V}});
      From.Successors.push_back(N);
    }
  };
  // LLVM's search starts from one vertex, so this one leads to all.
  Node Start;
  Link(Start, Roots);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t I = 0; I < Nodes.size(); ++I) {
    ReachStep Step;
    Describe(*Nodes[I].Item.Of, Step);
    Nodes[I].Item.Direct = std::move(Step.Direct);
    Link(Nodes[I], Step.Next);
  }

  std::vector<Summary> Summaries;
  Summaries.reserve(Nodes.size());
  for (auto It = scc_begin(&Start); It->front() != &Start; ++It)
    summarize(*It, Summaries);

  std::vector<Marks> Found;
  for (const Node *Root : Start.Successors) {
    // Other roots are likely to enter the shared code where this one does, and
    // then find its marks in one list. Doing so for every link could walk the
    // same code for each.
    for (unsigned Shared :
         ArrayRef(Summaries[Root->Item.Component].Linked).take_front())
      Summaries[Shared] = {expand(Shared, Summaries), {}};
    Found.push_back(expand(Root->Item.Component, Summaries));
  }
  return Found;
}

} // namespace spirv

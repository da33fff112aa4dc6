// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Calls/Components.h"

#include "llvm/ADT/SCCIterator.h"

#include <deque>

namespace spirv {
namespace {

/// A function in the call graph.
struct Vertex {
  Function *F = nullptr;
  SmallVector<Vertex *, 2> Callees = {};
};

} // namespace
} // namespace spirv

template <> struct llvm::GraphTraits<spirv::Vertex *> {
  using NodeRef = spirv::Vertex *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef V) { return V; }
  // NOLINTBEGIN(readability-identifier-naming): LLVM's names.
  static NodeRef *child_begin(NodeRef V) { return V->Callees.begin(); }
  static NodeRef *child_end(NodeRef V) { return V->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace spirv {

DenseMap<Function *, unsigned> findComponents(ArrayRef<CallEdge> Calls) {
  std::deque<Vertex> Vertices;
  DenseMap<Function *, Vertex *> VertexOf;
  // LLVM's search starts from one vertex, so this one leads to all.
  Vertex Start;
  auto Find = [&](Function *F) {
    Vertex *&V = VertexOf[F];
    if (!V)
      Start.Callees.push_back(V = &Vertices.emplace_back(Vertex{F}));
    return V;
  };
  for (auto [Caller, Callee] : Calls)
    Find(Caller)->Callees.push_back(Find(Callee));
  DenseMap<Function *, unsigned> Components;
  unsigned Number = 1;
  for (auto It = scc_begin(&Start); !It.isAtEnd(); ++It, ++Number)
    for (const Vertex *V : *It)
      if (V->F)
        Components[V->F] = Number;
  return Components;
}

} // namespace spirv

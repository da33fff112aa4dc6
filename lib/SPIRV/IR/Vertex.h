// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A vertex of a directed graph, in the form that LLVM's graph algorithms take.

#ifndef LLVM_SPIRV_IR_VERTEX_H
#define LLVM_SPIRV_IR_VERTEX_H

#include "Support/Basics.h"

#include "llvm/ADT/GraphTraits.h"

namespace spirv {

template <typename T> struct Vertex {
  T Item = {};
  SmallVector<Vertex *, 2> Successors = {};
};

} // namespace spirv

template <typename T> struct llvm::GraphTraits<spirv::Vertex<T> *> {
  using NodeRef = spirv::Vertex<T> *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef V) { return V; }
  // NOLINTBEGIN(readability-identifier-naming): LLVM's names.
  static NodeRef *child_begin(NodeRef V) { return V->Successors.begin(); }
  static NodeRef *child_end(NodeRef V) { return V->Successors.end(); }
  // NOLINTEND(readability-identifier-naming)
};

#endif

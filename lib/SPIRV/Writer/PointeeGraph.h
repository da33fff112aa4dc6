// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Unknown pointees, and what they have been found to equal: a union-find
// forest whose roots may hold a type.

#ifndef LLVM_SPIRV_WRITER_POINTEEGRAPH_H
#define LLVM_SPIRV_WRITER_POINTEEGRAPH_H

#include "Writer/Context.h"

namespace spirv::writer {

/// The pointee of one or more pointers, known or not.
using PointeeNode = uint32_t;
/// The node of i8, which is also what an unknown pointee is written as.
constexpr PointeeNode BytePointee = 0;

/// A type, or null if it is unknown. If it is a pointer or an array of them,
/// Inner is what they point to. Pointers in structs and vectors point to i8.
struct Pointee {
  Type *Ty = nullptr;
  PointeeNode Inner = BytePointee;
};

/// Pointers to pointers are followed this far.
constexpr unsigned MaxPointerDepth = 16;

/// A fact that disagrees with what is known is left out, so nothing here fails.
class PointeeGraph {
public:
  explicit PointeeGraph(Type *Byte) { add({Byte}); }

  /// A new node, which is numbered one after the last.
  PointeeNode add(Pointee Target = {}) {
    Nodes.push_back({Target.Ty, Target.Inner, PointeeNode(Nodes.size())});
    return Nodes.size() - 1;
  }
  /// \p Ty, with a new node for the pointee of any pointer that it holds.
  Pointee inMemory(Type *Ty);
  /// As inMemory(), where \p Ty may be null or a TypedPointerType.
  Pointee stated(Type *Ty);

  void unify(PointeeNode A, PointeeNode B);
  void constrain(PointeeNode N, Pointee Target) {
    N = root(N);
    // Usually it is known already.
    if (Nodes[N].Ty != Target.Ty || Nodes[N].Inner != Target.Inner)
      constrainRoot(N, Target);
  }

  /// The node that stands for all that were unified with \p N.
  PointeeNode root(PointeeNode N) {
    while (Nodes[N].Parent != N)
      N = Nodes[N].Parent = Nodes[Nodes[N].Parent].Parent;
    return N;
  }
  Pointee resolve(PointeeNode N) {
    const Node &Root = Nodes[root(N)];
    return {Root.Ty, Root.Inner};
  }
  size_t size() const { return Nodes.size(); }

private:
  /// A Pointee, with the node's parent in what would be its padding.
  struct Node {
    Type *Ty;
    PointeeNode Inner, Parent;
  };

  void constrainRoot(PointeeNode Root, Pointee Target);
  bool reaches(PointeeNode From, PointeeNode Target);

  SmallVector<Node, 256> Nodes;
};

} // namespace spirv::writer

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Rewrites the members of nested constants. Constants share their parts, so one
// of N levels may have 2^N members, and a walk must remember what it has seen.

#ifndef LLVM_SPIRV_IR_LEAFREWRITER_H
#define LLVM_SPIRV_IR_LEAFREWRITER_H

#include "IR/Values.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Constants.h"

namespace spirv {

/// No constant may be destroyed while this object is in use.
class LeafRewriter {
public:
  /// \p RewriteLeaf gives what replaces a constant that is no
  /// ConstantAggregate.
  explicit LeafRewriter(Constant *(*RewriteLeaf)(Constant *))
      : RewriteLeaf(RewriteLeaf) {}

  Constant *rewrite(Constant *V, unsigned Depth = 0) {
    if (!isa<ConstantAggregate>(V))
      return RewriteLeaf(V);
    // The writer refuses a constant that nests deeper.
    if (Depth > MaxNesting)
      return V;
    if (Constant *Known = Results.lookup(V))
      return Known;
    SmallVector<Constant *> Members;
    for (Value *Member : V->operand_values())
      Members.push_back(rewrite(cast<Constant>(Member), Depth + 1));
    return Results[V] = equal(Members, V->operand_values())
                            ? V
                            : constantComposite(V->getType(), Members);
  }

private:
  Constant *(*RewriteLeaf)(Constant *);
  DenseMap<Constant *, Constant *> Results;
};

} // namespace spirv

#endif

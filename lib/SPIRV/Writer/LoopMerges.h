// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Loop hints. A hint sits on a loop's latch in LLVM. In SPIR-V it is in the
// loop's header, and also names a block after the loop that no other loop has
// named. A kernel's loops need no such instruction, so one without hints, or
// without such a block, gets none.

#ifndef LLVM_SPIRV_WRITER_LOOPMERGES_H
#define LLVM_SPIRV_WRITER_LOOPMERGES_H

#include "Writer/FunctionValues.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace spirv::writer {

class LoopMerges : FunctionPart {
public:
  explicit LoopMerges(const FunctionPart &Part) : FunctionPart(Part) {}

  /// Finds the loops with hints. The blocks must have their ids.
  void find(const Function &F);
  /// Writes the hints of the loop that \p Block is the header of, if any. The
  /// block's branch must come next.
  void write(const BasicBlock &Block, FunctionBody &Body);

private:
  /// A mask of loop controls, then their operands.
  using Controls = SmallVector<LateOperand, 4>;
  struct Merge {
    Op Code;
    Controls Ops;
  };

  Controls encodeHints(const Function &F, const MDNode &LoopId);
  std::optional<Op> findFormWithoutMerge();
  void add(const Loop &L, const BasicBlock &Latch, Controls Hints);

  DenseMap<const BasicBlock *, Merge> ByHeader;
  SmallPtrSet<const BasicBlock *, 8> NamedExits;
};

} // namespace spirv::writer

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finding a function's loops at a bounded cost.

#ifndef LLVM_SPIRV_IR_LOOPS_H
#define LLVM_SPIRV_IR_LOOPS_H

#include "Support/Basics.h"

namespace llvm {
class BasicBlock;
class Function;
class Loop;
class LoopInfo;
} // namespace llvm

namespace spirv {

/// Fills \p Loops, unless they nest more than MaxNesting deep. LoopInfo lists a
/// block in each loop around it, and recurses on the nest.
void findLoops(const Function &F, LoopInfo &Loops);
/// The innermost loop around \p Block, or null. Unlike getLoopFor(), it may be
/// given \p Loops that were not filled.
Loop *findLoopAround(const BasicBlock &Block, const LoopInfo &Loops);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finds what each of many kernels reaches, without a walk of the code that they
// share for each of them.

#ifndef LLVM_SPIRV_IR_REACH_H
#define LLVM_SPIRV_IR_REACH_H

#include "Support/Basics.h"

#include <vector>

namespace llvm {
class Value;
} // namespace llvm

namespace spirv {

/// Numbers that stand for whatever the caller is looking for.
using Marks = SmallVector<unsigned, 4>;

/// Takes what one value leads to, and the marks that it has itself. It may hold
/// those of other values, so only append to it.
struct ReachStep {
  SmallVector<const Value *, 32> Next;
  Marks Direct;
};

/// For each of \p Roots, the marks of all that it reaches, sorted and without
/// repeats. \p Describe is called once for each value that any root reaches.
std::vector<Marks>
findReachedMarks(ArrayRef<const Value *> Roots,
                 function_ref<void(const Value &, ReachStep &)> Describe);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The strongly connected components of a call graph.

#ifndef LLVM_SPIRV_LOWERING_CALLS_COMPONENTS_H
#define LLVM_SPIRV_LOWERING_CALLS_COMPONENTS_H

#include "Support/Basics.h"

#include "llvm/ADT/DenseMap.h"

namespace llvm {
class Function;
} // namespace llvm

namespace spirv {

/// A caller, and its callee.
using CallEdge = std::pair<Function *, Function *>;

/// Numbers the functions of \p Calls from 1. Those that may call each other get
/// the same number, and a callee's is never above its caller's.
DenseMap<Function *, unsigned> findComponents(ArrayRef<CallEdge> Calls);

} // namespace spirv

#endif

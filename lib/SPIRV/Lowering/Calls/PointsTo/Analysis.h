// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finds the targets of indirect calls with an Andersen-style points-to analysis
// of the whole module. It is sensitive to fields and to calling contexts, and
// not to the order of instructions.
//
// An address is followed through pointers, integers, memory and calls. If its
// bits decide a branch or an index, or are written to a buffer, it is exposed:
// the program may build it again in a way that cannot be followed. So a pointer
// that is computed, or read from a buffer as a number, may be any exposed
// address. A call through one may reach each exposed function that it could
// run.
//
// The analysis assumes that:
//  1. The program has no undefined behaviour. In particular, an access through
//     a getelementptr stays within the object of its base.
//  2. No address is rebuilt from comparisons of pointers, from the difference
//     of two pointers into one object, or from constants alone.
//  3. An intrinsic or a builtin calls nothing, and keeps none of its arguments.
//  4. A buffer, or a variable that the host writes, carries a function's
//     address only between the kernels of this module.
//  5. A pointer parameter of an exported function that is accessed as data, and
//     is not seen to be called, is no function's address. An import that never
//     returns, frees memory or accesses only its arguments calls nothing that
//     they lead to. Otherwise the other module is the one that is refused.
//
// If one of these fails, a call may trap. It never runs a wrong function, since
// a dispatcher compares the address with that of each target.

#ifndef LLVM_SPIRV_LOWERING_CALLS_POINTSTO_ANALYSIS_H
#define LLVM_SPIRV_LOWERING_CALLS_POINTSTO_ANALYSIS_H

#include "Lowering/Calls/Targets.h"

namespace spirv {

/// One function, analysed for some of its callers.
struct CallingContext {
  static constexpr unsigned NoCaller = ~0U;

  Function *F;
  /// The one context that calls this one, which has a lower index. A context
  /// that several callers share has none, and nor has a root's.
  unsigned Caller;
  /// Each call in it, once with each context that the call may enter.
  SmallVector<std::pair<CallInst *, unsigned>, 0> Callees = {};
  SmallVector<CallInst *, 0> IndirectCalls = {};
};

struct PointsToResult {
  /// The contexts of all functions that may run. Nothing if the analysis
  /// stopped early: at a crossing, or because its work was out of proportion.
  std::optional<std::vector<CallingContext>> Contexts;
  std::optional<Crossing> Crossed;
};

/// Analyses all that \p Roots may call.
PointsToResult analyzePointsTo(Module &M, ArrayRef<Function *> Roots);

/// Merges the contexts of each function. Where that would make a cycle of calls
/// that the contexts do not have, it clones the functions instead.
Targets mergeContexts(ArrayRef<CallingContext> Contexts);

} // namespace spirv

#endif

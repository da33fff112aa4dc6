// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Which functions each indirect call may reach, and what keeps that from being
// known.

#ifndef LLVM_SPIRV_LOWERING_CALLS_TARGETS_H
#define LLVM_SPIRV_LOWERING_CALLS_TARGETS_H

#include "Lowering/Context.h"

namespace spirv {

/// The targets of one call. Each is the function whose address is called, with
/// the function that is to run for it: itself, or a clone.
using TargetSet = SmallMapVector<Function *, Function *, 2>;

struct Targets {
  /// The indirect calls that may run, each with an index into Sets.
  MapVector<CallInst *, unsigned> Calls;
  std::vector<TargetSet> Sets;
  /// The functions that may run.
  DenseSet<const Function *> Reached;
};

/// A place where a function's address may pass between this module and another.
/// Each module numbers its own functions, so that cannot be lowered.
struct Crossing {
  /// A call, an exported function or an exported variable. Null for a store
  /// through a pointer from outside.
  Value *At;
  /// The function whose address may leave. Null if \p At is a call through an
  /// address that may have entered.
  Function *Leaving;
  /// Whether it is only that the module is too large to rule it out.
  bool IsUnproved = false;
};
void refuseCrossing(LoweringContext &C, const Crossing &Crossed);

/// Whether other modules can name \p G, and the host is not expected to.
bool isSharedVariable(const GlobalVariable &G);
/// Whether the import \p F may call or replace the addresses of functions that
/// its arguments lead to.
bool mayFollowPointers(const Function &F);
/// Whether \p Call could run \p F, though their types may differ.
bool canReach(const CallInst &Call, const Function &F);

/// The general form, which needs no points-to analysis: a call may reach each
/// of \p Addressed that it could run. Sets \p Crossed unless it is plain that
/// no address can pass between modules.
Targets matchSignatures(ArrayRef<Function *> Roots,
                        ArrayRef<Function *> Addressed,
                        std::optional<Crossing> &Crossed);

} // namespace spirv

#endif

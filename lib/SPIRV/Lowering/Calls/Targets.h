// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Which functions each indirect call may reach.

#ifndef LLVM_SPIRV_LOWERING_CALLS_TARGETS_H
#define LLVM_SPIRV_LOWERING_CALLS_TARGETS_H

#include "Lowering/Context.h"

#include "llvm/ADT/SetVector.h"

namespace spirv {

/// A function, as the analysis sees it for some of its callers.
struct Activation {
  static constexpr unsigned NoCaller = ~0U;

  Function *F;
  /// The one activation that calls it, which is an earlier one. An activation
  /// that several share has none, and nor has one that is called from outside.
  unsigned Caller;
  /// Each call in it, with each activation that the call may start.
  SmallVector<std::pair<CallInst *, unsigned>, 0> Callees = {};
  /// The indirect calls in it, and whether bytes from outside may reach each.
  SmallVector<std::pair<CallInst *, bool>, 0> IndirectCalls = {};
};

/// Follows addresses through all that \p Roots may call. Reports a call through
/// a pointer from outside, and a function's address that is handed to an
/// import. Gives nothing then, or if the work is out of proportion to the
/// module.
std::optional<std::vector<Activation>>
findActivations(LoweringContext &C, ArrayRef<Function *> Roots);

struct TargetSet {
  /// The function whose address is called, and the copy of it that is to run.
  SmallMapVector<Function *, Function *, 2> Bodies;
  /// Whether no valid program calls any other address.
  bool IsComplete = true;
};

struct Targets {
  /// The indirect calls that may run, each with an index into Sets.
  MapVector<CallInst *, unsigned> Calls;
  std::vector<TargetSet> Sets;
  /// The functions that may run.
  DenseSet<Function *> Reached;
};

/// Merges the activations of each function. Where that would make a cycle of
/// calls which the activations do not have, it copies the functions instead.
Targets mergeActivations(ArrayRef<Activation> Activations);

/// Takes any of \p Addressed for a target of any call of its type.
Targets matchSignatures(LoweringContext &C, ArrayRef<Function *> Roots,
                        ArrayRef<Function *> Addressed);

/// Whether \p Call may go to \p F without harm, though their types may differ.
bool canReach(const CallInst &Call, const Function &F);

void refuseOutsidePointer(LoweringContext &C, const CallInst &Call);
void refuseHandedAddress(LoweringContext &C, const CallInst &Call,
                         const Function &Handed);

} // namespace spirv

#endif

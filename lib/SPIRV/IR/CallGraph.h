// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Walks over the direct calls of a module. They read the functions' lists of
// uses, so none of them visits an instruction that is not a call.

#ifndef LLVM_SPIRV_IR_CALLGRAPH_H
#define LLVM_SPIRV_IR_CALLGRAPH_H

#include "Support/AddressMap.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class CallInst;
class Function;
class Module;
} // namespace llvm

namespace spirv {

using FunctionSet = SetVector<Function *>;
using FunctionFilter = function_ref<bool(const Function &)>;

/// \p Callees, and each function that calls one of them at any depth.
FunctionSet findTransitiveCallers(ArrayRef<Function *> Callees);

/// A caller, and its callee.
using CallEdge = std::pair<Function *, Function *>;

/// Numbers the strongly connected components of \p Calls from 1. Functions that
/// may call each other get the same number, and a callee's is never above its
/// caller's.
DenseMap<Function *, unsigned> findComponents(ArrayRef<CallEdge> Calls);

/// The calls that each function makes. It is a snapshot: it does not see calls
/// that are added or erased later.
class CallGraph {
public:
  /// Holds the calls to the functions of \p M that \p IsWanted accepts.
  CallGraph(Module &M, FunctionFilter IsWanted);

  ArrayRef<CallInst *> getCallsIn(const Function &Caller) const;
  ArrayRef<CallEdge> getEdges() const { return Edges; }

  /// Searches depth first from each of \p Roots, and visits each call that they
  /// reach once. \p Visit gets the chain of calls that ends with it, and
  /// whether its callee is on that chain already. It may erase such a call.
  void searchDepthFirst(
      ArrayRef<Function *> Roots,
      function_ref<void(ArrayRef<CallInst *> Chain, bool ClosesCycle)> Visit)
      const;

private:
  AddressMap<Function, SmallVector<CallInst *, 4>> CallsIn;
  std::vector<CallEdge> Edges;
};

/// Erases each function that \p MayErase accepts and that is used by nothing
/// but other such functions, even in a cycle.
void eraseDeadFunctions(Module &M, FunctionFilter MayErase);

} // namespace spirv

#endif

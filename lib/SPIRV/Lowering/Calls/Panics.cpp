// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Breaks the cycles of calls that only reporting a failure can take.
//
// A handler is a cold function that reports a failure and never returns. It
// formats its message with code that has checks of its own, which call handlers
// in turn, so every Zig program with safety checks has such a cycle. The first
// failure is still reported, and one during that report is a trap:
//
//   @panic -> @format -> @panic    =>    @panic -> @format.1 -> llvm.trap
//
// @format is cloned, because the program may also call it when all is well.

#include "IR/CallGraph.h"
#include "Lowering/Calls/Passes.h"
#include "Lowering/Rewriting.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace spirv {

static bool isHandler(const Function &F) {
  return F.doesNotReturn() && F.hasFnAttribute(Attribute::Cold) &&
         !F.isDeclaration();
}

static void replaceWithTrap(LoweringContext &C, CallInst &Call) {
  C.IR.SetInsertPoint(&Call);
  replaceInstruction(Call, emitTrap(C.IR, Call.getType()));
}

/// Gives the handlers among \p Members, which may all call each other, their
/// own clones of the rest. A clone traps where it would call one of them.
static void cloneForHandlers(LoweringContext &C, ArrayRef<Function *> Members) {
  assert(any_of(make_pointee_range(Members), isHandler) &&
         "other cycles are refused as recursion");
  MapVector<Function *, Function *> WhileFailing;
  for (Function *F : Members) {
    ValueToValueMapTy Cloned;
    WhileFailing[F] = isHandler(*F) ? F : CloneFunction(F, Cloned);
    if (!isHandler(*F))
      makeInternal(*WhileFailing[F]);
  }
  for (Function *Caller : make_second_range(WhileFailing))
    for (Instruction &I : make_early_inc_range(instructions(Caller))) {
      auto *Call = dyn_cast<CallInst>(&I);
      Function *Callee =
          Call ? WhileFailing.lookup(Call->getCalledFunction()) : nullptr;
      if (Callee && isHandler(*Callee) && !isHandler(*Caller))
        replaceWithTrap(C, *Call);
      else if (Callee)
        Call->setCalledOperand(Callee);
    }
}

/// Leaves no cycle of calls among handlers alone. A small handler hands on to a
/// larger, which does the work, so the search starts from the small ones.
static void cutCyclesOfHandlers(LoweringContext &C) {
  SmallVector<Function *> Handlers(
      make_pointer_range(make_filter_range(C.M, isHandler)));
  DenseMap<Function *, std::pair<unsigned, size_t>> Ranks;
  for (auto [Index, F] : enumerate(Handlers))
    Ranks[F] = {F->getInstructionCount(), Index};
  sort(Handlers, [&](Function *A, Function *B) { return Ranks[A] < Ranks[B]; });
  CallGraph(C.M, isHandler)
      .searchDepthFirst(Handlers,
                        [&](ArrayRef<CallInst *> Chain, bool ClosesCycle) {
                          if (ClosesCycle)
                            replaceWithTrap(C, *Chain.back());
                        });
}

void trapOnNestedPanics(LoweringContext &C) {
  if (hasFunctionPointers(C) || none_of(C.M, isHandler))
    return;
  CallGraph Calls(C.M, [](const Function &F) { return !F.isDeclaration(); });
  DenseMap<Function *, unsigned> ComponentOf = findComponents(Calls.getEdges());
  MapVector<unsigned, SmallVector<Function *, 1>> Components;
  for (Function &F : C.M)
    if (unsigned Number = ComponentOf.lookup(&F))
      Components[Number].push_back(&F);
  DenseSet<const Function *> Originals;
  for (const auto &Members : make_second_range(Components))
    if (any_of(make_pointee_range(Members), isHandler)) {
      cloneForHandlers(C, Members);
      Originals.insert(Members.begin(), Members.end());
    }
  cutCyclesOfHandlers(C);
  // Most of the originals served only the handlers.
  eraseDeadFunctions(C.M, [&](const Function &F) {
    return Originals.contains(&F) && F.hasLocalLinkage() && !isKernel(F);
  });
}

} // namespace spirv

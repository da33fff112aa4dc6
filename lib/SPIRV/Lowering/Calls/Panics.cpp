// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A handler is a cold function that reports a failure and never returns. It
// formats its message with code that has checks of its own, which call handlers
// in turn, so every Zig program with safety checks has a cycle of calls. Here
// the first failure is still reported, and one during that report is a trap.

#include "Lowering/Calls/Components.h"
#include "Lowering/Calls/Passes.h"
#include "Lowering/Rewriting.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace spirv {

static bool isHandler(const Function *F) {
  return F->doesNotReturn() && F->hasFnAttribute(Attribute::Cold) &&
         !F->isDeclaration();
}

static SmallVector<CallInst *> findCallsIn(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->getCalledFunction())
      Calls.push_back(Call);
  return Calls;
}

static void replaceWithTrap(LoweringContext &C, CallInst &Call) {
  C.IR.SetInsertPoint(&Call);
  C.IR.CreateCall(Intrinsic::getOrInsertDeclaration(&C.M, Intrinsic::trap));
  replaceInstruction(Call, getZero(Call.getType()));
}

/// Leaves no cycle of direct calls among \p Handlers. A small handler hands on
/// to a larger, which does the work, so the search starts from the small ones.
static void cutCycles(LoweringContext &C, ArrayRef<Function *> Handlers) {
  enum State { Elsewhere, Unseen, OnPath, Done };
  DenseMap<Function *, State> States;
  SmallVector<std::pair<unsigned, size_t>> BySize;
  for (auto [Index, F] : enumerate(Handlers)) {
    States[F] = Unseen;
    BySize.push_back({F->getInstructionCount(), Index});
  }
  sort(BySize);
  SmallVector<std::pair<Function *, SmallVector<CallInst *>>> Path;
  auto Enter = [&](Function *F) {
    if (States.lookup(F) != Unseen)
      return;
    States[F] = OnPath;
    Path.push_back({F, findCallsIn(*F)});
  };
  for (auto [Size, Index] : BySize)
    for (Enter(Handlers[Index]); !Path.empty();) {
      if (Path.back().second.empty()) {
        States[Path.pop_back_val().first] = Done;
        continue;
      }
      CallInst *Call = Path.back().second.pop_back_val();
      if (States.lookup(Call->getCalledFunction()) == OnPath)
        replaceWithTrap(C, *Call);
      else
        Enter(Call->getCalledFunction());
    }
}

/// \p Members may all call each other. The handlers among them get their own
/// copies of the rest, since the program may use those too.
static void breakComponent(LoweringContext &C, ArrayRef<Function *> Members) {
  SmallVector<Function *> Handlers, Originals;
  for (Function *F : Members)
    (isHandler(F) ? Handlers : Originals).push_back(F);
  if (Handlers.empty())
    return;
  MapVector<Function *, Function *> WhileFailing;
  for (Function *F : Handlers)
    WhileFailing[F] = F;
  for (Function *F : Originals) {
    ValueToValueMapTy Copied;
    Function *Copy = WhileFailing[F] = CloneFunction(F, Copied);
    Copy->setLinkage(GlobalValue::InternalLinkage);
  }
  for (Function *Caller : make_second_range(WhileFailing))
    for (CallInst *Call : findCallsIn(*Caller)) {
      Function *Callee = WhileFailing.lookup(Call->getCalledFunction());
      if (Callee && isHandler(Callee) && !isHandler(Caller))
        replaceWithTrap(C, *Call);
      else if (Callee)
        Call->setCalledOperand(Callee);
    }
  cutCycles(C, Handlers);

  // Most of the originals served only the handlers.
  SmallPtrSet<Function *, 16> Left(Originals.begin(), Originals.end());
  while (!Originals.empty()) {
    Function *F = Originals.pop_back_val();
    if (!Left.contains(F) || !F->use_empty() || !F->hasLocalLinkage())
      continue;
    for (CallInst *Call : findCallsIn(*F))
      Originals.push_back(Call->getCalledFunction());
    Left.erase(F);
    F->eraseFromParent();
  }
}

void trapOnNestedPanics(LoweringContext &C) {
  if (hasFunctionPointers(C) || none_of(make_pointer_range(C.M), isHandler))
    return;
  std::vector<CallEdge> Calls;
  for (Function &F : C.M)
    if (!F.isDeclaration())
      for (CallInst *Call : callsTo(F))
        Calls.emplace_back(Call->getFunction(), &F);
  DenseMap<Function *, unsigned> ComponentOf = findComponents(Calls);
  MapVector<unsigned, SmallVector<Function *, 1>> Components;
  for (Function &F : C.M)
    if (unsigned Number = ComponentOf.lookup(&F))
      Components[Number].push_back(&F);
  for (const auto &[Number, Members] : Components)
    breakComponent(C, Members);
}

} // namespace spirv

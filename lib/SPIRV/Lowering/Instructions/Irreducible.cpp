// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Gives each irreducible cycle one entry, for Quirk::IrreducibleLoops. Every
// edge to one of the cycle's entries goes to a new header, which switches on
// the entry that was meant. Duff's device is the usual source.
//
//   br i1 %c, label %a, label %b         header:
//   a: br label %b                  =>     %which = phi i32 [0, ...], [1, ...]
//   b: br label %a                         switch i32 %which, label %a [
//                                            i32 1, label %b ]
//
// LLVM's FixIrreducible does the same, but takes no switch, and lowering those
// first would link its value analyses into the command and slow every start.

#include "Lowering/Instructions/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace spirv {

/// The entries of a cycle have the same dominators outside it, so the new
/// header changes no dominance. Only the entries' phis have to move to it.
static void addHeader(IRBuilderBase &IR, const Cycle &Irreducible) {
  ArrayRef<BasicBlock *> Entries = Irreducible.getEntries();
  // The edges to an entry first meet in two blocks: one outside the cycle, and
  // one inside. Each is listed with the number of its entry.
  SmallVector<std::pair<BasicBlock *, unsigned>> Funnels;
  for (auto [Number, Entry] : enumerate(Entries)) {
    SmallSetVector<BasicBlock *, 4> Outside, Inside;
    for (BasicBlock *From : predecessors(Entry))
      (Irreducible.contains(From) ? Inside : Outside).insert(From);
    for (ArrayRef<BasicBlock *> From :
         {Outside.getArrayRef(), Inside.getArrayRef()})
      Funnels.push_back({SplitBlockPredecessors(Entry, From, ".edge"), Number});
  }
  BasicBlock *Header = startBlock(IR, *Entries[0]->getParent());
  PHINode *Which = IR.CreatePHI(IR.getInt32Ty(), Funnels.size());
  for (auto [Funnel, Number] : Funnels) {
    Which->addIncoming(IR.getInt32(Number), Funnel);
    Funnel->getTerminator()->setSuccessor(0, Header);
  }
  SwitchInst *Switch = IR.CreateSwitch(Which, Entries[0]);
  for (auto [Number, Entry] : enumerate(Entries)) {
    if (Number)
      Switch->addCase(IR.getInt32(Number), Entry);
    for (PHINode &Phi : make_early_inc_range(Entry->phis())) {
      Phi.moveBefore(*Header, Switch->getIterator());
      for (auto [Funnel, Target] : Funnels)
        if (Target != Number)
          Phi.addIncoming(getZero(Phi.getType()), Funnel);
    }
  }
}

/// Mends the outermost irreducible cycles of \p F, and says whether it had any.
static bool addHeaders(IRBuilderBase &IR, Function &F) {
  CycleInfo Cycles;
  Cycles.compute(F);
  bool Changed = false;
  for (SmallVector<const Cycle *> Work(Cycles.toplevel_cycles());
       !Work.empty();) {
    const Cycle *Next = Work.pop_back_val();
    if (Next->isReducible()) {
      append_range(Work, Next->children());
    } else {
      addHeader(IR, *Next);
      Changed = true;
    }
  }
  return Changed;
}

void makeCyclesReducible(LoweringContext &C) {
  // Mesa has no generic pointers, so a device that has them does not pay.
  if (C.Features.allows(Capability::GenericPointer))
    return;
  for (Function &F : C.M)
    for (bool MayHaveMore = F.size() > 2; MayHaveMore;)
      MayHaveMore = addHeaders(C.IR, F);
}

} // namespace spirv

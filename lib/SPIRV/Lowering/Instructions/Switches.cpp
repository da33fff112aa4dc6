// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Two passes over switches. The first splits one that has more cases than fit
// in a SPIR-V instruction into a chain, linked through the defaults.
//
//   switch %x, %default [ <cases 0 to 9999> ]
//     =>          switch %x, %cases [ <cases 0 to 8191> ]
//          cases: switch %x, %default [ <cases 8192 to 9999> ]
//
// The second leaves a switch only one edge to a block that has a phi.
//
//   switch %x, %default [ 1: %join, 2: %join ]
//     =>            switch %x, %default [ 1: %between, 2: %between ]
//          between: br label %join

#include "Lowering/Instructions/Passes.h"

#include "llvm/ADT/MapVector.h"

namespace spirv {

static void splitSwitch(LoweringContext &C, Instruction &I) {
  auto *Switch = cast<SwitchInst>(&I);
  BasicBlock *From = Switch->getParent(), *Default = Switch->getDefaultDest();
  assert(Switch->getNumCases() > MaxPieceLength && "the switch is short");
  SmallVector<std::pair<ConstantInt *, BasicBlock *>> Cases;
  for (auto Case : Switch->cases())
    Cases.push_back({Case.getCaseValue(), Case.getCaseSuccessor()});

  // For each successor, the new block that each of its edges comes from.
  MapVector<BasicBlock *, SmallVector<BasicBlock *, 1>> Edges;
  for (size_t At = 0; At < Cases.size(); At += MaxPieceLength) {
    BasicBlock *Current = C.IR.GetInsertBlock(), *Next = Default;
    if (At + MaxPieceLength < Cases.size())
      Next = BasicBlock::Create(I.getContext(), "cases", Current->getParent(),
                                Current->getNextNode());
    SwitchInst *Piece = C.IR.CreateSwitch(Switch->getCondition(), Next);
    for (auto [Label, To] :
         ArrayRef(Cases).drop_front(At).take_front(MaxPieceLength)) {
      Piece->addCase(Label, To);
      Edges[To].push_back(Current);
    }
    Edges[Next].push_back(Current);
    C.IR.SetInsertPoint(Next);
  }
  for (auto &[To, Sources] : Edges)
    for (PHINode &Phi : To->phis())
      for (unsigned N = 0, Used = 0; N < Phi.getNumIncomingValues(); ++N)
        if (Phi.getIncomingBlock(N) == From)
          Phi.setIncomingBlock(N, Sources[Used++]);
  Switch->eraseFromParent();
}

void splitLongSwitches(LoweringContext &C) {
  lowerAll(C, Flaw::LongSwitch, [&](Instruction &I) { splitSwitch(C, I); });
}

/// SPIR-V's phi names a block once, and LLVM's names it once for each edge. The
/// reader in Intel's GPU compiler misses that, and the compiler then crashes.
/// So the cases that share a phi go to it through one more block.
static void joinEdges(IRBuilderBase &IR, Instruction &Switch) {
  BasicBlock *From = Switch.getParent();
  SmallMapVector<BasicBlock *, SmallVector<unsigned, 2>, 8> Edges;
  for (auto [Index, To] : enumerate(successors(&Switch)))
    if (isa<PHINode>(To->front()))
      Edges[To].push_back(Index);
  for (auto &[To, Indices] : Edges) {
    if (Indices.size() == 1)
      continue;
    BasicBlock *Between = BasicBlock::Create(
        From->getContext(), "", From->getParent(), From->getNextNode());
    IR.SetInsertPoint(Between);
    IR.CreateBr(To);
    for (unsigned Index : Indices)
      Switch.setSuccessor(Index, Between);
    for (PHINode &Phi : To->phis()) {
      Phi.addIncoming(Phi.getIncomingValueForBlock(From), Between);
      Phi.removeIncomingValueIf(
          [&](unsigned N) { return Phi.getIncomingBlock(N) == From; });
    }
  }
}

void joinRepeatedEdges(LoweringContext &C) {
  for (FunctionFlaws &Found : C.Flaws.functions())
    lowerEach(C, Found, Flaw::RepeatedEdge,
              [&](Instruction &I) { joinEdges(C.IR, I); });
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Switches that SPIR-V, or a driver, cannot take as they are.

#include "Lowering/Instructions/Passes.h"

#include "llvm/ADT/MapVector.h"

namespace spirv {

/// The cases that do not fit go to further switches, by way of the default.
static void splitSwitch(LoweringContext &C, Instruction &I) {
  auto *Switch = cast<SwitchInst>(&I);
  BasicBlock *From = Switch->getParent(), *Default = Switch->getDefaultDest();
  SmallVector<std::pair<ConstantInt *, BasicBlock *>> Cases;
  for (auto Case : Switch->cases())
    Cases.push_back({Case.getCaseValue(), Case.getCaseSuccessor()});

  // By successor, where each of its edges now comes from.
  MapVector<BasicBlock *, SmallVector<BasicBlock *, 1>> Edges;
  for (size_t At = 0; At < Cases.size(); At += MaxPieceLength) {
    BasicBlock *Here = C.IR.GetInsertBlock(), *Next = Default;
    if (At + MaxPieceLength < Cases.size())
      Next = BasicBlock::Create(I.getContext(), "cases", Here->getParent(),
                                Here->getNextNode());
    SwitchInst *Piece = C.IR.CreateSwitch(Switch->getCondition(), Next);
    for (auto [Label, To] :
         ArrayRef(Cases).drop_front(At).take_front(MaxPieceLength)) {
      Piece->addCase(Label, To);
      Edges[To].push_back(Here);
    }
    Edges[Next].push_back(Here);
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
  for (FunctionFlaws &Found : C.Flaws.functions())
    if (lowerEach(C, Found, Flaw::LongSwitch,
                  [&](Instruction &I) { splitSwitch(C, I); }))
      Found.reexamine();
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

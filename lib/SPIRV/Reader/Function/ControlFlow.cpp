// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The part of FunctionReader that deals with blocks, branches, phis and loops.

#include "Builtins/BuiltinBuilder.h"
#include "IR/Loops.h"
#include "Mapping/Metadata.h"
#include "Reader/Function/FunctionReader.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {

/// A branch may come before its target, so the first mention makes the block.
BasicBlock *FunctionReader::block(Id Label) {
  if (context().input().definition(Label).op() != Op::Label) {
    fail("%" + Twine(Label) + " is not a label");
    return builder().GetInsertBlock();
  }
  if (!ids().findValue(Label))
    define(Label, BasicBlock::Create(F.getContext(),
                                     context().annotations().name(Label), &F));
  return cast<BasicBlock>(ids().findValue(Label));
}

void FunctionReader::startBlock(Id Label) {
  if (!check(!IsInBlock, "the block before has no end"))
    return;
  BasicBlock *Block = block(Label);
  if (Block != &F.back())
    Block->moveAfter(&F.back());
  builder().SetInsertPoint(Block);
  IsInBlock = true;
  Debug.startBlock();
}

void FunctionReader::readSwitch(const Step &S) {
  Value *Selector = value(S[0]);
  if (!check(Selector->getType()->isIntegerTy()))
    return;
  // A case is a literal as wide as the selector, and then a label.
  unsigned Width = Selector->getType()->getIntegerBitWidth();
  size_t CaseWords = divideCeil(Width, 32) + 1;
  ArrayRef<Word> Cases = S.from(2);
  if (!check(Cases.size() % CaseWords == 0, "a case is cut short"))
    return;
  SwitchInst *Switch =
      builder().CreateSwitch(Selector, block(S[1]), Cases.size() / CaseWords);
  SmallPtrSet<ConstantInt *, 16> Seen;
  for (; !Cases.empty(); Cases = Cases.drop_front(CaseWords)) {
    ConstantInt *Case = builder().getInt(decodeInteger(Width, Cases));
    check(Seen.insert(Case).second, "two cases have the same value");
    Switch->addCase(Case, block(Cases[CaseWords - 1]));
  }
}

void FunctionReader::endBlock(const Step &S) {
  IRBuilderBase &IR = builder();
  Type *Result = F.getReturnType();
  IsInBlock = false;
  switch (S.Code) {
  case Op::Branch:
    IR.CreateBr(block(S[0]));
    return;
  case Op::BranchConditional: {
    Value *Condition = value(S[0], IR.getInt1Ty());
    BasicBlock *IfTrue = block(S[1]), *IfFalse = block(S[2]);
    IR.CreateCondBr(Condition, IfTrue, IfFalse);
    return;
  }
  case Op::Switch:
    return readSwitch(S);
  case Op::Return:
  case Op::ReturnValue:
    if (check((S.Code == Op::Return) == Result->isVoidTy(),
              "the return does not match the function's type"))
      IR.CreateRet(Result->isVoidTy() ? nullptr : value(S[0], Result));
    return;
  case Op::AbortKHR: {
    Value *Message = value(S[1], ids().type(S[0]));
    if (check(Message->getType()->isSized()))
      builtins()
          .friendly({S.Code, IR.getVoidTy(), {Message}})
          ->setDoesNotReturn();
    IR.CreateUnreachable();
    return;
  }
  default:
    assert(S.Code == Op::Unreachable && "this does not end a block");
    IR.CreateUnreachable();
  }
}

Value *FunctionReader::startPhi(const Step &S) {
  BasicBlock *Block = builder().GetInsertBlock();
  if (!S.Ty->isSized() || !(Block->empty() || isa<PHINode>(Block->back())))
    return fail("a phi must have a value, and start its block");
  Phis.push_back({builder().CreatePHI(S.Ty, S.Ops.size() / 2), S.Ops});
  return Phis.back().Phi;
}

namespace {

/// The edges into one block. SPIR-V's phi has an entry for each predecessor.
/// LLVM's has one for each edge, and a switch may have many to one block.
class IncomingEdges {
public:
  explicit IncomingEdges(BasicBlock *To) : To(To) {
    for (BasicBlock *From : predecessors(To)) {
      ++Sources[From].Edges;
      ++Total;
    }
  }

  BasicBlock *target() const { return To; }
  unsigned size() const { return Total; }

  /// How many entries \p Phi still needs for \p From. Asking again gives zero,
  /// since some producers repeat a block for each of its edges.
  unsigned take(BasicBlock *From, PHINode *Phi) {
    auto It = Sources.find(From);
    if (It == Sources.end() || std::exchange(It->second.TakenBy, Phi) == Phi)
      return 0;
    return It->second.Edges;
  }

private:
  struct Source {
    unsigned Edges = 0;
    PHINode *TakenBy = nullptr;
  };

  BasicBlock *To;
  SmallDenseMap<BasicBlock *, Source, 8> Sources;
  unsigned Total = 0;
};

} // namespace

void FunctionReader::completePhis() {
  std::optional<IncomingEdges> Edges;
  for (auto [Phi, Incoming] : Phis) {
    if (!Edges || Edges->target() != Phi->getParent())
      Edges.emplace(Phi->getParent());
    for (size_t At = 0; At + 1 < Incoming.size() && !failed(); At += 2) {
      BasicBlock *From = block(Incoming[At + 1]);
      // Only a label of another function makes a block this late.
      if (!check(From->getTerminator(), "a block is in another function"))
        return;
      unsigned Count = Edges->take(From, Phi);
      // An entry costs about a quarter of an instruction.
      if (!Count || (Count >= 4 && !context().spend(Count / 4, "phis")))
        continue;
      // If the value takes instructions to make, they go before the branch.
      builder().SetInsertPoint(From->getTerminator());
      Value *V = value(Incoming[At], Phi->getType());
      while (Count--)
        Phi->addIncoming(V, From);
    }
    if (!check(Phi->getNumIncomingValues() == Edges->size(),
               "a phi lacks a value for one of its block's predecessors"))
      return;
  }
}

void FunctionReader::addLoopControl(ArrayRef<Word> Control) {
  if (!Control.empty())
    Loops.push_back({builder().GetInsertBlock(), Control});
}

void FunctionReader::completeLoops() {
  if (Loops.empty())
    return;
  LoopInfo Nest;
  findLoops(F, Nest);
  LLVMContext &Ctx = F.getContext();
  for (auto [Block, Control] : Loops) {
    Loop *L = Nest.getLoopFor(Block);
    if (!L)
      continue;
    // A loop's node starts with itself, which keeps it distinct.
    SmallVector<Metadata *, 4> Nodes{nullptr};
    append_range(Nodes, loopProperties(Ctx, decodeLoopControl(Control)));
    families().describeLoop(*this, *L, Control, Nodes);
    MDNode *LoopId = MDNode::getDistinct(Ctx, Nodes);
    LoopId->replaceOperandWith(0, LoopId);
    L->setLoopID(LoopId);
  }
}

} // namespace spirv

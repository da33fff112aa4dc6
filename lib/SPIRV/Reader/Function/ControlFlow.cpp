// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The part of FunctionReader that deals with blocks, branches, phis and loops.

#include "Builtins/BuiltinBuilder.h"
#include "IR/LLVMVersion.h"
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
  if (!check(!IsInBlock, "the block before this label has no terminator"))
    return;
  BasicBlock *Block = block(Label);
  assert(Block->empty() && "the parser lets a label be defined only once");
  if (Block != &F.back())
    Block->moveAfter(&F.back());
  builder().SetInsertPoint(Block);
  IsInBlock = true;
  Debug.startBlock();
}

void FunctionReader::readSwitch(const Step &S) {
  Value *Selector = integer(S[0]);
  if (failed())
    return;
  // A case is a literal as wide as the selector, and then a label.
  unsigned Width = Selector->getType()->getIntegerBitWidth();
  size_t CaseWords = divideCeil(Width, 32) + 1;
  ArrayRef<Word> Cases = S.from(2);
  if (!check(Cases.size() % CaseWords == 0,
             "the last case of the switch lacks its label, or part of its "
             "literal"))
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
  assert(IsInBlock && "readInstruction() refuses what is outside a block");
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
              "a function that returns void must use OpReturn, and any other "
              "OpReturnValue"))
      IR.CreateRet(Result->isVoidTy() ? nullptr : value(S[0], Result));
    return;
  case Op::AbortKHR: {
    Value *Message = value(S[1], ids().type(S[0]));
    if (checkOperand(Message->getType()->isSized(), S[1],
                     "a value with a size"))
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
    return fail("a phi must be of a type with a size, and come before the "
                "other instructions of its block");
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
    assert(!Phi->getNumIncomingValues() && "a phi is completed once");
    if (!Edges || Edges->target() != Phi->getParent())
      Edges.emplace(Phi->getParent());
    for (size_t At = 0; At + 1 < Incoming.size() && !failed(); At += 2) {
      BasicBlock *From = block(Incoming[At + 1]);
      // Every block of this function has its terminator by now. One without was
      // just made by block(), for a label of another function.
      if (!check(hasTerminator(*From),
                 "a phi names a block of another function"))
        return;
      unsigned Count = Edges->take(From, Phi);
      // Many phis after a switch with many cases take quadratic memory. For the
      // budget, four entries count as one instruction.
      if (!Count || (Count >= 4 && !context().spend(Count / 4, "phis")))
        continue;
      // If the value is a constant that needs instructions, they go at the end
      // of the predecessor.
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
    assert(Block->getParent() == &F && !Control.empty() &&
           "addLoopControl() notes only this function's masks");
    Loop *L = findLoopAround(*Block, Nest);
    if (!L)
      continue;
    // The first operand of an `!llvm.loop` node is the node itself.
    SmallVector<Metadata *, 4> Nodes{nullptr};
    append_range(Nodes, loopProperties(Ctx, decodeLoopControl(Control)));
    families().describeLoop(*this, *L, Control, Nodes);
    MDNode *LoopId = MDNode::getDistinct(Ctx, Nodes);
    LoopId->replaceOperandWith(0, LoopId);
    L->setLoopID(LoopId);
  }
}

} // namespace spirv

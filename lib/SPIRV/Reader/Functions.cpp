// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Function bodies: blocks, control flow and phis.

#include "IR/Loops.h"
#include "Mapping/Metadata.h"
#include "Mapping/Vendors.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/Analysis/LoopInfo.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

BasicBlock *Reader::block(Id Label) {
  if (In.definition(Label).op() != Op::Label) {
    fail("%" + Twine(Label) + " is not a label");
    return IR->GetInsertBlock();
  }
  if (!Values[Label])
    define(Label, BasicBlock::Create(Ctx, Notes.name(Label), Current));
  return cast<BasicBlock>(Values[Label]);
}

/// LLVM has a loop's hints on the branches back to its header.
void Reader::completeLoops() {
  LoopInfo Nest;
  findLoops(*Current, Nest);
  for (auto [Block, Control] : Loops) {
    // OpLoopControlINTEL may be in any block of its loop.
    Loop *L = Nest.getLoopFor(Block);
    if (!L || Control.empty())
      continue;
    LoopHints Hints = decodeLoopControl(Control);
    SmallVector<Metadata *, 4> Nodes{nullptr};
    append_range(Nodes, loopProperties(Ctx, Hints));
    addFpgaLoopProperties(Ctx, Hints, Nodes);
    if (auto It = Hints.find(LoopControl::DependencyArrayINTEL);
        It != Hints.end())
      markIndependentArrays(*this, *L, ArrayRef(It->second).drop_front(),
                            Nodes);
    MDNode *LoopId = MDNode::getDistinct(Ctx, Nodes);
    LoopId->replaceOperandWith(0, LoopId);
    L->setLoopID(LoopId);
  }
}

void Reader::readSwitch(const Step &S) {
  Value *Selector = value(S[0]);
  if (!check(Selector->getType()->isIntegerTy()))
    return;
  unsigned Width = Selector->getType()->getIntegerBitWidth();
  size_t Size = divideCeil(Width, 32) + 1;
  ArrayRef<Word> Cases = S.from(2);
  if (!check(Cases.size() % Size == 0, "a case is cut short"))
    return;
  SwitchInst *Switch =
      IR->CreateSwitch(Selector, block(S[1]), Cases.size() / Size);
  SmallPtrSet<ConstantInt *, 16> Seen;
  for (; !Cases.empty(); Cases = Cases.drop_front(Size)) {
    ConstantInt *Case = IR->getInt(literal(Width, Cases));
    check(Seen.insert(Case).second, "two cases have the same value");
    Switch->addCase(Case, block(Cases[Size - 1]));
  }
}

void Reader::terminate(const Step &S) {
  Type *Result = Current->getReturnType();
  switch (S.Code) {
  case Op::Branch:
    IR->CreateBr(block(S[0]));
    return;
  case Op::BranchConditional: {
    Value *Condition = value(S[0], IR->getInt1Ty());
    IR->CreateCondBr(Condition, block(S[1]), block(S[2]));
    return;
  }
  case Op::Switch:
    return readSwitch(S);
  case Op::Return:
  case Op::ReturnValue:
    if (check((S.Code == Op::Return) == Result->isVoidTy(),
              "the return does not match the function's type"))
      IR->CreateRet(Result->isVoidTy() ? nullptr : value(S[0], Result));
    return;
  case Op::AbortKHR:
    Builtins.friendly({S.Code, IR->getVoidTy(), {value(S[1], type(S[0]))}});
    [[fallthrough]];
  default:
    IR->CreateUnreachable();
  }
}

/// SPIR-V has a phi entry per predecessor block; LLVM needs one per edge.
void Reader::completePhis() {
  SmallDenseMap<BasicBlock *, std::pair<unsigned, PHINode *>, 8> Edges;
  BasicBlock *Counted = nullptr;
  unsigned NumEdges = 0;
  for (auto [Phi, Ops] : Phis) {
    if (std::exchange(Counted, Phi->getParent()) != Phi->getParent()) {
      Edges.shrink_and_clear();
      NumEdges = 0;
      for (BasicBlock *From : predecessors(Counted)) {
        ++Edges[From].first;
        ++NumEdges;
      }
    }
    for (size_t At = 0; At + 1 < Ops.size() && !Diags.failed(); At += 2) {
      BasicBlock *From = block(Ops[At + 1]);
      auto It = Edges.find(From);
      // Some writers repeat a block, once for each edge.
      if (It == Edges.end() || std::exchange(It->second.second, Phi) == Phi)
        continue;
      IR->SetInsertPoint(From->getTerminator());
      Value *V = value(Ops[At], Phi->getType());
      // An entry costs about a quarter of an instruction.
      if (unsigned Repeats = It->second.first / 4;
          Repeats && !spend(Repeats, "phis"))
        return;
      for (unsigned N = 0; N < It->second.first; ++N)
        Phi->addIncoming(V, From);
    }
    if (!check(Phi->getNumIncomingValues() == NumEdges,
               "a phi lacks a value for one of its block's predecessors"))
      return;
  }
}

void Reader::finishFunction() {
  for (BasicBlock &Block : *Current)
    check(Block.getTerminator(),
          "a block has no end, or is in another function");
  if (Current->empty())
    Current->setLinkage(GlobalValue::ExternalLinkage);
  else
    check(pred_empty(&Current->front()) && !Current->isIntrinsic(),
          "the function cannot have this first block");
  if (!Diags.failed())
    completePhis();
  if (!Diags.failed() && !Current->empty())
    checkDominance();
  if (!Diags.failed() && !Loops.empty())
    completeLoops();
  if (!Diags.failed())
    Debug.endFunction();
  IR->SetCurrentDebugLocation({});
  for (Id Local : Locals)
    Values[Local] = nullptr;
  for (Instruction *I : MaybeUnused)
    if (I->use_empty())
      I->eraseFromParent();
  Locals.clear();
  Phis.clear();
  Loops.clear();
  MaybeUnused.clear();
  Builtins.DeclareAfter = Current = nullptr;
  if (Scratch)
    IR->SetInsertPoint(&Scratch->front());
}

/// Gives the function's last instruction, or the one that failed.
InstIterator Reader::readFunction(InstIterator At) {
  Builtins.DeclareAfter = Current = cast<Function>(Values[(*At)[1]]);
  for (auto [A, Param] : zip(Current->args(), In.parametersOf(*At)))
    define(Param[1], &A);
  Debug.beginFunction();
  InstIterator Last = At, End = In.instructions().end();
  bool InBlock = false;
  while (++At != End) {
    Last = At;
    Step S = decode(*At);
    switch (S.Code) {
    case Op::FunctionEnd:
      finishFunction();
      return At;
    case Op::Line:
    case Op::NoLine:
      Debug.take(*At);
      break;
    case Op::Nop:
    case Op::FunctionParameter:
    case Op::SelectionMerge:
    case Op::CompositeConstructContinuedINTEL:
      break;
    case Op::Label: {
      check(!std::exchange(InBlock, true), "the block before has no end");
      // A block that was branched to before it was reached moves into place.
      BasicBlock *Block = block(S.Result);
      if (Block != &Current->back())
        Block->moveAfter(&Current->back());
      IR->SetInsertPoint(Block);
      Debug.beginBlock();
      break;
    }
    case Op::ExtInst:
    case Op::ExtInstWithForwardRefsKHR:
      if (!isSemantic(S)) {
        readModuleInstruction(*At);
        break;
      }
      [[fallthrough]];
    default:
      if (check(InBlock, "an instruction is outside any block") &&
          !Diags.failed())
        InBlock = readInBlock(S);
    }
    if (Diags.failed())
      return At;
  }
  fail("the function has no end");
  return Last;
}

/// False if \p S ends the block.
bool Reader::readInBlock(const Step &S) {
  Value *V;
  switch (S.Code) {
  case Op::Branch:
  case Op::BranchConditional:
  case Op::Switch:
  case Op::Return:
  case Op::ReturnValue:
  case Op::Unreachable:
  case Op::AbortKHR:
    terminate(S);
    return false;
  case Op::LoopMerge:
  case Op::LoopControlINTEL:
    Loops.push_back(
        {IR->GetInsertBlock(), S.from(S.Code == Op::LoopMerge ? 2 : 0)});
    return true;
  case Op::Phi: {
    BasicBlock *Block = IR->GetInsertBlock();
    if (!check(S.Ty->isSized() &&
                   (Block->empty() || isa<PHINode>(Block->back())),
               "a phi must have a value, and start its block"))
      return true;
    Phis.push_back({IR->CreatePHI(S.Ty, S.Ops.size() / 2), S.Ops});
    V = Phis.back().first;
    break;
  }
  default:
    V = instruction(S);
  }
  if (!S.Result || Diags.failed() ||
      !check(V && V->getType() == S.Ty, "the result has the wrong type"))
    return true;
  // The result may be an operand, which has its own name and flags.
  if (auto *I = dyn_cast<Instruction>(V);
      I && (Notes.has(S.Result) || Notes.hasMembers()) &&
      S.Code != Op::CopyObject)
    V = decorate(*I, S);
  if (!S.Ty->isVoidTy())
    define(S.Result, V);
  return true;
}

} // namespace spirv

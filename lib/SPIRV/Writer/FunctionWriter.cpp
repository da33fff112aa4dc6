// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Writes the blocks of a function.

#include "Writer/FunctionWriter.h"
#include "IR/LLVMVersion.h"
#include "IR/Prefetch.h"
#include "Lowering/Lowering.h"
#include "Writer/DebugWriter.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {

/// Whether \p Block, which nothing reaches, can be written as it is. One that
/// computes may use a value before its definition, which only LLVM allows.
static bool isBare(const BasicBlock &Block, const FunctionValues &Values) {
  if (isa<UnreachableInst>(Block.front()))
    return true;
  const auto *Branch = dyn_cast<UncondBrInst>(&Block.front());
  if (!Branch || !Values.isDefined(Branch->getSuccessor(0)))
    return false;
  return none_of(Branch->getSuccessor(0)->phis(), [&](const PHINode &Phi) {
    return isa<Instruction>(Phi.getIncomingValueForBlock(&Block));
  });
}

/// The reachable blocks, each after its dominators as SPIR-V demands. A block
/// keeps its place, and pulls in front of it the dominators that come later.
/// The bare blocks that nothing reaches come last.
///
/// A branch may name a block that is still to come, so this gives each its id.
SmallVector<const BasicBlock *, 32> FunctionWriter::labelBlocks() {
  SmallVector<const BasicBlock *, 32> Order;
  std::optional<DominatorTree> Dominators;
  auto IsPlaced = [&](const BasicBlock *B) { return Values.isDefined(B); };
  auto Place = [&](const BasicBlock *B) {
    if (IsPlaced(B))
      return;
    Id Label = Out.newId();
    Values.define(B, {Label, 0});
    Out.name(Label, nameIfAny(*B));
    Order.push_back(B);
    if (isa<PHINode>(B->front()))
      notePointerEdges(*B);
  };
  auto FollowsPlaced = [&](const BasicBlock *B) {
    return any_of(predecessors(B), IsPlaced);
  };
  bool HasUnreachable = false;
  for (const BasicBlock &Block : F) {
    // If a predecessor is placed then so is every dominator. That is the usual
    // case, and needs no tree.
    if (Order.empty() || FollowsPlaced(&Block)) {
      Place(&Block);
      continue;
    }
    // clang puts a loop's exit before the loop, which is its only predecessor
    // and so its immediate dominator.
    if (const BasicBlock *Only = Block.getUniquePredecessor();
        Only && FollowsPlaced(Only)) {
      Place(Only);
      Place(&Block);
      continue;
    }
    if (!Dominators)
      Dominators.emplace(const_cast<Function &>(F));
    SmallVector<const BasicBlock *, 8> Missing;
    for (const DomTreeNode *Node = Dominators->getNode(&Block);
         Node && !IsPlaced(Node->getBlock()); Node = Node->getIDom())
      Missing.push_back(Node->getBlock());
    for_each(reverse(Missing), Place);
    HasUnreachable |= !IsPlaced(&Block);
  }
  if (!HasUnreachable)
    return Order;
  SmallVector<const BasicBlock *> Bare;
  for (const BasicBlock &Block : F)
    if (!IsPlaced(&Block) && isBare(Block, Values))
      Bare.push_back(&Block);
  for_each(Bare, Place);
  return Order;
}

FunctionWriter::FunctionWriter(const Context &C, Declarations &Decls,
                               FastMathPolicy &FastMath, DebugWriter &Debug,
                               const Function &F)
    : Context(C), F(F), Decls(Decls), Debug(Debug), Body(Out),
      Values(C, Decls, F, Body), Instructions({C, Values}),
      Decorations(Decls.decorator()), Floats({C, Values}, FastMath),
      Loops({C, Values}) {}

/// A function that other modules call takes pointers to bytes, which are cast
/// once to what its body uses.
void FunctionWriter::defineArguments() {
  for (const Argument &A : F.args()) {
    Typed Parameter = Values.lookup(&A);
    if (A.getType()->isPointerTy() && !A.use_empty() &&
        Decls.pointers().parameter(F, A.getArgNo()) == BytePointee) {
      Id Used = Values.inferredType(&A);
      Parameter = {Values.castTo(Parameter, Used), Used};
    }
    Values.define(&A, Parameter);
  }
}

void FunctionWriter::notePointerEdges(const BasicBlock &To) {
  for (const PHINode &Phi : To.phis())
    if (Phi.getType()->isPointerTy())
      for (const Use &U : Phi.incoming_values())
        if (!isa<ConstantData>(U))
          PointerEdges[Phi.getIncomingBlock(U)].push_back(&U);
}

Typed FunctionWriter::writePhi(const PHINode &Phi) {
  Id Type = Values.inferredType(&Phi);
  SmallVector<LateOperand, 8> Ops;
  // LLVM has an entry for each edge, and SPIR-V one for each predecessor. A
  // block that has no id cannot be reached, and is not written.
  SmallPtrSet<const BasicBlock *, 8> Seen;
  for (const Use &U : Phi.incoming_values()) {
    const BasicBlock *From = Phi.getIncomingBlock(U);
    Id Label = Values.lookup(From).Value;
    if (!Label || !Seen.insert(From).second)
      continue;
    Ops.push_back(isa<ConstantData>(U) ? LateOperand{Values.idAs(U, Type)}
                                       : LateOperand{0, &U});
    Ops.push_back({Label});
  }
  return {Body.emitWithBlanks(Op::Phi, Type, Ops), Type};
}

void FunctionWriter::castPhiOperands(const BasicBlock &From) {
  auto It = PointerEdges.find(&From);
  if (It == PointerEdges.end())
    return;
  for (const Use *U : It->second)
    CastOperands[U] = Values.idAs(*U, Values.inferredType(U->getUser()));
}

std::pair<Op, Operands> FunctionWriter::encodeTerminator(const Instruction &I) {
  if (const auto *Branch = dyn_cast<UncondBrInst>(&I))
    return {Op::Branch, {Values.id(Branch->getSuccessor(0))}};
  if (const auto *Branch = dyn_cast<CondBrInst>(&I)) {
    // The two targets of OpBranchConditional must differ.
    Id First = Values.id(Branch->getSuccessor(0));
    if (Branch->getSuccessor(0) == Branch->getSuccessor(1))
      return {Op::Branch, {First}};
    return {Op::BranchConditional,
            {Values.id(Branch->getCondition()), First,
             Values.id(Branch->getSuccessor(1))}};
  }
  if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
    if (Switch->getNumCases() > limits::SwitchCases)
      Out.refuseCount("a switch", Switch->getNumCases(), "cases",
                      limits::SwitchCases);
    Operands Ops{Values.id(Switch->getCondition()),
                 Values.id(Switch->getDefaultDest())};
    for (auto Case : Switch->cases()) {
      appendLiteral(Ops, Case.getCaseValue()->getValue());
      Ops.push_back(Values.id(Case.getCaseSuccessor()));
    }
    return {Op::Switch, std::move(Ops)};
  }
  if (const auto *Return = dyn_cast<ReturnInst>(&I)) {
    if (const Value *V = Return->getReturnValue())
      return {Op::ReturnValue, {Values.idAs(V, Decls.declare(F).As.Type)}};
    return {Op::Return, {}};
  }
  if (!isa<UnreachableInst>(I)) {
    Diags.error(ErrorKind::InvalidInstruction,
                Twine("SPIR-V has no '") + I.getOpcodeName() + "'",
                "compile without exceptions and computed jumps");
  } else if (const auto *Call = dyn_cast_or_null<CallInst>(I.getPrevNode());
             Call && isAbort(*Call, Decls.callees())) {
    Typed Message = Values.value(Call->getArgOperand(0));
    return {Op::AbortKHR, {Message.Type, Message.Value}};
  }
  return {Op::Unreachable, {}};
}

void FunctionWriter::writeTerminator(const Instruction &I) {
  castPhiOperands(*I.getParent());
  // The operands may take instructions, and none may follow a loop's hints.
  auto [Code, Ops] = encodeTerminator(I);
  Body.endBlock();
  Loops.write(*I.getParent(), Body);
  Body.emit(Code, 0, Ops);
}

/// Most instructions have no name and no decoration, which is quick to tell.
static bool mayNeedDescribing(const Instruction &I) {
  if (I.hasName() || I.hasMetadataOtherThanDebugLoc())
    return true;
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl:
    // Their only flags say that they do not wrap.
    return I.getRawSubclassOptionalData();
  case Instruction::Load:
  case Instruction::GetElementPtr:
  case Instruction::ICmp:
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
  case Instruction::ShuffleVector:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::Trunc:
  case Instruction::AddrSpaceCast:
  case Instruction::BitCast:
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
  case Instruction::LShr:
  case Instruction::AShr:
    return false;
  default:
    return true;
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
FunctionWriter::writeInstruction(const Instruction &I) {
  if (Debug.isEnabled())
    Body.markStart(I);
  if (I.isTerminator())
    return writeTerminator(I);

  size_t Start = Body.size();
  const auto *Phi = dyn_cast<PHINode>(&I);
  Typed Result = Phi ? writePhi(*Phi) : Instructions.write(I);
  if (!Result.Value)
    return;
  if (!I.use_empty() || I.isUsedByMetadata())
    Values.define(&I, Result);
  if (mayNeedDescribing(I))
    describe(I, Result.Value, Start);
}

/// The instruction in \p Words that gives \p Result, or a null view.
static Inst findDefinition(ArrayRef<Word> Words, Id Result) {
  for (Inst I : instructionsIn(Words))
    if (I.result() == Result)
      return I;
  return {};
}

/// Names and decorates \p Result, if it is among the words from \p Start on. If
/// not, it is an operand or a constant, and is not \p I's to describe.
void FunctionWriter::describe(const Instruction &I, Id Result, size_t Start) {
  ArrayRef<Word> Written = Body.wordsFrom(Start);
  Inst Worker = findDefinition(Written, Result);
  if (!Worker && !isa<AllocaInst>(I))
    return;
  if (I.hasName())
    Out.name(Result, I.getName());
  // A call may end with a cast to the type that LLVM has for its result. What
  // is said of the call, such as how it rounds, is about the work before that.
  if (Worker.op() == Op::Bitcast && isa<CallInst>(I))
    if (Inst Before = findDefinition(Written, Worker[2])) {
      Worker = Before;
      Result = Before.result();
    }
  if (!I.getType()->isIntOrPtrTy() || isa<CallInst, FCmpInst>(I))
    Floats.describe(I, Written, Worker);
  Decorations.decorateInstruction(I, Result, Worker.op());
}

void FunctionWriter::finish() {
  ArrayRef<InstructionStart> Starts = Body.finish([&](const Use &U) {
    Id Cast = CastOperands.lookup(&U);
    return Cast ? Cast : Values.id(U);
  });
  if (Debug.isEnabled())
    Debug.addFunction(F, Starts, Values);
  Decls.recordNeeds(F, {Values.takeUses(), Floats.arithmetic()});
}

const Instruction *FunctionWriter::write() {
  SmallVector<const BasicBlock *, 32> Order = labelBlocks();
  Loops.find(F);

  const Instruction *FirstRefused = nullptr;
  bool HadRefused = false;
  for (const BasicBlock *Block : Order) {
    Body.startBlock(Values.id(Block));
    if (Block == Order.front()) {
      defineArguments();
      HadRefused = Features.hasRefused();
    }
    for (const Instruction &I : *Block) {
      prefetchPast(I);
      writeInstruction(I);
      if (LLVM_UNLIKELY(Diags.failed())) {
        locateError(Diags, I);
        return nullptr;
      }
      if (LLVM_UNLIKELY(Features.hasRefused()) &&
          !std::exchange(HadRefused, true))
        FirstRefused = &I;
    }
  }
  finish();
  return FirstRefused;
}

} // namespace spirv::writer

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Passes over single instructions: constant expressions, i1 as an integer,
// long switches and freeze.

#include "Lowering/Passes.h"
#include "Mapping/Types.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

namespace spirv {

/// SPIR-V casts only to and from the generic space, but null needs no cast.
static bool isNullInAnotherSpace(const ConstantExpr &E) {
  return E.getOpcode() == Instruction::AddrSpaceCast &&
         E.getOperand(0)->isNullValue() &&
         E.getType()->getPointerAddressSpace() != GenericSpace &&
         E.getOperand(0)->getType()->getPointerAddressSpace() != GenericSpace;
}

/// OpSpecConstantOp takes few opcodes and many drivers take none, so within a
/// function an expression is computed once, on entry.
void expandConstantExpressions(ArrayRef<Instruction *> Users,
                               SmallVectorImpl<Instruction *> &Created) {
  if (Users.empty())
    return;
  BasicBlock &Entry = Users.front()->getFunction()->getEntryBlock();
  BasicBlock::iterator At = Entry.getFirstNonPHIOrDbgOrAlloca();
  DenseMap<Value *, Instruction *> Expanded;
  for (Instruction *User : Users) {
    // The intrinsics of annotations need their strings as constants.
    auto *Call = dyn_cast<CallBase>(User);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    bool Annotates = Callee && Callee->isIntrinsic() &&
                     Callee->getName().contains("annotation");
    if (isa<AllocaInst>(User))
      continue;
    // Each instruction is placed once its operands are.
    SmallVector<Instruction *> Stack{User};
    while (!Stack.empty()) {
      Instruction *I = Stack.back();
      auto Operands =
          make_range(I->op_begin(),
                     I == User && Annotates ? I->op_begin() + 1 : I->op_end());
      for (Use &U : Operands) {
        auto *Expression = dyn_cast<ConstantExpr>(U.get());
        if (!Expression)
          continue;
        if (isNullInAnotherSpace(*Expression)) {
          U.set(Constant::getNullValue(U->getType()));
          continue;
        }
        Instruction *&Known = Expanded[Expression];
        if (!Known) {
          Stack.push_back(Known = Expression->getAsInstruction());
          break;
        }
        U.set(Known);
      }
      if (Stack.back() != I)
        continue;
      Stack.pop_back();
      if (I != User) {
        I->insertInto(&Entry, At);
        Created.push_back(I);
      }
    }
  }
}

static Value *widen(IRBuilderBase &IR, Value *Bool, Type *Ty, bool Signed) {
  return IR.CreateSelect(Bool, ConstantInt::getSigned(Ty, Signed ? -1 : 1),
                         Constant::getNullValue(Ty));
}

static Value *lowBit(IRBuilderBase &IR, Value *V) {
  return IR.CreateIsNotNull(IR.CreateAnd(V, 1));
}

/// The integer, zero or one, that \p Bool is made from, if it is a bool's
/// shift.
static Value *shiftedBool(Value *Bool) {
  using namespace PatternMatch;
  Value *Wide;
  return match(Bool,
               m_SpecificICmp(CmpInst::ICMP_NE, m_Value(Wide), m_Zero())) &&
                 match(Wide, m_LShr(m_Select(m_Value(), m_One(), m_Zero()),
                                    m_Value()))
             ? Wide
             : nullptr;
}

static Value *lowerBoolCast(IRBuilderBase &IR, CastInst &Cast) {
  Value *From = Cast.getOperand(0);
  Type *To = Cast.getType();
  Instruction::CastOps Opcode = Cast.getOpcode();
  if (Opcode == Instruction::Trunc)
    return lowBit(IR, From);
  if (Value *Shifted =
          Opcode == Instruction::ZExt ? shiftedBool(From) : nullptr;
      Shifted && Shifted->getType() == To)
    return Shifted;
  if (Opcode == Instruction::ZExt || Opcode == Instruction::SExt)
    return widen(IR, From, To, Opcode == Instruction::SExt);
  if (isBool(&Cast))
    return lowBit(IR, IR.CreateCast(Opcode, From, To->getWithNewBitWidth(32)));
  return IR.CreateCast(Opcode,
                       widen(IR, From, From->getType()->getWithNewBitWidth(32),
                             Opcode == Instruction::SIToFP),
                       To);
}

/// SPIR-V's bool is no integer, so the work is done in 32 bits.
void lowerBool(LoweringContext &C, Instruction &I) {
  IRBuilderBase &IR = C.IR;
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return replaceInstruction(I, lowerBoolCast(IR, *Cast));
  if (isa<GetElementPtrInst, ExtractElementInst, InsertElementInst>(I)) {
    bool Signed = isa<GetElementPtrInst>(I);
    for (Use &U : drop_begin(I.operands(), Signed ? 1 : I.getNumOperands() - 1))
      if (isBool(U))
        U.set(widen(IR, U, U->getType()->getWithNewBitWidth(32), Signed));
    return;
  }
  Type *Wide = I.getOperand(0)->getType()->getWithNewBitWidth(32);
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Switch->setCondition(widen(IR, Switch->getCondition(), Wide, false));
    for (auto Case : Switch->cases())
      Case.setValue(IR.getInt32(Case.getCaseValue()->getZExtValue()));
    return;
  }
  auto *Compare = dyn_cast<ICmpInst>(&I);
  bool Signed = Compare && Compare->isSigned();
  Value *Left = widen(IR, I.getOperand(0), Wide, Signed);
  Value *Right = widen(IR, I.getOperand(1), Wide, Signed);
  if (Compare)
    return replaceInstruction(
        I, IR.CreateICmp(Compare->getPredicate(), Left, Right));
  // Shifting a bool by anything but zero is poison, so all shifts are alike.
  Value *Result = IR.CreateBinOp(
      I.isShift() ? Instruction::LShr : cast<BinaryOperator>(I).getOpcode(),
      Left, Right);
  replaceInstruction(I, I.isShift() ? IR.CreateIsNotNull(Result)
                                    : lowBit(IR, Result));
}

/// The cases that do not fit go to further switches, by way of the default.
void splitLongSwitch(LoweringContext &C, Instruction &I) {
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

/// SPIR-V has no freeze, and a driver's optimiser takes a wrapped sum or an
/// undefined value for poison. So what a frozen value is computed from is
/// made to give none.
void settleFrozenValue(Instruction &Freeze, SmallPtrSetImpl<Value *> &Settled) {
  SmallVector<Instruction *> Work{&Freeze};
  while (!Work.empty()) {
    Instruction *I = Work.pop_back_val();
    if (!Settled.insert(I).second)
      continue;
    I->dropPoisonGeneratingAnnotations();
    if (isa<CallInst, AllocaInst>(I) || I->mayReadOrWriteMemory())
      continue;
    for (Use &U : I->operands()) {
      Type *Ty = U->getType();
      if (auto *Operand = dyn_cast<Instruction>(U.get()))
        Work.push_back(Operand);
      else if (isa<Constant>(U) && !Ty->isTargetExtTy())
        U.set(Constant::replaceUndefsWith(
            cast<Constant>(U),
            Constant::getNullValue(isa<UndefValue>(U) ? Ty
                                                      : Ty->getScalarType())));
    }
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(I))
      Shuffle->setShuffleMask(
          map_to_vector(Shuffle->getShuffleMask(),
                        [](int Lane) { return std::max(Lane, 0); }));
    unsigned Width = I->getType()->getScalarSizeInBits();
    if (I->isShift() && !isa<Constant>(I->getOperand(1)) &&
        isStandardWidth(Width))
      I->setOperand(1, IRBuilder<>(I).CreateAnd(I->getOperand(1), Width - 1));
  }
}

} // namespace spirv

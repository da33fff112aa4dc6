// Passes over single instructions: constant expressions, and i1 as an integer.

#include "Lowering/Passes.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

bool hasConstantExpression(const Instruction &I) {
  return any_of(I.operands(),
                [](const Use &U) { return isa<ConstantExpr>(U.get()); });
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

static bool isBool(const Value *V) {
  return V->getType()->isIntOrIntVectorTy(1);
}

bool usesBoolAsInteger(const Instruction &I) {
  if (isa<BinaryOperator>(I))
    return isBool(&I) && !I.isBitwiseLogicOp();
  if (isa<CastInst>(I))
    return !isa<BitCastInst>(I) && (isBool(&I) || isBool(I.getOperand(0)));
  if (const auto *Compare = dyn_cast<ICmpInst>(&I))
    return !Compare->isEquality() && isBool(I.getOperand(0));
  return isa<SwitchInst>(I) && isBool(I.getOperand(0));
}

static Value *widen(IRBuilderBase &IR, Value *Bool, Type *Ty, bool Signed) {
  return IR.CreateSelect(Bool, ConstantInt::getSigned(Ty, Signed ? -1 : 1),
                         Constant::getNullValue(Ty));
}

static Value *lowBit(IRBuilderBase &IR, Value *V) {
  return IR.CreateIsNotNull(IR.CreateAnd(V, 1));
}

static Value *lowerBoolCast(IRBuilderBase &IR, CastInst &Cast) {
  Value *From = Cast.getOperand(0);
  Type *To = Cast.getType();
  Instruction::CastOps Opcode = Cast.getOpcode();
  if (Opcode == Instruction::Trunc)
    return lowBit(IR, From);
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
  Value *Result =
      IR.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Left, Right);
  // Shifting a bool by anything but zero is poison.
  replaceInstruction(I, I.isShift() ? IR.CreateIsNotNull(Result)
                                    : lowBit(IR, Result));
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Removes the uses of i1 as a number. SPIR-V's bool has only logical
// operations: it cannot be added, shifted, converted, switched on or used as an
// index. So arithmetic and comparisons become logic. Elsewhere it is widened
// with a select, and a result is narrowed with a comparison.
//
//   %r = add i1 %a, %b       =>   %r = xor i1 %a, %b
//   %r = zext i1 %b to i32   =>   %r = select i1 %b, i32 1, i32 0

#include "Lowering/Instructions/Passes.h"

#include "llvm/IR/PatternMatch.h"

namespace spirv {

static Value *widen(IRBuilderBase &IR, Value *Bool, Type *Ty, bool Signed) {
  assert(isBool(Bool) && Ty->isIntOrIntVectorTy() && "it widens to integers");
  return IR.CreateSelect(Bool, ConstantInt::getSigned(Ty, Signed ? -1 : 1),
                         Constant::getNullValue(Ty));
}

static Value *testLowBit(IRBuilderBase &IR, Value *V) {
  return IR.CreateIsNotNull(IR.CreateAnd(V, 1));
}

/// If \p Bool is `icmp ne %bit, 0`, where %bit has type \p Ty and is known to
/// be 0 or 1, gives %bit. That is `zext Bool`, with no select. Otherwise null.
static Value *findTestedBit(Value *Bool, Type *Ty) {
  using namespace PatternMatch;
  auto *Test = dyn_cast<ICmpInst>(Bool);
  if (!Test || Test->getPredicate() != ICmpInst::ICMP_NE ||
      !match(Test->getOperand(1), m_Zero()))
    return nullptr;
  Value *Bit = Test->getOperand(0);
  auto Widened = m_Select(m_Value(), m_One(), m_Zero());
  bool IsBit = match(Bit, m_And(m_Value(), m_One())) ||
               match(Bit, m_LShr(Widened, m_Value()));
  return IsBit && Bit->getType() == Ty ? Bit : nullptr;
}

static Value *lowerBoolCast(IRBuilderBase &IR, CastInst &Cast) {
  assert((isBool(&Cast) || isBool(Cast.getOperand(0))) && "it casts no bool");
  Value *From = Cast.getOperand(0);
  Type *To = Cast.getType();
  Instruction::CastOps Opcode = Cast.getOpcode();
  if (Opcode == Instruction::Trunc)
    return testLowBit(IR, From);
  if (Opcode == Instruction::ZExt)
    if (Value *Bit = findTestedBit(From, To))
      return Bit;
  if (Opcode == Instruction::ZExt || Opcode == Instruction::SExt)
    return widen(IR, From, To, Opcode == Instruction::SExt);
  // A float or a pointer to i1. The cast is inserted without folding, which
  // could make a constant expression, and those have been removed by now.
  if (isBool(&Cast))
    return testLowBit(IR, IR.Insert(CastInst::Create(
                              Opcode, From, To->getWithNewBitWidth(32))));
  return IR.CreateCast(Opcode,
                       widen(IR, From, From->getType()->getWithNewBitWidth(32),
                             Opcode == Instruction::SIToFP),
                       To);
}

/// As a signed number true is -1, so it is the smaller of the two values.
static Value *compareBools(IRBuilderBase &IR, ICmpInst &Compare) {
  Value *Larger = Compare.getOperand(0), *Smaller = Compare.getOperand(1);
  ICmpInst::Predicate Is = Compare.getPredicate();
  if ((ICmpInst::isLT(Is) || ICmpInst::isLE(Is)) != Compare.isSigned())
    std::swap(Larger, Smaller);
  Value *IsLeast = IR.CreateNot(Smaller);
  return Compare.isTrueWhenEqual() ? IR.CreateOr(Larger, IsLeast)
                                   : IR.CreateAnd(Larger, IsLeast);
}

static Value *computeOnBools(IRBuilderBase &IR, BinaryOperator &I) {
  Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
    return IR.CreateXor(Left, Right);
  case Instruction::Mul:
    return IR.CreateAnd(Left, Right);
  // The only divisor that is defined is true.
  case Instruction::UDiv:
  case Instruction::SDiv:
    return Left == &I ? PoisonValue::get(I.getType()) : Left;
  case Instruction::URem:
  case Instruction::SRem:
    return Constant::getNullValue(I.getType());
  default:
    assert(I.isShift() && "no other operator has this flaw");
    // A shift of an i1 by anything but zero is poison, so lshr serves for all
    // three.
    Type *Wide = I.getType()->getWithNewBitWidth(32);
    Left = widen(IR, Left, Wide, /*Signed=*/false);
    Right = widen(IR, Right, Wide, /*Signed=*/false);
    return IR.CreateIsNotNull(IR.CreateLShr(Left, Right));
  }
}

static void lowerBool(IRBuilderBase &IR, Instruction &I) {
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return replaceInstruction(I, lowerBoolCast(IR, *Cast));
  if (isa<GetElementPtrInst, ExtractElementInst, InsertElementInst>(I)) {
    bool Signed = isa<GetElementPtrInst>(I);
    for (Use &U : drop_begin(I.operands(), Signed ? 1 : I.getNumOperands() - 1))
      if (isBool(U))
        U.set(widen(IR, U, U->getType()->getWithNewBitWidth(32), Signed));
    return;
  }
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Switch->setCondition(
        widen(IR, Switch->getCondition(), IR.getInt32Ty(), false));
    for (auto Case : Switch->cases())
      Case.setValue(IR.getInt32(Case.getCaseValue()->getZExtValue()));
    return;
  }
  auto *Compare = dyn_cast<ICmpInst>(&I);
  replaceInstruction(I, Compare ? compareBools(IR, *Compare)
                                : computeOnBools(IR, cast<BinaryOperator>(I)));
}

void lowerBoolArithmetic(LoweringContext &C) {
  for (FunctionFlaws &Found : C.Flaws.functions())
    lowerEach(C, Found, Flaw::BoolArithmetic,
              [&](Instruction &I) { lowerBool(C.IR, I); });
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Arithmetic, logic and comparisons.

#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

namespace spirv {

/// Whether \p Amount is plainly less than \p Width in every lane. OpenCL C
/// masks each amount, so this is true of nearly all shifts.
static bool isBelow(Value *Amount, unsigned Width) {
  using namespace PatternMatch;
  // m_CheckedInt keeps a reference to the lambda, so that must outlive it.
  auto Check = [&](const APInt &N) { return N.ult(Width); };
  auto IsSmall = m_CheckedInt(Check);
  return match(Amount, IsSmall) ||
         match(Amount, m_ZExtOrSelf(m_c_And(m_Value(), IsSmall))) ||
         match(Amount, m_Select(m_Value(), IsSmall, IsSmall));
}

/// SPIR-V lets a shift's amount have any width, and LLVM only the result's.
///
/// A shift by the width or more gives an unspecified value in SPIR-V, which a
/// program may then discard. In LLVM it gives poison, which would spread. So
/// the amount is masked. That is free on processors whose shifts mask it
/// anyway.
static Value *readShiftAmount(Site &At, Id Operand, Type *Ty) {
  assert(Ty->isIntOrIntVectorTy() && "the caller has checked the result");
  Value *Amount = At.value(Operand);
  Type *Given = Amount->getType();
  if (!At.checkOperand(Given->isIntOrIntVectorTy() &&
                           vectorLength(Given) == vectorLength(Ty),
                       Operand, "an integer for each lane of the result"))
    return PoisonValue::get(Ty);
  unsigned Width = Ty->getScalarSizeInBits();
  bool InRange = isBelow(Amount, Width);
  if (InRange && Given == Ty)
    return Amount;
  IRBuilder<> Folder(Ty->getContext());
  IRBuilderBase &IR = isa<ConstantData>(Amount) ? Folder : At.builder();
  Amount = IR.CreateZExtOrTrunc(Amount, Ty);
  if (InRange)
    return Amount;
  return isPowerOf2_32(Width)
             ? IR.CreateAnd(Amount, Width - 1)
             : IR.CreateURem(Amount, ConstantInt::get(Ty, Width));
}

/// Under the mode ArithmeticPoisonKHR, a division by zero or one that overflows
/// only gives poison. In LLVM it is undefined behaviour, so in those cases the
/// divisor is replaced by one.
static Value *makeDivisorSafe(IRBuilderBase &IR, unsigned Opcode,
                              Value *Dividend, Value *Divisor) {
  Type *Ty = Divisor->getType();
  assert(Instruction::isIntDivRem(Opcode) && Dividend->getType() == Ty &&
         "it is a division of integers");
  Divisor = IR.CreateFreeze(Divisor);
  Value *Unsafe = IR.CreateIsNull(Divisor);
  if (Opcode == Instruction::SDiv || Opcode == Instruction::SRem) {
    APInt Lowest = APInt::getSignedMinValue(Ty->getScalarSizeInBits());
    Value *IsLowest = IR.CreateICmpEQ(Dividend, ConstantInt::get(Ty, Lowest));
    Value *Negates = IR.CreateICmpEQ(Divisor, Constant::getAllOnesValue(Ty));
    Unsafe = IR.CreateOr(Unsafe, IR.CreateAnd(IsLowest, Negates));
  }
  return IR.CreateSelect(Unsafe, ConstantInt::get(Ty, 1), Divisor);
}

/// Whether the module has that mode, and \p Divisor might be zero or -1.
static bool needsSafeDivisor(Site &At, Value *Divisor) {
  using namespace PatternMatch;
  return !At.foldsConstants() &&
         At.context().index().uses(ExecutionMode::ArithmeticPoisonKHR) &&
         !match(Divisor, m_StrictlyPositive());
}

static bool checkResultHolds(Site &At, const Step &S, bool Floats) {
  return Floats ? At.checkResult(S.Ty->isFPOrFPVectorTy(), S.Ty,
                                 "a float or a vector of floats")
                : At.checkResult(S.Ty->isIntOrIntVectorTy(), S.Ty,
                                 "an integer, a bool or a vector of either");
}

Value *readBinary(Site &At, const Step &S, unsigned Opcode) {
  assert(Instruction::isBinaryOp(Opcode) && "the opcode is LLVM's");
  bool OnFloats =
      is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul,
                    Instruction::FDiv, Instruction::FRem},
                   Opcode);
  if (!checkResultHolds(At, S, OnFloats))
    return nullptr;
  Value *Left = At.value(S[0], S.Ty);
  Value *Right = Instruction::isShift(Opcode) ? readShiftAmount(At, S[1], S.Ty)
                                              : At.value(S[1], S.Ty);
  IRBuilderBase &IR = At.builder();
  if (Instruction::isIntDivRem(Opcode) && needsSafeDivisor(At, Right)) {
    Left = IR.CreateFreeze(Left);
    Right = makeDivisorSafe(IR, Opcode, Left, Right);
  }
  return IR.CreateBinOp(Instruction::BinaryOps(Opcode), Left, Right);
}

Value *readComparison(Site &At, const Step &S, unsigned Predicate) {
  auto P = CmpInst::Predicate(Predicate);
  assert((CmpInst::isFPPredicate(P) || CmpInst::isIntPredicate(P)) &&
         "the predicate is LLVM's");
  Value *Left = At.value(S[0]);
  Type *Ty = Left->getType();
  bool OnFloats = CmpInst::isFPPredicate(P);
  if (!At.checkOperand(
          OnFloats ? Ty->isFPOrFPVectorTy()
                   : Ty->isIntOrIntVectorTy() || Ty->isPtrOrPtrVectorTy(),
          S[0],
          OnFloats ? "a float or a vector of floats"
                   : "an integer, a pointer or a vector of either"))
    return nullptr;
  return At.builder().CreateCmp(P, Left, At.value(S[1], Ty));
}

Value *readUnary(Site &At, const Step &S) {
  if (!checkResultHolds(At, S, S.Code == Op::FNegate))
    return nullptr;
  IRBuilderBase &IR = At.builder();
  Value *V = At.value(S[0], S.Ty);
  if (S.Code == Op::FNegate)
    return IR.CreateFNeg(V);
  return S.Code == Op::SNegate ? IR.CreateNeg(V) : IR.CreateNot(V);
}

Value *readSelect(Site &At, const Step &S) {
  Value *Condition = At.value(S[0]);
  Value *IfTrue = At.value(S[1], S.Ty), *IfFalse = At.value(S[2], S.Ty);
  if (!At.checkResult(!S.Ty->isTokenTy(), S.Ty, "a value with a size") ||
      !At.checkOperand(
          !SelectInst::areInvalidOperands(Condition, IfTrue, IfFalse), S[0],
          "a bool, or one for each lane of the result"))
    return nullptr;
  return At.builder().CreateSelect(Condition, IfTrue, IfFalse);
}

// OpFMod and OpSMod give a remainder with the divisor's sign, and LLVM's has
// the dividend's. Where the two differ, adding the divisor corrects it. The
// steps have the names that the Khronos translator gives them.

Value *readFloatModulo(Site &At, const Step &S) {
  Value *Remainder = readBinary(At, S, Instruction::FRem);
  if (At.failed())
    return nullptr;
  IRBuilderBase &IR = At.builder();
  Value *Divisor = At.value(S[1]);
  Remainder->setName("frem.res");
  Value *Signed =
      IR.CreateCopySign(Remainder, Divisor, nullptr, "copysign.res");
  Value *Sum = IR.CreateFAdd(Remainder, Divisor, "fadd.res");
  return IR.CreateSelect(IR.CreateFCmpONE(Remainder, Signed, "cmp.res"), Sum,
                         Signed);
}

Value *readSignedModulo(Site &At, const Step &S) {
  Value *Remainder = readBinary(At, S, Instruction::SRem);
  if (At.failed())
    return nullptr;
  IRBuilderBase &IR = At.builder();
  Value *Divisor = At.value(S[1]), *Zero = Constant::getNullValue(S.Ty);
  Remainder->setName("srem.res");
  Value *SignsDiffer = IR.CreateICmpSLT(
      IR.CreateXor(At.value(S[0]), Divisor, "xor.res"), Zero, "cmpsign.res");
  Value *Inexact = IR.CreateICmpNE(Remainder, Zero, "cmpsrem.res");
  Value *Sum = IR.CreateNSWAdd(Remainder, Divisor, "add.res");
  return IR.CreateSelect(IR.CreateAnd(SignsDiffer, Inexact, "cmp.res"), Sum,
                         Remainder);
}

bool checkGivesPair(Site &At, const Step &S) {
  Type *Ty = At.value(S[0])->getType();
  At.value(S[1], Ty);
  At.checkOperand(Ty->isIntOrIntVectorTy() && !Ty->isIntOrIntVectorTy(1), S[0],
                  "an integer or a vector of integers");
  At.checkResult(S.Ty->isStructTy() &&
                     S.Ty->subtypes() == ArrayRef<Type *>({Ty, Ty}),
                 S.Ty, "a struct of two members of the operands' type");
  return !At.failed();
}

/// OpIAddCarry and OpISubBorrow give the carry as an integer, where LLVM gives
/// an i1.
Value *readWithCarry(Site &At, const Step &S) {
  assert((S.Code == Op::IAddCarry || S.Code == Op::ISubBorrow) &&
         "no other instruction has a carry");
  Value *Left = At.value(S[0]);
  Type *Ty = Left->getType();
  if (!checkGivesPair(At, S))
    return nullptr;
  IRBuilderBase &IR = At.builder();
  Value *Both = IR.CreateBinaryIntrinsic(S.Code == Op::IAddCarry
                                             ? Intrinsic::uadd_with_overflow
                                             : Intrinsic::usub_with_overflow,
                                         Left, At.value(S[1], Ty));
  Value *Result = IR.CreateExtractValue(Both, 0);
  Value *Carry = IR.CreateZExt(IR.CreateExtractValue(Both, 1), Ty);
  return buildComposite(IR, S.Ty, {Result, Carry});
}

} // namespace spirv

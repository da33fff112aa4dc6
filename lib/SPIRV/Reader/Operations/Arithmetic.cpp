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
  // The pattern only refers to its check, which therefore needs a name.
  auto Check = [&](const APInt &N) { return N.ult(Width); };
  auto IsSmall = m_CheckedInt(Check);
  return match(Amount, IsSmall) ||
         match(Amount, m_ZExtOrSelf(m_c_And(m_Value(), IsSmall))) ||
         match(Amount, m_Select(m_Value(), IsSmall, IsSmall));
}

/// SPIR-V lets a shift's amount have any width, and LLVM only the result's.
///
/// Shifting too far gives some value in SPIR-V, which a program may then mask
/// away. In LLVM it gives poison, which spreads. So the amount is kept in
/// range, which costs nothing on processors whose shifts do the same.
static Value *adaptShiftAmount(Site &At, Value *Amount, Type *Ty) {
  Type *Its = Amount->getType();
  if (!Its->isIntOrIntVectorTy() || vectorLength(Its) != vectorLength(Ty))
    return Amount;
  unsigned Width = Ty->getScalarSizeInBits();
  bool InRange = isBelow(Amount, Width);
  if (InRange && Its == Ty)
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

/// Under ArithmeticPoisonKHR, a division by zero or one that overflows only
/// gives poison. In LLVM its behaviour is undefined, so it divides by one.
static Value *makeDivisorSafe(IRBuilderBase &IR, unsigned Opcode,
                              Value *Dividend, Value *Divisor) {
  Type *Ty = Divisor->getType();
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

/// Whether a division could meet either case, and the module defines that.
static bool needsSafeDivisor(Site &At, Value *Divisor) {
  using namespace PatternMatch;
  return !At.foldsConstants() &&
         At.context().index().uses(ExecutionMode::ArithmeticPoisonKHR) &&
         !match(Divisor, m_StrictlyPositive());
}

Value *readBinary(Site &At, const Step &S, unsigned Opcode) {
  bool OnFloats =
      is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul,
                    Instruction::FDiv, Instruction::FRem},
                   Opcode);
  if (!At.check(OnFloats ? S.Ty->isFPOrFPVectorTy()
                         : S.Ty->isIntOrIntVectorTy()))
    return nullptr;
  Value *Left = At.value(S[0], S.Ty), *Right = At.value(S[1]);
  if (Instruction::isShift(Opcode))
    Right = adaptShiftAmount(At, Right, S.Ty);
  if (!At.check(Right->getType() == S.Ty))
    return nullptr;
  IRBuilderBase &IR = At.builder();
  if (Instruction::isIntDivRem(Opcode) && needsSafeDivisor(At, Right)) {
    Left = IR.CreateFreeze(Left);
    Right = makeDivisorSafe(IR, Opcode, Left, Right);
  }
  return IR.CreateBinOp(Instruction::BinaryOps(Opcode), Left, Right);
}

Value *readComparison(Site &At, const Step &S, unsigned Predicate) {
  auto P = CmpInst::Predicate(Predicate);
  Value *Left = At.value(S[0]);
  Type *Ty = Left->getType();
  if (!At.check(CmpInst::isFPPredicate(P)
                    ? Ty->isFPOrFPVectorTy()
                    : Ty->isIntOrIntVectorTy() || Ty->isPtrOrPtrVectorTy()))
    return nullptr;
  return At.builder().CreateCmp(P, Left, At.value(S[1], Ty));
}

Value *readUnary(Site &At, const Step &S) {
  if (!At.check(S.Code == Op::FNegate ? S.Ty->isFPOrFPVectorTy()
                                      : S.Ty->isIntOrIntVectorTy()))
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
  if (!At.check(!SelectInst::areInvalidOperands(Condition, IfTrue, IfFalse)))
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

/// OpIAddCarry and OpISubBorrow give the carry as an integer, where LLVM gives
/// an i1.
Value *readWithCarry(Site &At, const Step &S) {
  Value *Left = At.value(S[0]);
  Type *Ty = Left->getType();
  if (!At.check(Ty->isIntOrIntVectorTy() && S.Ty->isStructTy() &&
                S.Ty->subtypes() == ArrayRef<Type *>({Ty, Ty})))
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

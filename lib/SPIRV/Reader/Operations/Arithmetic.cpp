// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Arithmetic, logic and comparisons.

#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

/// SPIR-V lets a shift's amount have any width, and LLVM only the result's.
static Value *matchShiftAmount(Site &At, Value *Amount, Type *Ty) {
  Type *Its = Amount->getType();
  if (Its == Ty || !Its->isIntOrIntVectorTy() ||
      vectorLength(Its) != vectorLength(Ty))
    return Amount;
  if (isa<ConstantData>(Amount))
    return IRBuilder<>(Ty->getContext()).CreateZExtOrTrunc(Amount, Ty);
  return At.builder().CreateZExtOrTrunc(Amount, Ty);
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
    Right = matchShiftAmount(At, Right, S.Ty);
  if (!At.check(Right->getType() == S.Ty))
    return nullptr;
  return At.builder().CreateBinOp(Instruction::BinaryOps(Opcode), Left, Right);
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
// the dividend's. Where the two differ, adding the divisor mends it.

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

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Expands the operations on integers of more than 64 bits that cannot be done
// one 64-bit limb at a time: division, and conversion to and from floats. They
// become shifts, comparisons and subtractions of the same width, which the
// "split" pass then takes apart.
//
//   %q = udiv i128 %a, %b   =>   loop:
//                                  %fits = icmp uge i128 %remainder, %divisor
//                                  <subtract if it fits; shift %fits into %q>
//                                  %divisor.next = lshr i128 %divisor, 1
//
// LLVM's expandDivision() is not used. It freezes both operands, which here
// costs volatile accesses, and it moves the whole rest of the block for each
// division.

#include "Lowering/Instructions/Passes.h"
#include "Lowering/Intrinsics/Passes.h"
#include "Lowering/Types/Passes.h"

namespace spirv {

/// The number of bits up to the highest that is set.
static Value *countSignificantBits(LoweringContext &C, Value *V) {
  IRBuilderBase &IR = C.IR;
  Type *Ty = V->getType();
  Value *Zeros = emitIntrinsic(C, Intrinsic::ctlz, Ty, {V, IR.getFalse()});
  return IR.CreateSub(IR.getInt32(Ty->getIntegerBitWidth()),
                      IR.CreateTrunc(Zeros, IR.getInt32Ty()));
}

/// Restoring long division, with one iteration for each bit that the quotient
/// may have. The loop's state is {remainder, quotient, shifted divisor, bits
/// left}.
static Value *divide(LoweringContext &C, unsigned Opcode, Value *A, Value *B) {
  IRBuilderBase &IR = C.IR;
  Type *Ty = A->getType();
  assert(Instruction::isIntDivRem(Opcode) && Ty->isIntegerTy() &&
         "vectors are unrolled first");
  bool Signed = Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  Value *NegativeA = Signed ? IR.CreateIsNeg(A) : nullptr;
  Value *NegativeB = Signed ? IR.CreateIsNeg(B) : nullptr;
  A = negateIf(IR, NegativeA, A);
  B = negateIf(IR, NegativeB, B);
  Value *Places = countSignificantBits(C, A);
  Places = IR.CreateSub(Places, countSignificantBits(C, B));
  // The quotient's highest bit. It is 0 if the divisor is the longer, and is a
  // valid shift amount even if the divisor is zero.
  Value *Top = IR.CreateSelect(
      IR.CreateICmpULT(Places, IR.getInt32(Ty->getIntegerBitWidth())), Places,
      IR.getInt32(0));

  auto Join = [&](std::array<Value *, 4> Members) {
    return buildComposite(IR, StructType::get(Ty, Ty, Ty, IR.getInt32Ty()),
                          Members);
  };
  Value *Remainder = A, *Quotient = Constant::getNullValue(Ty);
  Value *Start =
      Join({Remainder, Quotient, IR.CreateShl(B, IR.CreateZExt(Top, Ty)), Top});
  emitLoop(IR, Start, [&](Value *State) {
    Remainder = IR.CreateExtractValue(State, 0);
    Quotient = IR.CreateShl(IR.CreateExtractValue(State, 1), 1);
    Value *Divisor = IR.CreateExtractValue(State, 2);
    Value *Place = IR.CreateExtractValue(State, 3);
    Value *Fits = IR.CreateICmpUGE(Remainder, Divisor);
    Remainder =
        IR.CreateSelect(Fits, IR.CreateSub(Remainder, Divisor), Remainder);
    Quotient = IR.CreateOr(Quotient, IR.CreateZExt(Fits, Ty));
    Value *Next = Join({Remainder, Quotient, IR.CreateLShr(Divisor, 1),
                        IR.CreateSub(Place, IR.getInt32(1))});
    return std::pair(Next, IR.CreateIsNotNull(Place));
  });
  if (Opcode == Instruction::URem || Opcode == Instruction::SRem)
    return negateIf(IR, NegativeA, Remainder);
  return negateIf(IR, Signed ? IR.CreateXor(NegativeA, NegativeB) : nullptr,
                  Quotient);
}

/// Converts the top 64 significant bits, and scales the result with ldexp. The
/// lowest of them is a sticky bit, set if any dropped bit is, so the result is
/// rounded once and correctly.
static Value *convertToFloat(LoweringContext &C, Value *V, Type *To,
                             bool Signed) {
  IRBuilderBase &IR = C.IR;
  assert(V->getType()->getIntegerBitWidth() > 64 && "SPIR-V converts it");
  Value *Negative = Signed ? IR.CreateIsNeg(V) : nullptr;
  V = negateIf(IR, Negative, V);
  Value *Dropped = IR.CreateSub(countSignificantBits(C, V), IR.getInt32(64));
  Dropped = IR.CreateSelect(IR.CreateIsNeg(Dropped), IR.getInt32(0), Dropped);
  Value *By = IR.CreateZExt(Dropped, V->getType());
  Value *Top = IR.CreateLShr(V, By);
  Value *Inexact = IR.CreateICmpNE(IR.CreateShl(Top, By), V);
  Top = IR.CreateTrunc(Top, IR.getInt64Ty());
  Top = IR.CreateOr(Top, IR.CreateZExt(Inexact, Top->getType()));
  Value *Result = emitIntrinsic(C, Intrinsic::ldexp, To,
                                {IR.CreateUIToFP(Top, To), Dropped});
  return negateIf(IR, Negative, Result);
}

/// Takes the float apart, and shifts its significand by its exponent.
static Value *convertFromFloat(IRBuilderBase &IR, Value *V, Type *To,
                               bool Signed) {
  assert(V->getType()->isFloatingPointTy() && To->isIntegerTy() &&
         "vectors are unrolled first");
  const fltSemantics &Format = V->getType()->getFltSemantics();
  unsigned Width = V->getType()->getScalarSizeInBits();
  unsigned Fraction = APFloat::semanticsPrecision(Format) - 1;
  Value *Bits = castToBits(IR, V);
  Type *Ty = Bits->getType();
  Value *Significand =
      IR.CreateOr(IR.CreateAnd(Bits, APInt::getLowBitsSet(Width, Fraction)),
                  APInt::getOneBitSet(Width, Fraction));
  Value *Exponent =
      IR.CreateSub(IR.CreateLShr(IR.CreateShl(Bits, 1), Fraction + 1),
                   ConstantInt::get(Ty, APFloat::semanticsMaxExponent(Format)));
  Value *Left = IR.CreateSub(Exponent, ConstantInt::get(Ty, Fraction));
  Value *Wide = IR.CreateZExtOrTrunc(Significand, To);
  Value *Large = IR.CreateShl(Wide, IR.CreateZExtOrTrunc(Left, To));
  Value *Small = IR.CreateLShr(Significand, IR.CreateNeg(Left));
  Small = IR.CreateSelect(IR.CreateIsNeg(Exponent), Constant::getNullValue(Ty),
                          Small);
  Small = IR.CreateZExtOrTrunc(Small, To);
  Value *Result = IR.CreateSelect(IR.CreateIsNeg(Left), Small, Large);
  return negateIf(IR, Signed ? IR.CreateIsNeg(Bits) : nullptr, Result);
}

static void expandOperation(LoweringContext &C, Instruction &I) {
  if (!canSplit(C, I))
    return;
  unsigned Opcode = I.getOpcode();
  auto Scalar = [&](Type *Ty, ArrayRef<Value *> Operands) {
    if (I.isIntDivRem())
      return divide(C, Opcode, Operands[0], Operands[1]);
    if (Ty->isIntegerTy())
      return convertFromFloat(C.IR, Operands[0], Ty,
                              Opcode == Instruction::FPToSI);
    return convertToFloat(C, Operands[0], Ty, Opcode == Instruction::SIToFP);
  };
  SmallVector<Value *, 2> Operands(I.operand_values());
  replaceInstruction(I, I.getType()->isVectorTy()
                            ? unroll(C.IR, I, Operands, Scalar)
                            : Scalar(I.getType(), Operands));
}

void expandWideArithmetic(LoweringContext &C) {
  lowerAll(C, Flaw::WideArithmetic,
           [&](Instruction &I) { expandOperation(C, I); });
}

} // namespace spirv

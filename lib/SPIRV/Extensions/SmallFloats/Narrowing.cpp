// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Rounds a float's significand to a few bits, and packs it with its exponent.

#include "Extensions/SmallFloats/Narrowing.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

namespace {

struct SmallFormat {
  unsigned Width, FractionBits, Bias;
  /// Encodings without their sign.
  unsigned Largest, Overflow, NaN;
};

} // namespace

static SmallFormat formatOf(FPEncoding Encoding) {
  // E4M3 has no infinity, and E2M1 has no NaN either.
  if (Encoding == FPEncoding::Float8E4M3EXT)
    return {8, 3, 7, 0x7E, 0x7F, 0x7F};
  if (Encoding == FPEncoding::Float8E5M2EXT)
    return {8, 2, 15, 0x7B, 0x7C, 0x7E};
  return {4, 1, 1, 0x7, 0x7, 0x7};
}

/// Shifts \p Significand right by \p Shift, which is at least one, and rounds.
static Value *shiftAndRound(IRBuilderBase &IR, Value *Significand, Value *Shift,
                            Value *IsNegative, FPRoundingMode Rounding) {
  if (Rounding == FPRoundingMode::RTZ)
    return IR.CreateLShr(Significand, Shift);
  Type *Ty = Significand->getType();
  Constant *Zero = Constant::getNullValue(Ty), *One = ConstantInt::get(Ty, 1);
  // Adding this carries into the bits that are kept if any other bit is set.
  Value *AwayFromZero = IR.CreateSub(IR.CreateShl(One, Shift), One);
  Value *Increment;
  if (Rounding == FPRoundingMode::RTP) {
    Increment = IR.CreateSelect(IsNegative, Zero, AwayFromZero);
  } else if (Rounding == FPRoundingMode::RTN) {
    Increment = IR.CreateSelect(IsNegative, AwayFromZero, Zero);
  } else {
    // Just under a half, and a whole half if a tie must go up to be even.
    Value *IsOdd = IR.CreateAnd(IR.CreateLShr(Significand, Shift), One);
    Increment = IR.CreateAdd(IR.CreateLShr(AwayFromZero, One), IsOdd);
  }
  return IR.CreateLShr(IR.CreateAdd(Significand, Increment), Shift);
}

Value *narrowToSmallFloat(IRBuilderBase &IR, Value *Number, FPEncoding Encoding,
                          FPRoundingMode Rounding, bool Saturates) {
  SmallFormat To = formatOf(Encoding);
  Type *From = Number->getType();
  const fltSemantics &Semantics = From->getScalarType()->getFltSemantics();
  unsigned Width = From->getScalarSizeInBits();
  unsigned FractionBits = APFloat::semanticsPrecision(Semantics) - 1;
  unsigned Bias = APFloat::semanticsMaxExponent(Semantics);
  assert(Width >= 32 && "the source must hold every small float as a normal");
  Type *Ty = From->getWithNewType(IR.getIntNTy(Width));
  auto Integer = [&](uint64_t N) { return ConstantInt::get(Ty, N); };
  auto Max = [&](Value *A, Value *B) {
    return IR.CreateSelect(IR.CreateICmpUGT(A, B), A, B);
  };

  // The magnitude is Significand * 2^Exponent, but for constant factors. A
  // denormal has the exponent of the least normal, and no implicit bit.
  Value *Bits = IR.CreateBitCast(Number, Ty);
  Value *IsNegative = IR.CreateIsNeg(Bits);
  Value *Magnitude = IR.CreateAnd(Bits, APInt::getSignedMaxValue(Width));
  Value *Exponent = Max(IR.CreateLShr(Magnitude, FractionBits), Integer(1));
  Value *Significand =
      IR.CreateSub(Magnitude, IR.CreateShl(IR.CreateSub(Exponent, Integer(1)),
                                           FractionBits));

  // Below the target's least exponent, more bits are shifted out. Past two more
  // than there are, shifting further changes nothing.
  Constant *LeastExponent = Integer(Bias - To.Bias + 1);
  Constant *LongestShift = Integer(FractionBits + 2);
  Value *NewExponent = Max(Exponent, LeastExponent);
  Value *Shift = IR.CreateAdd(IR.CreateSub(NewExponent, Exponent),
                              Integer(FractionBits - To.FractionBits));
  Shift = IR.CreateSelect(IR.CreateICmpULT(Shift, LongestShift), Shift,
                          LongestShift);
  Value *Rounded = shiftAndRound(IR, Significand, Shift, IsNegative, Rounding);

  // The implicit bit adds one to the exponent's field, and so does a carry.
  Value *Code = IR.CreateAdd(
      IR.CreateShl(IR.CreateSub(NewExponent, LeastExponent), To.FractionBits),
      Rounded);
  Code = IR.CreateSelect(IR.CreateICmpUGT(Code, Integer(To.Largest)),
                         Integer(Saturates ? To.Largest : To.Overflow), Code);
  Code =
      IR.CreateSelect(IR.CreateFCmpUNO(Number, Number), Integer(To.NaN), Code);
  Value *Sign = IR.CreateShl(IR.CreateZExt(IsNegative, Ty), To.Width - 1);
  return IR.CreateTrunc(IR.CreateOr(Code, Sign),
                        Ty->getWithNewBitWidth(To.Width));
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/SmallFloats.h"

#include "llvm/IR/IRBuilder.h"

#include <cmath>

namespace spirv {

// clang-format off
constexpr SmallFloatFormat Formats[] = {
  // Name               Width Fraction Bias Largest Infinity NaN
  {"Float8E5M2",        8,    2,       15,  0x7B,   0x7C,    0x7E},
  {"Float8E5M2FNUZ",    8,    2,       16,  0x7F,   0,       0x80},
  {"Float8E4M3",        8,    3,       7,   0x77,   0x78,    0x7C},
  {"Float8E4M3FN",      8,    3,       7,   0x7E,   0,       0x7F},
  {"Float8E4M3FNUZ",    8,    3,       8,   0x7F,   0,       0x80},
  {"Float8E4M3B11FNUZ", 8,    3,       11,  0x7F,   0,       0x80},
  {"Float8E3M4",        8,    4,       3,   0x6F,   0x70,    0x78},
  {"Float8E8M0FNU",     8,    0,       127, 0xFE,   0,       0xFF},
  {"Float6E3M2FN",      6,    2,       3,   0x1F,   0,       0},
  {"Float6E2M3FN",      6,    3,       1,   0x1F,   0,       0},
  {"Float4E2M1FN",      4,    1,       1,   0x7,    0,       0},
};
// clang-format on

const SmallFloatFormat *findSmallFloatFormat(StringRef Name) {
  return findRow(Formats, &SmallFloatFormat::Name, Name);
}

namespace {

/// Emits arithmetic on the bits of a float or a double.
class Converter {
public:
  Converter(IRBuilderBase &IR, const SmallFloatFormat &Small, Type *Wide)
      : IR(IR), Small(Small), Wide(Wide),
        Ty(Wide->getWithNewType(IR.getIntNTy(Wide->getScalarSizeInBits()))) {
    assert(Wide->getScalarSizeInBits() >= 32 &&
           "it must hold each small float");
    const fltSemantics &Semantics = Wide->getScalarType()->getFltSemantics();
    FractionBits = APFloat::semanticsPrecision(Semantics) - 1;
    ExtraBias = APFloat::semanticsMaxExponent(Semantics) - Small.Bias;
  }

  Value *narrow(Value *Number, RoundingMode Rounding, bool Saturates) {
    Value *Bits = IR.CreateBitCast(Number, Ty);
    Value *IsNegative = IR.CreateIsNeg(Bits);
    Value *Magnitude =
        IR.CreateAnd(Bits, APInt::getSignedMaxValue(Ty->getScalarSizeInBits()));
    Value *Code = Small.isPowerOfTwo()
                      ? roundToPowerOfTwo(Magnitude, IsNegative, Rounding)
                      : roundMagnitude(Magnitude, IsNegative, Rounding);

    unsigned NaN = Small.NaN ? Small.NaN : Small.Largest;
    unsigned Overflow = Small.Infinity ? Small.Infinity : NaN;
    Code = IR.CreateSelect(IR.CreateICmpUGT(Code, integer(Small.Largest)),
                           integer(Saturates ? Small.Largest : Overflow), Code);
    Code =
        IR.CreateSelect(IR.CreateFCmpUNO(Number, Number), integer(NaN), Code);
    if (Small.hasUnsignedZero())
      IsNegative = IR.CreateAnd(IsNegative, IR.CreateIsNotNull(Code));
    if (!Small.isPowerOfTwo())
      Code = IR.CreateOr(
          Code, IR.CreateShl(IR.CreateZExt(IsNegative, Ty), Small.Width - 1));
    return IR.CreateTrunc(Code, Ty->getWithNewBitWidth(Small.Width));
  }

  Value *widen(Value *Code) {
    Code = IR.CreateZExt(Code, Ty);
    Value *Magnitude =
        Small.isPowerOfTwo() ? Code : IR.CreateAnd(Code, Small.signBit() - 1);
    Value *Bits =
        IR.CreateAdd(IR.CreateShl(Magnitude, FractionBits - Small.FractionBits),
                     integer(ExtraBias << FractionBits));
    auto ReplaceIf = [&](Value *Condition, Value *Number) {
      Bits = IR.CreateSelect(Condition, IR.CreateBitCast(Number, Ty), Bits);
    };
    // With an exponent of zero, a number is a count of the least denormal.
    ReplaceIf(IR.CreateICmpULT(Magnitude, integer(1U << Small.FractionBits)),
              Small.isPowerOfTwo()
                  ? twoToTheMinus(Small.Bias)
                  : IR.CreateFMul(
                        IR.CreateUIToFP(Magnitude, Wide),
                        twoToTheMinus(Small.Bias + Small.FractionBits - 1)));
    if (Small.NaN)
      ReplaceIf(Small.hasUnsignedZero()
                    ? IR.CreateICmpEQ(Code, integer(Small.NaN))
                    : IR.CreateICmpUGT(Magnitude, integer(Small.Largest)),
                ConstantFP::getQNaN(Wide));
    if (Small.Infinity)
      ReplaceIf(IR.CreateICmpEQ(Magnitude, integer(Small.Infinity)),
                ConstantFP::getInfinity(Wide));
    Value *Sign = IR.CreateShl(IR.CreateXor(Code, Magnitude),
                               Ty->getScalarSizeInBits() - Small.Width);
    return IR.CreateBitCast(IR.CreateOr(Bits, Sign), Wide);
  }

private:
  Constant *integer(uint64_t N) const { return ConstantInt::get(Ty, N); }
  Constant *twoToTheMinus(unsigned N) const {
    return ConstantFP::get(Wide, std::ldexp(1.0, -int(N)));
  }
  Value *max(Value *A, Value *B) {
    return IR.CreateSelect(IR.CreateICmpUGT(A, B), A, B);
  }

  /// Shifts \p Significand right by \p Shift, which is at least one, and
  /// rounds.
  Value *shiftAndRound(Value *Significand, Value *Shift, Value *IsNegative,
                       RoundingMode Rounding) {
    if (Rounding == RoundingMode::TowardZero)
      return IR.CreateLShr(Significand, Shift);
    Constant *Zero = integer(0), *One = integer(1);
    // Adding this carries into the bits that are kept if any other bit is set.
    Value *AwayFromZero = IR.CreateSub(IR.CreateShl(One, Shift), One);
    Value *Increment;
    if (Rounding == RoundingMode::TowardPositive) {
      Increment = IR.CreateSelect(IsNegative, Zero, AwayFromZero);
    } else if (Rounding == RoundingMode::TowardNegative) {
      Increment = IR.CreateSelect(IsNegative, AwayFromZero, Zero);
    } else {
      // Just under a half, and a whole half if a tie must go up.
      Value *TieGoesUp =
          Rounding == RoundingMode::NearestTiesToAway
              ? One
              : IR.CreateAnd(IR.CreateLShr(Significand, Shift), One);
      Increment = IR.CreateAdd(IR.CreateLShr(AwayFromZero, One), TieGoesUp);
    }
    return IR.CreateLShr(IR.CreateAdd(Significand, Increment), Shift);
  }

  /// The encoding of \p Magnitude, which may be past the largest.
  Value *roundMagnitude(Value *Magnitude, Value *IsNegative,
                        RoundingMode Rounding) {
    // The magnitude is Significand * 2^Exponent, but for constant factors. A
    // denormal has the exponent of the least normal, and no implicit bit.
    Value *Exponent = max(IR.CreateLShr(Magnitude, FractionBits), integer(1));
    Value *Significand =
        IR.CreateSub(Magnitude, IR.CreateShl(IR.CreateSub(Exponent, integer(1)),
                                             FractionBits));

    // Below the target's least exponent, more bits are shifted out. Past two
    // more than there are, shifting further changes nothing.
    Constant *LeastExponent = integer(ExtraBias + 1);
    Constant *LongestShift = integer(FractionBits + 2);
    Value *NewExponent = max(Exponent, LeastExponent);
    Value *Shift = IR.CreateAdd(IR.CreateSub(NewExponent, Exponent),
                                integer(FractionBits - Small.FractionBits));
    Shift = IR.CreateSelect(IR.CreateICmpULT(Shift, LongestShift), Shift,
                            LongestShift);
    Value *Rounded = shiftAndRound(Significand, Shift, IsNegative, Rounding);

    // The implicit bit adds one to the exponent's field, and so does a carry.
    return IR.CreateAdd(IR.CreateShl(IR.CreateSub(NewExponent, LeastExponent),
                                     Small.FractionBits),
                        Rounded);
  }

  /// The same for a format that is only an exponent. Whatever is below its
  /// least value, as a negative number is, becomes that value.
  Value *roundToPowerOfTwo(Value *Magnitude, Value *IsNegative,
                           RoundingMode Rounding) {
    // The format's exponent, followed by the source's fraction.
    Constant *Least =
        cast<Constant>(IR.CreateBitCast(twoToTheMinus(Small.Bias), Ty));
    Value *Scaled = IR.CreateSub(max(Magnitude, Least), Least);
    // In a float, the least value is a denormal, with one bit less of fraction.
    if (!ExtraBias)
      Scaled = IR.CreateSelect(
          IR.CreateICmpULT(Magnitude, integer(uint64_t(1) << FractionBits)),
          IR.CreateShl(Scaled, 1), Magnitude);
    // Each significand is 1, which is odd, so a tie always goes up.
    if (Rounding == RoundingMode::NearestTiesToEven ||
        Rounding == RoundingMode::Dynamic)
      Rounding = RoundingMode::NearestTiesToAway;
    return IR.CreateSelect(
        IsNegative, integer(0),
        shiftAndRound(Scaled, integer(FractionBits), IsNegative, Rounding));
  }

  IRBuilderBase &IR;
  const SmallFloatFormat &Small;
  /// The float or the double, and the integer of its width.
  Type *Wide, *Ty;
  /// Of the wide type.
  unsigned FractionBits;
  /// The wide type's bias, less the small format's.
  uint64_t ExtraBias;
};

} // namespace

Value *narrowToSmallFloat(IRBuilderBase &IR, Value *Number,
                          const SmallFloatFormat &To, RoundingMode Rounding,
                          bool Saturates) {
  return Converter(IR, To, Number->getType())
      .narrow(Number, Rounding, Saturates);
}

Value *widenSmallFloat(IRBuilderBase &IR, Value *Code,
                       const SmallFloatFormat &From, Type *To) {
  return Converter(IR, From, To).widen(Code);
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Does the arithmetic on bfloat in float, unless an extension lets the device
// do it.
//
//   %r = fadd bfloat %a, %b   =>   %sum = fadd float <%a widened>, <%b widened>
//                                  %r = <%sum, rounded to nearest even>
//
// That rounds twice, which is harmless for a sum, product, quotient or square
// root, because float has more than twice bfloat's precision. Any other result
// is first *rounded to odd*: it is truncated to a float, whose last bit is set
// if that was inexact. Rounding that again gives the correctly rounded bfloat.
//
// Without SPV_KHR_bfloat16, only bitcasts and moves of the type are left, and
// the "split" pass makes those values 16-bit integers.

#include "Lowering/Instructions/Passes.h"
#include "Lowering/Intrinsics/Expander.h"
#include "Lowering/Intrinsics/Passes.h"
#include "Lowering/Types/Passes.h"
#include "Mapping/Intrinsics.h"

namespace spirv {
namespace {

/// A bfloat is the upper half of a float.
constexpr unsigned DroppedBits = 16;
constexpr uint64_t SignBit = 0x8000, QuietBit = 0x40;
/// An integer of this many bits is exactly a float.
constexpr unsigned FloatDigits = 24;

bool isBFloat(const Type *Ty) { return Ty->getScalarType()->isBFloatTy(); }
bool hasArithmetic(const LoweringContext &C) {
  return C.Features.allows(Extension::SPV_KHR_bfloat16) &&
         C.Features.allows(Capability::BFloat16ArithmeticINTEL);
}

/// Emits the conversions and the operations that need more than a widening.
/// Each takes scalars or vectors.
class BFloatMath {
public:
  explicit BFloatMath(LoweringContext &C)
      : C(C), IR(C.IR), HasType(C.Types.isLegal(IR.getBFloatTy())) {}

  Value *widen(Value *V) {
    assert(isBFloat(V->getType()) && "only a bfloat is widened");
    return HasType ? IR.CreateFPExt(V, shapeLike(V, IR.getFloatTy()))
                   : widenBits(V);
  }

  /// Widens by a shift of the bits, which unlike fpext keeps a signalling NaN.
  Value *widenBits(Value *V) {
    Value *Bits =
        IR.CreateZExt(castToBits(IR, V), shapeLike(V, IR.getInt32Ty()));
    return IR.CreateBitCast(IR.CreateShl(Bits, DroppedBits),
                            shapeLike(V, IR.getFloatTy()));
  }

  Value *narrow(Value *Float, FPRoundingMode Mode = FPRoundingMode::RTE) {
    assert(Float->getType()->getScalarType()->isFloatTy() &&
           "a wider type would be rounded twice");
    Type *Ty = shapeLike(Float, IR.getBFloatTy());
    if (HasType && Mode == FPRoundingMode::RTE)
      return IR.CreateFPTrunc(Float, Ty);
    Value *Bits = castToBits(IR, Float);
    Value *Upper = IR.CreateLShr(Bits, DroppedBits);
    // A carry out of the fraction gives the next exponent, or infinity.
    Value *Rounded = IR.CreateLShr(
        IR.CreateAdd(Bits, chooseIncrement(Bits, Upper, Mode)), DroppedBits);
    // A NaN may have all of its payload in the half that is dropped.
    Value *IsNaN = IR.CreateFCmpUNO(Float, Float);
    Rounded = IR.CreateSelect(IsNaN, IR.CreateOr(Upper, QuietBit), Rounded);
    return IR.CreateBitCast(
        IR.CreateTrunc(Rounded, shapeLike(Float, IR.getInt16Ty())), Ty);
  }

  /// A cast to or from bfloat.
  Value *convert(unsigned Opcode, Value *V, Type *To,
                 FPRoundingMode Mode = FPRoundingMode::RTE) {
    assert(isBFloat(V->getType()) != isBFloat(To) && "one side is a bfloat");
    if (Opcode == Instruction::FPExt)
      return IR.CreateFPExt(widen(V), To);
    if (Opcode == Instruction::FPTrunc)
      return narrow(roundFloatToOdd(V), Mode);
    if (isBFloat(To))
      return narrow(roundIntegerToOdd(V, Opcode == Instruction::SIToFP), Mode);
    return IR.CreateCast(Instruction::CastOps(Opcode), widen(V), To);
  }

  /// A fused multiply-add, rounded to odd. The float result's rounding error is
  /// found as in Dekker's Fast2Sum, which needs to know the larger term. The
  /// product need not fit a float, so it is only ever used inside an fma.
  Value *multiplyAndAdd(Value *A, Value *B, Value *Addend) {
    auto Fused = [&](Value *Plus) {
      return callIntrinsic(Intrinsic::fma, {A, B, Plus});
    };
    Value *Sum = Fused(Addend);
    Value *ProductLeads = isLarger(IR.CreateFMul(A, B), Addend);
    Value *IfProductLeads = IR.CreateFAdd(Fused(IR.CreateFNeg(Sum)), Addend);
    Value *Error = IR.CreateSelect(ProductLeads, IfProductLeads,
                                   Fused(IR.CreateFSub(Addend, Sum)));
    Value *Inexact = IR.CreateFCmpONE(Error, getZero(Error->getType()));
    Value *SumBits = castToBits(IR, Sum);
    Value *Opposed =
        IR.CreateIsNeg(IR.CreateXor(SumBits, castToBits(IR, Error)));
    return narrow(makeOdd(Sum, Inexact, IR.CreateAnd(Inexact, Opposed)));
  }

  // Negation and copysign change only the sign bit, even of a NaN.
  Value *negate(Value *V) {
    return IR.CreateBitCast(IR.CreateXor(castToBits(IR, V), SignBit),
                            V->getType());
  }
  /// \p Sign is null for a positive one.
  Value *copySign(Value *V, Value *Sign) {
    Value *Bits = IR.CreateAnd(castToBits(IR, V), SignBit - 1);
    if (Sign)
      Bits = IR.CreateOr(Bits, IR.CreateAnd(castToBits(IR, Sign), SignBit));
    return IR.CreateBitCast(Bits, V->getType());
  }

private:
  static Type *shapeLike(const Value *V, Type *Lane) {
    return V->getType()->getWithNewType(Lane);
  }
  Value *callIntrinsic(Intrinsic::ID ID, ArrayRef<Value *> Args) {
    return lowerIntrinsic(C, *IR.CreateIntrinsic(Args[0]->getType(), ID, Args));
  }
  Value *isLarger(Value *A, Value *B) {
    Value *Left = callIntrinsic(Intrinsic::fabs, A);
    return IR.CreateFCmpOGT(Left, callIntrinsic(Intrinsic::fabs, B));
  }

  /// What to add to a float's \p Bits, so that dropping the lower half rounds
  /// as \p Mode says. \p Upper is the upper half.
  Value *chooseIncrement(Value *Bits, Value *Upper, FPRoundingMode Mode) {
    Type *Ty = Bits->getType();
    Value *Away = ConstantInt::get(Ty, 0xffff), *None = getZero(Ty);
    switch (Mode) {
    case FPRoundingMode::RTZ:
      return None;
    case FPRoundingMode::RTP:
      return IR.CreateSelect(IR.CreateIsNeg(Bits), None, Away);
    case FPRoundingMode::RTN:
      return IR.CreateSelect(IR.CreateIsNeg(Bits), Away, None);
    default:
      // Just under a half, or a half if the last bit that stays is odd.
      return IR.CreateAdd(IR.CreateAnd(Upper, 1), ConstantInt::get(Ty, 0x7fff));
    }
  }

  /// Turns \p Near, the true value rounded to the nearest float, into the value
  /// rounded to odd. \p Overshot says that it was rounded away from zero.
  Value *makeOdd(Value *Near, Value *Inexact, Value *Overshot) {
    assert(isBool(Inexact) && isBool(Overshot) && "these are conditions");
    Value *Bits = castToBits(IR, Near);
    Bits = IR.CreateSub(Bits, IR.CreateZExt(Overshot, Bits->getType()));
    Bits = IR.CreateOr(Bits, IR.CreateZExt(Inexact, Bits->getType()));
    return IR.CreateBitCast(Bits, Near->getType());
  }

  Value *roundFloatToOdd(Value *V) {
    Value *Near = IR.CreateFPTrunc(V, shapeLike(V, IR.getFloatTy()));
    if (Near == V)
      return V;
    Value *Back = IR.CreateFPExt(Near, V->getType());
    Value *Inexact = IR.CreateFCmpONE(Back, V);
    return makeOdd(Near, Inexact, isLarger(Back, V));
  }

  /// Converts an integer of any legal width to a float, rounded to odd. The
  /// "wide-arithmetic" pass has reduced wider ones to 64 bits.
  Value *roundIntegerToOdd(Value *V, bool Signed) {
    Type *Ty = V->getType(), *Float = shapeLike(V, IR.getFloatTy());
    unsigned Width = Ty->getScalarSizeInBits();
    if (Width <= FloatDigits)
      return Signed ? IR.CreateSIToFP(V, Float) : IR.CreateUIToFP(V, Float);
    Value *Negative = Signed ? IR.CreateIsNeg(V) : nullptr;
    V = negateIf(IR, Negative, V);
    // The bits that a float has no room for. The shift is less than the width.
    Value *Zeros =
        callIntrinsic(Intrinsic::ctlz, {IR.CreateOr(V, 1), IR.getFalse()});
    Value *Lost = IR.CreateLShr(
        ConstantInt::get(Ty, APInt::getLowBitsSet(Width, Width - FloatDigits)),
        Zeros);
    // If any of them is set, the sum carries into the last bit that stays.
    V = IR.CreateOr(V, IR.CreateAdd(IR.CreateAnd(V, Lost), Lost));
    Value *Result = IR.CreateUIToFP(IR.CreateAnd(V, IR.CreateNot(Lost)), Float);
    return negateIf(IR, Negative, Result);
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  bool HasType;
};

/// Whether SPV_KHR_bfloat16's own conversion is right for \p Cast. It goes by
/// way of float, so it is right only where that step is exact.
bool isConvertedRightly(const Instruction &Cast) {
  Type *From = Cast.getOperand(0)->getType()->getScalarType();
  return From->isBFloatTy() || From->isFloatTy() ||
         From->getScalarSizeInBits() <= FloatDigits;
}

/// The value that replaces \p I, or null if \p I can stay.
Value *expandOperation(LoweringContext &C, Instruction &I) {
  if (hasArithmetic(C))
    return nullptr;
  BFloatMath Math(C);
  Value *First = I.getOperand(0);
  if (I.isCast())
    return C.Types.isLegal(C.IR.getBFloatTy()) && isConvertedRightly(I)
               ? nullptr
               : Math.convert(I.getOpcode(), First, I.getType());
  if (I.getOpcode() == Instruction::FNeg)
    return Math.negate(First);
  Value *Left = Math.widen(First), *Right = Math.widen(I.getOperand(1));
  if (auto *Compare = dyn_cast<FCmpInst>(&I))
    return C.IR.CreateFCmp(Compare->getPredicate(), Left, Right);
  if (I.getOpcode() == Instruction::FRem)
    return Math.narrow(emitRemainder(C, Left, Right));
  return Math.narrow(
      C.IR.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Left, Right));
}

void expandOperations(LoweringContext &C) {
  lowerAll(C, Flaw::BFloatOperation, [&](Instruction &I) {
    if (Value *V = canSplit(C, I) ? expandOperation(C, I) : nullptr)
      replaceInstruction(I, V);
  });
}

/// Calls the same intrinsic on floats. The fpext and fptrunc around it are left
/// for the "bfloat" pass.
Value *callOnFloats(const Expander &E) {
  auto Widened = [&](Type *Ty) {
    return isBFloat(Ty) ? Ty->getWithNewType(E.IR.getFloatTy()) : Ty;
  };
  auto Narrow = [&](Value *V, Type *To) {
    return isBFloat(To) ? E.IR.CreateFPTrunc(V, To) : V;
  };
  SmallVector<Value *, 3> Args;
  for (Value *Arg : E.Call.args())
    Args.push_back(isBFloat(Arg->getType())
                       ? E.IR.CreateFPExt(Arg, Widened(Arg->getType()))
                       : Arg);
  if (!E.Ty->isStructTy())
    return Narrow(E.callIntrinsic(E.ID, Widened(E.Ty), Args), E.Ty);
  Type *First = memberType(E.Ty, 0), *Second = memberType(E.Ty, 1);
  Value *Both = E.callIntrinsic(
      E.ID, StructType::get(Widened(First), Widened(Second)), Args);
  Value *Leading = Narrow(E.IR.CreateExtractValue(Both, 0), First);
  return E.makePair(Leading, Narrow(E.IR.CreateExtractValue(Both, 1), Second));
}

/// The conversions that are intrinsics, because they name a rounding mode.
Value *expandConversion(const Expander &E) {
  auto Convert = [&](unsigned Opcode) -> Value * {
    if (std::optional<FPRoundingMode> Mode = findRoundingMode(E.Call);
        Mode && Mode != FPRoundingMode::RTE)
      return BFloatMath(E.C).convert(Opcode, E.arg(0), E.Ty, *Mode);
    return E.IR.CreateCast(Instruction::CastOps(Opcode), E.arg(0), E.Ty);
  };
  switch (E.ID) {
  case Intrinsic::fptrunc_round:
    return findRoundingMode(E.Call) ? Convert(Instruction::FPTrunc) : nullptr;
  case Intrinsic::experimental_constrained_fptrunc:
    return Convert(Instruction::FPTrunc);
  case Intrinsic::experimental_constrained_fpext:
    return Convert(Instruction::FPExt);
  case Intrinsic::experimental_constrained_fptosi:
    return Convert(Instruction::FPToSI);
  case Intrinsic::experimental_constrained_fptoui:
    return Convert(Instruction::FPToUI);
  case Intrinsic::experimental_constrained_sitofp:
  case Intrinsic::experimental_constrained_uitofp:
    if (E.arg(0)->getType()->getScalarSizeInBits() > 64)
      return nullptr;
    return Convert(E.ID == Intrinsic::experimental_constrained_sitofp
                       ? Instruction::SIToFP
                       : Instruction::UIToFP);
  default:
    return nullptr;
  }
}

/// Whether the core would make the intrinsic a builtin, which takes no bfloat.
/// It expands the others, such as the reductions, into these and plain
/// instructions.
bool needsBuiltin(Intrinsic::ID ID) {
  constexpr Intrinsic::ID Others[] = {
      Intrinsic::arithmetic_fence, Intrinsic::frexp,   Intrinsic::ldexp,
      Intrinsic::llrint,           Intrinsic::llround, Intrinsic::lrint,
      Intrinsic::lround,           Intrinsic::modf,    Intrinsic::powi,
      Intrinsic::sincos,           Intrinsic::sincospi};
  return findRow(MathIntrinsics, &MathIntrinsic::ID, ID) ||
         is_contained(Others, ID);
}

Value *expandIntrinsic(const Expander &E) {
  if (E.Call.arg_empty() || !(isBFloat(E.Ty) || isBFloat(E.arg(0)->getType())))
    return nullptr;
  BFloatMath Math(E.C);
  if (Value *V = expandConversion(E))
    return V;
  if (E.ID == Intrinsic::fptosi_sat || E.ID == Intrinsic::fptoui_sat)
    return callOnFloats(E);
  if (hasArithmetic(E.C))
    return nullptr;
  switch (E.ID) {
  case Intrinsic::is_fpclass:
    return E.callIntrinsic(E.ID, E.Ty, {Math.widenBits(E.arg(0)), E.arg(1)});
  case Intrinsic::fabs:
    return Math.copySign(E.arg(0), nullptr);
  case Intrinsic::copysign:
    return Math.copySign(E.arg(0), E.arg(1));
  case Intrinsic::fma:
  case Intrinsic::fmuladd: {
    Value *A = Math.widen(E.arg(0)), *B = Math.widen(E.arg(1));
    return Math.multiplyAndAdd(A, B, Math.widen(E.arg(2)));
  }
  default:
    return needsBuiltin(E.ID) ? callOnFloats(E) : nullptr;
  }
}

constexpr LoweringPass Passes[] = {
    // Removes the operations on bfloats that the device lacks. After the passes
    // that expand intrinsics and atomics to such operations.
    {Stage::Types, "bfloat", expandOperations}};

} // namespace

extern constexpr LoweringFamily BFloat16Lowering{Passes, expandIntrinsic};

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Does the arithmetic on floats of 16 bits in float: on bfloat unless an
// extension lets the device do it, and on half if the device lacks cl_khr_fp16.
//
//   %r = fadd bfloat %a, %b   =>   %sum = fadd float <%a widened>, <%b widened>
//                                  %r = <%sum, rounded to nearest even>
//
// That rounds twice, which is harmless for a sum, product, quotient or square
// root, because float has more than twice their precision. Any other result
// is first *rounded to odd*: it is truncated to a float, whose last bit is set
// if that was inexact. Rounding that again gives the correctly rounded result.
//
// Only bitcasts and moves are left of a type that the module may not have, and
// the "split" pass makes those values 16-bit integers.

#include "Extensions/ShortFloats/ShortFloats.h"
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

/// The bfloat, or the half that the device lacks, that \p I gives or that its
/// first operand is. Null if there is none.
Type *findShortFloat(const LoweringContext &C, const Instruction &I) {
  for (Type *Ty : {I.getType(), I.getOperand(0)->getType()})
    if (C.Types.isShortFloat(Ty))
      return Ty->getScalarType();
  return nullptr;
}
bool hasArithmetic(const LoweringContext &C, const Type *Short) {
  return Short->isBFloatTy() &&
         C.Features.allows(Extension::SPV_KHR_bfloat16) &&
         C.Features.allows(Capability::BFloat16ArithmeticINTEL);
}

/// Emits the conversions and the operations that need more than a widening.
/// Each takes scalars or vectors.
class ShortFloatMath {
public:
  ShortFloatMath(LoweringContext &C, Type *Short)
      : C(C), IR(C.IR), Short(Short), HasType(C.Types.isLegal(Short)) {}

  Value *widen(Value *V) {
    assert(V->getType()->getScalarType() == Short && "it has another type");
    if (HasType || isa<ConstantData>(V))
      return IR.CreateFPExt(V, shapeLike(V, IR.getFloatTy()));
    return Short->isHalfTy() ? widenHalf(V) : widenBits(V);
  }

  /// Widens a bfloat by a shift, which unlike fpext keeps a signalling NaN.
  Value *widenBits(Value *V) {
    Value *Bits =
        IR.CreateZExt(castToBits(IR, V), shapeLike(V, IR.getInt32Ty()));
    return IR.CreateBitCast(IR.CreateShl(Bits, DroppedBits),
                            shapeLike(V, IR.getFloatTy()));
  }

  Value *narrow(Value *Float, FPRoundingMode Mode = FPRoundingMode::RTE) {
    assert(Float->getType()->getScalarType()->isFloatTy() &&
           "a wider type would be rounded twice");
    if (Short->isHalfTy())
      return narrowToHalf(Float, Mode);
    Type *Ty = shapeLike(Float, Short);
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

  /// A cast to or from the short type.
  Value *convert(unsigned Opcode, Value *V, Type *To,
                 FPRoundingMode Mode = FPRoundingMode::RTE) {
    assert((V->getType()->getScalarType() == Short) !=
               (To->getScalarType() == Short) &&
           "one side has the short type");
    if (Opcode == Instruction::FPExt)
      return IR.CreateFPExt(widen(V), To);
    if (Opcode == Instruction::FPTrunc)
      return narrow(roundFloatToOdd(V), Mode);
    if (To->getScalarType() == Short)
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
    return emitIntrinsic(C, ID, Args[0]->getType(), Args);
  }
  Value *isLarger(Value *A, Value *B) {
    Value *Left = callIntrinsic(Intrinsic::fabs, A);
    return IR.CreateFCmpOGT(Left, callIntrinsic(Intrinsic::fabs, B));
  }

  /// Every device converts halves as it loads and stores them.
  Value *widenHalf(Value *V) {
    if (unsigned Lanes = vectorLength(V->getType()))
      return buildVector(IR, Lanes, [&](uint64_t I) {
        return widenHalf(IR.CreateExtractElement(V, I));
      });
    Value *Slot = C.Builtins.temporary(IR.getInt16Ty());
    IR.CreateStore(castToBits(IR, V), Slot);
    return C.Builtins.friendly({OpenCLStd::vload_half,
                                IR.getFloatTy(),
                                {getZero(C.Builtins.sizeType()), Slot}});
  }
  Value *narrowToHalf(Value *Float, FPRoundingMode Mode) {
    if (unsigned Lanes = vectorLength(Float->getType()))
      return buildVector(IR, Lanes, [&](uint64_t I) {
        return narrowToHalf(IR.CreateExtractElement(Float, I), Mode);
      });
    Value *Slot = C.Builtins.temporary(IR.getInt16Ty());
    C.Builtins.friendly({OpenCLStd::vstore_half_r,
                         IR.getVoidTy(),
                         {Float, getZero(C.Builtins.sizeType()), Slot,
                          IR.getInt32(Word(Mode))}});
    return IR.CreateBitCast(IR.CreateLoad(IR.getInt16Ty(), Slot), Short);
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
  Type *Short;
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
  Type *Short = findShortFloat(C, I);
  assert(Short && "the instruction has no such flaw");
  if (hasArithmetic(C, Short))
    return nullptr;
  ShortFloatMath Math(C, Short);
  Value *First = I.getOperand(0);
  if (I.isCast())
    return C.Types.isLegal(Short) && isConvertedRightly(I)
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
  lowerAll(C, Flaw::ShortFloatOperation, [&](Instruction &I) {
    if (Value *V = canSplit(C, I) ? expandOperation(C, I) : nullptr)
      replaceInstruction(I, V);
  });
}

/// Calls the same intrinsic on floats. The fpext and fptrunc around it are left
/// for the "short-floats" pass.
Value *callOnFloats(const Expander &E) {
  auto Widened = [&](Type *Ty) {
    return E.C.Types.isShortFloat(Ty) ? Ty->getWithNewType(E.IR.getFloatTy())
                                      : Ty;
  };
  auto Narrow = [&](Value *V, Type *To) {
    return E.C.Types.isShortFloat(To) ? E.IR.CreateFPTrunc(V, To) : V;
  };
  SmallVector<Value *, 3> Args;
  for (Value *Arg : E.Call.args())
    Args.push_back(E.C.Types.isShortFloat(Arg->getType())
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
        Mode && Mode != FPRoundingMode::RTE && E.C.Types.isShortFloat(E.Ty))
      return roundToShortFloat(E.C, Opcode, E.arg(0), E.Ty, *Mode);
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

/// Whether the core would make the intrinsic a builtin, which takes no such
/// float. It expands the others, such as the reductions, into these and plain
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
  Type *Short = findShortFloat(E.C, E.Call);
  if (!Short)
    return nullptr;
  ShortFloatMath Math(E.C, Short);
  if (Value *V = expandConversion(E))
    return V;
  if (E.ID == Intrinsic::fptosi_sat || E.ID == Intrinsic::fptoui_sat)
    return callOnFloats(E);
  if (hasArithmetic(E.C, Short))
    return nullptr;
  switch (E.ID) {
  case Intrinsic::is_fpclass:
    // A subnormal half is a normal float. The core goes by its bits.
    if (Short->isHalfTy())
      return nullptr;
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
    // Removes halves from builtins, for a device that has none. Once all have
    // one spelling.
    {Stage::Instructions, "half-builtins", lowerHalfBuiltins},
    // Removes the operations on bfloats and halves that the device lacks. After
    // the passes that expand intrinsics and atomics to such operations.
    {Stage::Types, "short-floats", expandOperations}};

} // namespace

Value *roundToShortFloat(LoweringContext &C, unsigned Opcode, Value *V,
                         Type *To, FPRoundingMode Mode) {
  return ShortFloatMath(C, To->getScalarType()).convert(Opcode, V, To, Mode);
}

extern constexpr LoweringFamily ShortFloatsLowering{Passes, expandIntrinsic};

} // namespace spirv

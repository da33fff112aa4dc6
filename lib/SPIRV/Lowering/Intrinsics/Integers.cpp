// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Expands the intrinsics on integers that are not one SPIR-V instruction. The
// expansions are right for any width, and call a builtin only for the widths
// that OpenCL has: 8, 16, 32 and 64 bits.
//
//   %r = call {i32, i1} @llvm.umul.with.overflow(i32 %a, i32 %b)
//     =>   %low = mul i32 %a, %b
//          %high = call i32 @__spirv_ocl_u_mul_hi(%a, %b)
//          %r = { %low, <%high != 0> }

#include "Lowering/Intrinsics/Expander.h"

namespace spirv {
namespace {

class IntegerExpander : Expander {
public:
  explicit IntegerExpander(const Expander &E)
      : Expander(E), OperandTy(arg(0)->getType()),
        Width(OperandTy->getScalarSizeInBits()),
        HasBuiltins(isStandardWidth(Width)) {}

  Value *expand() {
    switch (ID) {
    case Intrinsic::smax:
    case Intrinsic::smin:
    case Intrinsic::umax:
    case Intrinsic::umin:
      return pick(MinMaxIntrinsic::getPredicate(ID), arg(0), arg(1));
    case Intrinsic::scmp:
    case Intrinsic::ucmp:
      return compareThreeWays(ID == Intrinsic::scmp);
    case Intrinsic::abs:
      return HasBuiltins ? nullptr
                         : negateIf(IR, IR.CreateIsNeg(arg(0)), arg(0));
    case Intrinsic::ctpop:
    case Intrinsic::ctlz:
    case Intrinsic::cttz:
      return HasBuiltins ? nullptr : countBits();
    case Intrinsic::fshl:
    case Intrinsic::fshr:
      return shiftFunnel(ID == Intrinsic::fshl);
    case Intrinsic::bswap:
      return reverse(arg(0), 8);
    case Intrinsic::bitreverse:
      return reverse(arg(0), 1);
    case Intrinsic::clmul:
      return multiplyWithoutCarry();
    case Intrinsic::pext:
      return extractBits();
    case Intrinsic::pdep:
      return depositBits();
    case Intrinsic::uadd_with_overflow:
    case Intrinsic::usub_with_overflow:
      if (HasBuiltins &&
          (!C.Features.device() || !C.Features.avoids(Quirk::Carries) ||
           C.Features.device()->Version >= Version::SPIRV_1_4))
        return computeWithCarry(ID == Intrinsic::uadd_with_overflow
                                    ? Op::IAddCarry
                                    : Op::ISubBorrow);
      [[fallthrough]];
    case Intrinsic::sadd_with_overflow:
    case Intrinsic::ssub_with_overflow:
    case Intrinsic::umul_with_overflow:
    case Intrinsic::smul_with_overflow: {
      auto [Result, Overflows] = computeChecked();
      return makePair(Result, Overflows);
    }
    case Intrinsic::sadd_sat:
    case Intrinsic::uadd_sat:
    case Intrinsic::ssub_sat:
    case Intrinsic::usub_sat:
      return HasBuiltins ? nullptr : addSaturating();
    case Intrinsic::sshl_sat:
    case Intrinsic::ushl_sat:
      return shiftSaturating(ID == Intrinsic::sshl_sat);
    case Intrinsic::smul_fix:
    case Intrinsic::smul_fix_sat:
    case Intrinsic::umul_fix:
    case Intrinsic::umul_fix_sat:
    case Intrinsic::sdiv_fix:
    case Intrinsic::sdiv_fix_sat:
    case Intrinsic::udiv_fix:
    case Intrinsic::udiv_fix_sat:
      return computeFixedPoint();
    default:
      return nullptr;
    }
  }

private:
  Constant *getConstant(const APInt &V) {
    return ConstantInt::get(OperandTy, V);
  }

  Value *compareThreeWays(bool Signed) {
    Value *AtMost = IR.CreateICmp(
        Signed ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE, arg(0), arg(1));
    Value *Less = IR.CreateICmp(Signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT,
                                arg(0), arg(1));
    return IR.CreateSelect(AtMost,
                           IR.CreateSelect(Less, Constant::getAllOnesValue(Ty),
                                           Constant::getNullValue(Ty)),
                           ConstantInt::get(Ty, 1));
  }

  /// ctpop, ctlz and cttz of a width that OpenCL lacks, from the counts of
  /// pieces of 32 or 64 bits.
  Value *countBits() {
    assert(!HasBuiltins && "a piece would be counted without end");
    unsigned Step = Width <= 32 ? 32 : 64, Padded = alignTo(Width, Step);
    Type *Piece = Ty->getWithNewBitWidth(Step);
    Value *V = IR.CreateZExt(arg(0), Ty->getWithNewBitWidth(Padded));
    if (ID == Intrinsic::cttz && Padded > Width)
      V = IR.CreateOr(V, APInt::getOneBitSet(Padded, Width));
    Value *Count = nullptr;
    // For ctlz the lowest piece comes first, and for cttz the highest. A later
    // piece that is not zero then discards the count so far.
    for (unsigned Done = 0; Done < Padded; Done += Step) {
      unsigned At = ID == Intrinsic::cttz ? Padded - Step - Done : Done;
      Value *Bits = IR.CreateTrunc(At ? IR.CreateLShr(V, At) : V, Piece);
      Value *PieceCount = ID == Intrinsic::ctpop
                              ? callIntrinsic(ID, Piece, {Bits})
                              : callIntrinsic(ID, Piece, {Bits, IR.getFalse()});
      Count = Count ? IR.CreateAdd(Count, PieceCount) : PieceCount;
      if (Done && ID != Intrinsic::ctpop)
        Count = IR.CreateSelect(IR.CreateIsNull(Bits), Count, PieceCount);
    }
    if (ID == Intrinsic::ctlz && Padded > Width)
      Count = IR.CreateSub(Count, ConstantInt::get(Piece, Padded - Width));
    return IR.CreateZExtOrTrunc(Count, Ty);
  }

  /// fshl and fshr. With equal operands they are a rotation.
  Value *shiftFunnel(bool Left) {
    if (Width == 1)
      return arg(!Left);
    if (arg(0) == arg(1) && HasBuiltins)
      return callBuiltin(CL::rotate, Ty,
                         {arg(0), Left ? arg(2) : IR.CreateNeg(arg(2))});
    Value *Size = ConstantInt::get(Ty, Width);
    Value *By = isPowerOf2_32(Width) ? IR.CreateAnd(arg(2), Width - 1)
                                     : IR.CreateURem(arg(2), Size);
    Value *ByNothing = IR.CreateIsNull(By);
    if (ByNothing == ConstantInt::getTrue(ByNothing->getType()))
      return arg(!Left);
    Value *Rest = IR.CreateSub(Size, By);
    Value *High = IR.CreateShl(arg(0), Left ? By : Rest);
    Value *Joined = IR.CreateOr(High, IR.CreateLShr(arg(1), Left ? Rest : By));
    // A shift by the whole width is undefined.
    return ByNothing == ConstantInt::getFalse(ByNothing->getType())
               ? Joined
               : IR.CreateSelect(ByNothing, arg(!Left), Joined);
  }

  /// Reverses the groups of \p Unit bits, by swapping ever smaller halves.
  Value *reverse(Value *V, unsigned Unit) {
    assert(Width % Unit == 0 && "the value is whole groups");
    unsigned Padded = bit_ceil(Width);
    V = IR.CreateZExt(V, Ty->getWithNewBitWidth(Padded));
    for (unsigned Size = Padded / 2; Size >= Unit; Size /= 2) {
      APInt Low = APInt::getSplat(Padded, APInt::getLowBitsSet(Size * 2, Size));
      Value *Up = IR.CreateShl(IR.CreateAnd(V, Low), Size);
      V = IR.CreateOr(Up, IR.CreateAnd(IR.CreateLShr(V, Size), Low));
    }
    return Padded == Width
               ? V
               : IR.CreateTrunc(IR.CreateLShr(V, Padded - Width), Ty);
  }

  Value *multiplyWithoutCarry() {
    Value *Result = getZero(OperandTy);
    for (unsigned At = 0; At < Width; ++At) {
      Value *IsSet = IR.CreateIsNotNull(
          IR.CreateAnd(arg(1), APInt::getOneBitSet(Width, At)));
      Result = IR.CreateXor(
          IR.CreateSelect(IsSet, IR.CreateShl(arg(0), At), getZero(OperandTy)),
          Result);
    }
    return Result;
  }

  /// Packing the set bits of \p Mask moves each one down by the number of zeros
  /// below it. That takes a round for each binary digit of the distance: this
  /// gives, for each round N, the bits that then move down by 2^N.
  SmallVector<Value *, 6> planMoves(Value *Mask) {
    SmallVector<Value *, 6> Moves;
    // The zeros that have not been accounted for.
    Value *Zeros = IR.CreateNot(Mask);
    for (unsigned Distance = 1; Distance < Width; Distance *= 2) {
      // Where the number of those zeros so far is odd.
      Value *Odd = Zeros;
      for (unsigned Span = 1; Span < Width; Span *= 2)
        Odd = IR.CreateXor(Odd, IR.CreateShl(Odd, Span));
      Moves.push_back(IR.CreateAnd(Odd, Mask));
      Mask = moveDown(Mask, Moves.back(), Distance);
      Zeros = IR.CreateAnd(Zeros, IR.CreateNot(Odd));
    }
    return Moves;
  }

  Value *moveDown(Value *V, Value *Which, unsigned Distance) {
    Value *Moving = IR.CreateAnd(V, Which);
    Value *Staying = IR.CreateXor(V, Moving);
    return IR.CreateOr(Staying, IR.CreateLShr(Moving, Distance));
  }

  /// pext: packs the bits that the mask selects at the low end.
  Value *extractBits() {
    Value *V = IR.CreateAnd(arg(0), arg(1));
    for (auto [Round, Which] : enumerate(planMoves(arg(1))))
      V = moveDown(V, Which, 1U << Round);
    return V;
  }

  /// pdep: undoes the moves of pext, from the last to the first.
  Value *depositBits() {
    SmallVector<Value *, 6> Moves = planMoves(arg(1));
    Value *V = arg(0);
    while (!Moves.empty()) {
      Value *Which = Moves.pop_back_val();
      Value *Moved = IR.CreateAnd(IR.CreateShl(V, 1U << Moves.size()), Which);
      V = IR.CreateOr(IR.CreateAnd(V, IR.CreateNot(Which)), Moved);
    }
    return IR.CreateAnd(V, arg(1));
  }

  /// uadd.with.overflow or usub.with.overflow. SPIR-V gives the carry as an
  /// integer, where LLVM gives an i1.
  Value *computeWithCarry(Op Code) {
    Value *Both = callBuiltin(Code, StructType::get(OperandTy, OperandTy),
                              {arg(0), arg(1)});
    Value *Result = IR.CreateExtractValue(Both, 0);
    return makePair(Result, IR.CreateIsNotNull(IR.CreateExtractValue(Both, 1)));
  }

  Value *widen(Value *V, bool Signed, unsigned To) {
    assert(To > Width && "it would lose bits");
    return IR.CreateIntCast(V, OperandTy->getWithNewBitWidth(To), Signed);
  }

  /// The upper half of the double-width product.
  Value *multiplyHigh(bool Signed) {
    if (HasBuiltins)
      return callBuiltin(Signed ? CL::s_mul_hi : CL::u_mul_hi, OperandTy,
                         {arg(0), arg(1)});
    unsigned Twice = std::max(32U, bit_ceil(2 * Width));
    Value *Left = widen(arg(0), Signed, Twice);
    Value *Whole = IR.CreateMul(Left, widen(arg(1), Signed, Twice));
    return IR.CreateTrunc(IR.CreateLShr(Whole, Width), OperandTy);
  }

  /// The wrapped result of the call's operation, and whether it overflowed.
  std::pair<Value *, Value *> computeChecked() {
    const auto &Binary = cast<BinaryOpIntrinsic>(Call);
    bool Signed = Binary.isSigned();
    bool Adds = Binary.getBinaryOp() == Instruction::Add;
    Value *Result = IR.CreateBinOp(Binary.getBinaryOp(), arg(0), arg(1));
    if (Binary.getBinaryOp() == Instruction::Mul) {
      Value *High = multiplyHigh(Signed);
      return {Result,
              IR.CreateICmpNE(High, Signed ? IR.CreateAShr(Result, Width - 1)
                                           : getZero(OperandTy))};
    }
    if (!Signed)
      return {Result, IR.CreateICmpULT(Adds ? Result : arg(0), arg(1))};
    Value *Decreased = IR.CreateICmpSLT(Result, arg(0));
    Value *ShouldDecrease =
        IR.CreateICmp(Adds ? CmpInst::ICMP_SLT : CmpInst::ICMP_SGT, arg(1),
                      getZero(OperandTy));
    return {Result, IR.CreateXor(Decreased, ShouldDecrease)};
  }

  /// The value at which an overflow saturates, if the true result has the sign
  /// of the first operand.
  Value *pickLimit(bool Signed) {
    if (!Signed)
      return getConstant(APInt::getMaxValue(Width));
    return IR.CreateSelect(IR.CreateIsNeg(arg(0)),
                           getConstant(APInt::getSignedMinValue(Width)),
                           getConstant(APInt::getSignedMaxValue(Width)));
  }

  Value *addSaturating() {
    auto [Result, Overflows] = computeChecked();
    return IR.CreateSelect(
        Overflows,
        ID == Intrinsic::usub_sat
            ? getZero(OperandTy)
            : pickLimit(cast<BinaryOpIntrinsic>(Call).isSigned()),
        Result);
  }

  Value *shiftSaturating(bool Signed) {
    Value *Result = IR.CreateShl(arg(0), arg(1));
    Value *Back = IR.CreateBinOp(Signed ? Instruction::AShr : Instruction::LShr,
                                 Result, arg(1));
    Value *Exact = IR.CreateICmpEQ(Back, arg(0));
    return IR.CreateSelect(Exact, Result, pickLimit(Signed));
  }

  /// The *.fix and *.fix.sat intrinsics, computed at twice the width. LangRef
  /// leaves the direction of rounding open, and LLVM's own expansion rounds
  /// down, so this does.
  Value *computeFixedPoint() {
    StringRef Name = Intrinsic::getBaseName(ID);
    bool Signed = Name.starts_with("llvm.s");
    unsigned Twice = std::max(32U, bit_ceil(2 * Width));
    uint64_t Scale = constantOf(arg(2)).value_or(0);
    Value *A = widen(arg(0), Signed, Twice), *B = widen(arg(1), Signed, Twice);
    Value *Result;
    if (Name.contains("mul")) {
      Result = IR.CreateMul(A, B);
      Result =
          Signed ? IR.CreateAShr(Result, Scale) : IR.CreateLShr(Result, Scale);
    } else if (A = IR.CreateShl(A, Scale); Signed) {
      Result = IR.CreateSDiv(A, B);
      Value *Inexact = IR.CreateICmpNE(IR.CreateMul(Result, B), A);
      Value *Up = IR.CreateAnd(IR.CreateIsNeg(IR.CreateXor(A, B)), Inexact);
      Result = IR.CreateSub(Result, IR.CreateZExt(Up, A->getType()));
    } else {
      Result = IR.CreateUDiv(A, B);
    }
    auto Bound = [&](CmpInst::Predicate P, const APInt &Limit) {
      Result = pick(P, Result, widen(getConstant(Limit), Signed, Twice));
    };
    if (Name.ends_with("sat") && Signed) {
      Bound(CmpInst::ICMP_SLT, APInt::getSignedMaxValue(Width));
      Bound(CmpInst::ICMP_SGT, APInt::getSignedMinValue(Width));
    } else if (Name.ends_with("sat")) {
      Bound(CmpInst::ICMP_ULT, APInt::getMaxValue(Width));
    }
    return IR.CreateTrunc(Result, Ty);
  }

  /// The type of the first argument.
  Type *OperandTy;
  unsigned Width;
  /// Whether OpenCL has builtins for this width.
  bool HasBuiltins;
};

} // namespace

Value *expandIntegerIntrinsic(const Expander &E) {
  if (E.Call.arg_empty() || !E.arg(0)->getType()->isIntOrIntVectorTy())
    return nullptr;
  return IntegerExpander(E).expand();
}

} // namespace spirv

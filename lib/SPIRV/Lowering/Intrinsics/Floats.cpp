// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Expands the intrinsics on floats that are not one instruction of OpenCL.std,
// keeping LLVM's rules for NaNs and for the sign of zero.
//
//   %r = call float @llvm.minnum(float %a, float %b)
//     =>   %least = call float @__spirv_ocl_fmin(%a, %b)   ; either zero
//          %equal = fcmp oeq float %a, %b
//          %r = select i1 %equal, <the bits of %a | %b>, %least

#include "IR/SmallFloats.h"
#include "Lowering/Instructions/Passes.h"
#include "Lowering/Intrinsics/Expander.h"
#include "Mapping/Instructions.h"

#include "llvm/IR/PatternMatch.h"

namespace spirv {

Modifiers roundAs(std::optional<RoundingMode> How) {
  Modifiers Mods;
  for (auto [Index, Mode] : enumerate(RoundingModes))
    if (How == Mode)
      Mods.Rounding = FPRoundingMode(Index);
  return Mods;
}

/// The string of a `metadata !"string"` argument. Empty for other metadata.
static StringRef getString(const Value *Argument) {
  const auto *Text =
      dyn_cast<MDString>(cast<MetadataAsValue>(Argument)->getMetadata());
  return Text ? Text->getString() : "";
}

std::optional<FPRoundingMode> findRoundingMode(const CallInst &Call) {
  if (const auto *Strict = dyn_cast<ConstrainedFPIntrinsic>(&Call))
    return roundAs(Strict->getRoundingMode()).Rounding;
  return roundAs(convertStrToRoundingMode(getString(Call.getArgOperand(1))))
      .Rounding;
}

namespace {

class FloatExpander : Expander {
public:
  explicit FloatExpander(const Expander &E) : Expander(E) {}

  Value *expand() {
    switch (ID) {
    case Intrinsic::fmuladd:
      if (C.Opts.shouldReplaceLLVMFmulAddWithOpenCLMad() &&
          C.Opts.getExtInst() != SPIRV::ExtInst::None)
        return nullptr;
      [[fallthrough]];
    case Intrinsic::experimental_constrained_fmuladd:
      return multiplyAndAdd();
    case Intrinsic::minnum:
    case Intrinsic::maxnum:
      return pickNumber(ID == Intrinsic::minnum);
    case Intrinsic::minimum:
    case Intrinsic::maximum:
      return pickExtreme(ID == Intrinsic::minimum, /*KeepsNaN=*/true);
    case Intrinsic::minimumnum:
    case Intrinsic::maximumnum:
      return pickExtreme(ID == Intrinsic::minimumnum, /*KeepsNaN=*/false);
    case Intrinsic::canonicalize:
      return canonicalize();
    case Intrinsic::is_fpclass:
      return testClass(FPClassTest(constantOf(arg(1)).value_or(0)));
    case Intrinsic::fptosi_sat:
    case Intrinsic::fptoui_sat:
      return saturate(ID == Intrinsic::fptosi_sat);
    case Intrinsic::lround:
    case Intrinsic::llround:
      return roundToInteger(CL::round);
    case Intrinsic::lrint:
    case Intrinsic::llrint:
      return roundToInteger(CL::rint);
    case Intrinsic::fptrunc_round:
      return truncateWithRounding();
    case Intrinsic::convert_to_fp16:
      return IR.CreateBitCast(IR.CreateFPCast(arg(0), IR.getHalfTy()), Ty);
    case Intrinsic::convert_from_fp16:
      return IR.CreateFPCast(IR.CreateBitCast(arg(0), IR.getHalfTy()), Ty);
    case Intrinsic::convert_from_arbitrary_fp:
    case Intrinsic::convert_to_arbitrary_fp:
      return convertSmallFloat();
    case Intrinsic::powi:
    case Intrinsic::ldexp:
      return callWithExponent(ID == Intrinsic::powi ? CL::pown : CL::ldexp);
    case Intrinsic::frexp:
      return callWithTwoResults(CL::frexp);
    case Intrinsic::modf:
      return callWithTwoResults(CL::modf);
    case Intrinsic::sincos:
      return callWithTwoResults(CL::sincos);
    case Intrinsic::sincospi: {
      Value *Sine = callBuiltin(CL::sinpi, arg(0)->getType(), {arg(0)});
      return makePair(Sine,
                      callBuiltin(CL::cospi, arg(0)->getType(), {arg(0)}));
    }
    default:
      auto *Strict = dyn_cast<ConstrainedFPIntrinsic>(&Call);
      return Strict ? expandConstrained(*Strict) : nullptr;
    }
  }

private:
  /// convert.{from,to}.arbitrary.fp, by way of a float, or of a double if that
  /// is what the call has.
  Value *convertSmallFloat() {
    bool Widens = ID == Intrinsic::convert_from_arbitrary_fp;
    Type *Native = Widens ? Ty : arg(0)->getType();
    Type *Encoded = Widens ? arg(0)->getType() : Ty;
    const SmallFloatFormat *Format = findSmallFloatFormat(getString(arg(1)));
    if (!Format || Format->Width != Encoded->getScalarSizeInBits())
      return nullptr;
    Type *Between = Native->getScalarSizeInBits() < 32
                        ? Native->getWithNewType(IR.getFloatTy())
                        : Native;
    if (Widens)
      return IR.CreateFPTrunc(widenSmallFloat(IR, arg(0), *Format, Between),
                              Ty);
    RoundingMode How = convertStrToRoundingMode(getString(arg(2)))
                           .value_or(RoundingMode::Dynamic);
    return narrowToSmallFloat(IR, IR.CreateFPExt(arg(0), Between), *Format, How,
                              /*Saturates=*/constantOf(arg(3)) == 1);
  }

  /// lround and lrint. Unlike fptosi, they give some number, and not poison,
  /// for a value that does not fit.
  Value *roundToInteger(CL Code) {
    Value *Whole = callBuiltin(Code, arg(0)->getType(), {arg(0)});
    return IR.CreateFreeze(IR.CreateFPToSI(Whole, Ty));
  }

  /// fmuladd as a product and a sum. Both get `contract`, since fmuladd may
  /// always be fused.
  Value *multiplyAndAdd() {
    IRBuilderBase::FastMathFlagGuard Guard(IR);
    FastMathFlags Flags = Call.getFastMathFlags();
    Flags.setAllowContract();
    IR.setFastMathFlags(Flags);
    return IR.CreateFAdd(IR.CreateFMul(arg(0), arg(1)), arg(2));
  }

  /// Works on the bits, since a driver would fold the usual `x * 1.0` to `x`.
  Value *canonicalize() {
    const fltSemantics &Format = Ty->getScalarType()->getFltSemantics();
    DenormalMode Mode = Call.getFunction()->getDenormalMode(Format);
    Value *X = arg(0);
    if (Mode.inputsAreZero() || Mode.outputsAreZero()) {
      X = flushDenormal(IR, X, Mode.inputsAreZero() ? Mode.Input : Mode.Output);
    } else if (Mode != DenormalMode::getIEEE()) {
      // The mode is dynamic, and a comparison shows whether the device flushes.
      Value *IsZero = IR.CreateFCmpOEQ(X, getZero(Ty));
      X = IR.CreateSelect(IsZero,
                          flushDenormal(IR, X, DenormalMode::PreserveSign), X);
    }
    if (Call.hasNoNaNs())
      return X;
    Value *Bits = castToBits(IR, X);
    Value *IsNaN = IR.CreateFCmpUNO(X, X);
    Value *Quiet = IR.CreateOr(Bits, APFloat::getQNaN(Format).bitcastToAPInt());
    return IR.CreateBitCast(IR.CreateSelect(IsNaN, Quiet, Bits), Ty);
  }

  /// Corrects \p Extreme, the lesser or greater argument, so that -0 is below
  /// +0. Equal arguments can differ only in their sign bits.
  Value *orderZeros(bool Least, Value *Extreme) {
    assert(!Call.hasNoSignedZeros() && "either zero would do");
    Value *FirstBits = castToBits(IR, arg(0));
    Value *Merged = IR.CreateBinOp(Least ? Instruction::Or : Instruction::And,
                                   FirstBits, castToBits(IR, arg(1)));
    Merged = IR.CreateBitCast(Merged, Ty);
    return IR.CreateSelect(IR.CreateFCmpOEQ(arg(0), arg(1)), Merged, Extreme);
  }

  /// minnum and maxnum are OpenCL's fmin and fmax, except that those may give
  /// either of two zeros. Null if that cannot matter.
  Value *pickNumber(bool Least) {
    using namespace PatternMatch;
    if (Call.hasNoSignedZeros() || match(arg(0), m_NonZeroFP()) ||
        match(arg(1), m_NonZeroFP()))
      return nullptr;
    Value *Extreme =
        callBuiltin(Least ? CL::fmin : CL::fmax, Ty, {arg(0), arg(1)});
    Extreme->takeName(&Call);
    return orderZeros(Least, Extreme);
  }

  /// minimum and maximum, which propagate a NaN if \p KeepsNaN; otherwise
  /// minimumnum and maximumnum. All of them put -0 below +0.
  Value *pickExtreme(bool Least, bool KeepsNaN) {
    Value *A = arg(0), *B = arg(1);
    Value *Result = pick(Least ? CmpInst::FCMP_OLT : CmpInst::FCMP_OGT, A, B);
    if (!Call.hasNoSignedZeros())
      Result = orderZeros(Least, Result);
    if (Call.hasNoNaNs())
      return Result;
    if (!KeepsNaN)
      Result = IR.CreateSelect(IR.CreateFCmpUNO(B, B), A, Result);
    Value *IsNaN =
        KeepsNaN ? IR.CreateFCmpUNO(A, B) : IR.CreateFCmpUNO(Result, Result);
    return IR.CreateSelect(IsNaN, ConstantFP::getQNaN(Ty), Result);
  }

  /// is.fpclass. SPIR-V has a test for four of the classes. For any other, the
  /// classes are consecutive ranges of the bits below the sign, and each run of
  /// wanted ones takes one unsigned comparison. Comparing floats would not do,
  /// because a device may take a subnormal for zero.
  Value *testClass(FPClassTest Test) {
    if (Test == fcNone || Test == fcAllFlags)
      return ConstantInt::getBool(Ty, Test == fcAllFlags);
    for (auto [Class, Code] :
         {std::pair(fcNan, Op::IsNan), std::pair(fcInf, Op::IsInf),
          std::pair(fcFinite, Op::IsFinite), std::pair(fcNormal, Op::IsNormal)})
      if (Test == Class)
        return callBuiltin(Code, Ty, {arg(0)});
    const fltSemantics &Format =
        arg(0)->getType()->getScalarType()->getFltSemantics();
    APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
    unsigned Width = Infinity.getBitWidth();
    struct Class {
      FPClassTest Positive, Negative;
      APInt End;
    } const Classes[] = {
        {fcPosZero, fcNegZero, APInt(Width, 1)},
        {fcPosSubnormal, fcNegSubnormal,
         APFloat::getSmallestNormalized(Format).bitcastToAPInt()},
        {fcPosNormal, fcNegNormal, Infinity},
        {fcPosInf, fcNegInf, Infinity + 1},
        {fcSNan, fcSNan, APFloat::getQNaN(Format).bitcastToAPInt()},
        {fcQNan, fcQNan, APInt::getSignMask(Width)}};

    Value *Bits = castToBits(IR, arg(0)), *Result = nullptr;
    bool Symmetric = Test == fneg(Test);
    if (Symmetric)
      Bits = IR.CreateAnd(Bits, ~APInt::getSignMask(Width));
    for (unsigned Negative = 0; Negative < (Symmetric ? 1 : 2); ++Negative) {
      auto Has = [&](const Class *It) {
        return It != std::end(Classes) &&
               (Test & (Negative ? It->Negative : It->Positive));
      };
      APInt Begin(Width, 0);
      for (const Class &Range : Classes) {
        if (Has(&Range) && Has(&Range + 1))
          continue;
        if (Has(&Range)) {
          APInt From = Negative ? Begin | APInt::getSignMask(Width) : Begin;
          Value *In = IR.CreateICmpULT(
              IR.CreateSub(Bits, ConstantInt::get(Bits->getType(), From)),
              ConstantInt::get(Bits->getType(), Range.End - Begin));
          Result = Result ? IR.CreateOr(Result, In) : In;
        }
        Begin = Range.End;
      }
    }
    assert(Result && "a test of no class has been folded");
    return Result;
  }

  /// fptosi.sat and fptoui.sat. A width that OpenCL lacks is converted to 64
  /// bits, and clamped.
  Value *saturate(bool Signed) {
    unsigned Width = Ty->getScalarSizeInBits();
    APInt Max =
        Signed ? APInt::getSignedMaxValue(Width) : APInt::getMaxValue(Width);
    if (Width > 64)
      return saturateWide(Signed, Max);
    Type *Wide = isStandardWidth(Width) ? Ty : Ty->getWithNewBitWidth(64);
    Value *V = callBuiltin(Signed ? Op::ConvertFToS : Op::ConvertFToU, Wide,
                           {arg(0)}, {false, /*Saturated=*/true, std::nullopt});
    if (Wide == Ty)
      return V;
    Value *High = ConstantInt::get(Wide, Max.zext(64));
    Value *Low = ConstantInt::get(Wide, ~Max.zext(64));
    Value *Above =
        IR.CreateICmp(Signed ? CmpInst::ICMP_SGE : CmpInst::ICMP_UGE, V, High);
    Value *Below = Signed ? IR.CreateICmpSLE(V, Low) : nullptr;
    V = IR.CreateSelect(Above, High, V);
    return IR.CreateTrunc(Signed ? IR.CreateSelect(Below, Low, V) : V, Ty);
  }

  /// The same for more than 64 bits: a plain conversion, whose result is
  /// replaced if the float is out of range or NaN. \p Max is the largest
  /// result.
  Value *saturateWide(bool Signed, const APInt &Max) {
    assert(Max.getBitWidth() > 64 && "a builtin converts to fewer bits");
    Value *X = arg(0);
    // The least float that is too large for the integer. It may be infinity.
    APFloat Limit = scalbn(
        APFloat::getOne(X->getType()->getScalarType()->getFltSemantics()),
        Max.getActiveBits(), APFloat::rmNearestTiesToEven);
    auto Bound = [&](Value *V, CmpInst::Predicate P, const APFloat &From,
                     const APInt &To) {
      return IR.CreateSelect(
          IR.CreateFCmp(P, X, ConstantFP::get(X->getType(), From)),
          ConstantInt::get(Ty, To), V);
    };
    APFloat Zero = APFloat::getZero(Limit.getSemantics());
    Value *V = Signed ? IR.CreateFPToSI(X, Ty) : IR.CreateFPToUI(X, Ty);
    V = Bound(V, CmpInst::FCMP_OGE, Limit, Max);
    V = Bound(V, CmpInst::FCMP_OLE, Signed ? -Limit : Zero, ~Max);
    return Bound(V, CmpInst::FCMP_UNO, Zero, APInt::getZero(Max.getBitWidth()));
  }

  /// powi and ldexp. OpenCL.std takes a 32-bit exponent for each lane, so a
  /// wider one is clamped, and a scalar is splatted.
  Value *callWithExponent(CL Code) {
    Value *Exponent = arg(1);
    Type *Given = Exponent->getType();
    if (Given->getScalarSizeInBits() > 32) {
      // Clamping must keep the exponent odd or even, as that decides a power's
      // sign.
      Value *Odd = Code == CL::pown ? IR.CreateAnd(Exponent, 1) : nullptr;
      Exponent = pick(CmpInst::ICMP_SLT, Exponent,
                      ConstantInt::getSigned(Given, INT32_MAX - 1));
      Exponent = pick(CmpInst::ICMP_SGT, Exponent,
                      ConstantInt::getSigned(Given, INT32_MIN));
      if (Odd)
        Exponent = IR.CreateOr(Exponent, Odd);
    }
    Exponent = IR.CreateSExtOrTrunc(Exponent, Given->getWithNewBitWidth(32));
    if (auto *Vector = dyn_cast<VectorType>(Ty); Vector && !Given->isVectorTy())
      Exponent = IR.CreateVectorSplat(Vector->getElementCount(), Exponent);
    return callBuiltin(Code, Ty, {arg(0), Exponent});
  }

  /// frexp, modf and sincos. LLVM returns a struct, and OpenCL.std gives the
  /// second result through a pointer.
  Value *callWithTwoResults(CL Code) {
    assert(numMembers(Ty) == 2 && "the intrinsic returns a pair");
    Type *Second = Ty->getStructElementType(1);
    Type *Stored = Code == CL::frexp ? Second->getWithNewBitWidth(32) : Second;
    Value *Slot = C.Builtins.temporary(Stored);
    Value *First = callBuiltin(Code, arg(0)->getType(), {arg(0), Slot});
    Value *Loaded = IR.CreateLoad(Stored, Slot);
    if (Stored != Second)
      return makePair(First, IR.CreateSExtOrTrunc(Loaded, Second));
    // Usually the struct is only taken apart. Those users get its members
    // directly, and then no struct is built.
    bool WasUsed = !Call.use_empty();
    for (User *U : make_early_inc_range(Call.users()))
      if (auto *Part = dyn_cast<ExtractValueInst>(U))
        replaceInstruction(*Part, Part->getIndices()[0] ? Loaded : First);
    if (WasUsed && Call.use_empty())
      return PoisonValue::get(Ty);
    return makePair(First, Loaded);
  }

  Value *truncateWithRounding() {
    Modifiers Mods;
    Mods.Rounding = findRoundingMode(Call);
    return Mods.Rounding ? callBuiltin(Op::FConvert, Ty, {arg(0)}, Mods)
                         : nullptr;
  }

  /// llvm.experimental.constrained.* becomes the plain operation, since no
  /// device can observe a floating-point exception. Its rounding mode is only
  /// an assumption about the environment, but is passed on where SPIR-V can
  /// take it.
  Value *expandConstrained(ConstrainedFPIntrinsic &Strict) {
    if (auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&Strict))
      return IR.CreateFCmp(Compare->getPredicate(), arg(0), arg(1));
    StringRef Name = Intrinsic::getBaseName(ID).rsplit('.').second;
    SmallVector<Value *, 3> Args(
        Call.arg_begin(), Call.arg_begin() + Strict.getNonMetadataArgCount());
    OperandList Operands(Args.begin(), Args.end());
    Modifiers Mods = roundAs(Strict.getRoundingMode());
    // The `trunc` here rounds a float, and is not the cast of that name.
    for (const OperatorRow &Row : Casts)
      if (Row.Opcode != Instruction::Trunc &&
          Name == Instruction::getOpcodeName(Row.Opcode))
        return isStandardWidth(Ty->getScalarSizeInBits()) &&
                       isStandardWidth(arg(0)->getType()->getScalarSizeInBits())
                   ? callBuiltin(Row.Code, Ty, Operands, Mods)
                   : convertOddWidth(Row, Mods);
    // Without the contract flag, each is rounded by itself.
    for (const OperatorRow &Row : BinaryOperators)
      if (Name == Instruction::getOpcodeName(Row.Opcode))
        return IR.CreateBinOp(Instruction::BinaryOps(Row.Opcode), arg(0),
                              arg(1), "",
                              Call.getMetadata(LLVMContext::MD_fpmath));
    Intrinsic::ID Plain = Intrinsic::lookupIntrinsicID(("llvm." + Name).str());
    return Plain ? callIntrinsic(Plain, Ty, Args) : nullptr;
  }

  /// A constrained conversion to or from an integer width that OpenCL lacks.
  /// Null for one of over 64 bits that rounds in a given direction, which no
  /// builtin does.
  Value *convertOddWidth(const OperatorRow &Row, Modifiers Mods) {
    Type *From = arg(0)->getType();
    if (Mods.Rounding.value_or(FPRoundingMode::RTE) == FPRoundingMode::RTE)
      return IR.CreateCast(Instruction::CastOps(Row.Opcode), arg(0), Ty);
    if (!From->isIntOrIntVectorTy() || From->getScalarSizeInBits() > 64)
      return nullptr;
    return callBuiltin(Row.Code, Ty,
                       {IR.CreateIntCast(arg(0), From->getWithNewBitWidth(64),
                                         Row.Opcode == Instruction::SIToFP)},
                       Mods);
  }
};

} // namespace

Value *expandFloatIntrinsic(const Expander &E) {
  // Nothing computes with fp128 and the like. The "split" pass reports that.
  if (isLongFloat(E.Ty) ||
      (!E.Call.arg_empty() && isLongFloat(E.arg(0)->getType())))
    return nullptr;
  return FloatExpander(E).expand();
}

} // namespace spirv

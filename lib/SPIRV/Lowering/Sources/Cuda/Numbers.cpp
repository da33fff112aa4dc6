// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Those of llvm.nvvm.* that compute on integers and floats. Arithmetic that
// rounds in another direction than to nearest has no rows, as OpenCL lacks it.

#include "Lowering/Instructions/Passes.h"
#include "Lowering/Sources/Cuda/Cuda.h"

#include "llvm/ADT/StringExtras.h"

namespace spirv::sources {

/// Each four bits of the selector choose one of the eight bytes of `b:a`, and
/// the highest of them asks for that byte's sign in all its bits.
Value *permuteBytes(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Bytes = joinWords(IR, S.Args[1], S.Args[0]);
  Value *Chosen = buildVector(IR, 4, [&](uint64_t Index) {
    Value *Choice =
        extractLane(IR, S.Args[2], Index, 4, Unsigned, IR.getInt64Ty());
    Value *Shift = IR.CreateShl(IR.CreateAnd(Choice, 7), 3);
    Value *Byte = IR.CreateTrunc(IR.CreateLShr(Bytes, Shift), IR.getInt8Ty());
    Value *WantsSign = IR.CreateICmpUGT(Choice, IR.getInt64(7));
    return foldSelect(IR, WantsSign, IR.CreateAShr(Byte, 7), Byte);
  });
  return IR.CreateBitCast(Chosen, S.Ty);
}

/// A number of bits, which the name says to clamp to 32 or to take modulo 32.
/// It is an i64, so that a shift by 32 is defined.
static Value *limitBits(SourceCall &S, Value *Number) {
  Value *Limited = mentions(S.Name, "clamp")
                       ? S.IR.CreateBinaryIntrinsic(Intrinsic::umin, Number,
                                                    S.IR.getInt32(32))
                       : S.IR.CreateAnd(Number, 31);
  return S.IR.CreateZExt(Limited, S.IR.getInt64Ty());
}

/// (high, low, distance).
static Value *funnelShift(SourceCall &S) {
  Value *Both = joinWords(S.IR, S.Args[0], S.Args[1]);
  Value *Distance = limitBits(S, S.Args[2]);
  if (S.Name.starts_with("fshl"))
    Distance = S.IR.CreateSub(S.IR.getInt64(32), Distance);
  return S.IR.CreateTrunc(S.IR.CreateLShr(Both, Distance), S.Ty);
}

/// (position, width).
static Value *bitMask(SourceCall &S) {
  Value *Low = maskLowBits(S.IR, limitBits(S, S.Args[1]));
  return S.IR.CreateTrunc(S.IR.CreateShl(Low, limitBits(S, S.Args[0])), S.Ty);
}

/// (value, width): the low bits, extended.
template <bool IsSigned> static Value *extendLowBits(SourceCall &S) {
  Value *Mask = maskLowBits(S.IR, limitBits(S, S.Args[1]));
  return keepLowBits(S.IR, S.Args[0], S.IR.CreateTrunc(Mask, S.Ty), IsSigned);
}

/// (value, whether to count from the top).
template <bool IsSigned> static Value *leadingOne(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Top = IR.getInt32(S.Args[0]->getType()->getScalarSizeInBits() - 1);
  Value *Position = findHighestBit(S, IsSigned);
  Value *Flips = IR.CreateAnd(IR.CreateIsNotNeg(Position), S.Args[1]);
  return IR.CreateSelect(Flips, IR.CreateSub(Top, Position), Position);
}

/// (a, b, sum), or (a, b, whether to take b's high bytes, sum) where a has two
/// lanes. The name ends in the signs of a and b.
static Value *addDot(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  bool IsASigned = mentions(S.Name, "a.s."), IsBSigned = S.Name.ends_with("s");
  unsigned NumLanes = S.Args.size() == 3 ? 4 : 2;
  unsigned First = NumLanes == 2 && constantOf(S.Args[2]) == 1 ? 2 : 0;
  Value *Sum = S.Args.back();
  for (unsigned Lane : seq(NumLanes)) {
    Value *A = extractLane(IR, S.Args[0], Lane, 32 / NumLanes, IsASigned, S.Ty);
    Value *B = extractLane(IR, S.Args[1], First + Lane, 8, IsBSigned, S.Ty);
    Sum = IR.CreateAdd(Sum, IR.CreateMul(A, B));
  }
  return Sum;
}

static Value *negate(SourceCall &S) { return S.IR.CreateFNeg(S.Args[0]); }

/// (high, low): both as the lanes of the result, rounded to nearest.
static Value *narrowPair(SourceCall &S) {
  return S.IR.CreateFPTrunc(buildVector(S.IR, {S.Args[1], S.Args[0]}), S.Ty);
}
static Value *narrow(SourceCall &S) {
  return S.IR.CreateFPTrunc(S.Args[0], S.Ty);
}

// clang-format off
constexpr CallRow OnIntegers[] = {
  {"mulhi.s mulhi.i mulhi.ll",     "n(nn)",  instruction<CL::s_mul_hi>},
  {"mulhi.us mulhi.ui mulhi.ull",  "n(nn)",  instruction<CL::u_mul_hi>},
  {"mul24.i",                      "i(ii)",  multiply24<Signed>},
  {"mul24.ui",                     "i(ii)",  multiply24<Unsigned>},
  {"sad.s sad.i sad.ll",           "n(nnn)", addDistance<Signed>},
  {"sad.us sad.ui sad.ull",        "n(nnn)", addDistance<Unsigned>},
  {"prmt",                         "i(iii)", permuteBytes},
  {"fshl.clamp fshr.clamp",        "i(iii)", funnelShift},
  {"bmsk.clamp bmsk.wrap",         "i(ii)",  bitMask},
  {"sext.clamp sext.wrap",         "i(ii)",  extendLowBits<Signed>},
  {"zext.clamp zext.wrap",         "i(ii)",  extendLowBits<Unsigned>},
  {"flo.s",                        "i(nb)",  leadingOne<Signed>},
  {"flo.u",                        "i(nb)",  leadingOne<Unsigned>},
  {"idp4a.*",                      "i(iii)", addDot},
  {"idp2a.*",                      "i(iibi)", addDot},
  {"d2i.lo",                       "i(d)",   wordOfDouble<0>},
  {"d2i.hi",                       "i(d)",   wordOfDouble<1>},
  {"lohi.i2d",                     "d(ii)",  doubleOfWords<1>},
  {"bitcast.* move move.float move.double", "?(?)", sameBits},
};

/// Without the parts of a name that FloatName takes out.
constexpr CallRow OnFloats[] = {
  {"add.rn",          "x(xx)",  binary<Instruction::FAdd>},
  {"mul.rn",          "x(xx)",  binary<Instruction::FMul>},
  {"div.rn div.full", "x(xx)",  binary<Instruction::FDiv>},
  {"div.approx",      "f(ff)",  instruction<CL::native_divide>},
  {"fma.rn",          "x(xxx)", intrinsic<Intrinsic::fma>},
  {"rcp.rn rcp.approx",         "x(x)", reciprocal},
  {"sqrt sqrt.rn sqrt.approx",  "x(x)", intrinsic<Intrinsic::sqrt>},
  {"rsqrt.approx",    "x(x)",   instruction<CL::rsqrt>},
  {"sin.approx",      "f(f)",   instruction<CL::native_sin>},
  {"cos.approx",      "f(f)",   instruction<CL::native_cos>},
  {"ex2.approx",      "x(x)",   intrinsic<Intrinsic::exp2>},
  {"lg2.approx",      "x(x)",   intrinsic<Intrinsic::log2>},
  {"ceil",            "x(x)",   intrinsic<Intrinsic::ceil>},
  {"floor",           "x(x)",   intrinsic<Intrinsic::floor>},
  {"trunc",           "x(x)",   intrinsic<Intrinsic::trunc>},
  {"round",           "x(x)",   intrinsic<Intrinsic::roundeven>},
  {"fabs abs",        "x(x)",   intrinsic<Intrinsic::fabs>},
  {"neg",             "x(x)",   negate},
  {"saturate",        "x(x)",   saturate},
  {"fmax",            "x(xx)",  intrinsic<Intrinsic::maxnum>},
  {"fmin",            "x(xx)",  intrinsic<Intrinsic::minnum>},
  {"fmax.nan",        "x(xx)",  intrinsic<Intrinsic::maximum>},
  {"fmin.nan",        "x(xx)",  intrinsic<Intrinsic::minimum>},
  {"f2bf16.rn",       "x(f)",   narrow},
  {"ff2f16x2.rn ff2bf16x2.rn", "x(ff)", narrowPair},
};
// clang-format on

namespace {

/// The name of an intrinsic on floats, such as "fma.rn.ftz.sat.f".
struct FloatName {
  explicit FloatName(StringRef Name) {
    SmallVector<StringRef, 4> Kept;
    for (StringRef Part : split(Name, '.'))
      if (Part == "ftz")
        FlushesDenormals = true;
      else if (Part == "sat")
        Saturates = true;
      else if (Part != "f" && Part != "d")
        Kept.push_back(Part);
    Operation = join(Kept, ".");
  }

  Expansion findOperation(FunctionType *Ty) const {
    Expansion Found = findExpansion(OnFloats, Operation, Ty);
    return Found ? Found : findConversion(Operation, Ty);
  }

  std::string Operation;
  bool FlushesDenormals = false, Saturates = false;
};

} // namespace

static Value *computeOnFloats(SourceCall &S) {
  FloatName Name(S.Name);
  auto Flush = [&](Value *V) {
    return Name.FlushesDenormals && V->getType()->isFPOrFPVectorTy()
               ? flushDenormal(S.IR, V, DenormalMode::PreserveSign)
               : V;
  };
  for (Value *&Arg : S.Args)
    Arg = Flush(Arg);
  S.Name = Name.Operation;
  Value *Result = Flush(Name.findOperation(S.Call.getFunctionType())(S));
  return Name.Saturates ? clampToUnit(S, Result) : Result;
}

Expansion findNvvmArithmetic(StringRef Name, FunctionType *Ty) {
  return FloatName(Name).findOperation(Ty)
             ? computeOnFloats
             : findExpansion(OnIntegers, Name, Ty);
}

} // namespace spirv::sources

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The arithmetic in llvm.amdgcn.*, and in the library ockl, which has much of
// it under other names.

#include "Lowering/Sources/Rocm/Rocm.h"

namespace spirv::sources {

/// (value, position, width), the last two modulo 32.
template <bool IsSigned> static Value *extractBits(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Position = IR.CreateAnd(S.Args[1], 31);
  Value *Field = IsSigned ? IR.CreateAShr(S.Args[0], Position)
                          : IR.CreateLShr(S.Args[0], Position);
  return keepLowBits(IR, Field, maskLowBits(IR, IR.CreateAnd(S.Args[2], 31)),
                     IsSigned);
}

/// (width, position), both modulo 32.
static Value *bitMask(SourceCall &S) {
  Value *Low = maskLowBits(S.IR, S.IR.CreateAnd(S.Args[0], 31));
  return S.IR.CreateShl(Low, S.IR.CreateAnd(S.Args[1], 31));
}

/// (high, low, distance in bytes).
static Value *alignBytes(SourceCall &S) {
  S.Args[2] = S.IR.CreateShl(S.Args[2], 3);
  return intrinsic<Intrinsic::fshr>(S);
}

/// (a, b, selector). Each byte of the selector chooses one of the eight of
/// `a:b`; or from 8, the sign of one of its halfwords; or 0 for 12, or else
/// 255.
static Value *permuteBytes(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Bytes = joinWords(IR, S.Args[0], S.Args[1]);
  auto ByteAt = [&](Value *Index) {
    Value *Shift = IR.CreateShl(IR.CreateAnd(Index, 7), 3);
    return IR.CreateTrunc(IR.CreateLShr(Bytes, Shift), IR.getInt8Ty());
  };
  Value *Chosen = buildVector(IR, 4, [&](uint64_t Index) {
    Value *Choice =
        extractLane(IR, S.Args[2], Index, 8, Unsigned, IR.getInt64Ty());
    auto IsBelow = [&](uint64_t Limit) {
      return IR.CreateICmpULT(Choice, IR.getInt64(Limit));
    };
    Value *Byte = IR.CreateSExt(IR.CreateNot(IsBelow(13)), IR.getInt8Ty());
    Value *Sign =
        IR.CreateAShr(ByteAt(IR.CreateOr(IR.CreateShl(Choice, 1), 1)), 7);
    Byte = foldSelect(IR, IsBelow(12), Sign, Byte);
    Value *Plain = ByteAt(Choice);
    return foldSelect(IR, IsBelow(8), Plain, Byte);
  });
  return IR.CreateBitCast(Chosen, S.Ty);
}

/// (a, b, sum).
template <unsigned Bits, unsigned Shift = 0>
static Value *addDistances(SourceCall &S) {
  return S.IR.CreateAdd(S.IR.CreateShl(sumDistances(S, Bits, Unsigned), Shift),
                        S.Args[2]);
}

/// (a, b, c): the mean of each two bytes, rounded up where c's byte is odd.
static Value *averageBytes(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Differ = IR.CreateXor(S.Args[0], S.Args[1]);
  Value *Halves = IR.CreateAnd(IR.CreateLShr(Differ, 1), 0x7F7F7F7F);
  Value *Down = IR.CreateAdd(IR.CreateAnd(S.Args[0], S.Args[1]), Halves);
  return IR.CreateAdd(
      Down, IR.CreateAnd(IR.CreateAnd(Differ, S.Args[2]), 0x01010101));
}

/// (a, b, sum, whether to saturate).
template <bool IsSigned, unsigned Bits> static Value *addDot(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  if (any_of(ArrayRef(S.Args).take_front(2), [](const Value *V) {
        return V->getType()->getPrimitiveSizeInBits() != TypeSize::getFixed(32);
      }))
    return nullptr;
  Type *Wide = IR.getInt64Ty();
  Value *Dot = emitPackedDot(IR, S.Args[0], S.Args[1], Bits, IsSigned, Wide);
  Value *Sum = IR.CreateAdd(Dot, IR.CreateIntCast(S.Args[2], Wide, IsSigned));
  Value *Clamped = S.callBuiltin(
      CL::s_clamp, Wide,
      {Sum, ConstantInt::getSigned(Wide, IsSigned ? INT32_MIN : 0),
       IR.getInt64(IsSigned ? uint64_t(INT32_MAX) : UINT32_MAX)});
  return IR.CreateTrunc(foldSelect(IR, S.Args[3], Clamped, Sum), S.Ty);
}

/// (two halves, two halves, sum, whether to clamp to [0, 1]).
static Value *addFloatDot(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Sum = S.Args[2];
  for (unsigned Lane : seq(vectorLength(S.Args[0]->getType()))) {
    Value *A = IR.CreateFPCast(IR.CreateExtractElement(S.Args[0], Lane), S.Ty);
    Value *B = IR.CreateFPCast(IR.CreateExtractElement(S.Args[1], Lane), S.Ty);
    Sum = IR.CreateFAdd(Sum, IR.CreateFMul(A, B));
  }
  return foldSelect(IR, S.Args[3], clampToUnit(S, Sum), Sum);
}

template <CL Pick> static Value *pickOfThree(SourceCall &S) {
  Value *OfTwo = S.callBuiltin(Pick, S.Ty, {S.Args[0], S.Args[1]});
  return S.callBuiltin(Pick, S.Ty, {OfTwo, S.Args[2]});
}

template <CL Min, CL Max> static Value *median(SourceCall &S) {
  Value *Low = S.callBuiltin(Min, S.Ty, {S.Args[0], S.Args[1]});
  Value *High = S.callBuiltin(Max, S.Ty, {S.Args[0], S.Args[1]});
  return S.callBuiltin(Max, S.Ty,
                       {Low, S.callBuiltin(Min, S.Ty, {High, S.Args[2]})});
}

/// The number of bits above the highest that differs from the sign, or -1.
static Value *countSignBits(SourceCall &S) {
  Value *Position = findHighestBit(S, Signed);
  return S.IR.CreateSelect(S.IR.CreateIsNeg(Position), Position,
                           S.IR.CreateSub(S.IR.getInt32(31), Position));
}

template <unsigned Index> static Value *byteAsFloat(SourceCall &S) {
  return S.IR.CreateUIToFP(
      extractLane(S.IR, S.Args[0], Index, 8, Unsigned, S.IR.getInt32Ty()),
      S.Ty);
}

/// The hardware's sine and cosine take whole turns.
template <CL OfPi> static Value *ofTurns(SourceCall &S) {
  return S.callBuiltin(OfPi, S.Ty, {S.IR.CreateFAdd(S.Args[0], S.Args[0])});
}

static Value *fraction(SourceCall &S) {
  return S.callBuiltin(CL::fract, S.Ty,
                       {S.Args[0], S.C.Builtins.temporary(S.Ty)});
}

/// The mantissa, or for an integer result the exponent.
static Value *partOfFloat(SourceCall &S) {
  Value *Exponent = S.C.Builtins.temporary(S.IR.getInt32Ty());
  Value *Mantissa =
      S.callBuiltin(CL::frexp, S.Args[0]->getType(), {S.Args[0], Exponent});
  return S.Ty->isIntegerTy()
             ? S.IR.CreateSExtOrTrunc(
                   S.IR.CreateLoad(S.IR.getInt32Ty(), Exponent), S.Ty)
             : Mantissa;
}

/// (value, classes), whose bits are those of llvm.is.fpclass.
static Value *testClass(SourceCall &S) {
  std::optional<uint64_t> Classes = constantOf(S.Args[1]);
  return Classes ? S.IR.createIsFPClass(S.Args[0], *Classes & fcAllFlags)
                 : nullptr;
}

static Value *packTowardsZero(SourceCall &S) {
  return S.callBuiltin(Op::FConvert, S.Ty, {buildVector(S.IR, S.Args)},
                       {false, false, FPRoundingMode::RTZ});
}

// clang-format off
constexpr CallRow Intrinsics[] = {
  {"rcp",         "x(x)",   reciprocal},
  {"rsq",         "x(x)",   instruction<CL::rsqrt>},
  {"sqrt",        "x(x)",   instruction<CL::sqrt>},
  {"exp2",        "x(x)",   instruction<CL::exp2>},
  {"log",         "x(x)",   instruction<CL::log2>},
  {"tanh",        "x(x)",   instruction<CL::tanh>},
  {"sin",         "x(x)",   ofTurns<CL::sinpi>},
  {"cos",         "x(x)",   ofTurns<CL::cospi>},
  {"fract",       "x(x)",   fraction},
  {"frexp.mant",  "x(x)",   partOfFloat},
  {"frexp.exp",   "n(x)",   partOfFloat},
  {"class",       "b(xi)",  testClass},
  {"fdiv.fast",   "f(ff)",  binary<Instruction::FDiv>},
  {"fmed3",       "x(xxx)", median<CL::fmin, CL::fmax>},
  {"cvt.pkrtz",   "x(ff)",  packTowardsZero},

  {"mul.i24",     "i(ii)",  multiply24<Signed>},
  {"mul.u24",     "i(ii)",  multiply24<Unsigned>},
  {"mulhi.i24",   "i(ii)",  multiply24<Signed, 32>},
  {"mulhi.u24",   "i(ii)",  multiply24<Unsigned, 32>},
  {"sbfe",        "i(iii)", extractBits<Signed>},
  {"ubfe",        "i(iii)", extractBits<Unsigned>},
  {"sffbh",       "i(i)",   countSignBits},
  {"alignbyte",   "i(iii)", alignBytes},
  {"perm",        "i(iii)", permuteBytes},
  {"lerp",        "i(iii)", averageBytes},
  {"sad.u8",      "i(iii)", addDistances<8>},
  {"sad.hi.u8",   "i(iii)", addDistances<8, 16>},
  {"sad.u16",     "i(iii)", addDistances<16>},
};

constexpr CallRow OcklFunctions[] = {
  {"add_sat_i*",  "n(nn)",  intrinsic<Intrinsic::sadd_sat>},
  {"add_sat_u*",  "n(nn)",  intrinsic<Intrinsic::uadd_sat>},
  {"sub_sat_i*",  "n(nn)",  intrinsic<Intrinsic::ssub_sat>},
  {"sub_sat_u*",  "n(nn)",  intrinsic<Intrinsic::usub_sat>},
  {"mul_hi_i*",   "n(nn)",  instruction<CL::s_mul_hi>},
  {"mul_hi_u*",   "n(nn)",  instruction<CL::u_mul_hi>},
  {"mul24_i32",   "i(ii)",  multiply24<Signed>},
  {"mul24_u32",   "i(ii)",  multiply24<Unsigned>},
  {"clz_u*",      "n(n)",   instruction<CL::clz>},
  {"ctz_u*",      "n(n)",   instruction<CL::ctz>},
  {"popcount_u*", "n(n)",   intrinsic<Intrinsic::ctpop>},
  {"bfe_i32",     "i(iii)", extractBits<Signed>},
  {"bfe_u32",     "i(iii)", extractBits<Unsigned>},
  {"bfm_u32",     "i(ii)",  bitMask},
  {"bitalign_u32",  "i(iii)", intrinsic<Intrinsic::fshr>},
  {"bytealign_u32", "i(iii)", alignBytes},
  {"lerp_u32",    "i(iii)", averageBytes},
  {"sad_u32",     "i(iii)", addDistances<8>},
  {"sadhi_u32",   "i(iii)", addDistances<8, 16>},
  {"sadw_u32",    "i(iii)", addDistances<16>},
  {"sadd_u32",    "i(iii)", addDistance<Unsigned>},
  {"max3_f*",     "x(xxx)", pickOfThree<CL::fmax>},
  {"max3_i32",    "i(iii)", pickOfThree<CL::s_max>},
  {"max3_u32",    "i(iii)", pickOfThree<CL::u_max>},
  {"min3_f*",     "x(xxx)", pickOfThree<CL::fmin>},
  {"min3_i32",    "i(iii)", pickOfThree<CL::s_min>},
  {"min3_u32",    "i(iii)", pickOfThree<CL::u_min>},
  {"median3_f*",  "x(xxx)", median<CL::fmin, CL::fmax>},
  {"median3_i32", "i(iii)", median<CL::s_min, CL::s_max>},
  {"median3_u32", "i(iii)", median<CL::u_min, CL::u_max>},
  {"unpack0_f32", "f(i)",   byteAsFloat<0>},
  {"unpack1_f32", "f(i)",   byteAsFloat<1>},
  {"unpack2_f32", "f(i)",   byteAsFloat<2>},
  {"unpack3_f32", "f(i)",   byteAsFloat<3>},
};

/// These have the same names as intrinsics and in ockl.
constexpr CallRow DotProducts[] = {
  {"fdot2", "f(xxfb)", addFloatDot},
  {"sdot2", "i(NNib)", addDot<Signed, 16>},
  {"sdot4", "i(NNib)", addDot<Signed, 8>},
  {"sdot8", "i(NNib)", addDot<Signed, 4>},
  {"udot2", "i(NNib)", addDot<Unsigned, 16>},
  {"udot4", "i(NNib)", addDot<Unsigned, 8>},
  {"udot8", "i(NNib)", addDot<Unsigned, 4>},
};
// clang-format on

Expansion findAmdgcnArithmetic(StringRef Name, FunctionType *Ty) {
  return findInAny<findIn<Intrinsics>, findIn<DotProducts>>(Name, Ty);
}

Expansion findOcklArithmetic(StringRef Name, FunctionType *Ty) {
  return findInAny<findIn<OcklFunctions>, findIn<DotProducts>>(Name, Ty);
}

} // namespace spirv::sources

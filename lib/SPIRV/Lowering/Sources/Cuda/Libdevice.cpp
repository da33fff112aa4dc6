// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The functions of libdevice, __nv_*, on integers and bits. Its math is in the
// table in Math.cpp, and its conversions are in Conversions.cpp.

#include "Lowering/Sources/Cuda/Cuda.h"

namespace spirv::sources {

/// Unlike PTX's prmt, it never copies a byte's sign.
static Value *selectBytes(SourceCall &S) {
  S.Args[2] = S.IR.CreateAnd(S.Args[2], 0x7777);
  return permuteBytes(S);
}

// clang-format off
constexpr CallRow Functions[] = {
  {"abs llabs",        "n(n)",   absolute},
  {"max llmax",        "n(nn)",  intrinsic<Intrinsic::smax>},
  {"min llmin",        "n(nn)",  intrinsic<Intrinsic::smin>},
  {"umax ullmax",      "n(nn)",  intrinsic<Intrinsic::umax>},
  {"umin ullmin",      "n(nn)",  intrinsic<Intrinsic::umin>},
  {"brev brevll",      "n(n)",   intrinsic<Intrinsic::bitreverse>},
  {"clz clzll",        "i(n)",   count<CL::clz>},
  {"popc popcll",      "i(n)",   count<Op::BitCount>},
  {"ffs ffsll",        "i(n)",   findFirstSet},
  {"byte_perm",        "i(iii)", selectBytes},
  {"hadd",             "i(ii)",  instruction<CL::s_hadd>},
  {"uhadd",            "i(ii)",  instruction<CL::u_hadd>},
  {"rhadd",            "i(ii)",  instruction<CL::s_rhadd>},
  {"urhadd",           "i(ii)",  instruction<CL::u_rhadd>},
  {"mulhi mul64hi",    "n(nn)",  instruction<CL::s_mul_hi>},
  {"umulhi umul64hi",  "n(nn)",  instruction<CL::u_mul_hi>},
  {"mul24",            "i(ii)",  multiply24<Signed>},
  {"umul24",           "i(ii)",  multiply24<Unsigned>},
  {"sad",              "i(iii)", addDistance<Signed>},
  {"usad",             "i(iii)", addDistance<Unsigned>},

  {"float_as_int float_as_uint", "i(f)", sameBits},
  {"int_as_float uint_as_float", "f(i)", sameBits},
  {"double_as_longlong", "l(d)",  sameBits},
  {"longlong_as_double", "d(l)",  sameBits},
  {"double2loint",       "i(d)",  wordOfDouble<0>},
  {"double2hiint",       "i(d)",  wordOfDouble<1>},
  {"hiloint2double",     "d(ii)", doubleOfWords<0>},

  {"isfinited", "i(d)", test<Op::IsFinite>},
  {"isinfd",    "i(d)", test<Op::IsInf>},
  {"isnand",    "i(d)", test<Op::IsNan>},
  {"signbitd",  "i(d)", test<Op::SignBitSet>},
};
// clang-format on

// The SIMD functions, such as __nv_vaddus4. They take a word as two or four
// lanes, by the digit that ends the name.

static unsigned findLaneBits(const SourceCall &S) {
  return S.Name.ends_with("2") ? 16 : 8;
}

/// Does \p Operation on vectors of the lanes.
template <Expansion Operation> static Value *onLanes(SourceCall &S) {
  Type *Word = S.Ty;
  S.Ty = FixedVectorType::get(S.IR.getIntNTy(findLaneBits(S)),
                              32 / findLaneBits(S));
  for (Value *&Arg : S.Args)
    Arg = S.IR.CreateBitCast(Arg, S.Ty);
  return S.IR.CreateBitCast(Operation(S), Word);
}

/// Does \p Operation on zero and the one argument.
template <Expansion Operation> static Value *fromZero(SourceCall &S) {
  S.Args.insert(S.Args.begin(), getZero(S.Ty));
  return Operation(S);
}

static Value *saturatedAbsolute(SourceCall &S) {
  S.Args[0] = fromZero<intrinsic<Intrinsic::ssub_sat>>(S);
  return intrinsic<Intrinsic::smax>(S);
}

/// A half is rounded away from zero.
static Value *signedAverage(SourceCall &S) {
  Value *Down = instruction<CL::s_hadd>(S), *Up = instruction<CL::s_rhadd>(S);
  return S.IR.CreateSelect(S.IR.CreateIsNeg(Down), Down, Up);
}

/// Truth is all ones for "vcmp", and 1 for "vset".
template <CmpInst::Predicate Test> static Value *compare(SourceCall &S) {
  return S.IR.CreateIntCast(S.IR.CreateICmp(Test, S.Args[0], S.Args[1]), S.Ty,
                            S.Name.starts_with("vcmp"));
}

template <bool IsSigned> static Value *sumOfDistances(SourceCall &S) {
  return sumDistances(S, findLaneBits(S), IsSigned);
}

// clang-format off
constexpr CallRow SimdFunctions[] = {
  {"vabs",      "i(i)",  onLanes<absolute>},
  {"vabsss",    "i(i)",  onLanes<saturatedAbsolute>},
  {"vneg",      "i(i)",  onLanes<fromZero<binary<Instruction::Sub>>>},
  {"vnegss",    "i(i)",  onLanes<fromZero<intrinsic<Intrinsic::ssub_sat>>>},
  {"vabsdiffs", "i(ii)", onLanes<instruction<CL::s_abs_diff>>},
  {"vabsdiffu", "i(ii)", onLanes<instruction<CL::u_abs_diff>>},
  {"vadd",      "i(ii)", onLanes<binary<Instruction::Add>>},
  {"vaddss",    "i(ii)", onLanes<intrinsic<Intrinsic::sadd_sat>>},
  {"vaddus",    "i(ii)", onLanes<intrinsic<Intrinsic::uadd_sat>>},
  {"vsub",      "i(ii)", onLanes<binary<Instruction::Sub>>},
  {"vsubss",    "i(ii)", onLanes<intrinsic<Intrinsic::ssub_sat>>},
  {"vsubus",    "i(ii)", onLanes<intrinsic<Intrinsic::usub_sat>>},
  {"vavgs",     "i(ii)", onLanes<signedAverage>},
  {"vavgu",     "i(ii)", onLanes<instruction<CL::u_rhadd>>},
  {"vhaddu",    "i(ii)", onLanes<instruction<CL::u_hadd>>},
  {"vmaxs",     "i(ii)", onLanes<instruction<CL::s_max>>},
  {"vmaxu",     "i(ii)", onLanes<instruction<CL::u_max>>},
  {"vmins",     "i(ii)", onLanes<instruction<CL::s_min>>},
  {"vminu",     "i(ii)", onLanes<instruction<CL::u_min>>},
  {"vsads",     "i(ii)", sumOfDistances<Signed>},
  {"vsadu",     "i(ii)", sumOfDistances<Unsigned>},
  {"vcmpeq vseteq",   "i(ii)", onLanes<compare<CmpInst::ICMP_EQ>>},
  {"vcmpne vsetne",   "i(ii)", onLanes<compare<CmpInst::ICMP_NE>>},
  {"vcmpges vsetges", "i(ii)", onLanes<compare<CmpInst::ICMP_SGE>>},
  {"vcmpgeu vsetgeu", "i(ii)", onLanes<compare<CmpInst::ICMP_UGE>>},
  {"vcmpgts vsetgts", "i(ii)", onLanes<compare<CmpInst::ICMP_SGT>>},
  {"vcmpgtu vsetgtu", "i(ii)", onLanes<compare<CmpInst::ICMP_UGT>>},
  {"vcmples vsetles", "i(ii)", onLanes<compare<CmpInst::ICMP_SLE>>},
  {"vcmpleu vsetleu", "i(ii)", onLanes<compare<CmpInst::ICMP_ULE>>},
  {"vcmplts vsetlts", "i(ii)", onLanes<compare<CmpInst::ICMP_SLT>>},
  {"vcmpltu vsetltu", "i(ii)", onLanes<compare<CmpInst::ICMP_ULT>>},
};

constexpr IntrinsicRefusal Refusals[] = {
  refuseTextures("tex_surf_handler"),
};
// clang-format on

static Expansion findFunction(StringRef Name, FunctionType *Ty) {
  if (Name.starts_with("v") && (Name.ends_with("2") || Name.ends_with("4")))
    return findExpansion(SimdFunctions, Name.drop_back(), Ty);
  if (Expansion Found = findExpansion(Functions, Name, Ty))
    return Found;
  if (Expansion Found = findConversion(Name, Ty))
    return Found;
  // These have the letter for their type first, as in fadd_rn and dadd_rn.
  if (Name.ends_with("_rn") && !Name.starts_with("fma"))
    return findMath(MathLibrary::Libdevice, Name, Ty->getReturnType(), Ty);
  return findMathByCName(MathLibrary::Libdevice, Name, Ty);
}

constexpr Source Libdevice{"__nv_", findFunction, Refusals};

} // namespace spirv::sources

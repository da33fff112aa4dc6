// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The math of C's libm, CUDA's libdevice and ROCm's ocml, as instructions of
// OpenCL.std. A function that has no exact form there, such as erfinv or the
// Bessel functions, has no row and stays an import.

#include "Lowering/Sources/Expansions.h"

namespace spirv::sources {

/// (x, first, second).
template <CL First, CL Second> static Value *storeBoth(SourceCall &S) {
  Value *X = S.Args[0];
  S.IR.CreateStore(S.callBuiltin(First, X->getType(), {X}), S.Args[1]);
  S.IR.CreateStore(S.callBuiltin(Second, X->getType(), {X}), S.Args[2]);
  return S.done();
}

/// (x, cosine): gives the sine.
static Value *sineAndCosineOfPi(SourceCall &S) {
  S.IR.CreateStore(S.callBuiltin(CL::cospi, S.Ty, {S.Args[0]}), S.Args[1]);
  return S.callBuiltin(CL::sinpi, S.Ty, {S.Args[0]});
}

template <CL Rounding> static Value *roundToInteger(SourceCall &S) {
  S.Args[0] = S.callBuiltin(Rounding, S.Args[0]->getType(), {S.Args[0]});
  return intrinsic<Intrinsic::fptosi_sat>(S);
}

/// CUDA's ilogb gives INT_MIN for zero and NaN, where OpenCL's has a choice.
static Value *exponentOrLeast(SourceCall &S) {
  Value *HasNone = S.IR.CreateFCmpUEQ(S.Args[0], getZero(S.Args[0]->getType()));
  return S.IR.CreateSelect(HasNone, S.IR.getInt32(1U << 31),
                           instruction<CL::ilogb>(S));
}

template <Op Code> static Value *testPair(SourceCall &S) {
  if (vectorLength(S.Ty) != 2 || vectorLength(S.Args[0]->getType()) != 2)
    return nullptr;
  Type *Bools = S.Ty->getWithNewBitWidth(1);
  return S.IR.CreateSExt(S.callBuiltin(Code, Bools, {S.Args[0]}), S.Ty);
}

/// What the string means is left to the implementation.
static Value *quietNaN(SourceCall &S) { return ConstantFP::getQNaN(S.Ty); }

static Value *reciprocalCubeRoot(SourceCall &S) {
  Type *Integers = S.Ty->getWithNewType(S.IR.getInt32Ty());
  return S.callBuiltin(CL::rootn, S.Ty,
                       {S.Args[0], ConstantInt::getSigned(Integers, -3)});
}

namespace {
/// As a CallRow, with the names that each library has, by MathLibrary. They
/// lack the library's prefix, and what says which float they are for.
struct MathRow {
  StringLiteral Libm, Libdevice, Ocml, Type;
  Expansion Expand;
};
} // namespace

// clang-format off
constexpr MathRow MathFunctions[] = {
  // libm                      __nv_*                __ocml_*
  {"acos",                     "acos",               "acos",                    "x(x)",   instruction<CL::acos>},
  {"acosh",                    "acosh",              "acosh",                   "x(x)",   instruction<CL::acosh>},
  {"acospi",                   "",                   "acospi",                  "x(x)",   instruction<CL::acospi>},
  {"asin",                     "asin",               "asin",                    "x(x)",   instruction<CL::asin>},
  {"asinh",                    "asinh",              "asinh",                   "x(x)",   instruction<CL::asinh>},
  {"asinpi",                   "",                   "asinpi",                  "x(x)",   instruction<CL::asinpi>},
  {"atan2",                    "atan2",              "atan2",                   "x(xx)",  instruction<CL::atan2>},
  {"atan2pi",                  "",                   "atan2pi",                 "x(xx)",  instruction<CL::atan2pi>},
  {"atan",                     "atan",               "atan",                    "x(x)",   instruction<CL::atan>},
  {"atanh",                    "atanh",              "atanh",                   "x(x)",   instruction<CL::atanh>},
  {"atanpi",                   "",                   "atanpi",                  "x(x)",   instruction<CL::atanpi>},
  {"cbrt",                     "cbrt",               "cbrt",                    "x(x)",   instruction<CL::cbrt>},
  {"ceil",                     "ceil",               "ceil",                    "x(x)",   instruction<CL::ceil>},
  {"copysign",                 "copysign",           "copysign",                "x(xx)",  instruction<CL::copysign>},
  {"cos",                      "cos",                "cos",                     "x(x)",   instruction<CL::cos>},
  {"cosh",                     "cosh",               "cosh",                    "x(x)",   instruction<CL::cosh>},
  {"cospi",                    "cospi",              "cospi",                   "x(x)",   instruction<CL::cospi>},
  {"erf",                      "erf",                "erf",                     "x(x)",   instruction<CL::erf>},
  {"erfc",                     "erfc",               "erfc",                    "x(x)",   instruction<CL::erfc>},
  {"exp10",                    "exp10",              "exp10",                   "x(x)",   instruction<CL::exp10>},
  {"exp2",                     "exp2",               "exp2",                    "x(x)",   instruction<CL::exp2>},
  {"exp",                      "exp",                "exp",                     "x(x)",   instruction<CL::exp>},
  {"expm1",                    "expm1",              "expm1",                   "x(x)",   instruction<CL::expm1>},
  {"fabs",                     "fabs",               "fabs",                    "x(x)",   instruction<CL::fabs>},
  {"fdim",                     "fdim",               "fdim",                    "x(xx)",  instruction<CL::fdim>},
  {"floor",                    "floor",              "floor",                   "x(x)",   instruction<CL::floor>},
  {"fma",                      "fma",                "fma",                     "x(xxx)", instruction<CL::fma>},
  {"fmax",                     "fmax",               "fmax max",                "x(xx)",  instruction<CL::fmax>},
  {"fmin",                     "fmin",               "fmin min",                "x(xx)",  instruction<CL::fmin>},
  {"fmod",                     "fmod",               "fmod",                    "x(xx)",  instruction<CL::fmod>},
  {"",                         "",                   "fract",                   "x(xp)",  instruction<CL::fract>},
  {"frexp",                    "frexp",              "frexp",                   "x(xp)",  instruction<CL::frexp>},
  {"hypot",                    "hypot",              "hypot",                   "x(xx)",  instruction<CL::hypot>},
  {"ilogb",                    "",                   "ilogb",                   "e(x)",   instruction<CL::ilogb>},
  {"ldexp scalbn",             "ldexp scalbn",       "ldexp scalbn",            "x(xe)",  instruction<CL::ldexp>},
  {"lgamma",                   "lgamma",             "lgamma",                  "x(x)",   instruction<CL::lgamma>},
  {"lgamma_r",                 "",                   "lgamma_r",                "x(xp)",  instruction<CL::lgamma_r>},
  {"log10",                    "log10",              "log10",                   "x(x)",   instruction<CL::log10>},
  {"log1p",                    "log1p",              "log1p",                   "x(x)",   instruction<CL::log1p>},
  {"log2",                     "log2",               "log2",                    "x(x)",   instruction<CL::log2>},
  {"log",                      "log",                "log",                     "x(x)",   instruction<CL::log>},
  {"logb",                     "logb",               "logb",                    "x(x)",   instruction<CL::logb>},
  {"",                         "",                   "mad fmuladd",             "x(xxx)", instruction<CL::mad>},
  {"fmaxmag",                  "",                   "maxmag",                  "x(xx)",  instruction<CL::maxmag>},
  {"fminmag",                  "",                   "minmag",                  "x(xx)",  instruction<CL::minmag>},
  {"modf",                     "modf",               "modf",                    "x(xp)",  instruction<CL::modf>},
  {"",                         "",                   "nan",                     "f(i)",   instruction<CL::nan>},
  {"",                         "",                   "nan",                     "d(l)",   instruction<CL::nan>},
  {"nextafter",                "nextafter",          "nextafter",               "x(xx)",  instruction<CL::nextafter>},
  {"pow",                      "pow",                "pow",                     "x(xx)",  instruction<CL::pow>},
  {"pown",                     "powi",               "pown",                    "x(xe)",  instruction<CL::pown>},
  {"powr",                     "",                   "powr",                    "x(xx)",  instruction<CL::powr>},
  {"remainder drem",           "remainder",          "remainder",               "x(xx)",  instruction<CL::remainder>},
  {"remquo",                   "remquo",             "remquo",                  "x(xxp)", instruction<CL::remquo>},
  {"rint nearbyint roundeven", "rint nearbyint",     "rint nearbyint",          "x(x)",   instruction<CL::rint>},
  {"rootn",                    "",                   "rootn",                   "x(xe)",  instruction<CL::rootn>},
  {"round",                    "round",              "round",                   "x(x)",   instruction<CL::round>},
  {"rsqrt",                    "rsqrt",              "rsqrt",                   "x(x)",   instruction<CL::rsqrt>},
  {"sin",                      "sin",                "sin",                     "x(x)",   instruction<CL::sin>},
  {"",                         "",                   "sincos",                  "x(xp)",  instruction<CL::sincos>},
  {"sinh",                     "sinh",               "sinh",                    "x(x)",   instruction<CL::sinh>},
  {"sinpi",                    "sinpi",              "sinpi",                   "x(x)",   instruction<CL::sinpi>},
  {"sqrt",                     "sqrt",               "sqrt",                    "x(x)",   instruction<CL::sqrt>},
  {"tan",                      "tan",                "tan",                     "x(x)",   instruction<CL::tan>},
  {"tanh",                     "tanh",               "tanh",                    "x(x)",   instruction<CL::tanh>},
  {"tanpi",                    "",                   "tanpi",                   "x(x)",   instruction<CL::tanpi>},
  {"tgamma",                   "tgamma",             "tgamma",                  "x(x)",   instruction<CL::tgamma>},
  {"trunc",                    "trunc",              "trunc",                   "x(x)",   instruction<CL::trunc>},

  // The fast functions. OpenCL has them only for float.
  {"",                         "fast_cos",           "native_cos",              "f(f)",   instruction<CL::native_cos>},
  {"",                         "fast_exp",           "native_exp",              "f(f)",   instruction<CL::native_exp>},
  {"",                         "",                   "native_exp2",             "f(f)",   instruction<CL::native_exp2>},
  {"",                         "fast_exp10",         "native_exp10",            "f(f)",   instruction<CL::native_exp10>},
  {"",                         "fast_log",           "native_log",              "f(f)",   instruction<CL::native_log>},
  {"",                         "fast_log2",          "native_log2",             "f(f)",   instruction<CL::native_log2>},
  {"",                         "fast_log10",         "native_log10",            "f(f)",   instruction<CL::native_log10>},
  {"",                         "",                   "native_rsqrt",            "f(f)",   instruction<CL::native_rsqrt>},
  {"",                         "fast_sin",           "native_sin",              "f(f)",   instruction<CL::native_sin>},
  {"",                         "",                   "native_sqrt",             "f(f)",   instruction<CL::native_sqrt>},
  {"",                         "fast_tan",           "",                        "f(f)",   instruction<CL::native_tan>},
  {"",                         "fast_fdivide",       "",                        "f(ff)",  instruction<CL::native_divide>},
  {"",                         "fast_pow",           "",                        "f(ff)",  instruction<CL::native_powr>},
  {"",                         "",                   "native_recip native_rcp", "f(f)",   instruction<CL::native_recip>},
  {"",                         "fast_sincos",        "",                        "v(fpp)", storeBoth<CL::native_sin, CL::native_cos>},
  {"",                         "",                   "native_cos",              "x(x)",   instruction<CL::cos>},
  {"",                         "",                   "native_exp",              "x(x)",   instruction<CL::exp>},
  {"",                         "",                   "native_exp2",             "x(x)",   instruction<CL::exp2>},
  {"",                         "",                   "native_exp10",            "x(x)",   instruction<CL::exp10>},
  {"",                         "",                   "native_log",              "x(x)",   instruction<CL::log>},
  {"",                         "",                   "native_log2",             "x(x)",   instruction<CL::log2>},
  {"",                         "",                   "native_log10",            "x(x)",   instruction<CL::log10>},
  {"",                         "",                   "native_rsqrt",            "x(x)",   instruction<CL::rsqrt>},
  {"",                         "",                   "native_sin",              "x(x)",   instruction<CL::sin>},
  {"",                         "",                   "native_sqrt",             "x(x)",   instruction<CL::sqrt>},
  {"",                         "",                   "native_recip native_rcp", "x(x)",   reciprocal},

  // Tests, which give 0 or 1, or for each of two halves 0 or -1.
  {"finite",                   "finite isfinite",    "isfinite",                "i(x)",   test<Op::IsFinite>},
  {"isinf",                    "isinf",              "isinf",                   "i(x)",   test<Op::IsInf>},
  {"isnan",                    "isnan",              "isnan",                   "i(x)",   test<Op::IsNan>},
  {"",                         "",                   "isnormal",                "i(x)",   test<Op::IsNormal>},
  {"",                         "signbit",            "signbit",                 "i(x)",   test<Op::SignBitSet>},
  {"",                         "",                   "isfinite",                "N(x)",   testPair<Op::IsFinite>},
  {"",                         "",                   "isinf",                   "N(x)",   testPair<Op::IsInf>},
  {"",                         "",                   "isnan",                   "N(x)",   testPair<Op::IsNan>},
  {"",                         "",                   "isnormal",                "N(x)",   testPair<Op::IsNormal>},
  {"",                         "",                   "signbit",                 "N(x)",   testPair<Op::SignBitSet>},

  // What takes a few instructions to say exactly.
  {"sincos",                   "sincos",             "",                        "v(xpp)", storeBoth<CL::sin, CL::cos>},
  {"",                         "sincospi",           "",                        "v(xpp)", storeBoth<CL::sinpi, CL::cospi>},
  {"",                         "",                   "sincospi",                "x(xp)",  sineAndCosineOfPi},
  {"lrint llrint",             "llrint",             "",                        "n(x)",   roundToInteger<CL::rint>},
  {"lround llround",           "llround",            "",                        "n(x)",   roundToInteger<CL::round>},
  {"scalbln",                  "",                   "",                        "x(xl)",  intrinsic<Intrinsic::ldexp>},
  {"pown",                     "",                   "",                        "x(xl)",  intrinsic<Intrinsic::powi>},
  {"fmaximum",                 "",                   "",                        "x(xx)",  intrinsic<Intrinsic::maximum>},
  {"fminimum",                 "",                   "",                        "x(xx)",  intrinsic<Intrinsic::minimum>},
  {"",                         "ilogb",              "",                        "i(x)",   exponentOrLeast},
  {"nan",                      "nan",                "",                        "x(p)",   quietNaN},
  {"",                         "rcbrt",              "rcbrt",                   "x(x)",   reciprocalCubeRoot},
  {"",                         "saturate",           "",                        "x(x)",   saturate},

  // Rounded to nearest, and never fused. OpenCL has no other direction.
  {"",                         "fadd_rn dadd_rn",    "add_rte",                 "x(xx)",  binary<Instruction::FAdd>},
  {"",                         "fsub_rn dsub_rn",    "sub_rte",                 "x(xx)",  binary<Instruction::FSub>},
  {"",                         "fmul_rn dmul_rn",    "mul_rte",                 "x(xx)",  binary<Instruction::FMul>},
  {"",                         "fdiv_rn ddiv_rn",    "div_rte",                 "x(xx)",  binary<Instruction::FDiv>},
  {"",                         "frcp_rn drcp_rn",    "",                        "x(x)",   reciprocal},
  {"",                         "fsqrt_rn dsqrt_rn",  "sqrt_rte",                "x(x)",   instruction<CL::sqrt>},
  {"",                         "fma_rn fma_ieee_rn", "fma_rte",                 "x(xxx)", instruction<CL::fma>},
};
// clang-format on

Expansion findMath(MathLibrary Library, StringRef Stem, Type *Float,
                   FunctionType *Ty) {
  constexpr StringLiteral MathRow::*Columns[] = {
      &MathRow::Libm, &MathRow::Libdevice, &MathRow::Ocml};
  for (const MathRow &Row : MathFunctions)
    if (hasType(Ty, Row.Type, Float) &&
        isAmong(Stem, Row.*Columns[size_t(Library)]))
      return Row.Expand;
  return nullptr;
}

Expansion findMathByCName(MathLibrary Library, StringRef Name,
                          FunctionType *Ty) {
  Type *Float = Type::getFloatTy(Ty->getContext());
  if (!is_contained(Ty->subtypes(), Float))
    return findMath(Library, Name, Type::getDoubleTy(Ty->getContext()), Ty);
  // The `f` comes before a suffix, as in lgammaf_r and fmaf_rn.
  auto [Before, After] = Name.rsplit('f');
  if (Before == Name || !(After.empty() || After.front() == '_'))
    return nullptr;
  return findMath(Library, (Before + After).str(), Float, Ty);
}

} // namespace spirv::sources

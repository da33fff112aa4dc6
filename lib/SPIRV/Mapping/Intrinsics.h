// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The LLVM intrinsics that are one SPIR-V instruction with the same operands.

#ifndef LLVM_SPIRV_MAPPING_INTRINSICS_H
#define LLVM_SPIRV_MAPPING_INTRINSICS_H

#include "Grammar/Grammar.h"
#include "IR/LLVMVersion.h"

namespace spirv {

/// Arguments beyond the instruction's operands are flags that it can ignore.
struct MathIntrinsic {
  Intrinsic::ID ID;
  OpenCLStd Code;
  /// The instruction for a float call that allows approximation.
  std::optional<OpenCLStd> Approximate = std::nullopt;
};

inline constexpr MathIntrinsic MathIntrinsics[] = {
    {Intrinsic::fmuladd, OpenCLStd::mad},
    {Intrinsic::fma, OpenCLStd::fma},
    {Intrinsic::fabs, OpenCLStd::fabs},
    {Intrinsic::copysign, OpenCLStd::copysign},
    {Intrinsic::minnum, OpenCLStd::fmin},
    {Intrinsic::maxnum, OpenCLStd::fmax},
    {Intrinsic::ceil, OpenCLStd::ceil},
    {Intrinsic::floor, OpenCLStd::floor},
    {Intrinsic::trunc, OpenCLStd::trunc},
    {Intrinsic::round, OpenCLStd::round},
    {Intrinsic::rint, OpenCLStd::rint},
    {Intrinsic::nearbyint, OpenCLStd::rint},
    {Intrinsic::roundeven, OpenCLStd::rint},
    {Intrinsic::sqrt, OpenCLStd::sqrt, OpenCLStd::native_sqrt},
    {Intrinsic::sin, OpenCLStd::sin, OpenCLStd::native_sin},
    {Intrinsic::cos, OpenCLStd::cos, OpenCLStd::native_cos},
    {Intrinsic::tan, OpenCLStd::tan, OpenCLStd::native_tan},
    {Intrinsic::exp, OpenCLStd::exp, OpenCLStd::native_exp},
    {Intrinsic::exp2, OpenCLStd::exp2, OpenCLStd::native_exp2},
    {Intrinsic::exp10, OpenCLStd::exp10, OpenCLStd::native_exp10},
    {Intrinsic::log, OpenCLStd::log, OpenCLStd::native_log},
    {Intrinsic::log2, OpenCLStd::log2, OpenCLStd::native_log2},
    {Intrinsic::log10, OpenCLStd::log10, OpenCLStd::native_log10},
    {Intrinsic::asin, OpenCLStd::asin},
    {Intrinsic::acos, OpenCLStd::acos},
    {Intrinsic::atan, OpenCLStd::atan},
    {Intrinsic::atan2, OpenCLStd::atan2},
    {Intrinsic::sinh, OpenCLStd::sinh},
    {Intrinsic::cosh, OpenCLStd::cosh},
    {Intrinsic::tanh, OpenCLStd::tanh},
    {Intrinsic::pow, OpenCLStd::pow},
    {Intrinsic::abs, OpenCLStd::s_abs},
    {Intrinsic::ctlz, OpenCLStd::clz},
    {Intrinsic::cttz, OpenCLStd::ctz},
    {Intrinsic::sadd_sat, OpenCLStd::s_add_sat},
    {Intrinsic::uadd_sat, OpenCLStd::u_add_sat},
    {Intrinsic::ssub_sat, OpenCLStd::s_sub_sat},
    {Intrinsic::usub_sat, OpenCLStd::u_sub_sat},
};

/// One of core SPIR-V, or of an extension. Where it is not allowed, lowering
/// expands the intrinsic or drops it.
struct CoreIntrinsic {
  Intrinsic::ID ID;
  Op Code;
  /// Whether the reader gives the intrinsic, and not a builtin.
  bool ReadsBack = true;
};

inline constexpr CoreIntrinsic CoreIntrinsics[] = {
    {Intrinsic::ctpop, Op::BitCount, false},
    {Intrinsic::fma, Op::FmaKHR, true},
    {Intrinsic::bitreverse, Op::BitReverse},
    {Intrinsic::assume, Op::AssumeTrueKHR},
    {Intrinsic::expect, Op::ExpectKHR},
    {Intrinsic::arithmetic_fence, Op::ArithmeticFenceEXT},
};

/// An intrinsic that SPIR-V lacks may travel as a function named after it:
/// `spirv.llvm_fshl_i32`. The reader makes it the intrinsic again.
constexpr StringLiteral IntrinsicHelperPrefix = "spirv.";

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Converts to and from floats of at most 8 bits, which LLVM holds as integers.
// It is done on the bits, for the formats, sources and rounding modes that
// drivers have no builtin for.

#ifndef LLVM_SPIRV_IR_SMALLFLOATS_H
#define LLVM_SPIRV_IR_SMALLFLOATS_H

#include "Support/Basics.h"

#include "llvm/ADT/FloatingPointMode.h"

namespace llvm {
class IRBuilderBase;
class Type;
class Value;
} // namespace llvm

namespace spirv {

struct SmallFloatFormat {
  /// As APFloat has it.
  StringLiteral Name;
  unsigned Width, FractionBits, Bias;
  /// The encodings of the largest finite value, of infinity and of a quiet NaN,
  /// without a sign. Zero if there is no such value.
  unsigned Largest, Infinity, NaN;

  unsigned signBit() const { return 1U << (Width - 1); }
  /// Whether the encoding of -0 is the one NaN.
  bool hasUnsignedZero() const { return NaN == signBit(); }
  /// Whether it is only an exponent, with no sign, zero or denormals.
  bool isPowerOfTwo() const { return !FractionBits; }
};

/// Null if there is none of that name.
const SmallFloatFormat *findSmallFloatFormat(StringRef Name);

/// \p Number is a float or a double, or a vector of them. It is rounded once,
/// and the result is an integer that holds the bits. What is then out of range
/// becomes the largest finite value if \p Saturates, and otherwise the first
/// that the format has of infinity, NaN and that value. A dynamic \p Rounding
/// is to nearest even.
Value *narrowToSmallFloat(IRBuilderBase &IR, Value *Number,
                          const SmallFloatFormat &To, RoundingMode Rounding,
                          bool Saturates);

/// The exact value of the bits \p Code. \p To is `float` or `double`, or a
/// vector of them.
Value *widenSmallFloat(IRBuilderBase &IR, Value *Code,
                       const SmallFloatFormat &From, Type *To);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Converts to a float of 8 or 4 bits with integer arithmetic, for the sources
// and rounding modes that drivers have no builtin for.

#ifndef LLVM_SPIRV_EXTENSIONS_SMALLFLOATS_NARROWING_H
#define LLVM_SPIRV_EXTENSIONS_SMALLFLOATS_NARROWING_H

#include "Grammar/Grammar.h"

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace spirv {

/// \p Number is a float or a double, or a vector of them. It is rounded once,
/// and the result is an integer that holds the bits. What is then out of range
/// becomes the largest finite value if \p Saturates, and otherwise what the
/// encoding has for an overflow.
Value *narrowToSmallFloat(IRBuilderBase &IR, Value *Number, FPEncoding Encoding,
                          FPRoundingMode Rounding, bool Saturates);

} // namespace spirv

#endif

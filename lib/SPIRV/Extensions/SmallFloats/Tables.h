// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Floats of 8 and 4 bits, which LLVM holds as integers of the same width, and
// the names of their conversions.

#ifndef LLVM_SPIRV_EXTENSIONS_SMALLFLOATS_TABLES_H
#define LLVM_SPIRV_EXTENSIONS_SMALLFLOATS_TABLES_H

#include "Grammar/Grammar.h"

namespace spirv {

constexpr StringLiteral ConversionPrefix = "__builtin_spirv_";

/// A type, as `__builtin_spirv_Convert<From>To<To><Vendor>` names it.
struct NumberFormat {
  StringLiteral Name;
  Word Width;
  bool IsFloat;
  std::optional<FPEncoding> Encoding;

  bool isSmallFloat() const { return IsFloat && Width < 16; }
};

/// A name that ends in INTEL means the later of two rows with one name.
inline constexpr NumberFormat NumberFormats[] = {
    {"FP16", 16, true, std::nullopt},
    {"BF16", 16, true, FPEncoding::BFloat16KHR},
    {"E4M3", 8, true, FPEncoding::Float8E4M3EXT},
    {"E5M2", 8, true, FPEncoding::Float8E5M2EXT},
    {"E2M1", 4, true, FPEncoding::Float4E2M1EXT},
    {"E2M1", 4, true, FPEncoding::Float4E2M1INTEL},
    {"Int4", 4, false, std::nullopt},
};

} // namespace spirv

#endif

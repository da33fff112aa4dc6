// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The annotations that stand for decorations, most of them of FPGA memories,
// and for FPGA registers.

#ifndef LLVM_SPIRV_EXTENSIONS_FPGAMEMORY_TABLES_H
#define LLVM_SPIRV_EXTENSIONS_FPGAMEMORY_TABLES_H

#include "Grammar/Operands.h"

namespace spirv {

/// A decoration, and its operands.
using DecorationWords = std::pair<Decoration, SmallVector<Word, 4>>;

/// The text of the annotation that asks for a register.
constexpr StringLiteral FPGARegister = "__builtin_intel_fpga_reg";

/// The decorations that an annotation's `{name:a,b}` groups stand for. Empty if
/// it has any other text, or none that SPIR-V knows.
SmallVector<DecorationWords, 2> parseAnnotation(StringRef Text);
/// Whether reading gives \p D back as an annotation.
bool isAnnotated(Decoration D);
/// The annotations for such decorations.
SmallVector<std::string, 1>
printAnnotations(ArrayRef<DecorationWords> Decorations);

} // namespace spirv

#endif

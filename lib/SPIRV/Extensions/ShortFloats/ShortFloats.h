// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the two files of this folder share.

#ifndef LLVM_SPIRV_EXTENSIONS_SHORTFLOATS_SHORTFLOATS_H
#define LLVM_SPIRV_EXTENSIONS_SHORTFLOATS_SHORTFLOATS_H

#include "Lowering/Context.h"

namespace spirv {

/// Emits the cast \p Opcode to the bfloats or halves of \p To, with a rounding
/// mode.
Value *roundToShortFloat(LoweringContext &C, unsigned Opcode, Value *V,
                         Type *To, FPRoundingMode Mode);

void lowerHalfBuiltins(LoweringContext &C);

} // namespace spirv

#endif

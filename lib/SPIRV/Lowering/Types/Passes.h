// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes over types that SPIR-V lacks or lays out otherwise. The table in
// Lowering.cpp says what each removes.

#ifndef LLVM_SPIRV_LOWERING_TYPES_PASSES_H
#define LLVM_SPIRV_LOWERING_TYPES_PASSES_H

#include "Lowering/Context.h"

namespace spirv {

// Variables.cpp
void stateAlignments(LoweringContext &C);
void retypeVariables(LoweringContext &C);

// Split.cpp
void splitIllegalTypes(LoweringContext &C);
/// Whether it is small enough to split, or needs no splitting. If not, that is
/// reported. A pass asks before it does work for each lane or bit.
bool canSplit(LoweringContext &C, Type *Ty);
bool canSplit(LoweringContext &C, const Instruction &I);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes over types that SPIR-V lacks or lays out otherwise. The table in
// Lowering.cpp says what each removes.

#ifndef LLVM_SPIRV_LOWERING_TYPES_PASSES_H
#define LLVM_SPIRV_LOWERING_TYPES_PASSES_H

#include "Lowering/Context.h"

namespace spirv {

// Bytes.cpp
void replaceByteTypes(LoweringContext &C);

// Variables.cpp
void stateAlignments(LoweringContext &C);
void retypeVariables(LoweringContext &C);
/// The initializer of \p G, or undef for an import.
Constant *getContents(GlobalVariable &G);
/// Gives \p G the type of \p Contents, and that initializer unless it is an
/// import.
void retypeVariable(GlobalVariable &G, Constant *Contents);

// Split.cpp
void legalizePointees(LoweringContext &C);
void splitIllegalTypes(LoweringContext &C);
/// Whether a type, or each type of an instruction, is legal or small enough to
/// split. If not, an error is reported. A pass asks before it emits code for
/// each lane or bit.
bool canSplit(LoweringContext &C, Type *Ty);
bool canSplit(LoweringContext &C, const Instruction &I);

} // namespace spirv

#endif

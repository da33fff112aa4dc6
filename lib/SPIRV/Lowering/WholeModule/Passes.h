// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes over a module's symbols, kernels and other wholes. The table in
// Lowering.cpp says when each runs, and what it removes.

#ifndef LLVM_SPIRV_LOWERING_WHOLEMODULE_PASSES_H
#define LLVM_SPIRV_LOWERING_WHOLEMODULE_PASSES_H

#include "Lowering/Context.h"

namespace spirv {

// Target.cpp
void adoptTarget(LoweringContext &C);
void stateSourceLanguage(LoweringContext &C);

// Symbols.cpp
void promoteAllocas(LoweringContext &C);
void resolveAliases(LoweringContext &C);
void hideCopiedDefinitions(LoweringContext &C);
void eraseUnusedFunctions(LoweringContext &C);
void nameFunctions(LoweringContext &C);
void detachBlockFunctions(LoweringContext &C);
void loadBuiltinVectorsWhole(LoweringContext &C);

// Labels.cpp
void numberLabels(LoweringContext &C);

// ThreadLocals.cpp
void moveThreadLocalsToStack(LoweringContext &C);

// Printf.cpp
void movePrintfStrings(LoweringContext &C);

// Kernels.cpp
void wrapCalledKernels(LoweringContext &C);
void legalizeKernelParameters(LoweringContext &C);

// Traps.cpp
void lowerTraps(LoweringContext &C);

// Results.cpp
void returnStructsThroughMemory(LoweringContext &C);

// Handles.cpp
void retypeHandles(LoweringContext &C);

} // namespace spirv

#endif

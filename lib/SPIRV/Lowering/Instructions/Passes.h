// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes over single instructions. The table in Lowering.cpp says what each
// removes.

#ifndef LLVM_SPIRV_LOWERING_INSTRUCTIONS_PASSES_H
#define LLVM_SPIRV_LOWERING_INSTRUCTIONS_PASSES_H

#include "Lowering/Rewriting.h"

namespace spirv {

// ConstantExpressions.cpp
void expandConstantExpressions(LoweringContext &C);
/// The same for one function, for a pass that has made new constant
/// expressions.
void expandConstantExpressions(FunctionFlaws &Found);

// Atomics.cpp
void lowerAtomics(LoweringContext &C);

// DeviceMemoryModel.cpp
void fitMemoryModelToDevice(LoweringContext &C);

// UnsharedAtomics.cpp
void lowerUnsharedAtomicCalls(LoweringContext &C);

// Irreducible.cpp
void makeCyclesReducible(LoweringContext &C);

// Remainders.cpp
void lowerRemainders(LoweringContext &C);
/// Emits what `frem` computes, for floats that SPIR-V has or for vectors of
/// them.
Value *emitRemainder(LoweringContext &C, Value *A, Value *B);

// WideIntegers.cpp
void expandWideArithmetic(LoweringContext &C);

// Switches.cpp
void splitLongSwitches(LoweringContext &C);
void joinRepeatedEdges(LoweringContext &C);

// Bools.cpp
void lowerBoolArithmetic(LoweringContext &C);

// Denormals.cpp
void flushDenormalInputs(LoweringContext &C);
/// \p V, or a zero where it is denormal. \p Mode is PreserveSign or
/// PositiveZero, and gives the sign of that zero.
Value *flushDenormal(IRBuilderBase &IR, Value *V,
                     DenormalMode::DenormalModeKind Mode);

// OptimiserBarrier.cpp
/// A copy of \p V, of which the driver's optimiser knows nothing. It is some
/// fixed value even if \p V is undef or poison.
Value *hideFromOptimiser(LoweringContext &C, Value *V);

// Freezes.cpp
void removeFreezes(LoweringContext &C);

} // namespace spirv

#endif

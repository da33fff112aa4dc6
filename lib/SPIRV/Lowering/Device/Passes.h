// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes that do with other instructions what the device of --spirv-device
// has none for, or gets wrong. The table in Lowering.cpp says what each
// removes.

#ifndef LLVM_SPIRV_LOWERING_DEVICE_PASSES_H
#define LLVM_SPIRV_LOWERING_DEVICE_PASSES_H

#include "Lowering/Rewriting.h"

namespace spirv {

// Broadcasts.cpp
void shuffleForBroadcasts(LoweringContext &C);

// Divisions.cpp
void unrollVectorDivisions(LoweringContext &C);

// Events.cpp
void makeEventListsGeneric(LoweringContext &C);

// FloatAtomics.cpp
void lowerMissingFloatAtomics(LoweringContext &C);
/// Whether the device has the atomic \p Code for a \p Ty in \p Space. Nothing
/// if its description leaves that to the capabilities of SPIR-V.
std::optional<bool> askDeviceForAtomic(const Gate &Features, Op Code,
                                       const Type *Ty, unsigned Space);

// Inlining.cpp
void inlineCalledBarriers(LoweringContext &C);
void inlineCalledIds(LoweringContext &C);
void inlineCalledVariables(LoweringContext &C);
void inlineCalledCopies(LoweringContext &C);

} // namespace spirv

#endif

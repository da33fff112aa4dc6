// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes over calls to builtins and intrinsics.

#ifndef LLVM_SPIRV_LOWERING_INTRINSICS_PASSES_H
#define LLVM_SPIRV_LOWERING_INTRINSICS_PASSES_H

#include "Lowering/Context.h"

namespace spirv {

// Early.cpp
void lowerEarlyIntrinsics(LoweringContext &C);

// Intrinsics.cpp
void lowerBuiltinsAndIntrinsics(LoweringContext &C);

/// Lowers one call, for a pass that has just made it. Gives what has its result
/// from then on, which may be the call.
Value *lowerIntrinsic(LoweringContext &C, CallInst &Call);
/// Calls an intrinsic, and lowers that call.
Value *emitIntrinsic(LoweringContext &C, Intrinsic::ID ID, Type *Result,
                     ArrayRef<Value *> Args, FastMathFlags Flags = {});

} // namespace spirv

#endif

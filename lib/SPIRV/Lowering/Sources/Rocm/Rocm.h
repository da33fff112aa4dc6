// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the files about ROCm share. Many functions of its library ockl are one
// of the intrinsics llvm.amdgcn.*, whose meanings are those of AMD's ISA
// manuals.

#ifndef LLVM_SPIRV_LOWERING_SOURCES_ROCM_ROCM_H
#define LLVM_SPIRV_LOWERING_SOURCES_ROCM_ROCM_H

#include "Lowering/Sources/Expansions.h"

namespace spirv::sources {

// Waves.cpp

/// The lanes in a wave of the GPU that \p F was compiled for.
unsigned findWaveWidth(const Function &F);
/// As Source::Find, for some of llvm.amdgcn.*.
Expansion findAmdgcnWaveOperation(StringRef Name, FunctionType *Ty);
/// (value, lane).
Value *readLane(SourceCall &S);
/// The number of bits of \p Mask that are for lanes below this one.
Value *countLanesBelow(SourceCall &S, Value *Mask);
/// (value, ...), or for a scan (value, whether it is inclusive).
Value *reduceWave(SourceCall &S, Op Code);
template <Op Code> Value *overWave(SourceCall &S) {
  return reduceWave(S, Code);
}

// Numbers.cpp

/// As Source::Find, for the arithmetic in llvm.amdgcn.* and in __ockl_*.
Expansion findAmdgcnArithmetic(StringRef Name, FunctionType *Ty);
Expansion findOcklArithmetic(StringRef Name, FunctionType *Ty);

// LaunchArguments.cpp
Value *readImplicitArguments(SourceCall &S);
Value *readDispatchPacket(SourceCall &S);

// Printf.cpp
Value *joinPrintfCalls(SourceCall &S);

} // namespace spirv::sources

#endif

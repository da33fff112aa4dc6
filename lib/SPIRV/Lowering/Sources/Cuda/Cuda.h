// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the files about CUDA share. The meanings are those of NVIDIA's PTX ISA
// and libdevice User's Guide.

#ifndef LLVM_SPIRV_LOWERING_SOURCES_CUDA_CUDA_H
#define LLVM_SPIRV_LOWERING_SOURCES_CUDA_CUDA_H

#include "Lowering/Sources/Expansions.h"

namespace spirv::sources {

constexpr unsigned CudaWarpWidth = 32;

// These are as Source::Find, each for some of llvm.nvvm.*.

// Numbers.cpp
Expansion findNvvmArithmetic(StringRef Name, FunctionType *Ty);
// Warps.cpp
Expansion findNvvmWarpOperation(StringRef Name, FunctionType *Ty);

// Conversions.cpp

/// For a name such as libdevice's "float2int_rn" or LLVM's "f2i.rn".
Expansion findConversion(StringRef Name, FunctionType *Ty);
/// (double): its high or low word.
template <unsigned Index> Value *wordOfDouble(SourceCall &S) {
  return extractLane(S.IR, S.Args[0], Index, 32, Unsigned, S.Ty);
}
/// The double whose high word is the argument \p High, of two.
template <unsigned High> Value *doubleOfWords(SourceCall &S) {
  return S.IR.CreateBitCast(joinWords(S.IR, S.Args[High], S.Args[1 - High]),
                            S.Ty);
}

// Numbers.cpp

/// (a, b, selector): PTX's prmt.
Value *permuteBytes(SourceCall &S);

// Runtime.cpp

/// (name): what the compiler was asked for, which libdevice goes by.
Value *reflectOption(SourceCall &S);

} // namespace spirv::sources

#endif

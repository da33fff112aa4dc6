// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes that turn what CUDA, HIP, C and clang's GPU headers say into
// OpenCL's terms. The table in Lowering.cpp says when each runs. What one
// source means is in the folder of its name, and the files here are what they
// share.

#ifndef LLVM_SPIRV_LOWERING_SOURCES_PASSES_H
#define LLVM_SPIRV_LOWERING_SOURCES_PASSES_H

#include "Lowering/Rewriting.h"

namespace spirv {

/// A GPU that LLVM has a back end for, and whose IR is translated as it is.
struct GpuTarget {
  Triple::ArchType Arch;
  StringLiteral Name, AssemblyName;
  /// The address spaces that its flat pointers can reach. Shared memory, which
  /// has OpenCL's number for local memory, is not listed.
  ArrayRef<unsigned> FlatSpaces;
  /// The alignment of each variadic argument, unless that is its type's own.
  MaybeAlign VariadicAlignment;
  /// How the names start of variables that only its own runtime looks for.
  std::optional<StringLiteral> MarkerPrefix = std::nullopt;
};
extern const GpuTarget NvptxTarget, AmdgcnTarget;

// GpuSpaces.cpp

/// The GPU that \p M was compiled for, or null.
const GpuTarget *findGpuTarget(const Module &M);
void adoptGpuSpaces(LoweringContext &C);

// GpuKernels.cpp
void adoptGpuKernels(Module &M);
inline void adoptGpuKernels(LoweringContext &C) { adoptGpuKernels(C.M); }

// SourceCalls.cpp

/// Whether the module is from OpenCL C or SYCL, for SPIR. Their drivers link
/// whatever it imports, so no name means anything to these passes.
bool isFromOpenCL(const LoweringContext &C);
/// Whether AMD's intrinsics are to be imports, as clang asks when it compiles
/// HIP for that vendor's own runtime. That also links its libraries, and gives
/// dynamic shared memory its size.
bool isForAmdRuntime(const LoweringContext &C);
/// Whether \p F, in a module that does not say that it is from OpenCL C, is
/// that language's builtin if it has the name of one.
bool mayBeOpenCLBuiltin(const Function &F);
void lowerSourceCalls(LoweringContext &C);

// SharedAddresses.cpp
void moveSharedAddressesToStack(LoweringContext &C);

// DynamicShared.cpp
void passDynamicSharedMemory(LoweringContext &C);

} // namespace spirv

#endif

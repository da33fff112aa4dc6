// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Entry points and execution modes, as kernels and their metadata.

#ifndef LLVM_SPIRV_READER_KERNELS_H
#define LLVM_SPIRV_READER_KERNELS_H

#include "Mapping/Metadata.h"
#include "Reader/Families.h"

namespace spirv {

/// Makes each entry point a kernel as OpenCL's drivers expect it. Every
/// function must have been read.
void readEntryPoints(IdTable &Ids, const Families &Extensions);

/// Sets the metadata that \p Rows has for \p Mode. False if it has none.
bool setKernelMode(Function &Kernel, ArrayRef<KernelModeRow> Rows,
                   ExecutionMode Mode, ArrayRef<Metadata *> Operands);
/// Adds a mode that has no metadata of its own to `!spirv.ExecutionMode`.
void listExecutionMode(Function &Kernel, ExecutionMode Mode,
                       ArrayRef<Metadata *> Operands);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The tables of every extension family, for code that serves several.

#ifndef LLVM_SPIRV_MAPPING_VENDORS_H
#define LLVM_SPIRV_MAPPING_VENDORS_H

#include "Extensions/Aliasing/Tables.h"
#include "Extensions/FloatAccuracy/Tables.h"
#include "Extensions/FpgaKernels/Tables.h"
#include "Extensions/FpgaLoops/Tables.h"
#include "Extensions/FpgaMemory/Tables.h"
#include "Extensions/SmallFloats/Tables.h"
#include "Extensions/VectorCompute/Tables.h"

namespace spirv {

inline SmallVector<KernelModeRow, 8> kernelModes() {
  SmallVector<KernelModeRow, 8> Rows(ArrayRef<KernelModeRow>{CoreKernelModes});
  append_range(Rows, FpgaKernelModes);
  return Rows;
}

} // namespace spirv

#endif

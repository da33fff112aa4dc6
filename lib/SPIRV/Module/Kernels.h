// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A module's kernels and their arguments, told without translating it.

#ifndef LLVM_SPIRV_MODULE_KERNELS_H
#define LLVM_SPIRV_MODULE_KERNELS_H

#include "LLVMSPIRVTranslator.h"
#include "Module/ParsedModule.h"

namespace spirv {

std::vector<SPIRV::KernelInfo> kernelsOf(const ParsedModule &M);

} // namespace spirv

#endif

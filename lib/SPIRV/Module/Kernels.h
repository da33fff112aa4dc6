// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A module's kernels and their arguments, told without translating it.

#ifndef LLVM_SPIRV_MODULE_KERNELS_H
#define LLVM_SPIRV_MODULE_KERNELS_H

#include "LLVMSPIRVTranslator.h"
#include "Module/ParsedModule.h"

namespace spirv {

/// Among the names of the entry points to translate, this stands for them all.
constexpr StringLiteral EveryKernel = "*";

std::vector<SPIRV::KernelInfo> kernelsOf(const ParsedModule &M);

} // namespace spirv

#endif

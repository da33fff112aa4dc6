// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the command prints of a module without translating it.

#ifndef LLVM_SPIRV_TOOLS_REPORTS_H
#define LLVM_SPIRV_TOOLS_REPORTS_H

#include "LLVMSPIRVTranslator.h"

namespace command {

std::string listSpecConstants(const SPIRV::SPIRVModule &In);
/// Its version, models, capabilities, extensions and instruction sets.
std::string describeModule(const SPIRV::SPIRVModule &In);
std::string listKernels(const SPIRV::SPIRVModule &In);
std::string listSymbols(const SPIRV::SPIRVModule &In);

} // namespace command

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The imports and exports of a module, found without translating it.

#ifndef LLVM_SPIRV_MODULE_SYMBOLS_H
#define LLVM_SPIRV_MODULE_SYMBOLS_H

#include "LLVMSPIRVTranslator.h"
#include "Module/ParsedModule.h"

namespace spirv {

std::vector<SPIRV::SymbolInfo> symbolsOf(const ParsedModule &M);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the command prints of a module without translating it.

#ifndef LLVM_SPIRV_TOOLS_REPORTS_H
#define LLVM_SPIRV_TOOLS_REPORTS_H

#include "Module/ParsedModule.h"

namespace spirv {

std::string listSpecConstants(const ParsedModule &In);
std::string report(const ParsedModule &In);
std::string listKernels(const ParsedModule &In);

} // namespace spirv

#endif

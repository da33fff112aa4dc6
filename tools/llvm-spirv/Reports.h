// What the command prints of a module without translating it.

#ifndef LLVM_SPIRV_TOOLS_REPORTS_H
#define LLVM_SPIRV_TOOLS_REPORTS_H

#include "Module/SpirvModule.h"

namespace spirv {

std::string listSpecConstants(const SpirvModule &In);
std::string report(const SpirvModule &In);
std::string listKernels(const SpirvModule &In);

} // namespace spirv

#endif

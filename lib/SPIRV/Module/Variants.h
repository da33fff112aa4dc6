// SPV_INTEL_function_variants: one module that holds code for several devices.

#ifndef LLVM_SPIRV_MODULE_VARIANTS_H
#define LLVM_SPIRV_MODULE_VARIANTS_H

#include "Module/SpirvModule.h"

namespace spirv {

/// The module that is left for the device that \p Opts describes. What the
/// options do not say of the device matches anything.
Expected<SpirvModule> selectVariant(const SpirvModule &M, const Options &Opts);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_function_variants: one module that holds code for several devices.

#ifndef LLVM_SPIRV_EXTENSIONS_FUNCTIONVARIANTS_VARIANTS_H
#define LLVM_SPIRV_EXTENSIONS_FUNCTIONVARIANTS_VARIANTS_H

#include "Module/ParsedModule.h"

namespace spirv {

/// The module that is left for the device that \p Opts describes. What the
/// options do not say of the device matches anything.
Expected<ParsedModule> selectVariant(const ParsedModule &M,
                                     const Options &Opts);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Whether the address of an alloca in a loop may be used in a later iteration.
// SPIR-V has one variable for each call of a function, where LLVM has one for
// each time that the alloca runs.

#ifndef LLVM_SPIRV_EXTENSIONS_VARIABLELENGTHARRAYS_ESCAPES_H
#define LLVM_SPIRV_EXTENSIONS_VARIABLELENGTHARRAYS_ESCAPES_H

#include "Lowering/Context.h"

namespace spirv {

/// What lets the address of \p Object reach a phi, a return or a variable of
/// its function that \p Outlives, or a place that cannot be followed. Null if
/// nothing does.
Instruction *findEscape(AllocaInst &Object,
                        function_ref<bool(const Instruction &)> Outlives);

} // namespace spirv

#endif

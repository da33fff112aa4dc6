// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Rules on operand types that extensions state in prose, and that no grammar or
// validator holds. Modules are checked against them in both directions.

#ifndef LLVM_SPIRV_MODULE_OPERANDRULES_H
#define LLVM_SPIRV_MODULE_OPERANDRULES_H

#include "Module/ParsedModule.h"

namespace spirv {

/// Whether a module that declares these capabilities has anything to check.
bool hasOperandRules(ArrayRef<Capability> Declared);
Error checkOperandRules(const ParsedModule &M);

} // namespace spirv

#endif

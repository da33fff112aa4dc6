// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The capabilities, extensions and versions that the grammar cannot give,
// because they depend on an instruction's types or on its operands' values.

#ifndef LLVM_SPIRV_WRITER_REQUIREMENTS_H
#define LLVM_SPIRV_WRITER_REQUIREMENTS_H

#include "Writer/Families.h"

namespace spirv::writer {

void requireForOperands(Gate &Features, const Families &Hooks,
                        const BuiltinCall &Builtin);

} // namespace spirv::writer

#endif

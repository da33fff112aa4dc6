// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How LLVM IR states the error that a floating-point operation may have.

#ifndef LLVM_SPIRV_EXTENSIONS_FLOATACCURACY_TABLES_H
#define LLVM_SPIRV_EXTENSIONS_FLOATACCURACY_TABLES_H

#include "Support/Basics.h"

namespace spirv {

/// An attribute of a call, or metadata on another instruction, in ULPs.
constexpr StringLiteral MaxErrorAttribute = "fpbuiltin-max-error";

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's verifier, as an error.

#ifndef LLVM_SPIRV_IR_VERIFY_H
#define LLVM_SPIRV_IR_VERIFY_H

#include "Support/Diagnostics.h"

namespace llvm {
class Module;
} // namespace llvm

namespace spirv {

/// \p InputBytes is the size of what \p M was read from, if it is known. With
/// \p BadDebugInfo, unsound debug information sets that and is no error.
Error verifyIR(const Module &M, ErrorKind K, size_t InputBytes = 0,
               bool *BadDebugInfo = nullptr);

} // namespace spirv

#endif

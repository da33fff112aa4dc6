// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The one rule of LLVM's verifier that reading in order does not ensure.

#ifndef LLVM_SPIRV_READER_FUNCTION_DOMINANCE_H
#define LLVM_SPIRV_READER_FUNCTION_DOMINANCE_H

#include "Support/Basics.h"

namespace llvm {
class Function;
} // namespace llvm

namespace spirv {

/// Each value of \p F must have been defined before it was used. This tells
/// whether it is also defined on every way to its use.
bool definitionsDominateUses(Function &F);

} // namespace spirv

#endif

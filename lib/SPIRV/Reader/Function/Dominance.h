// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Checks that definitions dominate their uses. It is the one rule of LLVM's
// verifier that reading the instructions in order does not ensure.

#ifndef LLVM_SPIRV_READER_FUNCTION_DOMINANCE_H
#define LLVM_SPIRV_READER_FUNCTION_DOMINANCE_H

#include "Support/Basics.h"

namespace llvm {
class Function;
} // namespace llvm

namespace spirv {

/// Whether each instruction of \p F dominates its uses. Within a block it is
/// known to, since the reader refuses a use that comes before its definition.
bool definitionsDominateUses(Function &F);

} // namespace spirv

#endif

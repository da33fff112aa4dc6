// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's alias scopes beside those of SPV_INTEL_memory_access_aliasing.

#ifndef LLVM_SPIRV_EXTENSIONS_ALIASING_TABLES_H
#define LLVM_SPIRV_EXTENSIONS_ALIASING_TABLES_H

#include "Grammar/Grammar.h"

#include "llvm/IR/LLVMContext.h"

namespace spirv {

/// Alias scopes are a memory operand, or else a decoration.
struct AliasingRow {
  unsigned Metadata;
  Word Bit;
  Decoration Kind;
};

inline constexpr AliasingRow AliasingRows[] = {
    {LLVMContext::MD_alias_scope, MemoryAccess::AliasScopeINTELMask,
     Decoration::AliasScopeINTEL},
    {LLVMContext::MD_noalias, MemoryAccess::NoAliasINTELMask,
     Decoration::NoAliasINTEL},
};

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Recognises the sequences of SPIR-V instructions that are one LLVM intrinsic.

#ifndef LLVM_SPIRV_READER_FUNCTION_IDIOMS_H
#define LLVM_SPIRV_READER_FUNCTION_IDIOMS_H

#include "Support/Basics.h"

namespace llvm {
class AllocaInst;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace spirv {

/// `llvm.fshl`, if \p Left and \p Right are the two shifts that make it when
/// they are joined by an or. Otherwise null.
Value *joinFunnelShift(IRBuilderBase &IR, Value *Left, Value *Right);

/// SPIR-V has no memset, so producers copy from a filled variable. If \p
/// Variable is initialized with one repeated byte and then only copied from,
/// each copy becomes an `llvm.memset` and the variable is erased.
void replaceCopiesWithFills(AllocaInst &Variable);

} // namespace spirv

#endif

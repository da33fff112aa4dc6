// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What LLVM has one intrinsic for, and SPIR-V says in several instructions.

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

/// If \p Variable starts with one byte over and over, and is then only copied
/// from, each copy becomes an `llvm.memset` and the variable is erased.
void replaceCopiesWithFills(AllocaInst &Variable);

} // namespace spirv

#endif

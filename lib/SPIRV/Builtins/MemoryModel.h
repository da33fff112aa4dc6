// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// OpenCL C's memory scopes, orders and fence flags, to and from SPIR-V's scopes
// and memory semantics. Each takes and gives an i32, constant or not.

#ifndef LLVM_SPIRV_BUILTINS_MEMORYMODEL_H
#define LLVM_SPIRV_BUILTINS_MEMORYMODEL_H

#include "Builtins/BuiltinBuilder.h"

namespace spirv {

Value *scopeFromOpenCL(BuiltinBuilder &B, Value *MemoryScope);
Value *scopeToOpenCL(BuiltinBuilder &B, Value *SpirvScope);
Value *orderFromOpenCL(BuiltinBuilder &B, Value *MemoryOrder);
Value *orderToOpenCL(BuiltinBuilder &B, Value *Semantics);
Value *fenceFromOpenCL(BuiltinBuilder &B, Value *Flags);
Value *fenceToOpenCL(BuiltinBuilder &B, Value *Semantics);

} // namespace spirv

#endif

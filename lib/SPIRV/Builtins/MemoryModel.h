// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// OpenCL C's memory scopes, orders and fence flags, to and from SPIR-V's scopes
// and memory semantics.

#ifndef LLVM_SPIRV_BUILTINS_MEMORYMODEL_H
#define LLVM_SPIRV_BUILTINS_MEMORYMODEL_H

#include "Builtins/BuiltinBuilder.h"

namespace spirv {

/// The bits of OpenCL's cl_device_atomic_capabilities.
namespace atomic_capability {
constexpr Word Relaxed = 1, AcquireRelease = 2, SequentiallyConsistent = 4,
               WorkItemScope = 8, WorkGroupScope = 16, DeviceScope = 32,
               AllDevicesScope = 64;
} // namespace atomic_capability

/// The bits of memory semantics that give the order. At most one may be set.
constexpr Word MemoryOrders =
    MemorySemantics::Acquire | MemorySemantics::Release |
    MemorySemantics::AcquireRelease | MemorySemantics::SequentiallyConsistent;
/// CLK_LOCAL_MEM_FENCE with CLK_GLOBAL_MEM_FENCE, and CLK_IMAGE_MEM_FENCE.
constexpr Word BufferFlags = 3, ImageFlag = 4;
/// SPIR-V's bits for local and global memory are OpenCL C's, shifted by this.
constexpr unsigned BufferFenceShift = 8;

// Each of these takes and gives an i32, which is a constant if it was one.

Value *scopeFromOpenCL(BuiltinBuilder &B, Value *MemoryScope);
Value *scopeToOpenCL(BuiltinBuilder &B, Value *SpirvScope);
Value *orderFromOpenCL(BuiltinBuilder &B, Value *MemoryOrder);
Value *orderToOpenCL(BuiltinBuilder &B, Value *Semantics);
Value *fenceFromOpenCL(BuiltinBuilder &B, Value *Flags);
Value *fenceToOpenCL(BuiltinBuilder &B, Value *Semantics);

/// The bits of \p Semantics that may be set at run time.
Word findPossibleBits(BuiltinBuilder &B, const Value *Semantics);
/// The order's bit in \p Semantics, or Relaxed, if it is known before run time.
std::optional<Word> findOrder(const Value *Semantics);
/// Whether \p SpirvScope is known to take in no more work-items than \p Limit.
bool isWithinScope(const Value *SpirvScope, Scope Limit);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A walk over instructions waits for memory at each step of the list, and that
// is most of what a simple one costs. But LLVM's readers and front ends
// allocate a function's instructions in their order, so those that come soon
// are most likely a little further on in memory.

#ifndef LLVM_SPIRV_IR_PREFETCH_H
#define LLVM_SPIRV_IR_PREFETCH_H

#include "llvm/Support/Compiler.h"

#include <cstdint>

namespace llvm {
class Instruction;
} // namespace llvm

namespace spirv {

/// Call this at each step of a walk. A wrong guess costs only itself.
inline void prefetchPast([[maybe_unused]] const llvm::Instruction &I) {
  // An instruction with its operands takes two or three lines of the cache.
  constexpr uintptr_t Distance = 4096, Line = 64, Lines = 3;
  // The address may be outside any object, so it is worked out as a number.
  for (uintptr_t At = Distance; At < Distance + Lines * Line; At += Line)
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    LLVM_PREFETCH(reinterpret_cast<const void *>(uintptr_t(&I) + At), 0, 3);
}

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Tunes the heap of a process that translates one input and ends.

#ifndef LLVM_SPIRV_TOOLS_HEAP_H
#define LLVM_SPIRV_TOOLS_HEAP_H

#include <cstddef>

namespace command {

/// Asks for huge pages under the heap that an input of \p InputSize bytes will
/// need, if it is large. Call it before any thread starts.
void prepareHeap(size_t InputSize);

} // namespace command

#endif

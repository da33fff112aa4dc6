// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Tunes the heap of a process that translates one input and ends.

#ifndef LLVM_SPIRV_TOOLS_HEAP_H
#define LLVM_SPIRV_TOOLS_HEAP_H

#include <cstddef>

namespace command {

/// Asks for huge pages under the IR that an input of \p InputSize bytes will
/// become, if it is large. Call it before any thread starts. It is no use to a
/// job whose memory is a few buffers that grow, since those leave holes.
void prepareHeap(size_t InputSize);

} // namespace command

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// OpenCL C's images, samplers, events, queues and pipes, as plain pointers.

#ifndef LLVM_SPIRV_READER_HANDLEPOINTERS_H
#define LLVM_SPIRV_READER_HANDLEPOINTERS_H

#include "Module/ParsedModule.h"

namespace llvm {
class Module;
} // namespace llvm

namespace spirv {

/// Replaces their target types in \p M, which was read from \p In, if \p Opts
/// or the version of LLVM asks for that.
void makeHandlesPointers(Module &M, const ParsedModule &In,
                         const Options &Opts);

} // namespace spirv

#endif

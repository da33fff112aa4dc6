// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The module's header: its addressing model, its source language, and the
// features that it uses.

#ifndef LLVM_SPIRV_READER_HEADER_H
#define LLVM_SPIRV_READER_HEADER_H

#include "Reader/ReadContext.h"

namespace spirv {

/// Checks the imports and the memory model, and gives the module its triple and
/// SPIR's data layout. It must come first, since no type has a size without a
/// data layout.
void readHeader(ReadContext &C);

/// Adds the named metadata by which a driver knows an OpenCL module.
void describeModule(ReadContext &C);

} // namespace spirv

#endif

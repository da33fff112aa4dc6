// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The files that the command reads and writes. "-" is standard input or output.

#ifndef LLVM_SPIRV_TOOLS_FILES_H
#define LLVM_SPIRV_TOOLS_FILES_H

#include "Failure.h"

#include "llvm/Support/MemoryBuffer.h"

namespace command {

Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef Path);

/// Writes all of \p Bytes or nothing: an older file stays until they are all
/// written, and passes its permissions on. A terminal is refused a binary
/// format.
Error writeFile(StringRef Path, StringRef Bytes);

} // namespace command

#endif

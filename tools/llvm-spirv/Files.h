// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The command's output files, and the programs that it runs.

#ifndef LLVM_SPIRV_TOOLS_FILES_H
#define LLVM_SPIRV_TOOLS_FILES_H

#include "Support/Diagnostics.h"

namespace spirv {

/// Writes all of \p Bytes or nothing: an older file stays until they are all
/// written. "-" is standard output. A terminal is refused a binary format.
Error writeFile(StringRef Path, StringRef Bytes);

/// What the program \p Name of SPIRV-Tools prints, given \p Input.
Expected<std::string> runSpirvTool(StringRef Name, ArrayRef<StringRef> Args,
                                   StringRef Input);

} // namespace spirv

#endif

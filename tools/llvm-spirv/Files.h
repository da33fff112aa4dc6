// The command's output files, and the one program that it runs.

#ifndef LLVM_SPIRV_TOOLS_FILES_H
#define LLVM_SPIRV_TOOLS_FILES_H

#include "Support/Diagnostics.h"

namespace spirv {

/// Writes all of \p Bytes or nothing: an older file stays until they are all
/// on the disk. "-" is standard output.
Error writeFile(StringRef Path, StringRef Bytes);

/// SPIRV-Tools' assembly for a binary module.
Expected<std::string> disassemble(StringRef Binary);

} // namespace spirv

#endif

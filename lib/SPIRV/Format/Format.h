// A module as bytes: the binary format, and the .spt text format.

#ifndef LLVM_SPIRV_FORMAT_FORMAT_H
#define LLVM_SPIRV_FORMAT_FORMAT_H

#include "Module/SpirvModule.h"

namespace spirv {

/// Whether \p Bytes start with the magic number, in either byte order.
bool isBinary(StringRef Bytes);
Expected<SpirvModule> parseBinary(StringRef Bytes);
/// The binary format, in the host's byte order.
inline StringRef asBytes(ArrayRef<Word> Words) {
  return {reinterpret_cast<const char *>(Words.data()),
          Words.size() * sizeof(Word)};
}

/// Whether the first token of \p Text is the magic number.
bool isText(StringRef Text);
/// Word counts are recomputed, and the bound is raised if it is too low.
Expected<SpirvModule> parseText(StringRef Text);
/// \p Words must be a header and whole, known instructions.
std::string printText(ArrayRef<Word> Words);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A module as bytes: the binary format, and the .spt text format.

#ifndef LLVM_SPIRV_FORMAT_FORMAT_H
#define LLVM_SPIRV_FORMAT_FORMAT_H

#include "Module/ParsedModule.h"

namespace spirv {

/// Refuses 4 GiB or more, so that a word's position fits in a word.
Error checkInputSize(StringRef Bytes);

/// Whether \p Bytes start with the magic number, in either byte order.
bool isBinary(StringRef Bytes);
Expected<ParsedModule> parseBinary(StringRef Bytes);
/// As parseBinary(), with no copy.
Expected<ParsedModule> parseWords(WordBuffer Words);
/// The binary format, in the host's byte order.
inline StringRef asBytes(ArrayRef<Word> Words) {
  return {reinterpret_cast<const char *>(Words.data()),
          Words.size() * sizeof(Word)};
}

/// \p Text as UTF-8 with no byte order mark. If its first line ends in CRLF or
/// CR, each such ending becomes LF. The result is a tail of \p Text, or of
/// \p Storage.
StringRef plainText(StringRef Text, std::string &Storage);

/// Whether the first token of \p Text is the magic number.
bool isText(StringRef Text);
/// Word counts are recomputed, and the bound is raised if it is too low.
Expected<ParsedModule> parseText(StringRef Text);
/// Adds the line to an error that is at a word of the module in \p Text.
Error withLine(Error E, StringRef Text);
/// \p Words must be a header and whole, known instructions.
std::string printText(ArrayRef<Word> Words);

} // namespace spirv

#endif

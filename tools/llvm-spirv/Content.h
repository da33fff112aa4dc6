// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What an input is, told from its bytes and never from its name.

#ifndef LLVM_SPIRV_TOOLS_CONTENT_H
#define LLVM_SPIRV_TOOLS_CONTENT_H

#include "CommandLine.h"

namespace spirv {

enum class Content {
  Empty,
  OtherText,
  Bitcode,
  IRText,
  // The rest are certainly not IR.
  Binary,
  Text,
  Assembly,
  OtherBinary,
};

/// Whether \p Bytes are binary SPIR-V or bitcode.
bool isBinaryFormat(StringRef Bytes);

/// If \p Bytes are text, they become its plainText().
Content recognize(StringRef &Bytes, std::string &Storage);

/// The way out, if one is known, when \p Does could not load \p Bytes.
std::string adviceOn(StringRef Bytes, Content Is, Action Does);

} // namespace spirv

#endif

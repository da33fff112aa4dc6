// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Takes a binary module of either byte order into words.

#include "Format/Format.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

namespace spirv {

Error checkInputSize(StringRef Bytes) {
  if (isUInt<32>(Bytes.size()))
    return Error::success();
  return makeError(ErrorKind::InvalidModule, "the input is 4 GiB or larger");
}

bool isBinary(StringRef Bytes) {
  return Bytes.size() >= sizeof(Word) &&
         (support::endian::read32le(Bytes.data()) == MagicNumber ||
          support::endian::read32be(Bytes.data()) == MagicNumber);
}

Expected<ParsedModule> parseBinary(StringRef Bytes) {
  if (!isBinary(Bytes))
    return makeError(ErrorKind::InvalidMagicNumber,
                     "the input does not start with SPIR-V's magic number");
  if (Error E = checkInputSize(Bytes))
    return std::move(E);
  if (Bytes.size() % sizeof(Word))
    return makeError(ErrorKind::InvalidModule,
                     "the module's size, " + Twine(Bytes.size()) +
                         " bytes, is not a whole number of words");
  WordBuffer Words;
  Words.resize_for_overwrite(Bytes.size() / sizeof(Word));
  std::memcpy(Words.data(), Bytes.data(), Bytes.size());
  return parseWords(std::move(Words));
}

Expected<ParsedModule> parseWords(WordBuffer Words) {
  if (Error E = checkInputSize(asBytes(Words)))
    return std::move(E);
  if (!Words.empty() && Words[MagicAt] == byteswap(MagicNumber))
    for (Word &W : Words)
      W = byteswap(W);
  return ParsedModule::create(std::move(Words));
}

} // namespace spirv

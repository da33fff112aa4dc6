// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The steps of an operand cursor that are not inlined, and strings as words.

#include "Grammar/Operands.h"

#include "llvm/Support/SwapByteOrder.h"

#include <cstring>

namespace spirv {

static_assert(sys::IsLittleEndianHost,
              "strings are read in place, which needs a little-endian host");

bool OperandCursor::complete() const {
  return !ExtraLiterals && none_of(Pending, [](ArrayRef<OperandSpec> Specs) {
    return Specs.front().N == Count::One;
  });
}

bool OperandCursor::advanceOverLiteral(Word FirstWord) {
  if (ExtraLiterals) {
    --ExtraLiterals;
    return true;
  }
  ArrayRef<OperandSpec> Specs = Pending.pop_back_val();
  auto [K, N] = Specs.front();
  push(Specs.drop_front(N != Count::Many));
  if (K == Kind::LiteralPairCount)
    ExtraLiterals = 2 * uint64_t(FirstWord);
  if (categoryOf(K) == Category::Composite)
    push(partsOf(K).drop_front());

  // The lowest bit's parameters come first, so they go on top.
  size_t First = Pending.size();
  bool Known = forEachEnumerant(K, FirstWord, [&](const Entry &E) {
    push(E.operands());
    return true;
  });
  std::reverse(Pending.begin() + First, Pending.end());
  return Known;
}

StringRef decodeString(ArrayRef<Word> Words) {
  StringRef Bytes(reinterpret_cast<const char *>(Words.data()),
                  Words.size() * sizeof(Word));
  return Bytes.substr(0, Bytes.find('\0'));
}

void appendString(SmallVectorImpl<Word> &Words, StringRef S) {
  S = S.substr(0, S.find('\0'));
  size_t Start = Words.size();
  Words.append(wordsInString(S), 0);
  if (!S.empty())
    std::memcpy(&Words[Start], S.data(), S.size());
}

Operands encodeString(StringRef S) {
  Operands Words;
  appendString(Words, S);
  return Words;
}

std::optional<Kind> findInstructionSet(StringRef Name) {
  if (Name == "OpenCL.std")
    return Kind::OpenCLStd;
  if (Name == AuxDataSet)
    return Kind::AuxDataOp;
  if (Name == "SPIRV.debug" || Name == "OpenCL.DebugInfo.100" ||
      Name.starts_with("NonSemantic.Shader.DebugInfo."))
    return Kind::DebugOp;
  return std::nullopt;
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Content.h"
#include "Format/Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Config/llvm-config.h"

namespace spirv {

bool isBinaryFormat(StringRef Bytes) {
  return isBinary(Bytes) || (Bytes.size() >= 4 &&
                             isBitcode(Bytes.bytes_begin(), Bytes.bytes_end()));
}

Content recognize(StringRef &Bytes, std::string &Storage) {
  if (isBinaryFormat(Bytes))
    return isBinary(Bytes) ? Content::Binary : Content::Bitcode;
  Bytes = plainText(Bytes, Storage);
  if (Bytes.empty())
    return Content::Empty;
  if (isText(Bytes))
    return Content::Text;
  // IR and assembly have the same comments.
  StringRef Start = Bytes.ltrim();
  while (Start.starts_with(";"))
    Start = Start.split('\n').second.ltrim();
  StringRef Opcode =
      Start.starts_with("%") ? Start.split('=').second.ltrim() : Start;
  if (Opcode.consume_front("Op") && !Opcode.empty() && isUpper(Opcode[0]))
    return Content::Assembly;
  for (StringRef Keyword :
       {"source_filename", "target", "define", "declare", "%", "@", "!", "$"})
    if (Start.starts_with(Keyword))
      return Content::IRText;
  return Start.take_front(256).contains('\0') ? Content::OtherBinary
                                              : Content::OtherText;
}

static std::string adviceOnBitcode(StringRef Bytes) {
  std::string Producer =
      expectedToOptional(getBitcodeProducerString(MemoryBufferRef(Bytes, "")))
          .value_or("");
  StringRef Version = Producer;
  unsigned Major;
  if (!Version.consume_front("LLVM") || Version.consumeInteger(10, Major) ||
      Major <= LLVM_VERSION_MAJOR)
    return "the bitcode may be damaged or cut short; compile it again";
  return "this bitcode is from LLVM " + utostr(Major) +
         "; use an llvm-spirv built on that, or compile with LLVM " +
         utostr(LLVM_VERSION_MAJOR) + " or older";
}

std::string adviceOn(StringRef Bytes, Content Is, Action Does) {
  bool WantsIR = Does == Action::Write || Does == Action::Regularize;
  std::string What = Is == Content::Bitcode ? "bitcode" : "IR";
  switch (Is) {
  case Content::Bitcode:
  case Content::IRText:
    if (WantsIR)
      return Is == Content::Bitcode ? adviceOnBitcode(Bytes) : "";
    return "this is LLVM " + What + ", not SPIR-V; " +
           (Does == Action::Read ? "leave out -r to translate it to SPIR-V"
                                 : "translate it first, with no options");
  case Content::Binary:
    return "this is binary SPIR-V; use -r for IR, or -to-text for .spt";
  case Content::Text:
    return "this is SPIR-V as .spt; use -r for IR, or -to-binary for .spv";
  case Content::Assembly:
    return "this is SPIR-V assembly; use -r for IR, or -to-binary for .spv";
  default:
    if (!WantsIR)
      return "expected SPIR-V: binary, .spt or assembly";
    return "expected LLVM IR, as from clang --target=spir64 -c -emit-llvm";
  }
}

} // namespace spirv

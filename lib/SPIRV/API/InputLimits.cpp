// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "API/InputLimits.h"
#include "IR/Verify.h"

namespace spirv {

/// docs/limits.md states this. It is far above what compilers write.
constexpr size_t MaxBracketDepth = 4096;
/// About twice the stack that an optimised LLVM takes for each open bracket.
constexpr size_t StackPerBracket = 8192;

static Error refuseText(StringRef Text, size_t Offset, const Twine &Sentence,
                        const Twine &WayOut) {
  Diagnostic What = SPIRV::takeDiagnostic(
      makeError(ErrorKind::InvalidLlvmModule, Sentence, WayOut));
  What.Line = 1 + Text.take_front(Offset).count('\n');
  return make_error<TranslationError>(std::move(What));
}

/// Where the string or comment that starts at \p At ends: its last character,
/// or the end of the text.
static size_t findEnd(StringRef Text, size_t At) {
  size_t End = At;
  if (Text[At] == '"') // A string has no escaped quote; that is spelled \22.
    End = Text.find('"', At + 1);
  else if (Text[At] == ';')
    End = Text.find_first_of("\n\r", At);
  else if (Text.substr(At).starts_with("/*"))
    End = Text.find("*/", At + 2);
  return std::min(End, Text.size());
}

Expected<size_t> measureStackToParse(StringRef Text) {
  // The parser recurses into brackets. It also recurses along definitions that
  // name a later one, when the last of them is defined.
  size_t Depth = 0, Deepest = 0, Definitions = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    switch (Text[At]) {
    case '"':
    case ';':
    case '/':
      At = findEnd(Text, At);
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      Deepest = std::max(Deepest, ++Depth);
      if (Depth > MaxBracketDepth)
        return refuseText(Text, At,
                          "the text nests brackets more than " +
                              Twine(MaxBracketDepth) + " deep",
                          "flatten the type, the constant or the metadata");
      break;
    case ')':
    case ']':
    case '}':
    case '>':
      Depth -= Depth > 0;
      break;
    case '=':
      if (!Depth && ++Definitions > MaxDefinitions)
        return refuseText(Text, At,
                          "the text defines more than " +
                              Twine(MaxDefinitions) +
                              " types, variables and metadata nodes",
                          "split the module, or give it as bitcode");
      break;
    default:
      break;
    }
  }
  return Deepest * StackPerBracket + Definitions * StackPerLink;
}

} // namespace spirv

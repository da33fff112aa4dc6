// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Failure.h"

namespace command {

Error fail(const Twine &Sentence, const Twine &WayOut) {
  SPIRV::Diagnostic What;
  What.Kind = SPIRV::ErrorKind::Unclassified;
  What.Message = Sentence.str();
  What.Note = WayOut.str();
  return make_error<SPIRV::TranslationError>(std::move(What));
}

Error fail(SPIRV::ErrorKind Kind, const Twine &Sentence, const Twine &WayOut) {
  SPIRV::Diagnostic What;
  What.Kind = Kind;
  What.Message = (SPIRV::getKindName(Kind) + ": " + Sentence).str();
  What.Note = WayOut.str();
  return make_error<SPIRV::TranslationError>(std::move(What));
}

Failure takeFailure(Error E) {
  assert(E.isA<SPIRV::TranslationError>() && "errors are made by fail()");
  Failure Result{SPIRV::takeDiagnostic(std::move(E))};
  if (Result.hasKind())
    Result.ExitStatus = int(Result.What.Kind);
  return Result;
}

} // namespace command

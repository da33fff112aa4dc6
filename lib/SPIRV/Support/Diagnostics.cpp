#include "Support/Diagnostics.h"

#include "llvm/Support/raw_ostream.h"

namespace spirv {

const char TranslationError::ID = 0;

std::string describe(ErrorKind K) {
  switch (K) {
  case ErrorKind::Success:
    return "Success";
#define ERROR_KIND(Name, Summary)                                              \
  case ErrorKind::Name:                                                        \
    return #Name ": " Summary;
#include "Support/ErrorKinds.def"
  }
  return "Unknown error code";
}

void TranslationError::log(raw_ostream &OS) const { OS << Message; }

Error makeError(ErrorKind K, const Twine &Detail) {
  return make_error<TranslationError>(K, (describe(K) + Detail).str());
}

void Diagnostics::error(ErrorKind K, const Twine &Detail, const Twine &WayOut) {
  if (failed())
    return;
  Kind = K;
  Message = Detail.str();
  Note = WayOut.str();
}

void Diagnostics::locate(const Twine &Where, const Twine &SourcePosition) {
  if (!failed() || !Location.empty())
    return;
  Location = Where.str();
  Position = SourcePosition.str();
}

Error Diagnostics::takeError() {
  if (!failed())
    return Error::success();
  std::string Text = Position.empty() ? "" : Position + ": error: ";
  Text += describe(Kind) + Message;
  if (!Location.empty())
    Text += "\n  " + Location;
  if (!Note.empty())
    Text += "\n  note: " + Note;
  return make_error<TranslationError>(Kind, std::move(Text));
}

} // namespace spirv

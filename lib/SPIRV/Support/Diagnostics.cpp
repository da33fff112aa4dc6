// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Diagnostics.h"

#include "llvm/Support/raw_ostream.h"

namespace SPIRV {

std::string Diagnostic::str() const {
  std::string Text = Position;
  if (!Text.empty())
    Text += isWarning() ? ": warning: " : ": error: ";
  Text += Message;
  if (!Context.empty())
    Text += "\n  " + Context;
  if (!Note.empty())
    Text += "\n  note: " + Note;
  return Text;
}

const char TranslationError::ID = 0;

void TranslationError::log(llvm::raw_ostream &OS) const { OS << What.str(); }

// errorToErrorCode() would end the process on inconvertibleErrorCode().
std::error_code TranslationError::convertToErrorCode() const {
  return std::make_error_code(std::errc::invalid_argument);
}

Diagnostic takeDiagnostic(llvm::Error E) {
  Diagnostic What;
  llvm::consumeError(
      llvm::handleErrors(std::move(E), [&](const TranslationError &Ours) {
        What = Ours.diagnostic();
      }));
  return What;
}

} // namespace SPIRV

namespace spirv {

std::string describe(ErrorKind K) {
  switch (K) {
  case ErrorKind::Success:
    return "Success";
#define ERROR_KIND(Name, Summary)                                              \
  case ErrorKind::Name:                                                        \
    return #Name ": " Summary;
#include "LLVMSPIRVErrors.inc"
  }
  return "Unknown error code";
}

Error makeError(ErrorKind K, const Twine &Detail, const Twine &WayOut) {
  Diagnostics Diags;
  Diags.error(K, Detail, WayOut);
  return Diags.takeError();
}

void warn(const Options &Opts, const Twine &Message, const Twine &WayOut) {
  if (const Options::WarningHandler &Handler = Opts.getWarningHandler())
    Handler({ErrorKind::Success, Message.str(), "", "", WayOut.str()});
}

void Diagnostics::error(ErrorKind K, const Twine &Detail, const Twine &WayOut) {
  if (!failed())
    First = {K, (describe(K) + Detail).str(), "", "", WayOut.str()};
}

void Diagnostics::locate(const Twine &Where, const Twine &SourcePosition) {
  if (!failed() || !First.Context.empty())
    return;
  First.Context = Where.str();
  First.Position = SourcePosition.str();
}

Error Diagnostics::takeError() {
  return failed() ? make_error<TranslationError>(First) : Error::success();
}

} // namespace spirv

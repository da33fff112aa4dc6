// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace SPIRV {
inline namespace independent {

llvm::StringRef getKindName(ErrorKind Kind) {
  switch (Kind) {
  case ErrorKind::Success:
    return "Success";
#define ERROR_KIND(Name, Summary)                                              \
  case ErrorKind::Name:                                                        \
    return #Name;
#include "LLVMSPIRVErrors.inc"
  }
  return "";
}

llvm::StringRef getExtensionName(ExtensionID Ext) {
  static constexpr llvm::StringLiteral Names[] = {
      "",
#define EXT(Name) #Name,
#include "LLVMSPIRVExtensions.inc"
#undef EXT
  };
  return Ext < ExtensionID::Last ? Names[size_t(Ext)] : Names[0];
}

/// Such as "at line 16, word 44, OpExtInst %8". Empty if nothing is known.
static std::string describePlace(const Diagnostic &What) {
  llvm::SmallVector<std::string, 3> Parts;
  if (What.Line)
    Parts.push_back("line " + std::to_string(What.Line));
  if (What.WordOffset)
    Parts.push_back("word " + std::to_string(*What.WordOffset));
  if (!Parts.empty())
    Parts.front().insert(0, "at ");
  if (!What.Context.empty())
    Parts.push_back(What.Context);
  return llvm::join(Parts, ", ");
}

std::string Diagnostic::str() const {
  std::string Text = Position;
  if (!Text.empty())
    Text += isWarning() ? ": warning: " : ": error: ";
  Text += Message;
  if (std::string Place = describePlace(*this); !Place.empty())
    Text += "\n  " + Place;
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
  // Of a list of errors, the first is kept.
  llvm::handleAllErrors(std::move(E), [&](const llvm::ErrorInfoBase &Info) {
    if (!What.isWarning())
      return;
    if (Info.isA<TranslationError>())
      What = static_cast<const TranslationError &>(Info).diagnostic();
    // A caller may pass an error of its own, which must not look like success.
    if (What.isWarning())
      What = takeDiagnostic(
          spirv::makeError(ErrorKind::Unclassified, Info.message()));
  });
  return What;
}

} // namespace independent
} // namespace SPIRV

namespace spirv {

static std::string joinNames(ArrayRef<Extension> Extensions,
                             StringRef Separator) {
  return join(map_range(Extensions, SPIRV::getExtensionName), Separator);
}

Error makeError(ErrorKind K, const Twine &Sentence, const Twine &WayOut) {
  Diagnostics Diags;
  Diags.error(K, Sentence, WayOut);
  return Diags.takeError();
}

static void sendWarning(const Options &Opts, const Twine &Message,
                        const Twine &WayOut, bool IsAboutHint) {
  const Options::WarningHandler &Handler = Opts.getWarningHandler();
  if (!Handler)
    return;
  Diagnostic Warning;
  Warning.Message = Message.str();
  Warning.Note = WayOut.str();
  Warning.IsAboutHint = IsAboutHint;
  Handler(Warning);
}

void warn(const Options &Opts, const Twine &Message, const Twine &WayOut) {
  sendWarning(Opts, Message, WayOut, /*IsAboutHint=*/false);
}

void warnOfHint(const Options &Opts, const Twine &Message,
                const Twine &WayOut) {
  sendWarning(Opts, Message, WayOut, /*IsAboutHint=*/true);
}

void Diagnostics::error(ErrorKind K, const Twine &Sentence,
                        const Twine &WayOut) {
  assert(K != ErrorKind::Success && "an error needs a kind");
  if (failed())
    return;
  // The one sentence that is not ours to change: build scripts look for it.
  StringRef Heading = K == ErrorKind::RequiresExtension
                          ? "Feature requires the following SPIR-V extension:\n"
                          : "";
  First.Kind = K;
  First.Message = (SPIRV::getKindName(K) + ": " + Heading + Sentence).str();
  First.Note = WayOut.str();
}

void Diagnostics::error(ErrorKind K, ArrayRef<Extension> Needed,
                        const Twine &Sentence, const Twine &WayOut) {
  assert(!Needed.empty() && "name the extensions that are needed");
  if (failed())
    return;
  error(K, Sentence, WayOut);
  First.Extensions = Needed;
  if (First.Note.empty())
    First.Note = std::string(Needed.size() == 1 ? "allow it" : "allow them") +
                 " with --spirv-ext=+" + joinNames(Needed, ",+");
}

void Diagnostics::error(ErrorKind K, Version Needed, const Twine &Sentence,
                        const Twine &WayOut) {
  if (failed())
    return;
  error(K, Sentence, WayOut);
  First.Version = Needed;
}

void Diagnostics::requireExtensions(ArrayRef<Extension> Needed,
                                    const Twine &Why, const Twine &WayOut) {
  std::string Lines = joinNames(Needed, "\n");
  if (std::string Reason = Why.str(); !Reason.empty())
    Lines += "\n" + Reason;
  error(ErrorKind::RequiresExtension, Needed, Lines, WayOut);
}

void Diagnostics::locate(const Twine &Where, const Twine &SourcePosition) {
  if (!needsPlace())
    return;
  First.Context = Where.str();
  First.Position = SourcePosition.str();
}

void Diagnostics::locateAtWord(size_t Offset, const Twine &Where,
                               const Twine &SourcePosition) {
  if (!needsPlace())
    return;
  locate(Where, SourcePosition);
  First.WordOffset = Offset;
}

Error Diagnostics::takeError() {
  return failed() ? make_error<TranslationError>(First) : Error::success();
}

} // namespace spirv

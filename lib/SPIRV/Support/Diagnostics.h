// The errors of one translation.

#ifndef LLVM_SPIRV_SUPPORT_DIAGNOSTICS_H
#define LLVM_SPIRV_SUPPORT_DIAGNOSTICS_H

#include "Support/Basics.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace spirv {

/// The numbers are the command's exit statuses.
enum class ErrorKind {
  Success,
#define ERROR_KIND(Name, Summary) Name,
#include "Support/ErrorKinds.def"
};

/// "Kind: summary", the start of every message of this kind.
std::string describe(ErrorKind K);

class TranslationError : public ErrorInfo<TranslationError> {
public:
  static const char ID;
  TranslationError(ErrorKind K, std::string Message)
      : K(K), Message(std::move(Message)) {}
  ErrorKind kind() const { return K; }
  void log(raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override {
    return inconvertibleErrorCode();
  }

private:
  ErrorKind K;
  std::string Message;
};

Error makeError(ErrorKind K, const Twine &Detail);

/// Keeps the first error. A handler reports here and returns a harmless value;
/// the loop above it checks failed(), says where it was, and stops.
class Diagnostics {
public:
  bool failed() const { return Kind != ErrorKind::Success; }

  /// \p WayOut tells the user what to change.
  void error(ErrorKind K, const Twine &Detail, const Twine &WayOut = "");

  /// Places the error, unless something more precise already has.
  void locate(const Twine &Where, const Twine &SourcePosition = "");

  Error takeError();

private:
  ErrorKind Kind = ErrorKind::Success;
  std::string Message, Location, Position, Note;
};

} // namespace spirv

#endif

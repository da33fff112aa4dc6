// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The errors and warnings of a translation.

#ifndef LLVM_SPIRV_LLVMSPIRVDIAGNOSTICS_H
#define LLVM_SPIRV_LLVMSPIRVDIAGNOSTICS_H

#include "LLVMSPIRVOpts.h"

#include "llvm/Support/Error.h"

#include <string>

namespace SPIRV {
inline namespace independent {

/// The numbers are the command's exit statuses, and the C API's results.
enum class ErrorKind {
  Success,
#define ERROR_KIND(Name, Summary) Name,
#include "LLVMSPIRVErrors.inc"
};

/// Such as "RequiresExtension". Empty for a number that is no kind.
LLVM_SPIRV_API llvm::StringRef getKindName(ErrorKind Kind);

/// An error or a warning. Every string but the message may be empty.
struct LLVM_SPIRV_API Diagnostic {
  /// Success for a warning.
  ErrorKind Kind = ErrorKind::Success;
  /// What is wrong. That of an error starts with the name of its kind.
  std::string Message;
  /// "blur.cl:41:9", if the input has debug information.
  std::string Position;
  /// The function and the instruction, of LLVM IR or of SPIR-V.
  std::string Context;
  /// What the user can change.
  std::string Note;

  /// The extensions that the input needs and the options do not allow.
  std::vector<ExtensionID> Extensions = {};
  /// The version that the input needs, if the options do not allow it.
  std::optional<VersionNumber> Version = {};
  /// Where the faulty instruction starts in SPIR-V input, in words.
  std::optional<size_t> WordOffset = {};
  /// The faulty line of an input that is text, from 1. Zero if it is unknown.
  unsigned Line = 0;
  /// Whether this warns only that a hint was dropped, which changes no result.
  /// The command does not print these.
  bool IsAboutHint = false;

  bool isWarning() const { return Kind == ErrorKind::Success; }
  /// All of it, as the command prints it.
  std::string str() const;
};

/// Every llvm::Error that the library returns is one of these.
class LLVM_SPIRV_API TranslationError
    : public llvm::ErrorInfo<TranslationError> {
public:
  static const char ID;
  explicit TranslationError(Diagnostic What) : What(std::move(What)) {}
  const Diagnostic &diagnostic() const { return What; }
  ErrorKind kind() const { return What.Kind; }
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

private:
  Diagnostic What;
};

/// Consumes \p E. The kind is Success only if \p E is, and Unclassified for an
/// error that the library did not make.
LLVM_SPIRV_API Diagnostic takeDiagnostic(llvm::Error E);

} // namespace independent
} // namespace SPIRV

#endif

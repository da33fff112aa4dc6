// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What goes wrong in the command itself, such as a file that cannot be read.
// Unlike the library's errors, it has no kind, and its exit status is 1.

#ifndef LLVM_SPIRV_TOOLS_FAILURE_H
#define LLVM_SPIRV_TOOLS_FAILURE_H

#include "LLVMSPIRVDiagnostics.h"

namespace command {

using namespace llvm;

/// \p Sentence says what is wrong, and \p WayOut what the user can change.
Error fail(const Twine &Sentence, const Twine &WayOut = "");

/// A failure in the library's form, for a fault in SPIR-V that the command is
/// the first to see.
Error fail(SPIRV::ErrorKind Kind, const Twine &Sentence,
           const Twine &WayOut = "");

/// An error of the command or of the library, ready to be printed.
struct Failure {
  /// Its kind is Unclassified if it is the command's own.
  SPIRV::Diagnostic What;
  int ExitStatus = 1;

  bool hasKind() const { return What.Kind != SPIRV::ErrorKind::Unclassified; }
};

/// Consumes \p E, which must be a failure.
Failure takeFailure(Error E);

} // namespace command

#endif

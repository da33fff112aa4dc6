// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The errors of one translation.

#ifndef LLVM_SPIRV_SUPPORT_DIAGNOSTICS_H
#define LLVM_SPIRV_SUPPORT_DIAGNOSTICS_H

#include "LLVMSPIRVDiagnostics.h"
#include "Support/Basics.h"

#include "llvm/ADT/Twine.h"

namespace spirv {

using SPIRV::Diagnostic;
using SPIRV::ErrorKind;
using SPIRV::TranslationError;

/// "Kind: summary", the start of every message of this kind.
std::string describe(ErrorKind K);

Error makeError(ErrorKind K, const Twine &Detail, const Twine &WayOut = "");

/// Tells the caller's handler, if there is one, of something that was dropped.
void warn(const Options &Opts, const Twine &Message, const Twine &WayOut = "");

/// Keeps the first error. A handler reports here and returns a harmless value;
/// the loop above it checks failed(), says where it was, and stops.
class Diagnostics {
public:
  bool failed() const { return First.Kind != ErrorKind::Success; }

  /// \p WayOut tells the user what to change.
  void error(ErrorKind K, const Twine &Detail, const Twine &WayOut = "");

  /// Places the error, unless something more precise already has.
  void locate(const Twine &Where, const Twine &SourcePosition = "");

  Error takeError();

private:
  Diagnostic First;
};

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How the library reports errors and warnings. An error's message is the name
// of its kind, then one whole sentence from whoever reports it. What a program
// may want to know is a field of the Diagnostic, so nothing reads a message.

#ifndef LLVM_SPIRV_SUPPORT_DIAGNOSTICS_H
#define LLVM_SPIRV_SUPPORT_DIAGNOSTICS_H

#include "LLVMSPIRVDiagnostics.h"
#include "Support/Basics.h"

#include "llvm/ADT/Twine.h"

/// Has the compiler move the code that leads to a call out of the usual path.
/// Making a message takes many instructions, between those that always run.
#if __has_cpp_attribute(gnu::cold)
#define LLVM_SPIRV_COLD [[gnu::cold]]
#else
#define LLVM_SPIRV_COLD
#endif

namespace spirv {

using SPIRV::Diagnostic;
using SPIRV::ErrorKind;
using SPIRV::TranslationError;

/// An error for code that returns it at once. See Diagnostics::error().
LLVM_SPIRV_COLD Error makeError(ErrorKind K, const Twine &Sentence,
                                const Twine &WayOut = "");

/// Tells the caller's handler, if there is one, of something that was dropped.
void warn(const Options &Opts, const Twine &Message, const Twine &WayOut = "");
/// The same for a hint, whose loss changes no result.
void warnOfHint(const Options &Opts, const Twine &Message,
                const Twine &WayOut = "");

/// Keeps the first error. A handler reports here and returns a harmless value;
/// the loop above it checks failed(), says where it was, and stops.
class Diagnostics {
public:
  bool failed() const { return First.Kind != ErrorKind::Success; }

  /// \p Sentence names the construct, and \p WayOut what the user can change.
  LLVM_SPIRV_COLD void error(ErrorKind K, const Twine &Sentence,
                             const Twine &WayOut = "");

  /// As error(), for one that allowing all of \p Needed would mend. Without a
  /// \p WayOut, the note gives the option that allows them.
  LLVM_SPIRV_COLD void error(ErrorKind K, ArrayRef<Extension> Needed,
                             const Twine &Sentence, const Twine &WayOut = "");
  /// As error(), for one that allowing the version \p Needed would mend.
  LLVM_SPIRV_COLD void error(ErrorKind K, Version Needed, const Twine &Sentence,
                             const Twine &WayOut = "");

  /// Reports RequiresExtension, in the words that build scripts know: a fixed
  /// heading, each of \p Needed on a line, then \p Why if there is one.
  void requireExtensions(ArrayRef<Extension> Needed, const Twine &Why = "",
                         const Twine &WayOut = "");

  /// Places the error, unless something more precise already has.
  void locate(const Twine &Where, const Twine &SourcePosition = "");
  /// The same for SPIR-V, whose instruction starts \p Offset words into the
  /// module. \p Where may be empty.
  void locateAtWord(size_t Offset, const Twine &Where = "",
                    const Twine &SourcePosition = "");

  Error takeError();

private:
  bool needsPlace() const {
    return failed() && First.Context.empty() && !First.WordOffset;
  }

  Diagnostic First;
};

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the user asked the command to do.

#ifndef LLVM_SPIRV_TOOLS_COMMANDLINE_H
#define LLVM_SPIRV_TOOLS_COMMANDLINE_H

#include "Failure.h"

namespace command {

enum class Action {
  Write,
  Read,
  Lower,
  ToText,
  ToBinary,
  ListSpecConstants,
  Report,
  ListKernels,
  ListSymbols,
  /// Prints Request::Information, and takes no input.
  Inform,
};

struct Request {
  Action Task = Action::Write;
  /// The help, the version or the list of extensions.
  std::string Information;
  /// More than one only with an OutputDir. "-" is standard input.
  std::vector<std::string> Inputs;
  /// Both are empty unless they were given.
  std::string Output, OutputDir;
  /// How many inputs to translate at once. Zero is one for each core.
  unsigned Threads = 0;
  /// The forms of output that are not binary: .spt, assembly and textual IR.
  bool WritesSpt = false, WritesAssembly = false, WritesTextIR = false;
  bool Validates = false, ReportsTimes = false;
  /// The values of --spec-const, which need the module to be understood.
  std::vector<std::string> SpecConstants;
  /// Where the chosen function variant is written as SPIR-V.
  std::string VariantOutput;
  SPIRV::TranslatorOpts Opts;
  /// What the user should know, though it is no error.
  std::vector<std::string> Notes;

  bool takesIR() const {
    return Task == Action::Write || Task == Action::Lower;
  }
};

/// Gives nothing if LLVM's parser refused \p Args, and has said why. Call it
/// once: it removes the options of LLVM's own libraries.
Expected<std::optional<Request>> parseCommandLine(ArrayRef<const char *> Args);

} // namespace command

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The command's options. They are parsed here and not by LLVM's cl::opt, whose
// registry is global and holds every option of every LLVM library.

#ifndef LLVM_SPIRV_TOOLS_COMMANDLINE_H
#define LLVM_SPIRV_TOOLS_COMMANDLINE_H

#include "Module/Queries.h"

namespace spirv {

enum class Action {
  Write,
  Read,
  Regularize,
  ToText,
  ToBinary,
  ListSpecConstants,
  Report,
  ListKernels,
  // The rest take no input.
  ListExtensions,
  Help,
  ShowVersion,
};

struct Command {
  Action Does = Action::Write;
  /// More than one only with an OutputDir.
  std::vector<std::string> Inputs;
  std::string Output, OutputDir;
  /// How many inputs to translate at once. Zero is one for each core.
  unsigned Threads = 0;
  /// Whether the SPIR-V that is written is .spt.
  bool Text = false;
  /// Whether the IR that is written is text.
  bool TextIR = false;
  bool Disassemble = false, Validate = false, TimeReport = false;
  /// The value of --spec-const, which needs the module to be understood.
  std::string SpecConstants;
  /// Where the chosen function variant is written as SPIR-V.
  std::string VariantOutput;
  Options Opts;
  /// What the user should know, though it is no error.
  std::vector<std::string> Notes;

  bool takesIR() const {
    return Does == Action::Write || Does == Action::Regularize;
  }
};

Expected<Command> parseCommandLine(ArrayRef<const char *> Args);
std::string helpText();

/// Applies "id:type:value ..." to \p Opts.
Error applySpecConstants(StringRef Text, ArrayRef<SpecConstant> InModule,
                         Options &Opts);

} // namespace spirv

#endif

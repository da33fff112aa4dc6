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
  ListExtensions,
  Help,
  ShowVersion,
};

struct Command {
  Action Does = Action::Write;
  std::string Input = "-", Output;
  /// Whether the SPIR-V that is written or read is .spt.
  bool Text = false;
  bool Disassemble = false;
  /// The value of --spec-const, which needs the module to be understood.
  std::string SpecConstants;
  /// Where the chosen function variant is written as SPIR-V.
  std::string VariantOutput;
  Options Opts;
  /// What the user should know, though it is no error.
  std::vector<std::string> Notes;
};

Expected<Command> parseCommandLine(ArrayRef<const char *> Args);
void printHelp(raw_ostream &OS);

/// Applies "id:type:value ..." to \p Opts.
Error applySpecConstants(StringRef Text, ArrayRef<SpecConstant> InModule,
                         Options &Opts);

} // namespace spirv

#endif

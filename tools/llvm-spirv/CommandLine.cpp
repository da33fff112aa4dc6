// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CommandLine.h"
#include "API/NamedOptions.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace spirv {
namespace {

using Group = OptionGroup;
constexpr StringLiteral GroupTitles[] = {
    "What to do (by default, write SPIR-V)",
    "Output",
    "In both directions",
    "When writing",
    "When reading",
    "Accepted, with no effect"};

/// An option that is the command's own.
struct CommandOption : OptionInfo {
  /// Takes what parseValue() gives.
  void (*Store)(Command &, unsigned) = nullptr;
};

template <Action A> void does(Command &C, unsigned On) {
  if (On)
    C.Does = A;
}
template <auto Field> void stores(Command &C, unsigned V) { C.*Field = V; }

// clang-format off
constexpr CommandOption OwnOptions[] = {
    {{"r", Group::Actions, "", "Read SPIR-V (.spv, .spt or .spvasm), and write LLVM bitcode"}, does<Action::Read>},
    {{"s", Group::Actions, "", "Only lower the IR, and write it with builtins as __spirv_* calls"}, does<Action::Regularize>},
    {{"to-text", Group::Actions, "", "Convert binary SPIR-V or assembly to .spt"}, does<Action::ToText>},
    {{"to-binary", Group::Actions, "", "Convert .spt or assembly to binary SPIR-V"}, does<Action::ToBinary>},
    {{"spec-const-info", Group::Actions, "", "List a module's specialization constants"}, does<Action::ListSpecConstants>},
    {{"spirv-print-report", Group::Actions, "", "Print a module's version, capabilities and extensions"}, does<Action::Report>},
    {{"list-kernels", Group::Actions, "", "List a module's kernels, with their arguments"}, does<Action::ListKernels>},
    {{"spirv-list-extensions", Group::Actions, "", "List the extensions that this build supports"}, does<Action::ListExtensions>},
    {{"help", Group::Actions, "", "Print this"}, does<Action::Help>},
    {{"version", Group::Actions, "", "Print the version"}, does<Action::ShowVersion>},

    {{"o", Group::Output, "file", "The output; - is standard output"}},
    {{"output-dir", Group::Output, "folder", "Write each input's output into this folder"}},
    {{"j", Group::Output, "number", "Translate this many inputs at once (default: one for each core)"}, stores<&Command::Threads>},
    {{"S", Group::Output, "", "With -r or -s, write textual IR"}, stores<&Command::TextIR>},
    {{"spirv-validate", Group::Output, "", "Check the SPIR-V that is written or read; needs spirv-val"}, stores<&Command::Validate>},
    {{"time-report", Group::Output, "", "Print the time of each phase on standard error"}, stores<&Command::TimeReport>},

    {{"spirv-text", Group::Both, "", "Write SPIR-V as .spt. Input is recognized without this"}, stores<&Command::Text>},

    {{"spirv-tools-dis", Group::Writing, "", "Write SPIRV-Tools assembly; needs spirv-dis"}, stores<&Command::Disassemble>},

    {{"spec-const", Group::Reading, "\"id:type:value ...\"", "Give specialization constants these values"}},
    {{"fnvar-spv-out", Group::Reading, "file", "Also write the chosen variant as SPIR-V"}},

    {{"spirv-lower-const-expr", Group::Ignored, "", ""}},
    {{"spirv-verify-regularize-passes", Group::Ignored, "", ""}},
    {{"spirv-expand-step", Group::Ignored, "", ""}},
    {{"spirv-erase-cl-md", Group::Ignored, "", ""}},
    {{"spirv-use-llvm-backend-target", Group::Ignored, "", ""}},
    {{"spirv-debug", Group::Ignored, "", ""}},
};
// clang-format on

Error usage(const Twine &Why) { return createStringError(Why); }

SmallVector<const OptionInfo *, 64> allOptions() {
  SmallVector<const OptionInfo *, 64> All(make_pointer_range(OwnOptions));
  append_range(All, make_pointer_range(libraryOptions()));
  return All;
}

constexpr StringLiteral CommandOption::*OwnName = &CommandOption::Name;

/// One option as it was given.
struct Argument {
  const OptionInfo *Info;
  StringRef Value;
  unsigned Number;

  /// Null for one of the library's.
  const CommandOption *own() const {
    return findRow(OwnOptions, OwnName, Info->Name);
  }
};

/// Takes one option, with its value, off the front of \p Args.
Expected<Argument> takeOption(ArrayRef<const char *> &Args) {
  StringRef Text = Args.front();
  Args = Args.drop_front();
  auto [Name, Value] =
      Text.drop_front(Text.starts_with("--") ? 2 : 1).split('=');
  bool HasValue = Text.contains('=');
  if (Name.size() > 1 && Name[0] == 'j' && isDigit(Name[1]) && !HasValue) {
    Value = Name.drop_front();
    Name = "j";
    HasValue = true;
  }
  Name = Name == "h" ? "help" : Name;
  SmallVector<StringRef, 64> Others;
  for (const OptionInfo *Info : allOptions()) {
    if (Others.emplace_back(Info->Name) != Name)
      continue;
    if (!Info->Value.empty() && !Info->Value.starts_with("[")) {
      if (!HasValue && !Args.empty()) {
        Value = Args.front();
        Args = Args.drop_front();
        HasValue = true;
      }
      if (!HasValue || (Value.empty() && Name == "entry-point"))
        return usage("--" + Name + " needs a value: " + Info->Value);
    }
    Expected<unsigned> Number = parseValue(*Info, Value);
    if (!Number)
      return Number.takeError();
    return Argument{Info, Value, *Number};
  }
  return usage("Unknown command line argument '" + Text + "'." +
               suggestion(Name, Others) + " See --help.");
}

Error applyOptions(ArrayRef<Argument> Given, Command &C) {
  bool Writes = C.takesIR();
  if (!Writes)
    C.Opts.enableAllExtensions();
  // A list that is given again grows.
  MapVector<const OptionInfo *, SmallVector<StringRef, 1>> Lists;
  for (const Argument &A : Given) {
    StringRef Name = A.Info->Name;
    if (A.Info->In == (Writes ? Group::Reading : Group::Writing))
      C.Notes.push_back(
          ("Note: --" + Name +
           " option ignored as it only affects translation from " +
           (Writes ? "SPIR-V to LLVM IR" : "LLVM IR to SPIR-V"))
              .str());
    if (A.Info->Set)
      A.Info->Set(C.Opts, A.Number);
    else if (!A.own())
      Lists[A.Info].push_back(A.Value);
    else if (A.own()->Store)
      A.own()->Store(C, A.Number);
    else if (Name == "o")
      C.Output = A.Value;
    else if (Name == "output-dir")
      C.OutputDir = A.Value;
    else if (Name == "fnvar-spv-out")
      C.VariantOutput = A.Value;
    else if (Name == "spec-const")
      (C.SpecConstants += A.Value) += ' ';
  }
  for (auto &[Info, Values] : Lists)
    if (Error E = setOption(C.Opts, *Info, join(Values, ",")))
      return E;
  allowImpliedExtensions(C.Opts);
  return Error::success();
}

/// Refuses options that contradict each other, or the inputs.
Error checkCombination(const Command &C) {
  if (C.Inputs.size() > 1 && C.OutputDir.empty())
    return usage("Only one input is taken, but '" + C.Inputs[1] +
                 "' is a second\n  note: name an output with -o, or translate "
                 "many inputs with --output-dir");
  if (!C.OutputDir.empty() && !C.Output.empty())
    return usage("Cannot use -o with --output-dir");
  if (!C.OutputDir.empty() && is_contained(C.Inputs, "-"))
    return usage("--output-dir needs named inputs, not standard input");
  if (C.Inputs.size() > 1 && !C.VariantOutput.empty())
    return usage("--fnvar-spv-out names one file, so it takes one input");
  if (C.TextIR && C.Does != Action::Read && C.Does != Action::Regularize)
    return usage("-S writes textual IR, so it needs -r or -s\n  note: for "
                 "SPIR-V as text, use -spirv-text or --spirv-tools-dis");
  if (C.Validate && C.Does == Action::Regularize)
    return usage("Cannot use --spirv-validate with -s, which writes no SPIR-V");
  return Error::success();
}

} // namespace

Expected<Command> parseCommandLine(ArrayRef<const char *> Args) {
  BumpPtrAllocator Strings;
  SmallVector<const char *> Expanded(Args);
  if (any_of(Args, [](const char *Arg) { return *Arg == '@'; }))
    if (Error E = cl::ExpansionContext(Strings, cl::TokenizeGNUCommandLine)
                      .expandResponseFiles(Expanded))
      return std::move(E);
  Args = Expanded;

  Command C;
  SmallVector<Argument> Given;
  const OptionInfo *Chosen = nullptr;
  while (!Args.empty()) {
    StringRef Text = Args.front();
    if (Text == "--") {
      append_range(C.Inputs, Args.drop_front());
      break;
    }
    if (Text == "-" || !Text.starts_with("-")) {
      C.Inputs.emplace_back(Text);
      Args = Args.drop_front();
      continue;
    }
    Expected<Argument> A = takeOption(Args);
    if (!A)
      return A.takeError();
    Given.push_back(*A);
    if (A->Info->In != Group::Actions || !A->Number)
      continue;
    A->own()->Store(C, true);
    if (C.Does == Action::Help)
      return C;
    if (Chosen && Chosen != A->Info)
      return usage("Cannot use -" + Chosen->Name + " with -" + A->Info->Name);
    Chosen = A->Info;
  }
  if (C.Inputs.empty()) {
    if (C.Does < Action::ListExtensions &&
        sys::Process::StandardInIsUserInput())
      return usage("No input. Name a file, or - to type one. See --help.");
    C.Inputs.emplace_back("-");
  }

  if (Error E = applyOptions(Given, C))
    return std::move(E);
  if (Error E = checkCombination(C))
    return std::move(E);
  return C;
}

std::string helpText() {
  std::string Text = R"(Translates between LLVM IR and SPIR-V.

Usage: llvm-spirv [options] [input]
       llvm-spirv [options] --output-dir folder input...
An argument @file stands for the arguments in that file.

Examples:
  llvm-spirv kernel.bc -o kernel.spv        Write SPIR-V
  llvm-spirv -r kernel.spv -o kernel.bc     Read it back
  llvm-spirv -r -S kernel.spv -o -          Show it as IR
  llvm-spirv -j 8 --output-dir out *.bc     Translate many, 8 at once
)";
  raw_string_ostream OS(Text);
  SmallVector<const OptionInfo *, 64> All = allOptions();
  for (auto [Index, Title] : enumerate(GroupTitles)) {
    OS << '\n' << Title << ":\n";
    for (const OptionInfo &O : make_pointee_range(All)) {
      if (O.In != Group(Index))
        continue;
      OS << (O.Name.size() == 1 ? "  -" : "  --") << O.Name
         << (O.Value.empty()      ? ""
             : O.Name.size() == 1 ? " "
                                  : "=")
         << O.Value << '\n';
      if (!O.Help.empty())
        OS << "      " << O.Help << '\n';
    }
  }
  return Text;
}

} // namespace spirv

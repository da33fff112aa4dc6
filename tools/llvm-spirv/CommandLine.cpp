// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The command's options. LLVM parses them; those that belong to a translation
// come from the library's table, and their values go to the library as text.

#include "CommandLine.h"
#include "Files.h"
#include "LLVMSPIRVNamedOptions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

#include <deque>

namespace command {
namespace {

using SPIRV::Direction;

/// The parts of --help, in order.
enum Section { Actions, Output, Both, Writing, Reading, Ignored, NumSections };
constexpr StringLiteral SectionTitles[NumSections] = {
    "What to do (by default, write SPIR-V)",
    "Output",
    "In both directions",
    "When writing",
    "When reading",
    "Accepted, with no effect"};

constexpr StringLiteral Usage = R"(Translates between LLVM IR and SPIR-V.

Usage: llvm-spirv [options] [input]
       llvm-spirv [options] --output-dir folder input...
An argument @file stands for the arguments in that file.

Examples:
  llvm-spirv kernel.bc -o kernel.spv        Write SPIR-V
  llvm-spirv -r kernel.spv -o kernel.bc     Read it back
  llvm-spirv -r -S kernel.spv -o -          Show it as IR
  llvm-spirv -j 8 --output-dir out *.bc     Translate many, 8 at once
)";

/// Scripts and compilers pass these to the Khronos translator.
constexpr StringLiteral IgnoredSwitches[] = {
    "spirv-lower-const-expr", "spirv-expand-step", "spirv-erase-cl-md",
    "spirv-use-llvm-backend-target", "spirv-debug"};

/// "-r" or "--help", as the option is usually written.
std::string withDashes(const cl::Option &O) {
  return ((O.ArgStr.size() == 1 ? "-" : "--") + O.ArgStr).str();
}

/// The options of each section. As the argument of an option's constructor,
/// `Sections[Output]` adds the option to that section.
struct SectionList {
  void apply(cl::Option &O) const { Members.push_back(&O); }
  // LLVM hands a constructor's arguments on as constants.
  mutable std::vector<const cl::Option *> Members;
};

/// Declares every option to LLVM's parser, which stores what it finds in them.
class Parser {
public:
  Parser();
  Expected<Request> makeRequest() const;

private:
  void declareLibraryOption(const SPIRV::NamedOption &Option);
  Expected<const cl::Option *> findChosenAction() const;
  Error applyLibraryOptions(Request &R) const;
  void noteUnusedOptions(Request &R) const;
  std::string describeOptions() const;

  using Switch = cl::opt<bool>;
  using Text = cl::opt<std::string>;
  using Texts = cl::list<std::string>;
  using Help = cl::desc;
  using Value = cl::value_desc;

  SectionList Sections[NumSections];
  Texts Inputs{cl::Positional};

  // clang-format off
  Switch Read{"r", Sections[Actions], Help("Read SPIR-V (.spv, .spt or .spvasm), and write LLVM bitcode")};
  Switch Lower{"s", Sections[Actions], Help("Only lower the IR, and write it with builtins as __spirv_* calls")};
  Switch ToText{"to-text", Sections[Actions], Help("Convert binary SPIR-V or assembly to .spt")};
  Switch ToBinary{"to-binary", Sections[Actions], Help("Convert .spt or assembly to binary SPIR-V")};
  Switch ListSpecConstants{"spec-const-info", Sections[Actions], Help("List a module's specialization constants")};
  Switch Report{"spirv-print-report", Sections[Actions], Help("Print a module's version, capabilities and extensions")};
  Switch ListKernels{"list-kernels", Sections[Actions], Help("List a module's kernels, with their arguments")};
  Switch ListSymbols{"list-symbols", Sections[Actions], Help("List a module's imports and exports")};
  Switch ListExtensions{"spirv-list-extensions", Sections[Actions], Help("List the extensions that this build supports")};
  Switch ShowHelp{"help", Sections[Actions], Help("Print this")};
  cl::alias ShortHelp{"h", cl::aliasopt(ShowHelp)};
  Switch ShowVersion{"version", Sections[Actions], Help("Print the version")};

  Text OutputFile{"o", Sections[Output], Value("file"), Help("The output; - is standard output")};
  Text OutputDir{"output-dir", Sections[Output], Value("folder"), Help("Write each input's output into this folder")};
  cl::opt<unsigned> Threads{"j", cl::Prefix, Sections[Output], Value("number"), Help("Translate this many inputs at once (default: one for each core)")};
  Switch TextIR{"S", Sections[Output], Help("With -r or -s, write textual IR")};
  Switch Validate{"spirv-validate", Sections[Output], Help("Check the SPIR-V that is written or read; needs spirv-val")};
  Switch TimeReport{"time-report", Sections[Output], Help("Print the time of each phase on standard error")};

  Switch Spt{"spirv-text", Sections[Both], Help("Write SPIR-V as .spt. Input is recognized without this")};
  Switch Assembly{"spirv-tools-dis", Sections[Writing], Help("Write SPIRV-Tools assembly; needs spirv-dis")};
  Texts SpecConstants{"spec-const", Sections[Reading], Value("\"id:type:value ...\""), Help("Give specialization constants these values")};
  Text VariantOutput{"fnvar-spv-out", Sections[Reading], Value("file"), Help("Also write the chosen function variant as SPIR-V")};
  // clang-format on

  // LLVM keeps the address of each option, so these must not move.
  std::deque<Switch> Unused;
  std::deque<std::pair<SPIRV::NamedOption, Texts>> LibraryOptions;
};

Parser::Parser() {
  for (const SPIRV::NamedOption &Option : SPIRV::getNamedOptions())
    if (Option.Name != "verify") // The command always does.
      declareLibraryOption(Option);
  for (StringRef Name : IgnoredSwitches)
    Unused.emplace_back(Name, Sections[Ignored]);
}

void Parser::declareLibraryOption(const SPIRV::NamedOption &Option) {
  Section In = Option.Affects == Direction::Writing   ? Writing
               : Option.Affects == Direction::Reading ? Reading
                                                      : Both;
  LibraryOptions.emplace_back(
      std::piecewise_construct, std::tuple(Option),
      std::forward_as_tuple(
          Option.Name, Sections[In], Value(Option.Value), Help(Option.Help),
          Option.needsValue() ? cl::ValueRequired : cl::ValueOptional));
}

std::string Parser::describeOptions() const {
  std::string Page = Usage.str();
  raw_string_ostream OS(Page);
  for (auto [Title, List] : zip_equal(SectionTitles, Sections)) {
    OS << '\n' << Title << ":\n";
    for (const cl::Option *O : List.Members) {
      OS << "  " << withDashes(*O);
      if (!O->ValueStr.empty())
        OS << (O->ArgStr.size() == 1 ? ' ' : '=') << O->ValueStr;
      OS << '\n';
      if (!O->HelpStr.empty())
        OS << "      " << O->HelpStr << '\n';
    }
  }
  return Page;
}

std::string listExtensions() {
  std::string Lines;
#define EXT(Name) Lines += #Name "\n";
#include "LLVMSPIRVExtensions.inc"
#undef EXT
  return Lines;
}

/// Null if there is none, which means to write SPIR-V.
Expected<const cl::Option *> Parser::findChosenAction() const {
  if (ShowHelp)
    return &ShowHelp;
  const cl::Option *Chosen = nullptr;
  for (const cl::Option *O : Sections[Actions].Members) {
    if (!*static_cast<const Switch *>(O))
      continue;
    if (Chosen)
      return fail(withDashes(*Chosen) + " and " + withDashes(*O) +
                      " ask for different things",
                  "give one of them");
    Chosen = O;
  }
  return Chosen;
}

/// The library opens no file, so it is given the text of a device's. A value
/// that is meant for an environment's name is left to it.
Expected<std::string> loadDevice(StringRef Value) {
  if (Value.starts_with("opencl") && !sys::fs::is_regular_file(Value))
    return Value.str();
  Expected<std::unique_ptr<MemoryBuffer>> File = readFile(Value);
  if (!File)
    return File.takeError();
  return (*File)->getBuffer().str();
}

Error Parser::applyLibraryOptions(Request &R) const {
  for (const auto &[Option, Given] : LibraryOptions) {
    std::vector<std::string> Values(Given.begin(), Given.end());
    if (Option.needsValue() && is_contained(Values, ""))
      return fail("--" + Option.Name + " needs a value: " + Option.Value);
    // A list that is given again grows. Of anything else, the last one counts.
    if (Option.isList() && !Values.empty())
      Values = {join(Values, ",")};
    if (Option.Name == "spirv-device" && !Values.empty()) {
      Expected<std::string> Device = loadDevice(Values.back());
      if (!Device)
        return Device.takeError();
      Values = {std::move(*Device)};
    }
    for (const std::string &One : Values)
      if (std::string Why; !setNamedOption(R.Opts, Option.Name, One, Why))
        return fail(Why);
  }
  allowDefaultExtensions(R.Opts,
                         R.takesIR() ? Direction::Writing : Direction::Reading);
  return Error::success();
}

/// Build scripts give both directions the same flags, so this is no error.
void Parser::noteUnusedOptions(Request &R) const {
  for (const cl::Option *O : Sections[R.takesIR() ? Reading : Writing].Members)
    if (O->getNumOccurrences())
      R.Notes.push_back(withDashes(*O) + " has no effect here: it is for " +
                        (R.takesIR() ? "reading" : "writing") + " SPIR-V");
}

/// Refuses options that contradict each other, or the inputs.
Error checkCombination(const Request &R) {
  if (R.Inputs.size() > 1 && R.OutputDir.empty())
    return fail("only one input is taken, but '" + R.Inputs[1] +
                    "' is a second",
                "name an output with -o, or translate many inputs with "
                "--output-dir");
  if (!R.OutputDir.empty() && !R.Output.empty())
    return fail("-o and --output-dir both say where the output goes",
                "give one of them");
  if (!R.OutputDir.empty() && is_contained(R.Inputs, "-"))
    return fail("--output-dir needs named inputs, not standard input");
  if (R.Inputs.size() > 1 && !R.VariantOutput.empty())
    return fail("--fnvar-spv-out names one file, so it takes one input");
  if (R.WritesTextIR && R.Task != Action::Read && R.Task != Action::Lower)
    return fail("-S writes textual IR, so it needs -r or -s",
                "for SPIR-V as text, use -spirv-text or --spirv-tools-dis");
  if (R.Validates && R.Task == Action::Lower)
    return fail("--spirv-validate has nothing to check: -s writes no SPIR-V");
  return Error::success();
}

Expected<Request> Parser::makeRequest() const {
  Expected<const cl::Option *> Chosen = findChosenAction();
  if (!Chosen)
    return Chosen.takeError();
  Request R;
  const std::pair<const cl::Option *, Action> Tasks[] = {
      {nullptr, Action::Write},
      {&Read, Action::Read},
      {&Lower, Action::Lower},
      {&ToText, Action::ToText},
      {&ToBinary, Action::ToBinary},
      {&ListSpecConstants, Action::ListSpecConstants},
      {&Report, Action::Report},
      {&ListKernels, Action::ListKernels},
      {&ListSymbols, Action::ListSymbols}};
  R.Task = Action::Inform;
  for (auto [Flag, Task] : Tasks)
    if (Flag == *Chosen)
      R.Task = Task;
  if (R.Task == Action::Inform) {
    // PoCL parses the second line of the version.
    R.Information = ShowHelp         ? describeOptions()
                    : ListExtensions ? listExtensions()
                                     : "llvm-spirv " LLVM_SPIRV_VERSION
                                       ", an independent translator\n"
                                       "  LLVM version " LLVM_VERSION_STRING
                                       "\n";
    return R;
  }

  if (Inputs.empty() && sys::Process::StandardInIsUserInput())
    return fail("there is no input",
                "name a file, or - to type one; --help lists the options");
  R.Inputs.assign(Inputs.begin(), Inputs.end());
  if (Inputs.empty())
    R.Inputs = {"-"};
  R.Output = OutputFile;
  R.OutputDir = OutputDir;
  R.Threads = Threads;
  R.WritesSpt = Spt;
  R.WritesAssembly = Assembly;
  R.WritesTextIR = TextIR;
  R.Validates = Validate;
  R.ReportsTimes = TimeReport;
  R.SpecConstants.assign(SpecConstants.begin(), SpecConstants.end());
  R.VariantOutput = VariantOutput;
  noteUnusedOptions(R);
  if (Error E = applyLibraryOptions(R))
    return std::move(E);
  if (Error E = checkCombination(R))
    return std::move(E);
  return R;
}

} // namespace

Expected<std::optional<Request>> parseCommandLine(ArrayRef<const char *> Args) {
  // LLVM's libraries register hundreds of options. None is for our users, and
  // its SPIR-V backend has some of our names.
  cl::getRegisteredOptions().clear();
  Parser Options;
  if (!cl::ParseCommandLineOptions(int(Args.size()), Args.data(), "", &errs()))
    return std::nullopt;
  return Options.makeRequest();
}

} // namespace command

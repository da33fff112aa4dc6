#include "CommandLine.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace spirv {
namespace {

enum class Group { Actions, Output, Both, Writing, Reading, Ignored };
constexpr StringLiteral GroupTitles[] = {
    "What to do (by default, write SPIR-V)",
    "Output",
    "In both directions",
    "When writing",
    "When reading",
    "Accepted, with no effect"};

struct OptionInfo {
  StringLiteral Name;
  Group In;
  /// Empty for a switch, which also takes "=true" and "=false". In brackets if
  /// it may be left out. Words between bars are the only values allowed.
  StringLiteral Value;
  StringLiteral Help;
  /// Takes a switch's truth, a word's index, or a number.
  void (*Set)(Command &, unsigned) = nullptr;
};

template <Action A> void does(Command &C, unsigned On) {
  if (On)
    C.Does = A;
}
template <typename T, void (Options::*Setter)(T)>
void sets(Command &C, unsigned V) {
  (C.Opts.*Setter)(T(V));
}
template <auto Field> void stores(Command &C, unsigned V) { C.*Field = V; }

using namespace SPIRV;

// clang-format off
constexpr OptionInfo OptionTable[] = {
    {"r", Group::Actions, "", "Read SPIR-V (.spv, .spt or .spvasm), and write LLVM bitcode", does<Action::Read>},
    {"s", Group::Actions, "", "Only lower the IR, and write it with builtins as __spirv_* calls", does<Action::Regularize>},
    {"to-text", Group::Actions, "", "Convert binary SPIR-V or assembly to .spt", does<Action::ToText>},
    {"to-binary", Group::Actions, "", "Convert .spt or assembly to binary SPIR-V", does<Action::ToBinary>},
    {"spec-const-info", Group::Actions, "", "List a module's specialization constants", does<Action::ListSpecConstants>},
    {"spirv-print-report", Group::Actions, "", "Print a module's version, capabilities and extensions", does<Action::Report>},
    {"list-kernels", Group::Actions, "", "List a module's kernels, with their arguments", does<Action::ListKernels>},
    {"spirv-list-extensions", Group::Actions, "", "List the extensions that this build supports", does<Action::ListExtensions>},
    {"help", Group::Actions, "", "Print this", does<Action::Help>},
    {"version", Group::Actions, "", "Print the version", does<Action::ShowVersion>},

    {"o", Group::Output, "file", "The output; - is standard output"},
    {"output-dir", Group::Output, "folder", "Write each input's output into this folder"},
    {"j", Group::Output, "number", "Translate this many inputs at once (default: one for each core)", stores<&Command::Threads>},
    {"S", Group::Output, "", "With -r or -s, write textual IR", stores<&Command::TextIR>},
    {"spirv-validate", Group::Output, "", "Check the SPIR-V that is written or read; needs spirv-val", stores<&Command::Validate>},
    {"time-report", Group::Output, "", "Print the time of each phase on standard error", stores<&Command::TimeReport>},

    {"spirv-text", Group::Both, "", "Write SPIR-V as .spt. Input is recognized without this", stores<&Command::Text>},
    {"spirv-ext", Group::Both, "+A,-B,+all", "Allow or refuse extensions. By default none are written, and all are read"},
    {"spirv-max-version", Group::Both, "1.0|1.1|1.2|1.3|1.4|1.5|1.6", "The highest SPIR-V version to write or read"},
    {"spirv-preserve-auxdata", Group::Both, "", "Carry attributes and metadata in NonSemantic.AuxData", sets<bool, &Options::setPreserveAuxData>},
    {"preserve-ocl-kernel-arg-type-metadata-through-string", Group::Both, "", "Carry kernels' argument types in OpString", sets<bool, &Options::setPreserveOCLKernelArgTypeMetadataThroughString>},

    {"spirv-tools-dis", Group::Writing, "", "Write SPIRV-Tools assembly; needs spirv-dis", stores<&Command::Disassemble>},
    {"spirv-fp-contract", Group::Writing, "on|off|fast", "Let kernels fuse operations as the IR says, never, or always", sets<FPContractMode, &Options::setFPContractMode>},
    {"spirv-debug-info-version", Group::Writing, "legacy|ocl-100|nonsemantic-shader-100|nonsemantic-shader-200", "The instruction set for debug information (default ocl-100)", sets<DebugInfoEIS, &Options::setDebugInfoEIS>},
    {"spirv-allow-extra-diexpressions", Group::Writing, "", "Write DWARF operations that the debug set does not define", sets<bool, &Options::setAllowExtraDIExpressionsEnabled>},
    {"spirv-allow-unknown-intrinsics", Group::Writing, "[prefix,...]", "Write unknown intrinsics as calls to imported functions"},
    {"spirv-ext-inst", Group::Writing, "none|OpenCL.std", "Whether llvm.fmuladd may use OpenCL.std", sets<ExtInst, &Options::setExtInst>},
    {"spirv-replace-fmuladd-with-ocl-mad", Group::Writing, "", "Write llvm.fmuladd as mad (the default)", sets<bool, &Options::setReplaceLLVMFmulAddWithOpenCLMad>},
    {"spirv-mem2reg", Group::Writing, "", "Promote allocas to registers first", sets<bool, &Options::setMemToRegEnabled>},

    {"spirv-target-env", Group::Reading, "CL1.2|CL2.0|SPV-IR", "How to spell builtins (default CL1.2)", sets<BIsRepresentation, &Options::setDesiredBIsRepresentation>},
    {"spirv-builtin-format", Group::Reading, "function|global", "How SPV-IR spells builtin variables", sets<BuiltinFormat, &Options::setBuiltinFormat>},
    {"spirv-handles-as-pointers", Group::Reading, "", "Give images, samplers, events, queues and pipes pointer types (the default before LLVM 22)", sets<bool, &Options::setHandlesAsPointers>},
    {"entry-point", Group::Reading, "name,...", "Read only these kernels, and what they reach"},
    {"spec-const", Group::Reading, "\"id:type:value ...\"", "Give specialization constants these values"},
    {"spirv-gen-kernel-arg-name-md", Group::Reading, "", "Give kernels !kernel_arg_name", sets<bool, &Options::setGenKernelArgNameMDEnabled>},
    {"spirv-emit-function-ptr-addr-space", Group::Both, "", "Put functions in address space 9, or storage class CodeSectionINTEL", sets<bool, &Options::setEmitFunctionPtrAddrSpace>},
    {"fnvar-spec-enable", Group::Reading, "", "Choose among a module's function variants, for the device below", sets<bool, &Options::setFnVarSpecEnable>},
    {"fnvar-category", Group::Reading, "number", "The device's category", sets<uint32_t, &Options::setFnVarCategory>},
    {"fnvar-family", Group::Reading, "number", "The device's family", sets<uint32_t, &Options::setFnVarFamily>},
    {"fnvar-arch", Group::Reading, "number", "The device's architecture", sets<uint32_t, &Options::setFnVarArch>},
    {"fnvar-target", Group::Reading, "number", "The device's target", sets<uint32_t, &Options::setFnVarTarget>},
    {"fnvar-features", Group::Reading, "number,...", "The target's features"},
    {"fnvar-capabilities", Group::Reading, "number,...", "The device's capabilities"},
    {"fnvar-spv-out", Group::Reading, "file", "Also write the chosen variant as SPIR-V"},

    {"spirv-lower-const-expr", Group::Ignored, "", ""},
    {"spirv-verify-regularize-passes", Group::Ignored, "", ""},
    {"spirv-expand-step", Group::Ignored, "", ""},
    {"spirv-erase-cl-md", Group::Ignored, "", ""},
    {"spirv-use-llvm-backend-target", Group::Ignored, "", ""},
    {"spirv-debug", Group::Ignored, "", ""},
};
// clang-format on

Error usage(const Twine &Why) { return createStringError(Why); }

/// " Did you mean ...?", if one of \p Names is close to \p Wrong.
template <typename Range> std::string suggestion(StringRef Wrong, Range Names) {
  StringRef Best;
  unsigned Distance = std::max<size_t>(Wrong.size() / 4, 1) + 1;
  for (StringRef Name : Names)
    if (unsigned D = Wrong.edit_distance_insensitive(Name); D < Distance) {
      Distance = D;
      Best = Name;
    }
  return Best.empty() ? "" : (" Did you mean '" + Best + "'?").str();
}

/// One option as it was given.
struct Argument {
  const OptionInfo *Info;
  StringRef Value;
  /// A switch's truth, or a word's index.
  unsigned Number;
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
  const OptionInfo *Info =
      findRow(OptionTable, &OptionInfo::Name, Name == "h" ? "help" : Name);
  if (!Info)
    return usage("Unknown command line argument '" + Text + "'." +
                 suggestion(Name, map_range(OptionTable,
                                            [](const OptionInfo &O) {
                                              return O.Name;
                                            })) +
                 " See --help.");
  if (Info->Value.empty()) {
    bool On = !HasValue || Value == "1" || Value.equals_insensitive("true");
    if (!On && Value != "0" && !Value.equals_insensitive("false"))
      return usage("--" + Name + " takes true or false, not '" + Value + "'");
    return Argument{Info, Value, On};
  }
  if (!HasValue && !Info->Value.starts_with("[")) {
    if (Args.empty())
      return usage("--" + Name + " needs a value: " + Info->Value);
    Value = Args.front();
    Args = Args.drop_front();
  }
  unsigned Index = 0;
  if (Info->Value.starts_with("number"))
    for (StringRef Item : split(Value, ','))
      if (Item.getAsInteger(0, Index))
        return usage("--" + Name + " takes " + Info->Value + ", not '" + Value +
                     "'");
  if (!Info->Value.contains('|'))
    return Argument{Info, Value, Index};
  for (StringRef Choice : split(Info->Value, '|')) {
    if (Choice == Value)
      return Argument{Info, Value, Index};
    ++Index;
  }
  return usage("--" + Name + " takes " + Info->Value + ", not '" + Value + "'");
}

auto allExtensions() {
  return map_range(seq<size_t>(1, NumExtensions),
                   [](size_t I) { return Extension(I); });
}

Error applyExtensions(StringRef List, Options::ExtensionsStatusMap &Status) {
  for (StringRef Item : split(List, ',')) {
    StringRef Name = Item.substr(1);
    if (Name.empty() || (Item[0] != '+' && Item[0] != '-'))
      return usage("Invalid value of --spirv-ext, expected format is:\n"
                   "\t--spirv-ext=+EXT_NAME,-EXT_NAME");
    std::optional<Extension> Named = findExtension(Name);
    if (!Named && Name != "all")
      return usage("Unknown extension '" + Name +
                   "' was specified via --spirv-ext option." +
                   suggestion(Name, map_range(allExtensions(), [](Extension E) {
                                return nameOf(E);
                              })));
    for (Extension Ext : allExtensions())
      if (!Named || Ext == Named)
        Status[Ext] = Item[0] == '+';
  }
  return Error::success();
}

std::vector<uint32_t> appended(std::vector<uint32_t> Numbers, StringRef List) {
  for (StringRef Item : split(List, ','))
    Item.getAsInteger(0, Numbers.emplace_back());
  return Numbers;
}

/// The options that Options takes only when it is made.
Expected<Options> baseOptions(ArrayRef<Argument> Given, bool Writes) {
  Version Max = Version::MaximumVersion;
  Options::ExtensionsStatusMap Status;
  if (!Writes)
    cantFail(applyExtensions("+all", Status));
  for (const Argument &A : Given) {
    if (A.Info->Name == "spirv-max-version")
      Max = versionWithMinor(A.Number);
    else if (A.Info->Name == "spirv-ext")
      if (Error E = applyExtensions(A.Value, Status))
        return std::move(E);
  }
  return Options(Max, Status);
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
    A->Info->Set(C, true);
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

  bool Writes = C.takesIR();
  if (Error E = baseOptions(Given, Writes).moveInto(C.Opts))
    return std::move(E);
  Options::ArgList Prefixes, EntryPoints;
  for (const Argument &A : Given) {
    StringRef Name = A.Info->Name;
    if (A.Info->In == (Writes ? Group::Reading : Group::Writing))
      C.Notes.push_back(
          ("Note: --" + Name +
           " option ignored as it only affects translation from " +
           (Writes ? "SPIR-V to LLVM IR" : "LLVM IR to SPIR-V"))
              .str());
    if (A.Info->Set)
      A.Info->Set(C, A.Number);
    else if (Name == "o")
      C.Output = A.Value;
    else if (Name == "output-dir")
      C.OutputDir = A.Value;
    else if (Name == "fnvar-spv-out")
      C.VariantOutput = A.Value;
    else if (Name == "fnvar-features")
      C.Opts.setFnVarFeatures(appended(C.Opts.getFnVarFeatures(), A.Value));
    else if (Name == "fnvar-capabilities")
      C.Opts.setFnVarCapabilities(
          appended(C.Opts.getFnVarCapabilities(), A.Value));
    else if (Name == "spec-const")
      (C.SpecConstants += A.Value) += ' ';
    else if (Name == "spirv-allow-unknown-intrinsics")
      A.Value.split(Prefixes, ',');
    else if (Name == "entry-point")
      A.Value.split(EntryPoints, ',');
  }
  C.Opts.setEntryPoints({EntryPoints.begin(), EntryPoints.end()});
  C.Opts.setSPIRVAllowUnknownIntrinsics(Prefixes);
  if (C.Opts.preserveAuxData() ||
      C.Opts.getDebugInfoEIS() >=
          DebugInfoEIS::NonSemantic_Shader_DebugInfo_100)
    C.Opts.setAllowedToUseExtension(Extension::SPV_KHR_non_semantic_info);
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
  for (auto [Index, Title] : enumerate(GroupTitles)) {
    OS << '\n' << Title << ":\n";
    for (const OptionInfo &O : OptionTable) {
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

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The one table of the library's options by name, which the command and the
// C API both use.

#include "LLVMSPIRVDevice.h"
#include "LLVMSPIRVNamedOptions.h"

#include "Grammar/Grammar.h"
#include "Module/Quirks.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"

#include <numeric>

using namespace spirv;
using SPIRV::Direction;
using SPIRV::NamedOption;

namespace {

Error refuseValue(const NamedOption &Option, StringRef Wanted,
                  StringRef Given) {
  return createStringError("--" + Option.Name + " takes " + Wanted + ", not '" +
                           Given + "'");
}

/// "; did you mean ...?", if one of \p Names is close to \p Wrong.
template <typename Range>
std::string suggestName(StringRef Wrong, const Range &Names) {
  StringRef Best;
  // At most one letter in four may differ.
  unsigned Limit = std::max<size_t>(Wrong.size() / 4, 1) + 1;
  for (StringRef Name : Names)
    if (unsigned Distance = Wrong.edit_distance_insensitive(Name);
        Distance < Limit) {
      Limit = Distance;
      Best = Name;
    }
  return Best.empty() ? "" : ("; did you mean '" + Best + "'?").str();
}

// Each function from here to the table parses one form of value. It sets the
// option only if all of the value is right.

template <void (Options::*Set)(bool)>
Error setSwitch(Options &Opts, const NamedOption &Option, StringRef Value) {
  bool On = Value.empty() || Value == "1" || Value.equals_insensitive("true");
  if (!On && Value != "0" && !Value.equals_insensitive("false"))
    return refuseValue(Option, "true or false", Value);
  (Opts.*Set)(On);
  return Error::success();
}

/// The position of \p Value among the words that \p Option has between bars.
Expected<unsigned> findChoice(const NamedOption &Option, StringRef Value) {
  unsigned Position = 0;
  for (StringRef Choice : split(Option.Value, '|')) {
    if (Choice == Value)
      return Position;
    ++Position;
  }
  return refuseValue(Option, Option.Value, Value);
}

/// The words must be in the order of the enumerators.
template <typename Enum, void (Options::*Set)(Enum)>
Error setChoice(Options &Opts, const NamedOption &Option, StringRef Value) {
  Expected<unsigned> Position = findChoice(Option, Value);
  if (Position)
    (Opts.*Set)(Enum(*Position));
  return Position.takeError();
}

Error setMaxVersion(Options &Opts, const NamedOption &Option, StringRef Value) {
  Expected<unsigned> Minor = findChoice(Option, Value);
  if (Minor)
    Opts.setMaxVersion(versionWithMinor(*Minor));
  return Minor.takeError();
}

template <void (Options::*Set)(uint32_t)>
Error setNumber(Options &Opts, const NamedOption &Option, StringRef Value) {
  uint32_t Number;
  if (Value.getAsInteger(/*Radix=*/0, Number))
    return refuseValue(Option, "a number", Value);
  (Opts.*Set)(Number);
  return Error::success();
}

template <void (Options::*Set)(const std::vector<uint32_t> &)>
Error setNumbers(Options &Opts, const NamedOption &Option, StringRef Value) {
  std::vector<uint32_t> Numbers;
  for (StringRef Item : split(Value, ','))
    if (Item.getAsInteger(/*Radix=*/0, Numbers.emplace_back()))
      return refuseValue(Option, "numbers between commas", Value);
  (Opts.*Set)(Numbers);
  return Error::success();
}

template <void (Options::*Set)(std::vector<std::string>)>
Error setNames(Options &Opts, const NamedOption &, StringRef Value) {
  SmallVector<StringRef> Names;
  SplitString(Value, Names, ",");
  (Opts.*Set)({Names.begin(), Names.end()});
  return Error::success();
}

Error disableQuirks(Options &Opts, const NamedOption &Option, StringRef Value) {
  auto Names = map_range(allQuirks(), [](auto &Row) { return Row.Name; });
  std::vector<std::string> Disabled = Opts.getDisabledQuirks();
  for (StringRef Name : split(Value, ',')) {
    if (Name != "all" && !findQuirk(Name))
      return refuseValue(Option, "all, or some of " + join(Names, ", "), Name);
    for (StringRef Known : Names)
      if (Name == "all" || Name == Known)
        Disabled.push_back(Known.str());
  }
  Opts.setDisabledQuirks(std::move(Disabled));
  return Error::success();
}

/// An empty prefix is kept, since it stands for every intrinsic.
Error setIntrinsics(Options &Opts, const NamedOption &, StringRef Value) {
  Options::ArgList Prefixes;
  Value.split(Prefixes, ',');
  Opts.setSPIRVAllowUnknownIntrinsics(Prefixes);
  return Error::success();
}

Error setExtensions(Options &Opts, const NamedOption &Option, StringRef Value) {
  Options Changed = Opts;
  for (StringRef Item : split(Value, ',')) {
    StringRef Name = Item.substr(1);
    if (Name.empty() || (Item[0] != '+' && Item[0] != '-'))
      return refuseValue(Option, "+NAME to allow and -NAME to refuse", Item);
    std::optional<Extension> Named = findExtension(Name);
    if (!Named && Name != "all")
      return createStringError(
          "--spirv-ext knows no extension '" + Name + "'" +
          suggestName(Name,
                      map_range(allExtensions(), SPIRV::getExtensionName)));
    if (Named)
      Changed.setExtension(*Named, /*Allow=*/Item[0] == '+');
    else if (Item[0] == '+')
      Changed.enableAllExtensions();
    else
      for (Extension Ext : allExtensions())
        Changed.setExtension(Ext, /*Allow=*/false);
  }
  Opts = std::move(Changed);
  return Error::success();
}

Error setTargetTriple(Options &Opts, const NamedOption &, StringRef Value) {
  Opts.setTargetTriple(Value.str());
  return Error::success();
}

/// A space that is not listed keeps its number.
Error setSpaceMap(Options &Opts, const NamedOption &Option, StringRef Value) {
  SPIRV::AddrSpaceMap Map;
  std::iota(Map.begin(), Map.end(), 0);
  for (StringRef Item : split(Value, ',')) {
    auto [Before, After] = Item.split(':');
    uint32_t From, To;
    if (Before.getAsInteger(10, From) || After.getAsInteger(10, To))
      return refuseValue(Option, "pairs of numbers such as 0:5,4:0", Item);
    if (From >= Map.size())
      return refuseValue(Option, "a space from 0 to 9 before each colon", Item);
    Map[From] = To;
  }
  Opts.setAddrSpaceMap(Map);
  return Error::success();
}

/// \p Value is an environment's name, or the text that `clinfo --json` prints.
Error setDevice(Options &Opts, const NamedOption &, StringRef Value) {
  auto Apply = [&]() -> Error {
    if (!Value.contains('{'))
      return SPIRV::useEnvironment(Opts, Value.take_front(64));
    Expected<SPIRV::DeviceInfo> Info = SPIRV::parseClinfo(Value);
    return Info ? SPIRV::useDevice(Opts, *Info) : Info.takeError();
  };
  // The message of a wrong option does not start with the name of a kind.
  if (Error E = Apply())
    return createStringError(
        StringRef(toString(std::move(E))).split(": ").second);
  return Error::success();
}

struct OptionRow {
  NamedOption Option;
  Error (*Set)(Options &, const NamedOption &, StringRef Value);
};

constexpr OptionRow row(StringLiteral Name, Direction Affects,
                        StringLiteral Value, StringLiteral Help,
                        decltype(OptionRow::Set) Set) {
  return {{Name, Affects, Value, Help}, Set};
}

constexpr Direction Both = Direction::Both, Writing = Direction::Writing,
                    Reading = Direction::Reading;

constexpr OptionRow OptionTable[] = {
    row("spirv-ext", Both, "+A,-B,+all",
        "Allow or refuse extensions. By default none are written, and all are "
        "read",
        setExtensions),
    row("spirv-max-version", Both, "1.0|1.1|1.2|1.3|1.4|1.5|1.6",
        "The highest SPIR-V version to write or read", setMaxVersion),
    row("entry-point", Both, "name,...",
        "Translate only these kernels and what they reach; * is every kernel. "
        "In writing, export nothing else",
        setNames<&Options::setEntryPoints>),
    row("spirv-preserve-auxdata", Both, "",
        "Carry attributes and metadata in NonSemantic.AuxData",
        setSwitch<&Options::setPreserveAuxData>),
    row("preserve-ocl-kernel-arg-type-metadata-through-string", Both, "",
        "Carry kernels' argument types in OpString",
        setSwitch<&Options::setPreserveOCLKernelArgTypeMetadataThroughString>),
    row("spirv-emit-function-ptr-addr-space", Both, "",
        "Put functions in address space 9, or in the storage class for code",
        setSwitch<&Options::setEmitFunctionPtrAddrSpace>),
    row("spirv-error-handling", Both, "abort|exit|ignore",
        "Has no effect: an error is always reported and returned",
        setChoice<SPIRV::SPIRVDbgErrorHandlingKinds,
                  &Options::setErrorHandlingKind>),
    row("verify", Both, "", "Run LLVM's verifier on IR that is given or made",
        setSwitch<&Options::setVerifyEnabled>),

    row("spirv-device", Writing,
        "opencl1.2|opencl2.0|opencl2.1|opencl2.2|opencl3.0|clinfo.json",
        "Write what this environment takes, or the device that 'clinfo --json' "
        "describes",
        setDevice),
    row("spirv-disable-quirk", Writing, "name,...",
        "Do without the workarounds for these faults of drivers",
        disableQuirks),
    row("spirv-fp-contract", Writing, "on|off|fast",
        "Let kernels fuse operations as the IR says, never, or always",
        setChoice<SPIRV::FPContractMode, &Options::setFPContractMode>),
    row("spirv-debug-info-version", Writing,
        "legacy|ocl-100|nonsemantic-shader-100|nonsemantic-shader-200",
        "The instruction set for debug information (default ocl-100)",
        setChoice<SPIRV::DebugInfoEIS, &Options::setDebugInfoEIS>),
    row("spirv-allow-extra-diexpressions", Writing, "",
        "Write DWARF operations that the debug set does not define",
        setSwitch<&Options::setAllowExtraDIExpressionsEnabled>),
    row("spirv-allow-unknown-intrinsics", Writing, "[prefix,...]",
        "Write unknown intrinsics as calls to imported functions",
        setIntrinsics),
    row("spirv-ext-inst", Writing, "none|OpenCL.std",
        "Whether llvm.fmuladd may use OpenCL.std",
        setChoice<SPIRV::ExtInst, &Options::setExtInst>),
    row("spirv-replace-fmuladd-with-ocl-mad", Writing, "",
        "Write llvm.fmuladd as mad (the default)",
        setSwitch<&Options::setReplaceLLVMFmulAddWithOpenCLMad>),
    row("spirv-address-space-0", Writing, "auto|private|flat",
        "Whether a pointer in address space 0 may point to any memory (default "
        "auto)",
        setChoice<SPIRV::AddressSpaceZero, &Options::setAddressSpaceZero>),
    row("spirv-mem2reg", Writing, "", "Promote allocas to registers first",
        setSwitch<&Options::setMemToRegEnabled>),
    row("spirv-verify-regularize-passes", Writing, "",
        "Check the IR after each pass of lowering",
        setSwitch<&Options::setVerifyEachPass>),
    row("spirv-print-after", Writing, "pass,...",
        "Print the IR after these passes of lowering",
        setNames<&Options::setPrintAfter>),
    row("spirv-print-call-targets", Writing, "",
        "Print the functions that each indirect call may reach",
        setSwitch<&Options::setPrintCallTargets>),

    row("spirv-target-env", Reading, "CL1.2|CL2.0|SPV-IR",
        "How to spell builtins (default CL1.2)",
        setChoice<SPIRV::BIsRepresentation,
                  &Options::setDesiredBIsRepresentation>),
    row("spirv-builtin-format", Reading, "function|global",
        "How SPV-IR spells builtin variables",
        setChoice<SPIRV::BuiltinFormat, &Options::setBuiltinFormat>),
    row("spirv-target-triple", Reading, "triple",
        "Give IR for amdgcn, nvptx64, x86_64 or aarch64, and not for SPIR",
        setTargetTriple),
    row("spirv-addrspace-map", Reading, "from:to,...",
        "Give SPIR's address spaces other numbers", setSpaceMap),
    row("spirv-function-program-addrspace", Reading, "number",
        "The address space of functions (default: that of private memory)",
        setNumber<&Options::setFunctionProgramAddrSpace>),
    row("spirv-handles-as-pointers", Reading, "",
        "Give images, samplers, events, queues and pipes pointer types (the "
        "default before LLVM 22, and for another target)",
        setSwitch<&Options::setHandlesAsPointers>),
    row("spirv-gen-kernel-arg-name-md", Reading, "",
        "Give kernels !kernel_arg_name",
        setSwitch<&Options::setGenKernelArgNameMDEnabled>),
    row("fnvar-spec-enable", Reading, "",
        "Choose among a module's function variants, for the device below",
        setSwitch<&Options::setFnVarSpecEnable>),
    row("fnvar-category", Reading, "number", "The device's category",
        setNumber<&Options::setFnVarCategory>),
    row("fnvar-family", Reading, "number", "The device's family",
        setNumber<&Options::setFnVarFamily>),
    row("fnvar-arch", Reading, "number", "The device's architecture",
        setNumber<&Options::setFnVarArch>),
    row("fnvar-target", Reading, "number", "The device's target",
        setNumber<&Options::setFnVarTarget>),
    row("fnvar-features", Reading, "number,...", "The target's features",
        setNumbers<&Options::setFnVarFeatures>),
    row("fnvar-capabilities", Reading, "number,...",
        "The device's capabilities",
        setNumbers<&Options::setFnVarCapabilities>),
};

} // namespace

std::vector<NamedOption> SPIRV::getNamedOptions() {
  std::vector<NamedOption> All;
  for (const OptionRow &Row : OptionTable)
    All.push_back(Row.Option);
  return All;
}

bool SPIRV::setNamedOption(Options &Opts, StringRef Name, StringRef Value,
                           std::string &ErrMsg) {
  auto NameOf = [](const OptionRow &Row) { return Row.Option.Name; };
  for (const OptionRow &Row : OptionTable) {
    if (NameOf(Row) != Name)
      continue;
    Error E = Row.Set(Opts, Row.Option, Value);
    if (!E)
      return true;
    ErrMsg = toString(std::move(E));
    return false;
  }
  ErrMsg = ("there is no option '" + Name + "'" +
            suggestName(Name, map_range(OptionTable, NameOf)))
               .str();
  return false;
}

void SPIRV::allowDefaultExtensions(Options &Opts, Direction For) {
  if (For != Direction::Writing)
    for (Extension Ext : allExtensions())
      Opts.setAllowedToUseExtension(Ext);
  if (Opts.preserveAuxData() ||
      Opts.getDebugInfoEIS() >= DebugInfoEIS::NonSemantic_Shader_DebugInfo_100)
    Opts.setAllowedToUseExtension(Extension::SPV_KHR_non_semantic_info);
}

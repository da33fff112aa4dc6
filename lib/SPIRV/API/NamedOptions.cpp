// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "API/NamedOptions.h"
#include "Grammar/Grammar.h"

#include "llvm/ADT/StringExtras.h"

namespace spirv {

namespace {

template <typename T, void (Options::*Setter)(T)>
void sets(Options &Opts, unsigned V) {
  (Opts.*Setter)(T(V));
}

void setMaxVersion(Options &Opts, unsigned Minor) {
  Opts.setMaxVersion(versionWithMinor(Minor));
}

using namespace SPIRV;
using Group = OptionGroup;

// clang-format off
constexpr OptionInfo Table[] = {
    {"spirv-ext", Group::Both, "+A,-B,+all", "Allow or refuse extensions. By default none are written, and all are read"},
    {"spirv-max-version", Group::Both, "1.0|1.1|1.2|1.3|1.4|1.5|1.6", "The highest SPIR-V version to write or read", setMaxVersion},
    {"spirv-preserve-auxdata", Group::Both, "", "Carry attributes and metadata in NonSemantic.AuxData", sets<bool, &Options::setPreserveAuxData>},
    {"preserve-ocl-kernel-arg-type-metadata-through-string", Group::Both, "", "Carry kernels' argument types in OpString", sets<bool, &Options::setPreserveOCLKernelArgTypeMetadataThroughString>},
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
    {"spirv-gen-kernel-arg-name-md", Group::Reading, "", "Give kernels !kernel_arg_name", sets<bool, &Options::setGenKernelArgNameMDEnabled>},
    {"spirv-emit-function-ptr-addr-space", Group::Both, "", "Put functions in address space 9, or storage class CodeSectionINTEL", sets<bool, &Options::setEmitFunctionPtrAddrSpace>},
    {"fnvar-spec-enable", Group::Reading, "", "Choose among a module's function variants, for the device below", sets<bool, &Options::setFnVarSpecEnable>},
    {"fnvar-category", Group::Reading, "number", "The device's category", sets<uint32_t, &Options::setFnVarCategory>},
    {"fnvar-family", Group::Reading, "number", "The device's family", sets<uint32_t, &Options::setFnVarFamily>},
    {"fnvar-arch", Group::Reading, "number", "The device's architecture", sets<uint32_t, &Options::setFnVarArch>},
    {"fnvar-target", Group::Reading, "number", "The device's target", sets<uint32_t, &Options::setFnVarTarget>},
    {"fnvar-features", Group::Reading, "number,...", "The target's features"},
    {"fnvar-capabilities", Group::Reading, "number,...", "The device's capabilities"},
};
// clang-format on

Error setExtensions(Options &Opts, StringRef List) {
  Options Changed = Opts;
  for (StringRef Item : split(List, ',')) {
    StringRef Name = Item.substr(1);
    if (Name.empty() || (Item[0] != '+' && Item[0] != '-'))
      return createStringError(
          "Invalid value of --spirv-ext, expected format is:\n"
          "\t--spirv-ext=+EXT_NAME,-EXT_NAME");
    std::optional<Extension> Named = findExtension(Name);
    if (!Named && Name != "all")
      return createStringError(
          "Unknown extension '" + Name +
          "' was specified via --spirv-ext option." +
          suggestion(Name,
                     to_vector(map_range(allExtensions(), [](Extension E) {
                       return nameOf(E);
                     }))));
    for (Extension Ext : allExtensions())
      if (!Named || Ext == Named)
        Changed.setExtension(Ext, Item[0] == '+');
  }
  Opts = std::move(Changed);
  return Error::success();
}

std::vector<uint32_t> numbersIn(StringRef List) {
  std::vector<uint32_t> Numbers;
  for (StringRef Item : split(List, ','))
    Item.getAsInteger(0, Numbers.emplace_back());
  return Numbers;
}

} // namespace

ArrayRef<OptionInfo> libraryOptions() { return Table; }

Expected<unsigned> parseValue(const OptionInfo &O, StringRef Value) {
  auto Takes = [&](StringRef What) {
    return createStringError("--" + O.Name + " takes " + What + ", not '" +
                             Value + "'");
  };
  if (O.Value.empty()) {
    bool On = Value.empty() || Value == "1" || Value.equals_insensitive("true");
    if (!On && Value != "0" && !Value.equals_insensitive("false"))
      return Takes("true or false");
    return On;
  }
  unsigned Number = 0;
  if (O.Value.starts_with("number"))
    for (StringRef Item : split(Value, ','))
      if (Item.getAsInteger(0, Number))
        return Takes(O.Value);
  if (!O.Value.contains('|'))
    return Number;
  for (StringRef Choice : split(O.Value, '|')) {
    if (Choice == Value)
      return Number;
    ++Number;
  }
  return Takes(O.Value);
}

Error setOption(Options &Opts, const OptionInfo &O, StringRef Value) {
  Expected<unsigned> Number = parseValue(O, Value);
  if (!Number)
    return Number.takeError();
  Options::ArgList Items;
  Value.split(Items, ',', /*MaxSplit=*/-1,
              /*KeepEmpty=*/O.Name != "entry-point");
  if (O.Set)
    O.Set(Opts, *Number);
  else if (O.Name == "spirv-ext")
    return setExtensions(Opts, Value);
  else if (O.Name == "entry-point")
    Opts.setEntryPoints({Items.begin(), Items.end()});
  else if (O.Name == "fnvar-features")
    Opts.setFnVarFeatures(numbersIn(Value));
  else if (O.Name == "fnvar-capabilities")
    Opts.setFnVarCapabilities(numbersIn(Value));
  else
    Opts.setSPIRVAllowUnknownIntrinsics(Items);
  return Error::success();
}

void allowImpliedExtensions(Options &Opts) {
  if (Opts.preserveAuxData() ||
      Opts.getDebugInfoEIS() >= DebugInfoEIS::NonSemantic_Shader_DebugInfo_100)
    Opts.setAllowedToUseExtension(Extension::SPV_KHR_non_semantic_info);
}

Options withAllExtensions() {
  Options Opts;
  Opts.enableAllExtensions();
  return Opts;
}

std::string suggestion(StringRef Wrong, ArrayRef<StringRef> Names) {
  StringRef Best;
  unsigned Distance = std::max<size_t>(Wrong.size() / 4, 1) + 1;
  for (StringRef Name : Names)
    if (unsigned D = Wrong.edit_distance_insensitive(Name); D < Distance) {
      Distance = D;
      Best = Name;
    }
  return Best.empty() ? "" : (" Did you mean '" + Best + "'?").str();
}

} // namespace spirv

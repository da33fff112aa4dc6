// Options by name, for callers that cannot use TranslatorOpts.

#include "API/Shared.h"
#include "Grammar/Grammar.h"

#include "llvm/ADT/StringExtras.h"

namespace spirv {
namespace {

struct SwitchRow {
  StringLiteral Name;
  void (Options::*Set)(bool);
};

constexpr SwitchRow Switches[] = {
    {"preserve-ocl-kernel-arg-type-metadata-through-string",
     &Options::setPreserveOCLKernelArgTypeMetadataThroughString},
    {"spirv-allow-extra-diexpressions",
     &Options::setAllowExtraDIExpressionsEnabled},
    {"spirv-emit-function-ptr-addr-space",
     &Options::setEmitFunctionPtrAddrSpace},
    {"spirv-gen-kernel-arg-name-md", &Options::setGenKernelArgNameMDEnabled},
    {"spirv-handles-as-pointers", &Options::setHandlesAsPointers},
    {"spirv-mem2reg", &Options::setMemToRegEnabled},
    {"spirv-preserve-auxdata", &Options::setPreserveAuxData},
    {"spirv-replace-fmuladd-with-ocl-mad",
     &Options::setReplaceLLVMFmulAddWithOpenCLMad},
    {"verify", &Options::setVerifyEnabled},
};

/// \p Names are in the order of the enumerators.
template <typename Enum>
bool choose(Options &Opts, void (Options::*Set)(Enum), StringRef Value,
            std::initializer_list<StringRef> Names) {
  const auto *It = find(Names, Value);
  if (It != Names.end())
    (Opts.*Set)(Enum(It - Names.begin()));
  return It != Names.end();
}

bool setExtensions(Options &Opts, StringRef List) {
  Options Changed = Opts;
  for (StringRef Item : split(List, ',')) {
    bool Allow = Item.consume_front("+");
    if (!Allow && !Item.consume_front("-"))
      return false;
    std::optional<Extension> One = findExtension(Item);
    if (!One && Item != "all")
      return false;
    for (size_t I = 1; I < NumExtensions; ++I)
      if (!One || *One == Extension(I))
        Changed.setExtension(Extension(I), Allow);
  }
  Opts = std::move(Changed);
  return true;
}

} // namespace

bool setNamedOption(Options &Opts, StringRef Name, StringRef Value) {
  if (const SwitchRow *Row = findRow(Switches, &SwitchRow::Name, Name)) {
    bool On = is_contained({"", "1", "true"}, Value);
    if (!On && !is_contained({"0", "false"}, Value))
      return false;
    (Opts.*Row->Set)(On);
    return true;
  }
  if (Name == "spirv-ext")
    return setExtensions(Opts, Value);
  if (Name == "spirv-target-env")
    return choose(Opts, &Options::setDesiredBIsRepresentation, Value,
                  {"CL1.2", "CL2.0", "SPV-IR"});
  if (Name == "spirv-builtin-format")
    return choose(Opts, &Options::setBuiltinFormat, Value,
                  {"function", "global"});
  if (Name == "spirv-fp-contract")
    return choose(Opts, &Options::setFPContractMode, Value,
                  {"on", "off", "fast"});
  if (Name == "spirv-ext-inst")
    return choose(Opts, &Options::setExtInst, Value, {"none", "OpenCL.std"});
  if (Name == "spirv-debug-info-version")
    return choose(Opts, &Options::setDebugInfoEIS, Value,
                  {"legacy", "ocl-100", "nonsemantic-shader-100",
                   "nonsemantic-shader-200"});
  if (uint8_t Minor; Name == "spirv-max-version" && Value.consume_front("1.") &&
                     !Value.getAsInteger(10, Minor) &&
                     versionWithMinor(Minor) <= Version::MaximumVersion) {
    Opts.setMaxVersion(versionWithMinor(Minor));
    return true;
  }
  Options::ArgList Items;
  Value.split(Items, ',', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  if (Name == "spirv-allow-unknown-intrinsics")
    Opts.setSPIRVAllowUnknownIntrinsics(Items.empty() ? Options::ArgList{""}
                                                      : Items);
  else if (Name == "entry-point")
    Opts.setEntryPoints({Items.begin(), Items.end()});
  else
    return false;
  return true;
}

} // namespace spirv

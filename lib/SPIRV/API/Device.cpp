// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the OpenCL SPIR-V Environment Specification says that a device accepts,
// as tables, and the profile that they give for one device.

#include "LLVMSPIRVDevice.h"

#include "Builtins/MemoryModel.h"
#include "Extensions/OpenCLExtensions.h"
#include "Grammar/Grammar.h"
#include "Module/DeviceFeatures.h"
#include "Module/Quirks.h"
#include "Support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VersionTuple.h"

using namespace spirv;
using SPIRV::DeviceInfo;
using SPIRV::DeviceProfile;

namespace {

/// OpenCL's versions, in tenths.
enum OpenCL : unsigned {
  CL12 = 12,
  CL20 = 20,
  CL21 = 21,
  CL22 = 22,
  CL31 = 31
};

/// A capability that devices have from an OpenCL version on. It is optional if
/// there is a query, which must then give one of the bits.
struct CoreRow {
  Capability Cap;
  OpenCL Since;
  StringLiteral Query = "";
  uint64_t Bits = ~uint64_t(0);
};

constexpr StringLiteral Images = "CL_DEVICE_IMAGE_SUPPORT",
                        SubGroups = "CL_DEVICE_MAX_NUM_SUB_GROUPS";
constexpr StringLiteral Collectives =
    "CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT";
constexpr StringLiteral GlobalVariableSize =
    "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE";

// clang-format off
constexpr CoreRow CoreRows[] = {
    {Capability::Addresses, CL12},
    {Capability::Float16Buffer, CL12},
    {Capability::Int8, CL12},
    {Capability::Int16, CL12},
    {Capability::Kernel, CL12},
    {Capability::Linkage, CL12},
    {Capability::Vector16, CL12},
    {Capability::ImageBasic, CL12, Images},
    {Capability::LiteralSampler, CL12, Images},
    {Capability::Sampled1D, CL12, Images},
    {Capability::Image1D, CL12, Images},
    {Capability::SampledBuffer, CL12, Images},
    {Capability::ImageBuffer, CL12, Images},
    {Capability::ImageReadWrite, CL20, "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS"},
    {Capability::DeviceEnqueue, CL20, "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES"},
    {Capability::GenericPointer, CL20, "CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT"},
    {Capability::Groups, CL20, SubGroups},
    {Capability::Groups, CL20, Collectives},
    {Capability::Pipes, CL20, "CL_DEVICE_PIPE_SUPPORT"},
    {Capability::SubgroupDispatch, CL22, SubGroups},
    {Capability::GroupNonUniformShuffle, CL31},
    {Capability::GroupNonUniformShuffleRelative, CL31},
    // These also need their extension of SPIR-V.
    {Capability::AtomicFloat16AddEXT, CL12, floatAtomicsQuery(16), float_atomics::Adds},
    {Capability::AtomicFloat32AddEXT, CL12, floatAtomicsQuery(32), float_atomics::Adds},
    {Capability::AtomicFloat64AddEXT, CL12, floatAtomicsQuery(64), float_atomics::Adds},
    {Capability::AtomicFloat16MinMaxEXT, CL12, floatAtomicsQuery(16), float_atomics::Extremes},
    {Capability::AtomicFloat32MinMaxEXT, CL12, floatAtomicsQuery(32), float_atomics::Extremes},
    {Capability::AtomicFloat64MinMaxEXT, CL12, floatAtomicsQuery(64), float_atomics::Extremes},
};

/// The capabilities that an extension of OpenCL brings.
constexpr std::pair<StringLiteral, Capability> ExtensionCapabilities[] = {
    {"cl_khr_fp16", Capability::Float16},
    {"cl_khr_fp64", Capability::Float64},
    {"cles_khr_int64", Capability::Int64},
    {"cl_khr_int64_base_atomics", Capability::Int64Atomics},
    {"cl_khr_int64_extended_atomics", Capability::Int64Atomics},
    {"cl_khr_mipmap_image_writes", Capability::ImageMipmap},
    {"cl_khr_subgroups", Capability::Groups},
    {"cl_intel_required_subgroup_size", Capability::SubgroupDispatch},
    {"cl_khr_subgroup_named_barrier", Capability::NamedBarrier},
    {"cl_khr_subgroup_non_uniform_vote", Capability::GroupNonUniform},
    {"cl_khr_subgroup_non_uniform_vote", Capability::GroupNonUniformVote},
    {"cl_khr_subgroup_ballot", Capability::GroupNonUniformBallot},
    {"cl_khr_subgroup_non_uniform_arithmetic", Capability::GroupNonUniformArithmetic},
    {"cl_khr_subgroup_shuffle", Capability::GroupNonUniformShuffle},
    {"cl_khr_subgroup_shuffle_relative", Capability::GroupNonUniformShuffleRelative},
    {"cl_khr_subgroup_clustered_reduce", Capability::GroupNonUniformClustered},
    {"cl_khr_subgroup_rotate", Capability::GroupNonUniformRotateKHR},
};

/// OpenCL 3.1 has what these brought.
constexpr StringLiteral CoreSince31[] = {
    "cl_khr_extended_bit_ops", "cl_khr_integer_dot_product", "cl_khr_subgroup_rotate",
    "cl_khr_subgroup_extended_types"};
/// So has OpenCL 2. Version 3.0 made them optional again.
constexpr StringLiteral CoreIn2[] = {"cl_khr_3d_image_writes", "cl_khr_depth_images"};

struct Environment {
  StringLiteral Name, Version, SpirvVersion, ValidatedAs;
};

/// OpenCL 3.0 promises no version. It has the features of 2.2 as options.
constexpr Environment Environments[] = {
    {"opencl1.2", "OpenCL 1.2", "SPIR-V_1.0", "opencl1.2"},
    {"opencl2.0", "OpenCL 2.0", "SPIR-V_1.0", "opencl2.0"},
    {"opencl2.1", "OpenCL 2.1", "SPIR-V_1.0", "opencl2.1"},
    {"opencl2.2", "OpenCL 2.2", "SPIR-V_1.2", "opencl2.2"},
    {"opencl3.0", "OpenCL 3.0", "SPIR-V_1.2", "opencl2.2"},
};
// clang-format on

/// The optional features that OpenCL names as extensions.
constexpr StringLiteral OptionalFeatures =
    "cl_khr_fp16 cl_khr_fp64 cl_khr_int64_base_atomics cl_khr_mipmap_image "
    "cl_khr_mipmap_image_writes cl_khr_3d_image_writes cl_khr_depth_images";

StringRef ask(const DeviceInfo &Info, StringRef Query) {
  auto It = Info.find(std::string_view(Query));
  return It == Info.end() ? StringRef() : It->second;
}

SmallVector<StringRef> askForList(const DeviceInfo &Info, StringRef Query) {
  SmallVector<StringRef> Items;
  SplitString(ask(Info, Query), Items);
  return Items;
}

/// "3.0" is 30. Zero if \p Text is no version.
unsigned parseTenths(StringRef Text) {
  VersionTuple Parsed;
  if (Parsed.tryParse(Text) || Parsed.getMajor() > 99)
    return 0;
  return Parsed.getMajor() * 10 + std::min(Parsed.getMinor().value_or(0), 9U);
}

/// The highest version that both the device and this library have.
std::optional<Version> findSpirvVersion(const DeviceInfo &Info) {
  unsigned Highest = 0;
  for (StringRef Query : {"CL_DEVICE_IL_VERSION", "CL_DEVICE_IL_VERSION_KHR"})
    for (StringRef Language : askForList(Info, Query))
      if (Language.consume_front("SPIR-V_"))
        Highest = std::max(Highest, parseTenths(Language));
  if (Highest < 10)
    return std::nullopt;
  return std::min(versionWithMinor(std::min(Highest - 10, 9U)),
                  Version::MaximumVersion);
}

void addCapabilities(DeviceProfile &Device, const DeviceInfo &Info,
                     unsigned Tenths) {
  // One way to have a capability is enough, and the first is named otherwise.
  auto Decide = [&](Capability Cap, bool Has, const Twine &Lacks) {
    auto It = Device.Capabilities.try_emplace(Word(Cap), Lacks.str()).first;
    if (Has)
      It->second.reset();
  };
  for (const CoreRow &Row : CoreRows) {
    const Requirement &Needs = findEntry(Row.Cap)->requirement();
    if (Tenths < Row.Since)
      Decide(Row.Cap, false,
             "OpenCL " + Twine(Row.Since / 10) + "." + Twine(Row.Since % 10));
    else if (Needs.MinorVersion != Requirement::NotInCore &&
             versionWithMinor(Needs.MinorVersion) > Device.Version)
      Decide(Row.Cap, false, "SPIR-V 1." + Twine(Needs.MinorVersion));
    else
      Decide(Row.Cap, Device.ask(Row.Query).value_or(Row.Bits) & Row.Bits,
             Row.Query);
  }
  for (auto [Name, Cap] : ExtensionCapabilities)
    Decide(Cap, Device.hasExtension(Name), Name);
  Decide(Capability::Int64,
         ask(Info, "CL_DEVICE_PROFILE") != "EMBEDDED_PROFILE", "");
  Decide(Capability::Float64,
         Device.ask("CL_DEVICE_DOUBLE_FP_CONFIG").value_or(0), "");
  constexpr StringLiteral Dots =
      "CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR";
  constexpr uint64_t OfFourChars = 2;
  if (!(Device.ask(Dots).value_or(OfFourChars) & OfFourChars))
    Decide(Capability::DotProductInput4x8Bit, false, "vectors in " + Dots);
  Decide(Capability::DotProductInputAll, false, "");
  Decide(Capability::PipeStorage, Tenths == CL22, "OpenCL 2.2");
  for (StringRef Text : askForList(Info, "CL_DEVICE_SPIRV_CAPABILITIES_KHR"))
    if (Word Number; !Text.getAsInteger(10, Number))
      Decide(Capability(Number), true, "");
}

/// OpenCL 1.2 has one order and one scope for each. Later versions have all,
/// unless the device says otherwise.
void addMemoryModel(DeviceProfile &Device, unsigned Tenths) {
  using namespace atomic_capability;
  if (Tenths < CL20) {
    Device.AtomicCapabilities = Relaxed | DeviceScope;
    Device.FenceCapabilities = SequentiallyConsistent | WorkGroupScope;
    return;
  }
  // Every device has the atomics of 1.2.
  if (auto Bits = Device.ask("CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES"))
    Device.AtomicCapabilities = *Bits | Relaxed | DeviceScope;
  if (auto Bits = Device.ask("CL_DEVICE_ATOMIC_FENCE_CAPABILITIES"))
    Device.FenceCapabilities = *Bits;
}

/// The drivers of which more is known than their queries say.
enum Driver { Unknown, IntelCpu, IntelGpu, PoclCpu, PoclGpu, Rusticl };
constexpr StringLiteral IntelPlatform = "Intel(R) OpenCL",
                        MesaPlatform = "rusticl",
                        PoclPlatform = "Portable Computing Language";

/// `clinfo --json -d 0:0` leaves out the platform's name. Then the device's own
/// strings may tell.
StringRef findPlatform(const DeviceInfo &Info) {
  if (StringRef Name = ask(Info, "CL_PLATFORM_NAME"); !Name.empty())
    return Name;
  StringRef Vendor = ask(Info, "CL_DEVICE_VENDOR");
  StringRef Version = ask(Info, "CL_DEVICE_VERSION");
  if (Version.contains(" PoCL"))
    return PoclPlatform;
  if (Vendor == "Intel(R) Corporation" &&
      (Version.contains("(Build ") || Version.contains(" NEO")))
    return IntelPlatform;
  return Vendor == "Mesa" ? StringRef(MesaPlatform) : "";
}

Driver findDriver(const DeviceInfo &Info) {
  constexpr StringLiteral Cpu = "2", Gpu = "4";
  StringRef Platform = findPlatform(Info);
  StringRef Type = ask(Info, "CL_DEVICE_TYPE");
  if (Platform == MesaPlatform)
    return Rusticl;
  if (Platform == PoclPlatform)
    return Type == Cpu ? PoclCpu : PoclGpu;
  if (Platform.starts_with(IntelPlatform) && (Type == Cpu || Type == Gpu))
    return Type == Cpu ? IntelCpu : IntelGpu;
  return Unknown;
}

/// The parts that a driver may be made of. Only one that is recognized is known
/// to lack any.
unsigned findDriverParts(const DeviceInfo &Info) {
  unsigned Major = 0;
  bool IsOld =
      !ask(Info, "CL_DRIVER_VERSION").consumeInteger(10, Major) && Major < 7;
  unsigned OfPocl = IsOld ? Pocl | OldPocl : Pocl;
  switch (findDriver(Info)) {
  case IntelCpu:
    return KhronosReader | IntelCpuRuntime;
  case IntelGpu:
    return KhronosReader | IntelGpuCompiler;
  case PoclCpu:
    return KhronosReader | OfPocl;
  case PoclGpu:
    // It gives its modules to that GPU's own compiler.
    return (AssumedParts & ~IntelCpuRuntime) | OfPocl;
  case Rusticl:
    return Mesa;
  case Unknown:
    return AssumedParts;
  }
  llvm_unreachable("each driver has its parts");
}

void addNumbers(DeviceProfile &Device, const DeviceInfo &Info) {
  for (const auto &[Query, Text] : Info)
    if (uint64_t Number; !StringRef(Text).getAsInteger(10, Number))
      Device.Numbers[Query] = Number;
  // These two keep a module's variables in the host's memory, and run any size,
  // whatever they report. Some versions of PoCL report zero.
  if (is_contained({IntelCpu, PoclCpu}, findDriver(Info))) {
    Device.Numbers.erase("CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE");
    Device.Numbers.erase(GlobalVariableSize.str());
  }
}

/// The features that are no capability of SPIR-V.
void addFeatures(DeviceProfile &Device, const DeviceInfo &Info,
                 unsigned Tenths) {
  // Each extension for sub-groups implies them.
  Device.HasSubGroups = (Tenths >= CL21 && Device.ask(SubGroups) != 0U) ||
                        any_of(Device.Extensions, [](StringRef Name) {
                          return Name.starts_with("cl_khr_subgroup") ||
                                 Name == "cl_intel_subgroups";
                        });
  Device.HasWorkGroupCollectives =
      Tenths >= CL20 && Device.ask(Collectives) != 0U;
  Device.HasGlobalVariables =
      Tenths >= CL20 &&
      (Device.ask(GlobalVariableSize) != 0U ||
       is_contained(askForList(Info, "CL_DEVICE_OPENCL_C_FEATURES"),
                    "__opencl_c_program_scope_global_variables"));
  // Intel's CPU runtime has kept them in later versions.
  Device.RunsInitializers = Tenths == CL22 || findDriver(Info) == IntelCpu;
  Device.TakesDebugSet =
      Device.hasExtension("cl_khr_spirv_extended_debug_info");
}

Error describeDevice(Options &Opts, const DeviceInfo &Info,
                     StringRef ValidatedAs) {
  SmallVector<StringRef> Words = askForList(Info, "CL_DEVICE_VERSION");
  unsigned Tenths = Words.size() < 2 ? 0 : parseTenths(Words[1]);
  if (Tenths < CL12)
    return makeError(ErrorKind::InvalidOption,
                     "the device's CL_DEVICE_VERSION is '" +
                         ask(Info, "CL_DEVICE_VERSION") +
                         "', and not OpenCL 1.2 or later");
  std::optional<Version> Highest = findSpirvVersion(Info);
  if (!Highest)
    return makeError(
        ErrorKind::InvalidOption,
        "the device takes no SPIR-V: its CL_DEVICE_IL_VERSION names none");
  SmallVector<StringRef> Extensions = askForList(Info, "CL_DEVICE_EXTENSIONS");
  if (Tenths >= CL31)
    append_range(Extensions, CoreSince31);
  else if (Tenths >= CL20 && Tenths <= CL22)
    append_range(Extensions, CoreIn2);

  StringRef Name = ask(Info, "CL_DEVICE_NAME").trim();
  DeviceProfile Device{Name.empty() ? "the device" : ("'" + Name + "'").str(),
                       ValidatedAs.str(),
                       *Highest,
                       {}};
  Device.Extensions.assign(Extensions.begin(), Extensions.end());
  addNumbers(Device, Info);
  addCapabilities(Device, Info, Tenths);
  addMemoryModel(Device, Tenths);
  addFeatures(Device, Info, Tenths);
  for (const QuirkRow &Row : allQuirks())
    if (!Row.isIn(findDriverParts(Info)))
      Device.AbsentQuirks.push_back(Row.Name.str());
  Opts.setDevice(std::move(Device));

  SmallVector<StringRef> OfSpirv =
      askForList(Info, "CL_DEVICE_SPIRV_EXTENSIONS_KHR");
  for (auto [OfOpenCL, Brought] : OpenCLExtensions)
    if (is_contained(Extensions, OfOpenCL))
      OfSpirv.push_back(Brought);
  for (StringRef Brought : OfSpirv)
    if (std::optional<Extension> Known = findExtension(Brought))
      Opts.setAllowedToUseExtension(*Known);
  return Error::success();
}

} // namespace

Error SPIRV::useDevice(Options &Opts, const DeviceInfo &Info) {
  return describeDevice(Opts, Info, /*ValidatedAs=*/"");
}

Error SPIRV::useEnvironment(Options &Opts, StringRef Name) {
  for (const Environment &Known : Environments)
    if (Known.Name == Name)
      return describeDevice(Opts,
                            {{"CL_DEVICE_NAME", Name.str()},
                             {"CL_DEVICE_VERSION", Known.Version.str()},
                             {"CL_DEVICE_IL_VERSION", Known.SpirvVersion.str()},
                             {"CL_DEVICE_EXTENSIONS", OptionalFeatures.str()}},
                            Known.ValidatedAs);
  auto Names = map_range(Environments,
                         [](const Environment &Known) { return Known.Name; });
  return makeError(ErrorKind::InvalidOption,
                   "'" + Name + "' is none of the environments " +
                       join(Names, ", ") +
                       ", and is not the output of 'clinfo --json'");
}

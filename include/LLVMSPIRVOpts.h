// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Options of a translation between LLVM IR and SPIR-V.

#ifndef LLVM_SPIRV_LLVMSPIRVOPTS_H
#define LLVM_SPIRV_LLVMSPIRVOPTS_H

#include "LLVMSPIRVExport.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace SPIRV {
// The Khronos library has many of the same names, with other layouts. This
// namespace keeps the symbols apart, so that one process can hold both.
inline namespace independent {

struct Diagnostic;

/// SPIR-V versions, as a module's header holds them.
enum class VersionNumber : uint32_t {
  SPIRV_1_0 = 0x10000,
  SPIRV_1_1 = 0x10100,
  SPIRV_1_2 = 0x10200,
  SPIRV_1_3 = 0x10300,
  SPIRV_1_4 = 0x10400,
  SPIRV_1_5 = 0x10500,
  SPIRV_1_6 = 0x10600,
  MinimumVersion = SPIRV_1_0,
  // PoCL's build searches this file for the next line.
  MaximumVersion = SPIRV_1_6
};

/// Every supported extension lies between First and Last. The numbers are not
/// stable from one release to the next.
enum class ExtensionID : uint32_t {
  First,
#define EXT(Name) Name,
#include "LLVMSPIRVExtensions.inc"
#undef EXT
  Last
};

/// Such as "SPV_KHR_fma". Empty for First and Last.
LLVM_SPIRV_API llvm::StringRef getExtensionName(ExtensionID Ext);

/// How the reader spells builtins.
enum class BIsRepresentation : uint32_t { OpenCL12, OpenCL20, SPIRVFriendlyIR };

/// Whether kernels may fuse floating-point operations: as the IR says, never,
/// or always.
enum class FPContractMode : uint32_t { On, Off, Fast };

/// The extended instruction set that carries debug information.
enum class DebugInfoEIS : uint32_t {
  SPIRV_Debug,
  OpenCL_DebugInfo_100,
  NonSemantic_Shader_DebugInfo_100,
  NonSemantic_Shader_DebugInfo_200
};

/// How the reader spells builtin variables in SPIR-V friendly IR.
enum class BuiltinFormat : uint32_t { Function, Global };

/// An extended instruction set that LLVM intrinsics may be translated to.
enum class ExtInst : uint32_t { None, OpenCL };

/// What a pointer in address space 0 of the IR may point to: what the module
/// suggests, only a work-item's own memory, or any memory.
enum class AddressSpaceZero : uint32_t { Auto, Private, Flat };

/// Accepted for source compatibility. Errors are always returned.
enum class SPIRVDbgErrorHandlingKinds { Abort, Exit, Ignore };

/// The address spaces of SPIR-V friendly IR.
enum SPIRAddressSpace : uint32_t {
  SPIRAS_Private,
  SPIRAS_Global,
  SPIRAS_Constant,
  SPIRAS_Local,
  SPIRAS_Generic,
  SPIRAS_GlobalDevice,
  SPIRAS_GlobalHost,
  SPIRAS_Input,
  SPIRAS_Output,
  SPIRAS_CodeSectionINTEL,
  SPIRAS_Count
};

/// The number that each SPIRAddressSpace is to have.
using AddrSpaceMap = std::array<uint32_t, SPIRAS_Count>;

/// The number that \p Map gives \p Space. One that SPIR lacks keeps its own,
/// and so does every space if \p Map is null.
inline uint32_t lookUpAddrSpace(const AddrSpaceMap *Map, uint32_t Space) {
  return Map && Space < Map->size() ? (*Map)[Space] : Space;
}

/// What a device takes. LLVMSPIRVDevice.h makes one.
struct DeviceProfile {
  /// For messages.
  std::string Name;
  /// What `spirv-val --target-env` calls it. Empty if that has no name for it.
  std::string ValidatorEnvironment;
  /// The highest that it reports.
  VersionNumber Version = VersionNumber::MinimumVersion;
  /// By each capability's number: nothing if the device has it, and otherwise
  /// the OpenCL feature that it lacks.
  std::map<uint32_t, std::optional<std::string>> Capabilities;
  /// The bits of CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES and of
  /// CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: the orders and scopes that it has.
  uint32_t AtomicCapabilities = ~0U, FenceCapabilities = ~0U;
  /// Whether it takes the instruction set OpenCL.DebugInfo.100.
  bool TakesDebugSet = true;
  /// The quirks of other drivers, which this device's cannot have.
  std::vector<std::string> AbsentQuirks = {};
  /// Whether a module may have variables of its own in global memory.
  bool HasGlobalVariables = true;
  /// Whether it runs Initializer and Finalizer kernels.
  bool RunsInitializers = true;
  bool HasSubGroups = true, HasWorkGroupCollectives = true;
  /// Its extensions of OpenCL, with those that its version has made core.
  std::vector<std::string> Extensions = {};
  /// Each of its queries that gives a number, such as a limit or a set of bits.
  std::map<std::string, uint64_t, std::less<>> Numbers = {};

  bool hasExtension(llvm::StringRef Wanted) const {
    return std::find(Extensions.begin(), Extensions.end(), Wanted) !=
           Extensions.end();
  }
  /// Nothing if the device's description leaves \p Query out.
  std::optional<uint64_t> ask(llvm::StringRef Query) const {
    auto It = Numbers.find(std::string_view(Query));
    return It == Numbers.end() ? std::nullopt : std::optional(It->second);
  }
};

/// The options of one translation. A default object allows no extension.
class TranslatorOpts {
public:
  using ExtensionsStatusMap = std::map<ExtensionID, std::optional<bool>>;
  using ArgList = llvm::SmallVector<llvm::StringRef, 4>;
  using WarningHandler = std::function<void(const Diagnostic &)>;
  using TraceHandler = std::function<void(llvm::StringRef Text)>;

  TranslatorOpts() = default;
  TranslatorOpts(VersionNumber Max, const ExtensionsStatusMap &Map = {})
      : MaxVersion(Max) {
    for (auto [Ext, Allow] : Map)
      if (Allow)
        setExtension(Ext, *Allow);
  }

  void setMaxVersion(VersionNumber V) { MaxVersion = V; }
  VersionNumber getMaxVersion() const { return MaxVersion; }
  bool isAllowedToUseVersion(VersionNumber V) const { return V <= MaxVersion; }

  bool isAllowedToUseExtension(ExtensionID Ext) const {
    return Extensions[size_t(Ext)] >= Status::AllowedWithAll;
  }
  /// Whether \p Ext was allowed by its name, and not only with all the others.
  /// One that few drivers know, and that only spells anew what core SPIR-V can
  /// say, is written only then.
  bool isExtensionNamed(ExtensionID Ext) const {
    return Extensions[size_t(Ext)] == Status::Named;
  }
  /// An extension that was explicitly refused stays refused.
  void setAllowedToUseExtension(ExtensionID Ext, bool Allow = true) {
    setExtension(Ext, Allow && Extensions[size_t(Ext)] != Status::Refused);
  }
  /// Overrides whatever was said of \p Ext before.
  void setExtension(ExtensionID Ext, bool Allow) {
    Extensions[size_t(Ext)] = Allow ? Status::Named : Status::Refused;
  }
  void enableAllExtensions() {
    for (size_t I = 1; I < size_t(ExtensionID::Last); ++I)
      if (Extensions[I] != Status::Named)
        Extensions[I] = Status::AllowedWithAll;
  }

  void setDevice(DeviceProfile V) { Device = std::move(V); }
  /// Null if no device is named.
  const DeviceProfile *getDevice() const { return Device ? &*Device : nullptr; }

  /// Gives the specialization constant \p SpecId these bits when reading.
  void setSpecConst(uint32_t SpecId, uint64_t Bits) {
    SpecConsts[SpecId] = Bits;
  }
  const std::map<uint32_t, uint64_t> &getSpecConsts() const {
    return SpecConsts;
  }
  bool getSpecializationConstant(uint32_t SpecId, uint64_t &Bits) const {
    auto It = SpecConsts.find(SpecId);
    if (It != SpecConsts.end())
      Bits = It->second;
    return It != SpecConsts.end();
  }

  /// Translates only these kernels and what they reach, or with no name the
  /// whole module. The name "*" stands for every kernel.
  void setEntryPoints(std::vector<std::string> Names) {
    EntryPoints = std::move(Names);
  }
  const std::vector<std::string> &getEntryPoints() const { return EntryPoints; }

  /// Runs LLVM's verifier on IR before it is written and after it is read, and
  /// makes what that finds an error.
  void setVerifyEnabled(bool V) { Verifies = V; }
  bool isVerifyEnabled() const { return Verifies; }

  /// \p Handler is called on the thread that translates. Without one, warnings
  /// are dropped.
  void setWarningHandler(WarningHandler Handler) {
    OnWarning = std::move(Handler);
  }
  const WarningHandler &getWarningHandler() const { return OnWarning; }

  /// Checks the IR after each pass of lowering, to find a fault in a pass. A
  /// build with assertions always does.
  void setVerifyEachPass(bool V) { VerifiesPasses = V; }
  bool shouldVerifyEachPass() const { return VerifiesPasses; }

  /// \p Handler is given the text that the two options below ask for, on the
  /// thread that translates.
  void setTraceHandler(TraceHandler Handler) { OnTrace = std::move(Handler); }
  const TraceHandler &getTraceHandler() const { return OnTrace; }
  /// Traces the IR after each of these passes of lowering.
  void setPrintAfter(std::vector<std::string> Passes) {
    PrintedPasses = std::move(Passes);
  }
  const std::vector<std::string> &getPrintAfter() const {
    return PrintedPasses;
  }
  /// Traces the functions that each indirect call may reach.
  void setPrintCallTargets(bool V) { PrintsCallTargets = V; }
  bool shouldPrintCallTargets() const { return PrintsCallTargets; }

  /// Writes without the workarounds for these faults of drivers.
  void setDisabledQuirks(std::vector<std::string> Names) {
    DisabledQuirks = std::move(Names);
  }
  const std::vector<std::string> &getDisabledQuirks() const {
    return DisabledQuirks;
  }

  void setDesiredBIsRepresentation(BIsRepresentation V) { Builtins = V; }
  BIsRepresentation getDesiredBIsRepresentation() const { return Builtins; }

  /// Reads images, samplers, events, queues and pipes as pointers, not as
  /// target types, unless the IR is SPIR-V friendly. By default it is so before
  /// LLVM 22.
  void setHandlesAsPointers(bool V) { HandlePointers = V; }
  std::optional<bool> getHandlesAsPointers() const { return HandlePointers; }

  void setBuiltinFormat(BuiltinFormat V) { VariableFormat = V; }
  BuiltinFormat getBuiltinFormat() const { return VariableFormat; }

  void setFPContractMode(FPContractMode V) { Contraction = V; }
  FPContractMode getFPContractMode() const { return Contraction; }

  void setDebugInfoEIS(DebugInfoEIS V) { DebugSet = V; }
  DebugInfoEIS getDebugInfoEIS() const { return DebugSet; }

  void setExtInst(ExtInst V) { ExtendedSet = V; }
  ExtInst getExtInst() const { return ExtendedSet; }

  void setAddressSpaceZero(AddressSpaceZero V) { SpaceZero = V; }
  AddressSpaceZero getAddressSpaceZero() const { return SpaceZero; }

  /// Promotes allocas to registers before writing.
  void setMemToRegEnabled(bool V) { MemToReg = V; }
  bool isSPIRVMemToRegEnabled() const { return MemToReg; }

  /// Carries attributes and metadata in NonSemantic.AuxData.
  void setPreserveAuxData(bool V) { AuxData = V; }
  bool preserveAuxData() const { return AuxData; }

  /// Gives kernels `!kernel_arg_name` when reading.
  void setGenKernelArgNameMDEnabled(bool V) { ArgNames = V; }
  void enableGenArgNameMD() { ArgNames = true; }
  bool isGenArgNameMDEnabled() const { return ArgNames; }

  /// Writes DWARF operations that the debug set does not define.
  void setAllowExtraDIExpressionsEnabled(bool V) { ExtraDIExpressions = V; }
  bool allowExtraDIExpressions() const { return ExtraDIExpressions; }

  /// Unknown intrinsics that start with one of these prefixes are written as
  /// calls to imported functions. An empty prefix matches them all.
  void setSPIRVAllowUnknownIntrinsics(const ArgList &Prefixes) {
    IntrinsicPrefixes.assign(Prefixes.begin(), Prefixes.end());
  }
  bool isUnknownIntrinsicAllowed(llvm::StringRef Name) const {
    for (const std::string &Prefix : IntrinsicPrefixes)
      if (Name.starts_with(Prefix))
        return true;
    return false;
  }

  /// Writes llvm.fmuladd as `mad`, and not as a multiply and an add.
  void setReplaceLLVMFmulAddWithOpenCLMad(bool V) { FMulAddAsMad = V; }
  bool shouldReplaceLLVMFmulAddWithOpenCLMad() const { return FMulAddAsMad; }

  /// Carries `!kernel_arg_type` and `!kernel_arg_type_qual` in OpString.
  void setPreserveOCLKernelArgTypeMetadataThroughString(bool V) {
    ArgTypeStrings = V;
  }
  bool shouldPreserveOCLKernelArgTypeMetadataThroughString() const {
    return ArgTypeStrings;
  }

  /// Puts functions in address space 9, or storage class CodeSectionINTEL.
  void setEmitFunctionPtrAddrSpace(bool V) { FunctionAddrSpace = V; }
  bool shouldEmitFunctionPtrAddrSpace() const { return FunctionAddrSpace; }

  /// Reads for this target, and not for SPIR: amdgcn, nvptx64, x86_64 or
  /// aarch64. It decides the address spaces, so it excludes the two options
  /// below.
  void setTargetTriple(std::string V) { TargetTriple = std::move(V); }
  const std::string &getTargetTriple() const { return TargetTriple; }

  /// Gives the address spaces other numbers when reading.
  void setAddrSpaceMap(const AddrSpaceMap &V) { SpaceNumbers = V; }
  /// Null if none was set.
  const AddrSpaceMap *getAddrSpaceMap() const {
    return SpaceNumbers ? &*SpaceNumbers : nullptr;
  }
  uint32_t mapAddrSpace(uint32_t Space) const {
    return lookUpAddrSpace(getAddrSpaceMap(), Space);
  }

  /// The address space of the functions that are read. By default it is that of
  /// private memory.
  void setFunctionProgramAddrSpace(uint32_t V) { ProgramSpace = V; }
  uint32_t getFunctionProgramAddrSpace() const {
    return ProgramSpace.value_or(mapAddrSpace(SPIRAS_Private));
  }

  /// Reads only the function variants for the device that the rest describe.
  /// What is not said of the device matches anything.
  void setFnVarSpecEnable(bool V) { SelectsVariant = V; }
  bool getFnVarSpecEnable() const { return SelectsVariant; }
  void setFnVarCategory(uint32_t V) { Category = V; }
  std::optional<uint32_t> getFnVarCategory() const { return Category; }
  void setFnVarFamily(uint32_t V) { Family = V; }
  std::optional<uint32_t> getFnVarFamily() const { return Family; }
  void setFnVarArch(uint32_t V) { Architecture = V; }
  std::optional<uint32_t> getFnVarArch() const { return Architecture; }
  void setFnVarTarget(uint32_t V) { Target = V; }
  std::optional<uint32_t> getFnVarTarget() const { return Target; }
  void setFnVarFeatures(const std::vector<uint32_t> &V) { Features = V; }
  const std::vector<uint32_t> &getFnVarFeatures() const { return Features; }
  void setFnVarCapabilities(const std::vector<uint32_t> &V) {
    Capabilities = V;
  }
  const std::vector<uint32_t> &getFnVarCapabilities() const {
    return Capabilities;
  }
  /// Also writes the SPIR-V that is left for the device to this file.
  void setFnVarSpvOut(std::string Path) { VariantPath = std::move(Path); }
  const std::string &getFnVarSpvOut() const { return VariantPath; }

  /// Accepted for source compatibility. This library's own writer always runs.
  void setUseLLVMTarget(bool) {}
  /// Accepted for source compatibility. Errors are always returned.
  void setErrorHandlingKind(SPIRVDbgErrorHandlingKinds V) { OnError = V; }
  SPIRVDbgErrorHandlingKinds getErrorHandlingKind() const { return OnError; }

private:
  enum class Status : uint8_t { Unsaid, Refused, AllowedWithAll, Named };

  VersionNumber MaxVersion = VersionNumber::MaximumVersion;
  std::array<Status, size_t(ExtensionID::Last) + 1> Extensions = {};
  std::optional<DeviceProfile> Device;
  std::map<uint32_t, uint64_t> SpecConsts;
  std::vector<std::string> IntrinsicPrefixes, EntryPoints;
  std::vector<std::string> PrintedPasses, DisabledQuirks;
  std::string VariantPath, TargetTriple;
  std::optional<AddrSpaceMap> SpaceNumbers;
  WarningHandler OnWarning;
  TraceHandler OnTrace;
  BIsRepresentation Builtins = BIsRepresentation::OpenCL12;
  BuiltinFormat VariableFormat = BuiltinFormat::Function;
  FPContractMode Contraction = FPContractMode::On;
  DebugInfoEIS DebugSet = DebugInfoEIS::OpenCL_DebugInfo_100;
  ExtInst ExtendedSet = ExtInst::OpenCL;
  AddressSpaceZero SpaceZero = AddressSpaceZero::Auto;
  std::optional<uint32_t> Category, Family, Architecture, Target, ProgramSpace;
  SPIRVDbgErrorHandlingKinds OnError = SPIRVDbgErrorHandlingKinds::Ignore;
  std::vector<uint32_t> Features, Capabilities;
  std::optional<bool> HandlePointers;
  bool SelectsVariant = false;
  bool Verifies = false;
  bool VerifiesPasses = false;
  bool PrintsCallTargets = false;
  bool MemToReg = false;
  bool AuxData = false;
  bool ArgNames = false;
  bool ExtraDIExpressions = false;
  bool FMulAddAsMad = true;
  bool ArgTypeStrings = false;
  bool FunctionAddrSpace = false;
};

} // namespace independent
} // namespace SPIRV

#endif

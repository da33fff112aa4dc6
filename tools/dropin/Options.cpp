// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The members of the Khronos TranslatorOpts that its header leaves to the
// library, and the conversion of its options to ours. Neither its layout nor
// the number of an extension is written here: they differ between releases.

#include "DropIn.h"

#include "llvm/IR/IntrinsicInst.h"

#include <string_view>

using namespace llvm;

namespace {

struct KhronosExtension {
  std::string_view Name;
  khronos::ExtensionID ID;
};

#undef EXT
#define EXT(Name) {#Name, khronos::ExtensionID::Name},
constexpr KhronosExtension KhronosExtensions[] = {
#include KHRONOS_EXTENSIONS
};
#undef EXT

/// Last, which is never allowed, if the Khronos headers lack that extension.
constexpr khronos::ExtensionID findKhronosExtension(std::string_view Name) {
  for (const KhronosExtension &Row : KhronosExtensions)
    if (Row.Name == Name)
      return Row.ID;
  return khronos::ExtensionID::Last;
}

#define EXT(Name) {own::ExtensionID::Name, findKhronosExtension(#Name)},
constexpr std::pair<own::ExtensionID, khronos::ExtensionID> OwnExtensions[] = {
#include "LLVMSPIRVExtensions.inc"
};
#undef EXT

/// We write some extensions only if they are allowed by name. To tell the two
/// ways apart, enableAllExtensions() also allows this, which is no extension.
constexpr auto AllWereEnabled = khronos::ExtensionID::First;

} // namespace

namespace SPIRV {

void khronos::TranslatorOpts::enableAllExtensions() {
  for (const KhronosExtension &Row : KhronosExtensions)
    ExtStatusMap[Row.ID] = true;
  ExtStatusMap[AllWereEnabled] = true;
}

#if KHRONOS_getAllowedSPIRVExtensionNames
std::vector<std::string> khronos::TranslatorOpts::getAllowedSPIRVExtensionNames(
    std::function<bool(khronos::ExtensionID)> &Filter) const {
  std::vector<std::string> Names;
  for (const KhronosExtension &Row : KhronosExtensions)
    if (isAllowedToUseExtension(Row.ID) && Filter(Row.ID))
      Names.emplace_back(Row.Name);
  return Names;
}
#endif

void khronos::TranslatorOpts::setSPIRVAllowUnknownIntrinsics(
    ArgList Prefixes) noexcept {
  SPIRVAllowUnknownIntrinsics = std::move(Prefixes);
}

bool khronos::TranslatorOpts::isSPIRVAllowUnknownIntrinsicsEnabled()
    const noexcept {
  return SPIRVAllowUnknownIntrinsics.has_value();
}

bool khronos::TranslatorOpts::isUnknownIntrinsicAllowed(
    IntrinsicInst *Call) const noexcept {
  own::TranslatorOpts Own;
  Own.setSPIRVAllowUnknownIntrinsics(
      SPIRVAllowUnknownIntrinsics.value_or(ArgList()));
  return Own.isUnknownIntrinsicAllowed(Call->getCalledOperand()->getName());
}

#if KHRONOS_validateFnVarOpts
// What is not said of a device matches anything, so any of these options makes
// sense without the others.
bool khronos::TranslatorOpts::validateFnVarOpts() const { return true; }
#endif

} // namespace SPIRV

namespace dropin {

khronos::TranslatorOpts withAllExtensions() {
  khronos::TranslatorOpts Opts;
  Opts.enableAllExtensions();
  return Opts;
}

// Enumerators go by name. One that a switch lacks stops the build.
#define SAME(Enumerator)                                                       \
  case khronos::Enumerator:                                                    \
    return own::Enumerator

own::BIsRepresentation convert(khronos::BIsRepresentation Value) {
  switch (Value) {
    SAME(BIsRepresentation::OpenCL12);
    SAME(BIsRepresentation::OpenCL20);
    SAME(BIsRepresentation::SPIRVFriendlyIR);
  }
  return {};
}

static own::BuiltinFormat convert(khronos::BuiltinFormat Value) {
  switch (Value) {
    SAME(BuiltinFormat::Function);
    SAME(BuiltinFormat::Global);
  }
  return {};
}

static own::DebugInfoEIS convert(khronos::DebugInfoEIS Value) {
  switch (Value) {
    SAME(DebugInfoEIS::SPIRV_Debug);
    SAME(DebugInfoEIS::OpenCL_DebugInfo_100);
    SAME(DebugInfoEIS::NonSemantic_Shader_DebugInfo_100);
    SAME(DebugInfoEIS::NonSemantic_Shader_DebugInfo_200);
  }
  return {};
}

static own::FPContractMode convert(khronos::FPContractMode Value) {
  switch (Value) {
    SAME(FPContractMode::On);
    SAME(FPContractMode::Off);
    SAME(FPContractMode::Fast);
  }
  return {};
}

#undef SAME

static void convertExtensions(const khronos::TranslatorOpts &From,
                              own::TranslatorOpts &To) {
  bool StartsWithAll = From.isAllowedToUseExtension(AllWereEnabled);
  if (StartsWithAll)
    To.enableAllExtensions();
  for (auto [Own, Khronos] : OwnExtensions)
    if (bool Allowed = From.isAllowedToUseExtension(Khronos);
        Allowed != StartsWithAll)
      To.setExtension(Own, Allowed);
}

#if KHRONOS_getFnVarSpecEnable
static void convertVariantOptions(const khronos::TranslatorOpts &From,
                                  own::TranslatorOpts &To) {
  To.setFnVarSpecEnable(From.getFnVarSpecEnable());
  if (std::optional<uint32_t> Category = From.getFnVarCategory())
    To.setFnVarCategory(*Category);
  if (std::optional<uint32_t> Family = From.getFnVarFamily())
    To.setFnVarFamily(*Family);
  if (std::optional<uint32_t> Architecture = From.getFnVarArch())
    To.setFnVarArch(*Architecture);
  if (std::optional<uint32_t> Target = From.getFnVarTarget())
    To.setFnVarTarget(*Target);
  To.setFnVarFeatures(From.getFnVarFeatures());
  To.setFnVarCapabilities(From.getFnVarCapabilities());
  To.setFnVarSpvOut(From.getFnVarSpvOut());
}
#endif

/// The options that do not depend on a module.
static own::TranslatorOpts convert(const khronos::TranslatorOpts &From) {
  // Both number a version as a module's header does.
  own::TranslatorOpts To(std::min(own::VersionNumber(From.getMaxVersion()),
                                  own::VersionNumber::MaximumVersion));
  convertExtensions(From, To);
  To.setAllowExtraDIExpressionsEnabled(From.allowExtraDIExpressions());
  To.setBuiltinFormat(convert(From.getBuiltinFormat()));
  To.setDebugInfoEIS(convert(From.getDebugInfoEIS()));
  To.setDesiredBIsRepresentation(convert(From.getDesiredBIsRepresentation()));
  To.setEmitFunctionPtrAddrSpace(From.shouldEmitFunctionPtrAddrSpace());
  To.setFPContractMode(convert(From.getFPContractMode()));
  To.setGenKernelArgNameMDEnabled(From.isGenArgNameMDEnabled());
  To.setMemToRegEnabled(From.isSPIRVMemToRegEnabled());
  To.setPreserveAuxData(From.preserveAuxData());
  To.setPreserveOCLKernelArgTypeMetadataThroughString(
      From.shouldPreserveOCLKernelArgTypeMetadataThroughString());
  // There, either option asks for `mad`, and to set one clears the other.
  To.setReplaceLLVMFmulAddWithOpenCLMad(
      From.shouldReplaceLLVMFmulAddWithOpenCLMad() ||
      From.getExtInst() == khronos::ExtInst::OpenCL);
#if KHRONOS_getFnVarSpecEnable
  convertVariantOptions(From, To);
#endif
#if KHRONOS_getAddrSpaceMap
  if (const own::AddrSpaceMap *Map = From.getAddrSpaceMap())
    To.setAddrSpaceMap(*Map);
#endif
#if KHRONOS_getFunctionProgramAddrSpace
  To.setFunctionProgramAddrSpace(From.getFunctionProgramAddrSpace());
#endif
  return To;
}

own::TranslatorOpts convert(const khronos::TranslatorOpts &From,
                            Module &ToWrite) {
  own::TranslatorOpts To = convert(From);
  if (!From.isSPIRVAllowUnknownIntrinsicsEnabled())
    return To;
  own::TranslatorOpts::ArgList Allowed;
  for (Function &F : ToWrite)
    if (auto *Call = F.isIntrinsic() && !F.use_empty()
                         ? dyn_cast<IntrinsicInst>(F.user_back())
                         : nullptr;
        Call && From.isUnknownIntrinsicAllowed(Call))
      Allowed.push_back(F.getName());
  To.setSPIRVAllowUnknownIntrinsics(Allowed);
  return To;
}

own::TranslatorOpts convert(const khronos::TranslatorOpts &From,
                            const own::SPIRVModule &ToRead) {
  own::TranslatorOpts To = convert(From);
  for (const own::SpecConstantInfo &Constant : ToRead.specConstants())
    if (uint64_t Bits; From.getSpecializationConstant(Constant.ID, Bits))
      To.setSpecConst(Constant.ID, Bits);
  return To;
}

} // namespace dropin

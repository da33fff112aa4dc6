// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The functions of the Khronos LLVMSPIRVLib.h, but for its passes.

#include "DropIn.h"

#include <sstream>

using namespace llvm;
using dropin::convert;
using dropin::withAllExtensions;

namespace SPIRV {
/// No header declares this, but the Khronos library exports it for its command.
/// While a program has it set, modules are written and read as .spt. The
/// library itself never changes it.
bool SPIRVUseTextFormat = false;
} // namespace SPIRV

/// Consumes \p E. The text of a failure goes to \p ErrMsg.
static bool failed(Error E, std::string &ErrMsg) {
  if (!E)
    return false;
  ErrMsg = toString(std::move(E));
  return true;
}

static Expected<own::SPIRVModule> parse(std::istream &IS) {
  std::ostringstream Bytes;
  Bytes << IS.rdbuf();
  return SPIRV::SPIRVUseTextFormat ? own::SPIRVModule::parseText(Bytes.str())
                                   : own::SPIRVModule::parse(Bytes.str());
}

static std::unique_ptr<Module> read(LLVMContext &Context,
                                    own::SPIRVModule &Parsed,
                                    const khronos::TranslatorOpts &Opts,
                                    std::string &ErrMsg) {
  return own::convertSpirvToLLVM(Context, Parsed, convert(Opts, Parsed),
                                 ErrMsg);
}

static void appendSpecConstants(const own::SPIRVModule &Parsed,
                                std::vector<khronos::SpecConstInfoTy> &Info) {
  for (const own::SpecConstantInfo &Constant : Parsed.specConstants()) {
    khronos::SpecConstInfoTy &Added = Info.emplace_back();
    Added.ID = Constant.ID;
    Added.Size = Constant.Size;
    Added.Type = Constant.Type;
  }
}

/// Each library has a report of numbers and one of text, and all four have the
/// same members.
template <typename To, typename From> static To copyReport(const From &Report) {
  auto Copy = To();
  Copy.Version = decltype(Copy.Version)(Report.Version);
  Copy.MemoryModel = Report.MemoryModel;
  Copy.AddrModel = Report.AddrModel;
  Copy.Extensions = Report.Extensions;
  Copy.ExtendedInstructionSets = Report.ExtendedInstructionSets;
  Copy.Capabilities = Report.Capabilities;
  return Copy;
}

namespace SPIRV {

bool isSpirvBinary(const std::string &Image) {
  return own::isSpirvBinary(Image);
}

bool isSpirvText(std::string &Image) { return own::isSpirvText(Image); }

bool convertSpirv(std::istream &IS, std::ostream &OS, std::string &ErrMsg,
                  bool FromText, bool ToText) {
  return own::convertSpirv(IS, OS, ErrMsg, FromText, ToText);
}

bool convertSpirv(std::string &Input, std::string &Output, std::string &ErrMsg,
                  bool ToText) {
  std::istringstream IS(Input);
  std::ostringstream OS;
  if (!own::convertSpirv(IS, OS, ErrMsg, own::isSpirvText(Input), ToText))
    return false;
  Output = OS.str();
  return true;
}

std::unique_ptr<khronos::SPIRVModule>
readSpirvModule(std::istream &IS, const khronos::TranslatorOpts &Opts,
                std::string &ErrMsg) {
  Expected<own::SPIRVModule> Parsed = parse(IS);
  if (failed(Parsed.takeError(), ErrMsg) ||
      failed(Parsed->check(convert(Opts, *Parsed)), ErrMsg))
    return nullptr;
  return std::make_unique<khronos::SPIRVModule>(std::move(*Parsed), Opts);
}

std::unique_ptr<khronos::SPIRVModule> readSpirvModule(std::istream &IS,
                                                      std::string &ErrMsg) {
  return readSpirvModule(IS, withAllExtensions(), ErrMsg);
}

std::optional<khronos::SPIRVModuleReport> getSpirvReport(std::istream &IS,
                                                         int &ErrCode) {
  if (auto Report = own::getSpirvReport(IS, ErrCode))
    return copyReport<khronos::SPIRVModuleReport>(*Report);
  return std::nullopt;
}

std::optional<khronos::SPIRVModuleReport> getSpirvReport(std::istream &IS) {
  if (auto Report = own::getSpirvReport(IS))
    return copyReport<khronos::SPIRVModuleReport>(*Report);
  return std::nullopt;
}

khronos::SPIRVModuleTextReport
formatSpirvReport(const khronos::SPIRVModuleReport &Report) {
  return copyReport<khronos::SPIRVModuleTextReport>(
      own::formatSpirvReport(copyReport<own::SPIRVModuleReport>(Report)));
}

std::string getErrorMessage(int ErrCode) {
  // The header promises an empty string for a code that is not known.
  bool IsKnown = !own::getKindName(own::ErrorKind(ErrCode)).empty();
  return IsKnown ? own::getErrorMessage(ErrCode) : "";
}

} // namespace SPIRV

namespace llvm {

bool writeSpirv(Module *M, const khronos::TranslatorOpts &Opts,
                std::ostream &OS, std::string &ErrMsg) {
  if (!SPIRV::SPIRVUseTextFormat)
    return own::writeSpirv(M, convert(Opts, *M), OS, ErrMsg);
  std::stringstream Binary;
  return own::writeSpirv(M, convert(Opts, *M), Binary, ErrMsg) &&
         own::convertSpirv(Binary, OS, ErrMsg, /*FromText=*/false,
                           /*ToText=*/true);
}

bool writeSpirv(Module *M, std::ostream &OS, std::string &ErrMsg) {
  return writeSpirv(M, withAllExtensions(), OS, ErrMsg);
}

bool readSpirv(LLVMContext &Context, const khronos::TranslatorOpts &Opts,
               std::istream &IS, Module *&M, std::string &ErrMsg) {
  Expected<own::SPIRVModule> Parsed = parse(IS);
  M = failed(Parsed.takeError(), ErrMsg)
          ? nullptr
          : read(Context, *Parsed, Opts, ErrMsg).release();
  return M;
}

bool readSpirv(LLVMContext &Context, std::istream &IS, Module *&M,
               std::string &ErrMsg) {
  return readSpirv(Context, withAllExtensions(), IS, M, ErrMsg);
}

std::unique_ptr<Module> convertSpirvToLLVM(LLVMContext &Context,
                                           khronos::SPIRVModule &Parsed,
                                           const khronos::TranslatorOpts &Opts,
                                           std::string &ErrMsg) {
  return read(Context, Parsed.Contents, Opts, ErrMsg);
}

std::unique_ptr<Module> convertSpirvToLLVM(LLVMContext &Context,
                                           khronos::SPIRVModule &Parsed,
                                           std::string &ErrMsg) {
  return read(Context, Parsed.Contents, Parsed.ReadWith, ErrMsg);
}

bool getSpecConstInfo(std::istream &IS,
                      std::vector<khronos::SpecConstInfoTy> &Info) {
  Expected<own::SPIRVModule> Parsed = parse(IS);
  if (errorToBool(Parsed.takeError()))
    return false;
  appendSpecConstants(*Parsed, Info);
  return true;
}

#if KHRONOS_getSpecConstInfo > 1
bool getSpecConstInfo(std::istream &IS, const khronos::TranslatorOpts &Opts,
                      std::vector<khronos::SpecConstInfoTy> &Info) {
  std::string ErrMsg;
  auto Parsed = SPIRV::readSpirvModule(IS, Opts, ErrMsg);
  if (Parsed)
    appendSpecConstants(Parsed->Contents, Info);
  return Parsed != nullptr;
}
#endif

bool regularizeLlvmForSpirv(Module *M, std::string &ErrMsg,
                            const khronos::TranslatorOpts &Opts) {
  return own::regularizeLlvmForSpirv(M, ErrMsg, convert(Opts, *M));
}

bool regularizeLlvmForSpirv(Module *M, std::string &ErrMsg) {
  return regularizeLlvmForSpirv(M, ErrMsg, withAllExtensions());
}

#if KHRONOS_getAddrSpaceMap
void mangleOpenClBuiltin(const std::string &Name, ArrayRef<Type *> ArgTypes,
                         std::string &MangledName,
                         const own::AddrSpaceMap *Map) {
  own::mangleOpenClBuiltin(Name, ArgTypes, MangledName, Map);
}
#else
void mangleOpenClBuiltin(const std::string &Name, ArrayRef<Type *> ArgTypes,
                         std::string &MangledName) {
  own::mangleOpenClBuiltin(Name, ArgTypes, MangledName);
}
#endif

} // namespace llvm

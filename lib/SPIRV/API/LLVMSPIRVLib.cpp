// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The API of the Khronos translator, as a thin layer over the C++ API.

#include "LLVMSPIRVLib.h"

#include "Format/Format.h"

using namespace spirv;
using SPIRV::SPIRVModule;

static Options withAllExtensions() {
  Options Opts;
  Opts.enableAllExtensions();
  return Opts;
}

/// Consumes \p E. The text of a failure goes to \p ErrMsg.
static bool succeeded(Error E, std::string &ErrMsg) {
  if (!E)
    return true;
  ErrMsg = toString(std::move(E));
  return false;
}

/// Reads the stream's buffer itself, which throws nothing and sets no state.
static std::string readAll(std::istream &IS) {
  std::string Bytes;
  std::streambuf *Buffer = IS.rdbuf();
  constexpr std::streamsize Chunk = 1 << 12;
  while (Buffer && Buffer->sgetc() != std::istream::traits_type::eof()) {
    size_t Size = Bytes.size();
    std::streamsize Wanted = std::max(Buffer->in_avail(), Chunk);
    Bytes.resize(Size + Wanted);
    Bytes.resize(Size + Buffer->sgetn(&Bytes[Size], Wanted));
  }
  return Bytes;
}

static bool writeAll(std::ostream &OS, StringRef Bytes, std::string &ErrMsg) {
  if (OS.write(Bytes.data(), std::streamsize(Bytes.size())))
    return true;
  ErrMsg = "the output stream failed";
  return false;
}

bool SPIRV::isSpirvBinary(const std::string &Image) { return isBinary(Image); }

bool SPIRV::isSpirvText(const std::string &Image) { return isText(Image); }

bool SPIRV::convertSpirv(std::istream &IS, std::ostream &OS,
                         std::string &ErrMsg, bool FromText, bool ToText) {
  std::string Bytes = readAll(IS);
  Expected<SPIRVModule> M =
      FromText ? SPIRVModule::parseText(Bytes) : SPIRVModule::parse(Bytes);
  if (!succeeded(M.takeError(), ErrMsg))
    return false;
  return ToText ? writeAll(OS, M->text(), ErrMsg)
                : writeAll(OS, M->bytes(), ErrMsg);
}

std::unique_ptr<SPIRVModule> SPIRV::readSpirvModule(std::istream &IS,
                                                    const Options &Opts,
                                                    std::string &ErrMsg) {
  Expected<SPIRVModule> M = SPIRVModule::parse(readAll(IS));
  if (!succeeded(M.takeError(), ErrMsg) || !succeeded(M->check(Opts), ErrMsg))
    return nullptr;
  return std::make_unique<SPIRVModule>(std::move(*M));
}

std::unique_ptr<SPIRVModule> SPIRV::readSpirvModule(std::istream &IS,
                                                    std::string &ErrMsg) {
  return readSpirvModule(IS, withAllExtensions(), ErrMsg);
}

std::string SPIRV::getErrorMessage(int ErrCode) {
  switch (ErrorKind(ErrCode)) {
  case ErrorKind::Success:
    return "Success";
#define ERROR_KIND(Name, Summary)                                              \
  case ErrorKind::Name:                                                        \
    return #Name ": " Summary;
#include "LLVMSPIRVErrors.inc"
  }
  return "Unknown error code";
}

std::optional<SPIRV::SPIRVModuleReport> SPIRV::getSpirvReport(std::istream &IS,
                                                              int &ErrCode) {
  Expected<SPIRVModule> M = SPIRVModule::parse(readAll(IS));
  ErrCode = M ? 0 : int(takeDiagnostic(M.takeError()).Kind);
  return ErrCode ? std::nullopt : std::optional(M->report());
}

std::optional<SPIRV::SPIRVModuleReport>
SPIRV::getSpirvReport(std::istream &IS) {
  int ErrCode;
  return getSpirvReport(IS, ErrCode);
}

SPIRV::SPIRVModuleTextReport
SPIRV::formatSpirvReport(const SPIRVModuleReport &Report) {
  SPIRVModuleTextReport Text{
      StringRef(describe(Report.Version)).split(' ').first.str(),
      spell(Kind::MemoryModel, Report.MemoryModel),
      spell(Kind::AddressingModel, Report.AddrModel),
      Report.Extensions,
      Report.ExtendedInstructionSets,
      {}};
  for (Word Capability : Report.Capabilities)
    Text.Capabilities.push_back(spell(Kind::Capability, Capability));
  return Text;
}

bool llvm::writeSpirv(Module *M, const Options &Opts, std::ostream &OS,
                      std::string &ErrMsg) {
  Expected<SPIRV::Words> Binary = SPIRV::toSPIRV(*M, Opts);
  return succeeded(Binary.takeError(), ErrMsg) &&
         writeAll(OS, asBytes(*Binary), ErrMsg);
}

bool llvm::writeSpirv(Module *M, std::ostream &OS, std::string &ErrMsg) {
  return writeSpirv(M, withAllExtensions(), OS, ErrMsg);
}

bool llvm::readSpirv(LLVMContext &Context, const Options &Opts,
                     std::istream &IS, Module *&M, std::string &ErrMsg) {
  Expected<SPIRVModule> Parsed = SPIRVModule::parse(readAll(IS));
  M = succeeded(Parsed.takeError(), ErrMsg)
          ? convertSpirvToLLVM(Context, *Parsed, Opts, ErrMsg).release()
          : nullptr;
  return M;
}

bool llvm::readSpirv(LLVMContext &Context, std::istream &IS, Module *&M,
                     std::string &ErrMsg) {
  return readSpirv(Context, withAllExtensions(), IS, M, ErrMsg);
}

std::unique_ptr<Module> llvm::convertSpirvToLLVM(LLVMContext &Context,
                                                 SPIRVModule &Parsed,
                                                 const Options &Opts,
                                                 std::string &ErrMsg) {
  Expected<std::unique_ptr<Module>> M = Parsed.toLLVM(Context, Opts);
  return succeeded(M.takeError(), ErrMsg) ? std::move(*M) : nullptr;
}

std::unique_ptr<Module> llvm::convertSpirvToLLVM(LLVMContext &Context,
                                                 SPIRVModule &Parsed,
                                                 std::string &ErrMsg) {
  return convertSpirvToLLVM(Context, Parsed, withAllExtensions(), ErrMsg);
}

bool llvm::getSpecConstInfo(std::istream &IS, const Options &Opts,
                            std::vector<SpecConstInfoTy> &Info) {
  std::string ErrMsg;
  std::unique_ptr<SPIRVModule> M = SPIRV::readSpirvModule(IS, Opts, ErrMsg);
  if (M)
    append_range(Info, M->specConstants());
  return M != nullptr;
}

// Without options, not even an extension that is unknown matters.
bool llvm::getSpecConstInfo(std::istream &IS,
                            std::vector<SpecConstInfoTy> &Info) {
  Expected<SPIRVModule> M = SPIRVModule::parse(readAll(IS));
  if (errorToBool(M.takeError()))
    return false;
  append_range(Info, M->specConstants());
  return true;
}

bool llvm::regularizeLlvmForSpirv(Module *M, std::string &ErrMsg,
                                  const Options &Opts) {
  return succeeded(SPIRV::lowerForSPIRV(*M, Opts), ErrMsg);
}

bool llvm::regularizeLlvmForSpirv(Module *M, std::string &ErrMsg) {
  return regularizeLlvmForSpirv(M, ErrMsg, withAllExtensions());
}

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

namespace {
/// All of a stream, in words that a module can take over.
class StreamContents {
public:
  /// Reads the stream's buffer itself, which throws nothing and sets no state.
  explicit StreamContents(std::istream &IS) {
    std::streambuf *Buffer = IS.rdbuf();
    constexpr std::streamsize Chunk = 1 << 12;
    // One byte past the limit is enough to have the input refused.
    while (Buffer && Size <= UINT32_MAX &&
           Buffer->sgetc() != std::istream::traits_type::eof()) {
      std::streamsize Wanted =
          std::clamp<std::streamsize>(Buffer->in_avail(), Chunk, INT32_MAX);
      Words.resize_for_overwrite(divideCeil(Size + Wanted, sizeof(Word)));
      Size +=
          Buffer->sgetn(reinterpret_cast<char *>(Words.data()) + Size, Wanted);
    }
    Words.truncate(divideCeil(Size, sizeof(Word)));
  }

  StringRef bytes() const { return asBytes(Words).take_front(Size); }
  Expected<SPIRVModule> parse() && {
    return Size % sizeof(Word) ? SPIRVModule::parse(bytes())
                               : SPIRVModule::adopt(std::move(Words));
  }

private:
  SPIRV::Words Words;
  size_t Size = 0;
};
} // namespace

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
  StreamContents In(IS);
  Expected<SPIRVModule> M =
      FromText ? SPIRVModule::parseText(In.bytes()) : std::move(In).parse();
  if (!succeeded(M.takeError(), ErrMsg))
    return false;
  return ToText ? writeAll(OS, M->text(), ErrMsg)
                : writeAll(OS, M->bytes(), ErrMsg);
}

std::unique_ptr<SPIRVModule> SPIRV::readSpirvModule(std::istream &IS,
                                                    const Options &Opts,
                                                    std::string &ErrMsg) {
  Expected<SPIRVModule> M = StreamContents(IS).parse();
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
  Expected<SPIRVModule> M = StreamContents(IS).parse();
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
  Expected<SPIRVModule> Parsed = StreamContents(IS).parse();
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
  Expected<SPIRVModule> M = StreamContents(IS).parse();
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

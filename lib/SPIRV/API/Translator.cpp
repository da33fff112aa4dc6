// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The C++ API: each function joins steps that the other folders take.

#include "LLVMSPIRVTranslator.h"

#include "API/KernelSelection.h"
#include "Builtins/Typing.h"
#include "Extensions/FunctionVariants/Variants.h"
#include "Format/Format.h"
#include "IR/Verify.h"
#include "Lowering/Lowering.h"
#include "Module/Kernels.h"
#include "Module/Queries.h"
#include "Module/Symbols.h"
#include "Reader/Reader.h"
#include "Writer/Writer.h"

#include "llvm/IR/Module.h"
#include "llvm/Support/Endian.h"

#include <fstream>

using namespace spirv;
using SPIRV::Phase;
using SPIRV::SPIRVModule;

static void endPhase(SPIRV::PhaseHandler AfterPhase, Phase Ended) {
  if (AfterPhase)
    AfterPhase(Ended);
}

/// Runs LLVM's verifier on the caller's module, if the options ask for that.
static Error verifyInput(const Module &M, const Options &Opts) {
  return Opts.isVerifyEnabled() ? verifyIR(M, ErrorKind::InvalidLlvmModule)
                                : Error::success();
}

/// Erases what the entry points of \p Opts do not reach, if there are any.
static Error keepChosenKernels(Module &M, const Options &Opts) {
  if (Opts.getEntryPoints().empty())
    return Error::success();
  if (Error E = selectKernels(M, Opts.getEntryPoints(), [](Function &F) {
        return makeError(ErrorKind::InvalidLlvmModule,
                         "the body of '" + F.getName() + "' is not loaded",
                         "give the bitcode to loadIR(), which loads only what "
                         "the kernels reach");
      }))
    return E;
  eraseLeftovers(M);
  return Error::success();
}

Expected<SPIRV::Words> SPIRV::toSPIRV(Module &M, const Options &Opts,
                                      PhaseHandler AfterPhase) {
  if (Error E = verifyInput(M, Opts))
    return std::move(E);
  if (Opts.isVerifyEnabled())
    endPhase(AfterPhase, Phase::Verify);
  if (Error E = keepChosenKernels(M, Opts))
    return std::move(E);
  Expected<Words> Binary =
      writeModule(M, Opts, [&] { endPhase(AfterPhase, Phase::Lower); });
  if (Binary)
    endPhase(AfterPhase, Phase::Write);
  return Binary;
}

Error SPIRV::lowerForSPIRV(Module &M, const Options &Opts) {
  if (Error E = verifyInput(M, Opts))
    return E;
  if (Error E = keepChosenKernels(M, Opts))
    return E;
  Diagnostics Diags;
  Gate Features(Opts, Diags);
  applyTriple(M, Features, Diags);
  if (!Diags.failed())
    lower(M, Opts, Features, Diags, listLoweringFamilies());
  return Diags.takeError();
}

Expected<std::unique_ptr<Module>> SPIRV::toLLVM(LLVMContext &Context,
                                                ArrayRef<Word> Binary,
                                                const Options &Opts) {
  Expected<SPIRVModule> Parsed = SPIRVModule::parse(asBytes(Binary));
  if (!Parsed)
    return Parsed.takeError();
  return Parsed->toLLVM(Context, Opts);
}

/// \p Bytes up to the first function. All of them if they are malformed before
/// that, or are not whole words, so that the parser says what is wrong.
static StringRef dropFunctions(StringRef Bytes) {
  if (!isBinary(Bytes) || Bytes.size() % sizeof(Word))
    return Bytes;
  endianness Order = support::endian::read32le(Bytes.data()) == MagicNumber
                         ? endianness::little
                         : endianness::big;
  for (size_t At = HeaderSize * sizeof(Word); At < Bytes.size();) {
    Word First = support::endian::read32(Bytes.data() + At, Order);
    if (Inst(&First).op() == Op::Function)
      return Bytes.take_front(At);
    size_t Size = First >> 16;
    if (!Size)
      break;
    At += Size * sizeof(Word);
  }
  return Bytes;
}

struct SPIRVModule::Contents {
  ParsedModule In;
  /// The text that it was parsed from. Empty if that was binary.
  std::string Source;

  static Expected<SPIRVModule> wrap(Expected<ParsedModule> In,
                                    StringRef Source = "") {
    if (!In)
      return In.takeError();
    return SPIRVModule(
        std::make_unique<Contents>(Contents{std::move(*In), Source.str()}));
  }

  Error addLine(Error E) const {
    return Source.empty() ? std::move(E) : withLine(std::move(E), Source);
  }
};

SPIRVModule::SPIRVModule(std::unique_ptr<Contents> Parsed)
    : Parsed(std::move(Parsed)) {}
SPIRVModule::SPIRVModule(SPIRVModule &&) noexcept = default;
SPIRVModule &SPIRVModule::operator=(SPIRVModule &&) noexcept = default;
SPIRVModule::~SPIRVModule() = default;

Expected<SPIRVModule> SPIRVModule::parse(StringRef Bytes) {
  return Contents::wrap(parseBinary(Bytes));
}

Expected<SPIRVModule> SPIRVModule::parseHead(StringRef Bytes) {
  return parse(dropFunctions(Bytes));
}

Expected<SPIRVModule> SPIRVModule::adopt(Words Binary) {
  return Contents::wrap(parseWords(std::move(Binary)));
}

Expected<SPIRVModule> SPIRVModule::parseText(StringRef Text) {
  return Contents::wrap(spirv::parseText(Text), Text);
}

ArrayRef<Word> SPIRVModule::words() const { return Parsed->In.words(); }

StringRef SPIRVModule::bytes() const { return asBytes(words()); }

std::string SPIRVModule::text() const { return printText(words()); }

SPIRV::SPIRVModuleReport SPIRVModule::report() const {
  Summary S = summaryOf(Parsed->In);
  return {Parsed->In.version(),
          S.MemoryModel,
          S.AddressingModel,
          std::move(S.Extensions),
          std::move(S.InstructionSets),
          std::move(S.Capabilities)};
}

std::vector<SPIRV::SpecConstantInfo> SPIRVModule::specConstants() const {
  std::vector<SpecConstantInfo> All;
  for (const SpecConstant &S : specConstantsOf(Parsed->In))
    All.push_back({S.SpecId, S.Bytes, S.Type});
  return All;
}

std::vector<SPIRV::KernelInfo> SPIRVModule::kernels() const {
  return kernelsOf(Parsed->In);
}

std::vector<SPIRV::SymbolInfo> SPIRVModule::symbols() const {
  return symbolsOf(Parsed->In);
}

Error SPIRVModule::check(const Options &Opts) const {
  if (Error E = checkVersion(Parsed->In, Opts))
    return E;
  if (Error E = checkModule(Parsed->In, Opts))
    return Parsed->addLine(std::move(E));
  return Parsed->addLine(checkExtensionOperands(Parsed->In));
}

Expected<SPIRVModule> SPIRVModule::selectVariant(const Options &Opts) const {
  return Contents::wrap(spirv::selectVariant(Parsed->In, Opts));
}

static void warnOfUnusedSpecConstants(const ParsedModule &In,
                                      const Options &Opts) {
  if (!Opts.getWarningHandler() || Opts.getSpecConsts().empty())
    return;
  std::map<Word, uint64_t> Unused = Opts.getSpecConsts();
  for (const SpecConstant &S : specConstantsOf(In))
    Unused.erase(S.SpecId);
  for (auto [SpecId, Bits] : Unused)
    warn(Opts, "the module has no specialization constant " + Twine(SpecId),
         "--spec-const-info gives those that it has");
}

/// Does what setFnVarSpvOut() asks, which is the one file that the library
/// writes.
static Error saveVariant(const SPIRVModule &In, const Options &Opts) {
  if (!Opts.getFnVarSpecEnable() || Opts.getFnVarSpvOut().empty())
    return Error::success();
  Expected<SPIRVModule> Variant = In.selectVariant(Opts);
  if (!Variant)
    return Variant.takeError();
  StringRef Bytes = Variant->bytes();
  // LLVM's own file streams end the process, or install signal handlers.
  std::ofstream File(Opts.getFnVarSpvOut(), std::ios::binary);
  if (!File.write(Bytes.data(), std::streamsize(Bytes.size())).flush())
    warn(Opts, "cannot write '" + Opts.getFnVarSpvOut() + "'");
  return Error::success();
}

Expected<std::unique_ptr<Module>>
SPIRVModule::toLLVM(LLVMContext &Context, const Options &Opts,
                    PhaseHandler AfterPhase) const {
  warnOfUnusedSpecConstants(Parsed->In, Opts);
  Expected<std::unique_ptr<Module>> M = readModule(Context, Parsed->In, Opts);
  if (!M)
    return Parsed->addLine(M.takeError());
  endPhase(AfterPhase, Phase::Read);
  if (Opts.isVerifyEnabled()) {
    if (Error E = verifyIR(**M, ErrorKind::InvalidModule))
      return std::move(E);
    endPhase(AfterPhase, Phase::Verify);
  }
  if (Error E = saveVariant(*this, Opts))
    return std::move(E);
  return M;
}

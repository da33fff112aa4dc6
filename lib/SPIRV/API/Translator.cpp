// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LLVMSPIRVTranslator.h"

#include "Format/Format.h"
#include "IR/Verify.h"
#include "Lowering/Lowering.h"
#include "Module/Kernels.h"
#include "Module/Queries.h"
#include "Module/Variants.h"
#include "Reader/Reader.h"
#include "Writer/Writer.h"

#include "llvm/IR/Module.h"

#include <fstream>

using namespace spirv;
using SPIRV::SPIRVModule;

static Error verifyInput(const Module &M, const Options &Opts) {
  return Opts.isVerifyEnabled() ? verifyIR(M, ErrorKind::InvalidLlvmModule)
                                : Error::success();
}

Expected<SPIRV::Words> SPIRV::toSPIRV(Module &M, const Options &Opts) {
  if (Error E = verifyInput(M, Opts))
    return std::move(E);
  return writeModule(M, Opts);
}

Error SPIRV::lowerForSPIRV(Module &M, const Options &Opts) {
  if (Error E = verifyInput(M, Opts))
    return E;
  Diagnostics Diags;
  Gate Features(Opts, Diags);
  applyTriple(M, Features, Diags);
  if (!Diags.failed())
    lower(M, Opts, Features, Diags);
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

struct __attribute__((visibility("hidden"))) SPIRVModule::Contents
    : ParsedModule {
  explicit Contents(ParsedModule M) : ParsedModule(std::move(M)) {}

  static Expected<SPIRVModule> wrap(Expected<ParsedModule> M) {
    if (!M)
      return M.takeError();
    return SPIRVModule(std::make_unique<Contents>(std::move(*M)));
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

Expected<SPIRVModule> SPIRVModule::parseText(StringRef Text) {
  return Contents::wrap(spirv::parseText(Text));
}

ArrayRef<Word> SPIRVModule::words() const { return Parsed->words(); }

std::string SPIRVModule::text() const { return printText(words()); }

SPIRV::SPIRVModuleReport SPIRVModule::report() const {
  Summary S = summaryOf(*Parsed);
  return {Parsed->version(),
          S.MemoryModel,
          S.AddressingModel,
          std::move(S.Extensions),
          std::move(S.InstructionSets),
          std::move(S.Capabilities)};
}

std::vector<SPIRV::SpecConstantInfo> SPIRVModule::specConstants() const {
  std::vector<SpecConstantInfo> All;
  for (const SpecConstant &S : specConstantsOf(*Parsed))
    All.push_back({S.SpecId, S.Bytes, S.Type});
  return All;
}

std::vector<SPIRV::KernelInfo> SPIRVModule::kernels() const {
  return kernelsOf(*Parsed);
}

Error SPIRVModule::check(const Options &Opts) const {
  if (Error E = checkVersion(*Parsed, Opts))
    return E;
  return checkModule(*Parsed, Opts);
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

static Error saveVariant(const ParsedModule &In, const Options &Opts) {
  Expected<ParsedModule> Variant = selectVariant(In, Opts);
  if (!Variant)
    return Variant.takeError();
  StringRef Bytes = asBytes(Variant->words());
  std::ofstream File(Opts.getFnVarSpvOut(), std::ios::binary);
  if (!File.write(Bytes.data(), std::streamsize(Bytes.size())).flush())
    warn(Opts, "cannot write '" + Opts.getFnVarSpvOut() + "'");
  return Error::success();
}

Expected<std::unique_ptr<Module>>
SPIRVModule::toLLVM(LLVMContext &Context, const Options &Opts) const {
  warnOfUnusedSpecConstants(*Parsed, Opts);
  if (Opts.getFnVarSpecEnable() && !Opts.getFnVarSpvOut().empty())
    if (Error E = saveVariant(*Parsed, Opts))
      return std::move(E);
  Expected<std::unique_ptr<Module>> M = readModule(Context, *Parsed, Opts);
  if (M && Opts.isVerifyEnabled())
    if (Error E = verifyIR(**M, ErrorKind::InvalidModule,
                           asBytes(Parsed->words()).size()))
      return std::move(E);
  return M;
}

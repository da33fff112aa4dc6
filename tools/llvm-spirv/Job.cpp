// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Job.h"
#include "Files.h"
#include "Heap.h"
#include "Reports.h"
#include "Signals.h"
#include "SpecConstants.h"
#include "SpirvTools.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/MemoryBuffer.h"

namespace command {
namespace {

using SPIRV::InputFormat;
using SPIRV::SPIRVModule;

/// The way out for an input of the wrong format. Empty if the format may be
/// right.
std::string adviseOnFormat(InputFormat Format, const Request &R) {
  auto NotSpirv = [&](StringRef What) {
    return ("this is LLVM " + What + ", not SPIR-V; " +
            (R.Task == Action::Read ? "leave out -r to translate it to SPIR-V"
                                    : "translate it first, with no options"))
        .str();
  };
  switch (Format) {
  case InputFormat::SPIRVBinary:
    return "this is binary SPIR-V; use -r for IR, or -to-text for .spt";
  case InputFormat::SPIRVText:
    return "this is SPIR-V as .spt; use -r for IR, or -to-binary for .spv";
  case InputFormat::SPIRVAssembly:
    return "this is SPIR-V assembly; use -r for IR, or -to-binary for .spv";
  case InputFormat::Bitcode:
    return R.takesIR() ? "" : NotSpirv("bitcode");
  case InputFormat::IRText:
    return R.takesIR() ? "" : NotSpirv("IR");
  default:
    return R.takesIR() ? "" : "expected SPIR-V: binary, .spt or assembly";
  }
}

Stage stageOf(SPIRV::Phase Phase) {
  switch (Phase) {
  case SPIRV::Phase::Parse:
    return Stage::Input;
  case SPIRV::Phase::Verify:
    return Stage::Verify;
  case SPIRV::Phase::Lower:
    return Stage::Lower;
  case SPIRV::Phase::Write:
    return Stage::Write;
  case SPIRV::Phase::Read:
    return Stage::Read;
  }
  llvm_unreachable("every phase is a stage");
}

/// The steps of one job. The modules of IR that it makes are left to the
/// context, so that the caller decides whether to spend time destroying them.
class Steps {
public:
  Steps(const Request &R, Job &J, LLVMContext &Context)
      : R(R), J(J), Context(Context), Opts(R.Opts) {
    // Nearly every module loses a hint for want of an extension.
    Opts.setWarningHandler([&J](const SPIRV::Diagnostic &What) {
      if (!What.IsAboutHint)
        J.Warnings.push_back(What);
    });
    Opts.setTraceHandler([&J](StringRef Text) { J.Trace += Text; });
  }

  Error run();
  /// Whether the input is past that stage.
  bool hasEnded(Stage S) const { return Ended[size_t(S)]; }

private:
  void end(Stage S);
  auto endPhase() {
    return [this](SPIRV::Phase Phase) { end(stageOf(Phase)); };
  }

  /// Whether all that the answer needs stands before the first function.
  bool needsOnlyHead() const {
    return (R.Task == Action::Report || R.Task == Action::ListSpecConstants) &&
           !R.Validates;
  }

  Error translateIR(StringRef Bytes, InputFormat Format);
  Error writeSpirv(Module &M);
  Error writeIR(const Module &M);
  Expected<SPIRVModule> parseSpirv(StringRef Bytes, InputFormat Format) const;
  Error translateSpirv(const SPIRVModule &In);
  Error readSpirv(const SPIRVModule &In);
  Error validate(StringRef Binary);
  Error write(StringRef Bytes);

  const Request &R;
  Job &J;
  LLVMContext &Context;
  SPIRV::TranslatorOpts Opts;
  Clock::time_point StageStart = Clock::now();
  bool Ended[std::size(StageNames)] = {};
};

void Steps::end(Stage S) {
  Clock::time_point Now = Clock::now();
  J.Times[size_t(S)] += Now - std::exchange(StageStart, Now);
  Ended[size_t(S)] = true;
}

Error Steps::run() {
  Expected<std::unique_ptr<MemoryBuffer>> File = readFile(J.Input);
  if (!File)
    return File.takeError();
  StringRef Bytes = (*File)->getBuffer();
  InputFormat Format = SPIRV::identifyFormat(Bytes);
  if (Format == InputFormat::Empty)
    return fail("the input is empty",
                "check the command that should have written it");
  if (R.Inputs.size() == 1 && (R.takesIR() || R.Task == Action::Read))
    prepareHeap(Bytes.size());
  if (R.takesIR())
    return translateIR(Bytes, Format);

  Expected<SPIRVModule> In = parseSpirv(Bytes, Format);
  if (!In)
    return In.takeError();
  end(Stage::Input);
  if (Error E = validate(In->bytes()))
    return E;
  return translateSpirv(*In);
}

Error Steps::translateIR(StringRef Bytes, InputFormat Format) {
  if (std::string WayOut = adviseOnFormat(Format, R); !WayOut.empty())
    return fail("the input is not LLVM IR", WayOut);
  Expected<std::unique_ptr<Module>> Loaded =
      SPIRV::loadIR(Context, {Bytes, J.name()}, Opts, endPhase());
  if (!Loaded)
    return Loaded.takeError();
  Module &M = *Loaded->release();
  // Loading has chosen the kernels.
  Opts.setEntryPoints({});
  if (R.Task == Action::Write)
    return writeSpirv(M);
  if (Error E = SPIRV::lowerForSPIRV(M, Opts))
    return E;
  end(Stage::Lower);
  return writeIR(M);
}

Error Steps::writeSpirv(Module &M) {
  Expected<SPIRV::Words> Words = SPIRV::toSPIRV(M, Opts, endPhase());
  if (!Words)
    return Words.takeError();
  StringRef Binary(reinterpret_cast<const char *>(Words->data()),
                   Words->size_in_bytes());
  if (Error E = validate(Binary))
    return E;
  if (R.WritesAssembly) {
    Expected<std::string> Assembly = disassemble(Binary);
    return Assembly ? write(*Assembly) : Assembly.takeError();
  }
  if (R.WritesSpt) {
    Expected<SPIRVModule> Parsed = SPIRVModule::adopt(std::move(*Words));
    return Parsed ? write(Parsed->text()) : Parsed.takeError();
  }
  return write(Binary);
}

Error Steps::writeIR(const Module &M) {
  Expected<std::string> Bytes = SPIRV::saveIR(M, R.WritesTextIR);
  return Bytes ? write(*Bytes) : Bytes.takeError();
}

Expected<SPIRVModule> Steps::parseSpirv(StringRef Bytes,
                                        InputFormat Format) const {
  // Converting a file to its own format would by default replace it.
  if (Format == InputFormat::SPIRVBinary && R.Task != Action::ToBinary)
    return needsOnlyHead() ? SPIRVModule::parseHead(Bytes)
                           : SPIRVModule::parse(Bytes);
  if (Format == InputFormat::SPIRVText && R.Task != Action::ToText)
    return SPIRVModule::parseText(Bytes);
  if (Format != InputFormat::SPIRVAssembly)
    return fail(SPIRV::ErrorKind::InvalidMagicNumber,
                R.Task == Action::ToBinary ? "the input is not SPIR-V as text"
                : R.Task == Action::ToText ? "the input is not binary SPIR-V"
                                           : "the input is not SPIR-V",
                adviseOnFormat(Format, R));
  Expected<std::string> Binary = assemble(Bytes, Opts.getMaxVersion());
  if (!Binary)
    return Binary.takeError();
  return SPIRVModule::parse(*Binary);
}

Error Steps::translateSpirv(const SPIRVModule &In) {
  switch (R.Task) {
  case Action::ToText:
    return write(In.text());
  case Action::ToBinary:
    if (Error E = In.check(Opts))
      return E;
    return write(In.bytes());
  case Action::ListSpecConstants:
    return write(listSpecConstants(In));
  case Action::Report:
    return write(describeModule(In));
  case Action::ListKernels:
    return write(listKernels(In));
  case Action::ListSymbols:
    return write(listSymbols(In));
  default:
    assert(R.Task == Action::Read && "the other actions take no SPIR-V");
    return readSpirv(In);
  }
}

Error Steps::readSpirv(const SPIRVModule &In) {
  Opts.setVerifyEnabled(true);
  if (Error E = applySpecConstants(R.SpecConstants, In, Opts))
    return E;
  Expected<std::unique_ptr<Module>> Read = In.toLLVM(Context, Opts, endPhase());
  if (!Read)
    return Read.takeError();
  const Module &M = *Read->release();
  // After the reading, so that a module that is refused leaves no file.
  if (!R.VariantOutput.empty()) {
    Expected<SPIRVModule> Variant = In.selectVariant(Opts);
    if (!Variant)
      return Variant.takeError();
    if (Error E = writeFile(R.VariantOutput, Variant->bytes()))
      return E;
  }
  return writeIR(M);
}

Error Steps::validate(StringRef Binary) {
  if (!R.Validates)
    return Error::success();
  Error E = runValidator(Binary, R.takesIR() ? Opts.getDevice() : nullptr);
  end(Stage::Validate);
  return E;
}

Error Steps::write(StringRef Bytes) {
  Error E = writeFile(J.Output, Bytes);
  end(Stage::Output);
  return E;
}

} // namespace

void prepareLLVM() {
  installSignalHandlers();
  // LLVM trusts bitcode, and one damaged file must not end the other jobs.
  CrashRecoveryContext::Enable();
  // The library verifies what it loads, so the bitcode reader need not as well.
  if (cl::Option *Skip =
          cl::getRegisteredOptions().lookup("disable-auto-upgrade-debug-info"))
    Skip->addOccurrence(0, "", "true");
}

void Job::run(const Request &R) {
  auto Context = std::make_unique<LLVMContext>();
  Steps Work(R, *this, *Context);
  auto RunSteps = [&] {
    if (Error E = Work.run())
      Failed = takeFailure(std::move(E));
  };
  // A crash fails one input of a batch, with the status that a shell would
  // give.
  if (R.Inputs.size() == 1) {
    RunSteps();
  } else if (CrashRecoveryContext Recovery; !Recovery.RunSafely(RunSteps)) {
    Failed = takeFailure(fail("the translator crashed on this input"));
    Failed->ExitStatus = Recovery.RetCode;
    return BuryPointer(std::move(Context));
  }
  // Scripts know 1 as the status of IR that does not parse.
  if (Failed && Failed->What.Kind == SPIRV::ErrorKind::InvalidLlvmModule &&
      R.takesIR() && !Work.hasEnded(Stage::Input))
    Failed->ExitStatus = 1;
  // Tearing the IR down is wasted time if the process is about to end, and is
  // not safe if LLVM crashed while loading it.
  if (R.Inputs.size() == 1 || (R.takesIR() && !Work.hasEnded(Stage::Verify)))
    BuryPointer(std::move(Context));
}

} // namespace command

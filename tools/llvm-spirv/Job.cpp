// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Job.h"
#include "Content.h"
#include "Files.h"
#include "Format/Format.h"
#include "IR/Verify.h"
#include "Lowering/Lowering.h"
#include "Module/Variants.h"
#include "Reader/Reader.h"
#include "Reports.h"
#include "Writer/Writer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

namespace spirv {

namespace {

/// The steps of one job. Its modules belong to the context.
class Runner {
public:
  Runner(const Command &C, Job &J, LLVMContext &Ctx) : C(C), J(J), Ctx(Ctx) {}

  Error run() {
    ErrorOr<std::unique_ptr<MemoryBuffer>> File =
        MemoryBuffer::getFileOrSTDIN(J.Input);
    if (!File) {
      if (File.getError() == std::errc::is_a_directory)
        J.WayOut = "name the files in it, with --output-dir for their outputs";
      return createStringError("Cannot read '" + J.Input +
                               "': " + File.getError().message());
    }
    std::string Storage;
    Bytes = (*File)->getBuffer();
    Is = recognize(Bytes, Storage);
    if (Is == Content::Empty) {
      J.WayOut = "check the command that should have written it";
      return createStringError("Can't translate, file is empty");
    }
    Expected<std::string> Output = C.takesIR() ? fromIR() : fromSpirv();
    if (!Output)
      return Output.takeError();
    Error E = writeFile(J.Output, *Output);
    finished(Phase::Output);
    return E;
  }

  bool Crashed = false;

private:
  void finished(Phase P) {
    Clock::time_point Now = Clock::now();
    J.Times[size_t(P)] += Now - std::exchange(Since, Now);
  }

  Expected<Module *> parse() {
    if (Is > Content::IRText)
      return createStringError("The input is not LLVM IR");
    SMDiagnostic Problem;
    Module *M = nullptr;
    MemoryBufferRef Buffer(Bytes, J.name());
    // LLVM trusts bitcode, and one damaged file must not end the other jobs.
    Crashed = !CrashRecoveryContext().RunSafely(
        [&] { M = parseIR(Buffer, Problem, Ctx).release(); });
    if (Crashed)
      return createStringError("LLVM crashed while reading the input");
    if (M)
      return M;
    if (!isASCII(Problem.getLineContents().substr(Problem.getColumnNo(), 1)))
      J.WayOut = "LLVM IR takes characters beyond ASCII only in double quotes";
    std::string Text;
    raw_string_ostream OS(Text);
    Problem.print(nullptr, OS, /*ShowColors=*/false);
    return createStringError(StringRef(Text).rtrim());
  }

  /// Unusable debug information is dropped, as in LLVM's own tools.
  Error verifyInput(Module &M) {
    bool Bad = false;
    if (Error E = verifyIR(M, ErrorKind::InvalidLlvmModule, Bytes.size(), &Bad))
      return E;
    unsigned Version = getDebugMetadataVersionFromModule(M);
    if (Version != DEBUG_METADATA_VERSION && StripDebugInfo(M))
      J.Warning = "ignoring debug info with an invalid version (" +
                  std::to_string(Version) + ")";
    else if (Bad && StripDebugInfo(M))
      J.Warning = "ignoring invalid debug info";
    // What was wrong may not have gone with it.
    return Bad ? verifyIR(M, ErrorKind::InvalidLlvmModule, Bytes.size())
               : Error::success();
  }

  Error validate(ArrayRef<Word> Words) {
    if (!C.Validate)
      return Error::success();
    Error E = runSpirvTool("spirv-val", {}, asBytes(Words)).takeError();
    finished(Phase::Validate);
    return E;
  }

  std::string bytesOf(const Module &M) const {
    std::string Out;
    raw_string_ostream OS(Out);
    if (C.TextIR)
      M.print(OS, nullptr);
    else
      WriteBitcodeToFile(M, OS);
    return Out;
  }

  /// Writes SPIR-V, or lowered IR.
  Expected<std::string> fromIR() {
    Module *M = nullptr;
    if (Error E = parse().moveInto(M)) {
      if (J.WayOut.empty())
        J.WayOut = adviceOn(Bytes, Is, C.Does);
      return std::move(E);
    }
    finished(Phase::Input);
    if (Error E = verifyInput(*M))
      return std::move(E);
    finished(Phase::Verify);

    if (C.Does == Action::Regularize) {
      Diagnostics Diags;
      lower(*M, C.Opts, Gate(C.Opts, Diags), Diags);
      if (Diags.failed())
        return Diags.takeError();
      finished(Phase::Lower);
      return bytesOf(*M);
    }
    Expected<WordBuffer> Words =
        writeModule(*M, C.Opts, [&] { finished(Phase::Lower); });
    if (!Words)
      return Words.takeError();
    finished(Phase::Write);
    if (Error E = validate(*Words))
      return std::move(E);
    if (C.Disassemble)
      return runSpirvTool("spirv-dis", {}, asBytes(*Words));
    return C.Text ? printText(*Words) : asBytes(*Words).str();
  }

  Expected<ParsedModule> assemble() {
    // spirv-as would take it for the end of the text.
    if (Bytes.contains('\0'))
      return makeError(ErrorKind::InvalidModule,
                       "the assembly holds a null character");
    // Without a version in its header, spirv-as gives a module the latest.
    std::string Limit =
        "spv1." + std::to_string(Word(C.Opts.getMaxVersion()) >> 8 & 0xFF);
    SmallVector<StringRef> Args = {"--preserve-numeric-ids", "-o", "-"};
    if (!Bytes.contains("; Version: "))
      Args.append({"--target-env", Limit});
    Expected<std::string> Binary = runSpirvTool("spirv-as", Args, Bytes);
    if (!Binary)
      return Binary.takeError();
    return parseBinary(*Binary);
  }

  Expected<ParsedModule> load() {
    // Converting a file to its own format would by default replace it.
    if (Is == Content::Binary && C.Does != Action::ToBinary)
      return parseBinary(Bytes);
    if (Is == Content::Text && C.Does != Action::ToText)
      return parseText(Bytes);
    if (Is == Content::Assembly)
      return assemble();
    J.WayOut = adviceOn(Bytes, Is, C.Does);
    return makeError(ErrorKind::InvalidMagicNumber,
                     "the input does not start with SPIR-V's magic number");
  }

  Expected<std::string> fromSpirv() {
    Expected<ParsedModule> In = load();
    if (!In && C.Does == Action::Report)
      return createStringError("Invalid SPIR-V binary: \"" +
                               toString(In.takeError()) + "\"");
    if (!In)
      return In.takeError();
    finished(Phase::Input);
    if (Error E = validate(In->words()))
      return std::move(E);
    Expected<std::string> Output = convert(*In);
    if (!Output && Is == Content::Text)
      return withLine(Output.takeError(), Bytes);
    return Output;
  }

  Expected<std::string> convert(const ParsedModule &In) {
    switch (C.Does) {
    case Action::ToText:
      return printText(In.words());
    case Action::ToBinary:
      if (Error E = checkModule(In, C.Opts))
        return std::move(E);
      return asBytes(In.words()).str();
    case Action::ListSpecConstants:
      return listSpecConstants(In);
    case Action::Report:
      return report(In);
    case Action::ListKernels:
      return listKernels(In);
    default:
      return toIR(In);
    }
  }

  Expected<std::string> toIR(const ParsedModule &In) {
    Options Opts = C.Opts;
    if (!C.SpecConstants.empty())
      if (Error E =
              applySpecConstants(C.SpecConstants, specConstantsOf(In), Opts))
        return std::move(E);
    if (!C.VariantOutput.empty()) {
      Expected<ParsedModule> Variant = selectVariant(In, Opts);
      if (Error E = Variant
                        ? writeFile(C.VariantOutput, asBytes(Variant->words()))
                        : Variant.takeError())
        return std::move(E);
    }
    Expected<std::unique_ptr<Module>> Read = readModule(Ctx, In, Opts);
    if (!Read)
      return Read.takeError();
    const Module *M = Read->release();
    finished(Phase::Read);
    if (Error E = verifyIR(*M, ErrorKind::InvalidModule, Bytes.size()))
      return std::move(E);
    finished(Phase::Verify);
    return bytesOf(*M);
  }

  const Command &C;
  Job &J;
  LLVMContext &Ctx;
  StringRef Bytes;
  Content Is = Content::Empty;
  Clock::time_point Since = Clock::now();
};

} // namespace

void prepareForJobs() {
  CrashRecoveryContext::Enable();
  // Otherwise LLVM's readers verify a module that has debug information, and
  // abort if it is unsound. verifyInput() does their work.
  if (cl::Option *Off = cl::SubCommand::getTopLevel().OptionsMap.lookup(
          "disable-auto-upgrade-debug-info"))
    Off->addOccurrence(0, "", "true");
}

void Job::run(const Command &C) {
  auto Ctx = std::make_unique<LLVMContext>();
  Runner Steps(C, *this, *Ctx);
  handleAllErrors(
      Steps.run(),
      [&](const TranslationError &E) {
        Failure = E.message();
        Kind = E.kind();
      },
      [&](const ErrorInfoBase &E) { Failure = E.message(); });
  // Tearing the IR down is wasted time if the process is about to end, and is
  // not safe after a crash.
  if (C.Inputs.size() == 1 || Steps.Crashed)
    BuryPointer(std::move(Ctx));
}

} // namespace spirv

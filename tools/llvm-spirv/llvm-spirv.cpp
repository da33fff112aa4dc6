// The llvm-spirv command.

#include "CommandLine.h"
#include "Files.h"
#include "Format/Format.h"
#include "Lowering/Lowering.h"
#include "Module/Variants.h"
#include "Reader/Reader.h"
#include "Writer/Writer.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace spirv;

static Error verify(const Module &M, ErrorKind K) {
  std::string Problems;
  raw_string_ostream OS(Problems);
  if (verifyModule(M, &OS))
    return makeError(K, StringRef(Problems).rtrim());
  return Error::success();
}

static std::string bitcodeOf(const Module &M) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  WriteBitcodeToFile(M, OS);
  return Bytes;
}

/// Writes SPIR-V, or lowered bitcode.
static Expected<std::string> fromIR(const Command &C, MemoryBufferRef Input,
                                    LLVMContext &Ctx) {
  SMDiagnostic Problem;
  // The context owns it.
  Module *M = parseIR(Input, Problem, Ctx).release();
  if (!M) {
    std::string Text;
    raw_string_ostream OS(Text);
    Problem.print(nullptr, OS, /*ShowColors=*/false);
    return createStringError(StringRef(Text).rtrim());
  }
  if (Error E = verify(*M, ErrorKind::InvalidLlvmModule))
    return std::move(E);

  if (C.Does == Action::Regularize) {
    Diagnostics Diags;
    lower(*M, C.Opts, Gate(C.Opts, Diags), Diags);
    if (Diags.failed())
      return Diags.takeError();
    return bitcodeOf(*M);
  }
  Expected<WordBuffer> Words = writeModule(*M, C.Opts);
  if (!Words)
    return Words.takeError();
  if (C.Disassemble)
    return disassemble(asBytes(*Words));
  return C.Text ? printText(*Words) : asBytes(*Words).str();
}

static Expected<std::string> toIR(const Command &C, const SpirvModule &In,
                                  LLVMContext &Ctx) {
  Options Opts = C.Opts;
  if (!C.SpecConstants.empty())
    if (Error E =
            applySpecConstants(C.SpecConstants, specConstantsOf(In), Opts))
      return std::move(E);
  if (!C.VariantOutput.empty()) {
    Expected<SpirvModule> Variant = selectVariant(In, Opts);
    if (Error E = Variant
                      ? writeFile(C.VariantOutput, asBytes(Variant->words()))
                      : Variant.takeError())
      return std::move(E);
  }
  Expected<std::unique_ptr<Module>> Read = readModule(Ctx, In, Opts);
  if (!Read)
    return Read.takeError();
  // The context owns it.
  const Module *M = Read->release();
  if (Error E = verify(*M, ErrorKind::InvalidModule))
    return std::move(E);
  return bitcodeOf(*M);
}

/// PoCL parses this text.
static std::string listSpecConstants(const SpirvModule &In) {
  std::vector<SpecConstant> All = specConstantsOf(In);
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "Number of scalar specialization constants in the module = "
     << All.size() << '\n';
  for (const SpecConstant &S : All)
    OS << "Spec const id = " << S.SpecId << ", size in bytes = " << S.Bytes
       << ", type = " << S.Type << '\n';
  return Text;
}

static std::string report(const SpirvModule &In) {
  Summary S = summaryOf(In);
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "SPIR-V module report:\n Version: "
     << StringRef(describe(In.version())).split(' ').first
     << "\n Memory model: " << spell(Kind::MemoryModel, S.MemoryModel)
     << "\n Addressing model: "
     << spell(Kind::AddressingModel, S.AddressingModel)
     << "\n Number of capabilities: " << S.Capabilities.size() << '\n';
  for (Word Capability : S.Capabilities)
    OS << "  Capability: " << spell(Kind::Capability, Capability) << '\n';
  OS << " Number of extensions: " << S.Extensions.size() << '\n';
  for (const std::string &Name : S.Extensions)
    OS << "  Extension: " << Name << '\n';
  OS << " Number of extended instruction sets: " << S.InstructionSets.size()
     << '\n';
  for (const std::string &Name : S.InstructionSets)
    OS << "  Extended Instruction Set: " << Name << '\n';
  return Text;
}

static Expected<std::string> translate(const Command &C, MemoryBufferRef Input,
                                       LLVMContext &Ctx) {
  if (C.Does == Action::Write || C.Does == Action::Regularize)
    return fromIR(C, Input, Ctx);
  bool IsText =
      C.Does == Action::ToBinary || (C.Text && C.Does != Action::ToText);
  Expected<SpirvModule> In =
      IsText ? parseText(Input.getBuffer()) : parseBinary(Input.getBuffer());
  if (!In && C.Does == Action::Report)
    return createStringError("Invalid SPIR-V binary: \"" +
                             toString(In.takeError()) + "\"");
  if (!In)
    return In.takeError();
  switch (C.Does) {
  case Action::ToText:
    return printText(In->words());
  case Action::ToBinary:
    if (Error E = checkModule(*In, C.Opts))
      return std::move(E);
    return asBytes(In->words()).str();
  case Action::ListSpecConstants:
    return listSpecConstants(*In);
  case Action::Report:
    return report(*In);
  default:
    return toIR(C, *In, Ctx);
  }
}

static std::string outputPath(const Command &C) {
  if (!C.Output.empty())
    return C.Output;
  if (C.Input == "-" || C.Does == Action::ListSpecConstants ||
      C.Does == Action::Report)
    return "-";
  StringRef Suffix = ".spv";
  if (C.Does == Action::Read)
    Suffix = ".bc";
  else if (C.Does == Action::Regularize)
    Suffix = ".regularized.bc";
  else if (C.Does == Action::ToText || (C.Does == Action::Write && C.Text))
    Suffix = ".spt";
  return (StringRef(C.Input).drop_back(sys::path::extension(C.Input).size()) +
          Suffix)
      .str();
}

static Error run(ArrayRef<const char *> Args) {
  Expected<Command> C = parseCommandLine(Args);
  if (!C)
    return C.takeError();
  for (const std::string &Note : C->Notes)
    errs() << Note << '\n';
  if (C->Does == Action::Help) {
    printHelp(outs());
    return Error::success();
  }
  if (C->Does == Action::ListExtensions) {
    for (size_t I = 1; I < NumExtensions; ++I)
      outs() << nameOf(Extension(I)) << '\n';
    return Error::success();
  }
  if (C->Does == Action::ShowVersion)
    return writeFile("-", "llvm-spirv " LLVM_SPIRV_VERSION
                          ", an independent translator\n"
                          "  LLVM version " LLVM_VERSION_STRING "\n");

  ErrorOr<std::unique_ptr<MemoryBuffer>> Input =
      MemoryBuffer::getFileOrSTDIN(C->Input);
  if (!Input)
    return createStringError("Cannot read '" + C->Input +
                             "': " + Input.getError().message());
  if (!(*Input)->getBufferSize())
    return createStringError("Can't translate, file is empty");
  // The process is about to end, so tearing the IR down would be wasted time.
  auto *Ctx = new LLVMContext;
  BuryPointer(Ctx);
  Expected<std::string> Output = translate(*C, **Input, *Ctx);
  return Output ? writeFile(outputPath(*C), *Output) : Output.takeError();
}

int main(int Argc, const char **Argv) {
  int Status = 0;
  handleAllErrors(
      run(ArrayRef(Argv, Argc).drop_front()),
      [&](const TranslationError &E) {
        errs() << E.message() << '\n';
        Status = int(E.kind());
      },
      [&](const ErrorInfoBase &E) {
        errs() << E.message() << '\n';
        Status = 1;
      });
  return Status;
}

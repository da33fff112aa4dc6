// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Tells what an input is, makes verified IR of bitcode or text, and saves IR.
//
// LLVM's own readers end the process on a broken module that has debug
// information, in their last step. So this stops before that step, and does its
// work itself: it verifies, and drops debug information that cannot be used.

#include "LLVMSPIRVTranslator.h"

#include "API/InputLimits.h"
#include "API/KernelSelection.h"
#include "Format/Format.h"
#include "IR/Functions.h"
#include "IR/Verify.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/SourceMgr.h"

using namespace spirv;
using SPIRV::InputFormat;

/// SPIRV-Tools' assembly starts with "OpX" or with "%id = OpX".
static bool startsAsAssembly(StringRef Text) {
  if (Text.starts_with("%"))
    Text = Text.split('=').second.ltrim();
  return Text.consume_front("Op") && !Text.empty() && isUpper(Text[0]);
}

InputFormat SPIRV::identifyFormat(StringRef Bytes) {
  if (isBinary(Bytes))
    return InputFormat::SPIRVBinary;
  if (Bytes.size() >= 4 && isBitcode(Bytes.bytes_begin(), Bytes.bytes_end()))
    return InputFormat::Bitcode;
  std::string Storage;
  StringRef Text = plainText(Bytes, Storage);
  if (Text.empty())
    return InputFormat::Empty;
  if (isText(Text))
    return InputFormat::SPIRVText;

  // IR and assembly have the same comments.
  Text = Text.ltrim();
  while (Text.starts_with(";"))
    Text = Text.split('\n').second.ltrim();
  if (startsAsAssembly(Text))
    return InputFormat::SPIRVAssembly;
  for (StringRef Keyword :
       {"source_filename", "target", "define", "declare", "%", "@", "!", "$"})
    if (Text.starts_with(Keyword))
      return InputFormat::IRText;
  return Text.take_front(256).contains('\0') ? InputFormat::OtherBinary
                                             : InputFormat::OtherText;
}

std::string SPIRV::decodeText(StringRef Bytes) {
  std::string Storage;
  return plainText(Bytes, Storage).str();
}

namespace {

constexpr StringLiteral ExpectedIR =
    "expected LLVM IR, as from clang --target=spir64 -c -emit-llvm";

Error refuse(const Twine &Sentence, const Twine &WayOut = "") {
  return makeError(ErrorKind::InvalidLlvmModule, Sentence, WayOut);
}

/// The way out when \p Bitcode cannot be read.
std::string adviseOnBitcode(MemoryBufferRef Bitcode) {
  std::string Producer =
      expectedToOptional(getBitcodeProducerString(Bitcode)).value_or("");
  StringRef Version = Producer;
  unsigned Major;
  if (!Version.consume_front("LLVM") || Version.consumeInteger(10, Major) ||
      Major <= LLVM_VERSION_MAJOR)
    return "the bitcode may be damaged or cut short; compile it again";
  return "this bitcode is from LLVM " + utostr(Major) +
         "; use an llvm-spirv built on that, or compile with LLVM " +
         utostr(LLVM_VERSION_MAJOR) + " or older";
}

Error refuseSyntax(const SMDiagnostic &Problem, InputFormat Format) {
  StringRef Line = Problem.getLineContents(), WayOut;
  if (!isASCII(Line.substr(Problem.getColumnNo(), 1)))
    WayOut = "LLVM IR takes characters beyond ASCII only in double quotes";
  else if (Format == InputFormat::OtherText)
    WayOut = ExpectedIR;
  Diagnostic What = SPIRV::takeDiagnostic(
      refuse("the text does not parse as IR: " + Problem.getMessage(), WayOut));
  if (Problem.getLineNo() > 0) {
    What.Line = Problem.getLineNo();
    What.Position = (Problem.getFilename() + ":" + Twine(What.Line) + ":" +
                     Twine(Problem.getColumnNo() + 1))
                        .str();
    What.Context = Line.trim().take_front(200);
  }
  return make_error<TranslationError>(std::move(What));
}

/// The verifier asks this only of a module that has been read to its end.
Error checkUsesOfIntrinsics(const Module &M) {
  for (const Function &F : M)
    if (F.isIntrinsic())
      for (const Use &U : F.materialized_uses())
        if (const auto *Call = dyn_cast<CallBase>(U.getUser());
            !Call || !Call->isCallee(&U))
          return refuse("the address of the intrinsic '" + F.getName() +
                        "' is taken");
  return Error::success();
}

/// The steps of loading one input.
class Loader {
public:
  Loader(LLVMContext &Context, MemoryBufferRef Input, const Options &Opts)
      : Context(Context), Input(Input), Opts(Opts) {}

  Error parse();
  Error verify();
  std::unique_ptr<Module> takeModule() { return std::move(M); }

private:
  Error runLLVM(size_t Stack, function_ref<Error()> Step);
  Error parseBitcode();
  Error parseText(StringRef Text, InputFormat Format);
  Error loadBodies();
  Error finishBitcode();
  Error refuseBitcode(Error Cause) const;

  LLVMContext &Context;
  MemoryBufferRef Input;
  const Options &Opts;
  std::unique_ptr<Module> M;
  MetadataShape Shape;
  /// For text. It covers chains of named types, which the verifier follows too.
  size_t StackToParse = 0;
};

Error Loader::runLLVM(size_t Stack, function_ref<Error()> Step) {
  // What a crash leaves is not safe to destroy.
  return runWithStack(Stack, Step, [&] { BuryPointer(std::move(M)); });
}

Error Loader::refuseBitcode(Error Cause) const {
  if (!Cause)
    return Cause;
  return refuse("the bitcode cannot be read: " + toString(std::move(Cause)),
                adviseOnBitcode(Input));
}

Error Loader::parse() {
  InputFormat Format = SPIRV::identifyFormat(Input.getBuffer());
  switch (Format) {
  case InputFormat::Bitcode:
    return runLLVM(0, [&] { return parseBitcode(); });
  case InputFormat::IRText:
  case InputFormat::OtherText: {
    // This is a copy, with the null after it that LLVM's lexer needs.
    std::string Text = SPIRV::decodeText(Input.getBuffer());
    if (Error E = measureStackToParse(Text).moveInto(StackToParse))
      return E;
    return runLLVM(StackToParse, [&] { return parseText(Text, Format); });
  }
  case InputFormat::Empty:
    return refuse("the input is empty", ExpectedIR);
  default:
    return refuse("the input is not LLVM IR", ExpectedIR);
  }
}

Error Loader::parseBitcode() {
  if (Error E = getLazyBitcodeModule(Input, Context).moveInto(M))
    return refuseBitcode(std::move(E));
  if (Error E = M->materializeMetadata())
    return refuseBitcode(std::move(E));
  return loadBodies();
}

/// Parses the functions that are wanted, erases the others, and measures the
/// metadata that is left. In text, every function has been parsed already.
Error Loader::loadBodies() {
  auto Load = [&](Function &F) { return refuseBitcode(F.materialize()); };
  if (Opts.getEntryPoints().empty())
    return loadAndMeasureMetadata(*M, Load).moveInto(Shape);
  if (Error E = selectKernels(*M, Opts.getEntryPoints(), Load))
    return E;
  Shape = measureMetadata(*M);
  return Error::success();
}

Error Loader::parseText(StringRef Text, InputFormat Format) {
  StringRef Name = Input.getBufferIdentifier();
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text, Name), {});
  // Without a handler, the lexer prints its warnings.
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  SMDiagnostic Problem;
  M = std::make_unique<Module>(Name, Context);
  if (LLParser(Text, Sources, Problem, M.get(), nullptr, Context)
          .Run(/*UpgradeDebugInfo=*/false))
    return refuseSyntax(Problem, Format);
  return loadBodies();
}

/// Up to version 20, clang calls a kernel from another with the convention
/// `spir_kernel`, which later verifiers refuse. Lowering goes by the callee's.
void upgradeCallsToKernels(Module &M) {
  for (Function &Kernel : make_filter_range(M, isKernel))
    for (Use &U : Kernel.materialized_uses())
      if (isCallee(U))
        cast<CallBase>(U.getUser())->setCallingConv(CallingConv::SPIR_FUNC);
}

Error Loader::verify() {
  upgradeCallsToKernels(*M);
  size_t Stack;
  if (Error E = estimateStack(*M, Shape).moveInto(Stack))
    return E;
  std::string Warning;
  Error E = runLLVM(std::max(Stack, StackToParse), [&]() -> Error {
    bool BadDebugInfo = !Shape.DebugFault.empty();
    if (!BadDebugInfo)
      if (Error E =
              runVerifier(*M, ErrorKind::InvalidLlvmModule, &BadDebugInfo))
        return E;
    unsigned Version = getDebugMetadataVersionFromModule(*M);
    if (Version != DEBUG_METADATA_VERSION && Shape.HasDebugInfo &&
        dropDebugInfo(*M))
      Warning = "the debug information is dropped: its version is " +
                utostr(Version) + ", not " + utostr(DEBUG_METADATA_VERSION);
    else if (BadDebugInfo && dropDebugInfo(*M))
      Warning = "the debug information is dropped: it is not sound";
    // What was wrong may not have gone with it.
    if (BadDebugInfo)
      if (Error E = verifyIR(*M, ErrorKind::InvalidLlvmModule))
        return E;
    if (Error E = finishBitcode())
      return E;
    if (!Opts.getEntryPoints().empty())
      eraseLeftovers(*M);
    return Error::success();
  });
  // The handler is called on the caller's thread.
  if (!Warning.empty())
    warn(Opts, Warning);
  return E;
}

/// Takes the last step of the bitcode reader, once it can find no fault.
Error Loader::finishBitcode() {
  if (M->isMaterialized())
    return Error::success();
  if (Error E = checkUsesOfIntrinsics(*M))
    return E;
  return refuseBitcode(M->materializeAll());
}

} // namespace

Expected<std::unique_ptr<Module>> SPIRV::loadIR(LLVMContext &Context,
                                                MemoryBufferRef Input,
                                                const Options &Opts,
                                                PhaseHandler AfterPhase) {
  Loader Steps(Context, Input, Opts);
  if (Error E = Steps.parse())
    return std::move(E);
  if (AfterPhase)
    AfterPhase(Phase::Parse);
  if (Error E = Steps.verify())
    return std::move(E);
  if (AfterPhase)
    AfterPhase(Phase::Verify);
  return Steps.takeModule();
}

Expected<std::string> SPIRV::saveIR(const Module &M, bool AsText) {
  if (AsText)
    return printIR(M);
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  WriteBitcodeToFile(M, OS);
  return Bytes;
}

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LLVMSPIRVC.h"
#include "LLVMSPIRVTranslator.h"

#include "API/NamedOptions.h"
#include "Format/Format.h"
#include "IR/Verify.h"

#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace spirv;
using SPIRV::SPIRVModule;

struct LLVMSPIRVOpaqueOptions : Options {};

static_assert(LLVMSPIRVArgumentOther == int(SPIRV::ArgumentKind::Other));

// Both allow what the command allows unless it is refused.

static Options forWriting(LLVMSPIRVOptionsRef Given) {
  Options Opts = Given ? Options(*Given) : Options();
  allowImpliedExtensions(Opts);
  return Opts;
}

static Options forReading(LLVMSPIRVOptionsRef Given) {
  Options Opts = Given ? Options(*Given) : Options();
  for (Extension Ext : allExtensions())
    Opts.setAllowedToUseExtension(Ext);
  return Opts;
}

static StringRef bytesOf(const void *Data, size_t Size) {
  return {static_cast<const char *>(Data), Size};
}

static char *copyOf(StringRef Bytes) {
  char *Copy = new char[Bytes.size() + 1];
  *copy(Bytes, Copy) = 0;
  return Copy;
}

static int statusOf(Error E, char **Message) {
  Diagnostic What = SPIRV::takeDiagnostic(std::move(E));
  if (Message)
    *Message = What.Kind == ErrorKind::Success ? nullptr : copyOf(What.str());
  return int(What.Kind);
}

void LLVMSPIRVDisposeMessage(char *Message) { delete[] Message; }

void LLVMSPIRVDisposeBuffer(LLVMSPIRVBuffer *Buffer) {
  delete[] std::exchange(*Buffer, {}).Data;
}

LLVMSPIRVOptionsRef LLVMSPIRVCreateOptions() {
  return new LLVMSPIRVOpaqueOptions;
}

void LLVMSPIRVDisposeOptions(LLVMSPIRVOptionsRef Options) { delete Options; }

static bool setNamedOption(Options &Opts, StringRef Name, StringRef Value) {
  // The command has no such option, because it always verifies.
  constexpr OptionInfo Verify{
      "verify", OptionGroup::Both, "", "",
      [](Options &O, unsigned On) { O.setVerifyEnabled(On); }};
  for (const OptionInfo &O :
       concat<const OptionInfo>(libraryOptions(), ArrayRef(Verify)))
    if (O.Name == Name)
      return !errorToBool(setOption(Opts, O, Value));
  return false;
}

int LLVMSPIRVSetOption(LLVMSPIRVOptionsRef Options, const char *Name,
                       const char *Value, char **Message) {
  bool Known = setNamedOption(*Options, Name, Value);
  if (Message)
    *Message = Known ? nullptr
                     : copyOf((Twine("no such option or value: ") + Name + "=" +
                               StringRef(Value))
                                  .str());
  return !Known;
}

void LLVMSPIRVSetSpecConstant(LLVMSPIRVOptionsRef Options, uint32_t ID,
                              uint64_t Bits) {
  Options->setSpecConst(ID, Bits);
}

void LLVMSPIRVSetWarningHandler(LLVMSPIRVOptionsRef Options,
                                LLVMSPIRVWarningHandler Handler, void *Data) {
  Options->setWarningHandler(nullptr);
  if (Handler)
    Options->setWarningHandler(
        [=](const Diagnostic &What) { Handler(What.str().c_str(), Data); });
}

static Error writeTo(LLVMSPIRVBuffer &Out, Module &M, const Options &Opts) {
  Expected<SPIRV::Words> Binary = SPIRV::toSPIRV(M, Opts);
  if (Binary)
    Out = {copyOf(asBytes(*Binary)), asBytes(*Binary).size()};
  return Binary.takeError();
}

static Expected<std::unique_ptr<Module>>
readFrom(StringRef Bytes, LLVMContext &Context, const Options &Opts) {
  Expected<SPIRVModule> Parsed = SPIRVModule::parse(Bytes);
  if (!Parsed)
    return Parsed.takeError();
  return Parsed->toLLVM(Context, Opts);
}

int LLVMSPIRVWriteModule(LLVMModuleRef Module, LLVMSPIRVOptionsRef Options,
                         LLVMSPIRVBuffer *Spirv, char **Message) {
  *Spirv = {};
  return statusOf(writeTo(*Spirv, *unwrap(Module), forWriting(Options)),
                  Message);
}

int LLVMSPIRVReadModule(LLVMContextRef Context, const void *Spirv, size_t Size,
                        LLVMSPIRVOptionsRef Options, LLVMModuleRef *Module,
                        char **Message) {
  auto M =
      readFrom(bytesOf(Spirv, Size), *unwrap(Context), forReading(Options));
  *Module = M ? wrap(M->release()) : nullptr;
  return statusOf(M.takeError(), Message);
}

// LLVM's parsers end the process on a broken module with debug information, in
// their last step. So both of these stop before it.

static Expected<std::unique_ptr<Module>> parseBitcode(StringRef Bytes,
                                                      LLVMContext &Context) {
  auto M = getLazyBitcodeModule({Bytes, "input"}, Context);
  if (!M)
    return M;
  if (Error E = (*M)->materializeMetadata())
    return std::move(E);
  if (getDebugMetadataVersionFromModule(**M) == DEBUG_METADATA_VERSION) {
    for (Function &F : **M)
      if (Error E = F.materialize())
        return std::move(E);
    if (Error E = verifyIR(**M, ErrorKind::InvalidLlvmModule))
      return std::move(E);
  }
  if (Error E = (*M)->materializeAll())
    return std::move(E);
  return M;
}

static Expected<std::unique_ptr<Module>> parseAssembly(StringRef Bytes,
                                                       LLVMContext &Context) {
  // The lexer needs a null after the text.
  std::unique_ptr<MemoryBuffer> Copy =
      MemoryBuffer::getMemBufferCopy(Bytes, "input");
  StringRef Text = Copy->getBuffer();
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(std::move(Copy), {});
  Sources.setDiagHandler([](const SMDiagnostic &, void *) {});
  SMDiagnostic Problem;
  auto M = std::make_unique<Module>("input", Context);
  if (!LLParser(Text, Sources, Problem, M.get(), nullptr, Context)
           .Run(/*UpgradeDebugInfo=*/false))
    return std::move(M);
  return makeError(ErrorKind::InvalidLlvmModule,
                   "line " + Twine(Problem.getLineNo()) + ": " +
                       Problem.getMessage());
}

int LLVMSPIRVWriteBuffer(const void *IR, size_t Size,
                         LLVMSPIRVOptionsRef Options, LLVMSPIRVBuffer *Spirv,
                         char **Message) {
  *Spirv = {};
  LLVMContext Context;
  // Without a handler, LLVM prints its warnings.
  Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  StringRef Bytes = bytesOf(IR, Size);
  auto M = Size >= 4 && isBitcode(Bytes.bytes_begin(), Bytes.bytes_end())
               ? parseBitcode(Bytes, Context)
               : parseAssembly(Bytes, Context);
  if (!M) {
    Error E = M.takeError();
    if (!E.isA<TranslationError>())
      E = makeError(ErrorKind::InvalidLlvmModule, toString(std::move(E)));
    return statusOf(std::move(E), Message);
  }
  spirv::Options Opts = forWriting(Options);
  Opts.setVerifyEnabled(true);
  return statusOf(writeTo(*Spirv, **M, Opts), Message);
}

int LLVMSPIRVReadBuffer(const void *Spirv, size_t Size,
                        LLVMSPIRVOptionsRef Options, LLVMBool AsText,
                        LLVMSPIRVBuffer *IR, char **Message) {
  *IR = {};
  LLVMContext Context;
  spirv::Options Opts = forReading(Options);
  Opts.setVerifyEnabled(true);
  auto M = readFrom(bytesOf(Spirv, Size), Context, Opts);
  if (M) {
    std::string Bytes;
    raw_string_ostream OS(Bytes);
    if (AsText)
      OS << **M;
    else
      WriteBitcodeToFile(**M, OS);
    *IR = {copyOf(Bytes), Bytes.size()};
  }
  return statusOf(M.takeError(), Message);
}

int LLVMSPIRVForEachKernel(const void *Spirv, size_t Size,
                           void (*Visit)(const LLVMSPIRVKernel *, void *),
                           void *Data, char **Message) {
  Expected<SPIRVModule> M = SPIRVModule::parse(bytesOf(Spirv, Size));
  if (!M)
    return statusOf(M.takeError(), Message);
  for (const SPIRV::KernelInfo &K : M->kernels()) {
    SmallVector<LLVMSPIRVArgument> Arguments;
    for (const SPIRV::KernelArgument &A : K.Arguments)
      Arguments.push_back({A.Name.c_str(), A.Type.c_str(),
                           LLVMSPIRVArgumentKind(A.Kind), A.Size});
    auto [X, Y, Z] = K.WorkGroupSize;
    LLVMSPIRVKernel Kernel{
        K.Name.c_str(), Arguments.data(), Arguments.size(), {X, Y, Z}};
    Visit(&Kernel, Data);
  }
  return statusOf(Error::success(), Message);
}

int LLVMSPIRVForEachSpecConstant(const void *Spirv, size_t Size,
                                 void (*Visit)(uint32_t, uint32_t, const char *,
                                               void *),
                                 void *Data, char **Message) {
  Expected<SPIRVModule> M = SPIRVModule::parse(bytesOf(Spirv, Size));
  if (M)
    for (const SPIRV::SpecConstantInfo &S : M->specConstants())
      Visit(S.ID, S.Size, S.Type.c_str(), Data);
  return statusOf(M.takeError(), Message);
}

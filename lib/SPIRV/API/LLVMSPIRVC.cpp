// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The C API, as a thin layer over the C++ API.

#include "LLVMSPIRVC.h"
#include "LLVMSPIRVDevice.h"
#include "LLVMSPIRVLib.h"
#include "LLVMSPIRVNamedOptions.h"

#include "Format/Format.h"

#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

using namespace spirv;
using SPIRV::Direction;
using SPIRV::SPIRVModule;

struct LLVMSPIRVOpaqueOptions : Options {};

static_assert(LLVMSPIRVArgumentOther == int(SPIRV::ArgumentKind::Other));

/// A copy of \p Given, which may be null, with the command's defaults.
static Options completeOptions(LLVMSPIRVOptionsRef Given, Direction For) {
  Options Opts = Given ? Options(*Given) : Options();
  SPIRV::allowDefaultExtensions(Opts, For);
  return Opts;
}

static StringRef bytesOf(const void *Data, size_t Size) {
  return {static_cast<const char *>(Data), Size};
}

/// The caller frees it with delete[].
static char *copyForCaller(StringRef Bytes) {
  char *Copy = new char[Bytes.size() + 1];
  *copy(Bytes, Copy) = 0;
  return Copy;
}

/// Consumes \p E, and gives what every function here returns.
static int finish(Error E, char **Message) {
  Diagnostic What = SPIRV::takeDiagnostic(std::move(E));
  if (Message)
    *Message =
        What.Kind == ErrorKind::Success ? nullptr : copyForCaller(What.str());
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

int LLVMSPIRVSetOption(LLVMSPIRVOptionsRef Options, const char *Name,
                       const char *Value, char **Message) {
  std::string ErrMsg;
  bool IsSet = SPIRV::setNamedOption(*Options, Name, Value, ErrMsg);
  if (Message)
    *Message = IsSet ? nullptr : copyForCaller(ErrMsg);
  return !IsSet;
}

int LLVMSPIRVSetDevice(LLVMSPIRVOptionsRef Options, const char *const *Queries,
                       const char *const *Values, size_t Count,
                       char **Message) {
  SPIRV::DeviceInfo Info;
  for (size_t I = 0; I < Count; ++I)
    Info[Queries[I]] = Values[I];
  std::string ErrMsg = toString(SPIRV::useDevice(*Options, Info));
  if (Message)
    *Message = ErrMsg.empty() ? nullptr : copyForCaller(ErrMsg);
  return !ErrMsg.empty();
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
    Out = {copyForCaller(asBytes(*Binary)), asBytes(*Binary).size()};
  return Binary.takeError();
}

/// Takes binary SPIR-V or .spt.
static Expected<SPIRVModule> parseSpirv(const void *Spirv, size_t Size) {
  StringRef Bytes = bytesOf(Spirv, Size);
  return SPIRV::identifyFormat(Bytes) == SPIRV::InputFormat::SPIRVText
             ? SPIRVModule::parseText(Bytes)
             : SPIRVModule::parse(Bytes);
}

static Expected<std::unique_ptr<Module>> readFrom(const void *Spirv,
                                                  size_t Size,
                                                  LLVMContext &Context,
                                                  const Options &Opts) {
  Expected<SPIRVModule> Parsed = parseSpirv(Spirv, Size);
  if (!Parsed)
    return Parsed.takeError();
  return Parsed->toLLVM(Context, Opts);
}

int LLVMSPIRVWriteModule(LLVMModuleRef Module, LLVMSPIRVOptionsRef Options,
                         LLVMSPIRVBuffer *Spirv, char **Message) {
  *Spirv = {};
  return finish(writeTo(*Spirv, *unwrap(Module),
                        completeOptions(Options, Direction::Writing)),
                Message);
}

int LLVMSPIRVReadModule(LLVMContextRef Context, const void *Spirv, size_t Size,
                        LLVMSPIRVOptionsRef Options, LLVMModuleRef *Module,
                        char **Message) {
  auto M = readFrom(Spirv, Size, *unwrap(Context),
                    completeOptions(Options, Direction::Reading));
  *Module = M ? wrap(M->release()) : nullptr;
  return finish(M.takeError(), Message);
}

int LLVMSPIRVWriteBuffer(const void *IR, size_t Size,
                         LLVMSPIRVOptionsRef Options, LLVMSPIRVBuffer *Spirv,
                         char **Message) {
  *Spirv = {};
  LLVMContext Context;
  // Without a handler, LLVM prints its warnings.
  Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  spirv::Options Opts = completeOptions(Options, Direction::Writing);
  auto M = SPIRV::loadIR(Context, {bytesOf(IR, Size), "input"}, Opts);
  if (!M)
    return finish(M.takeError(), Message);
  // Loading has chosen the kernels, and verified them.
  Opts.setEntryPoints({});
  Opts.setVerifyEnabled(false);
  return finish(writeTo(*Spirv, **M, Opts), Message);
}

int LLVMSPIRVReadBuffer(const void *Spirv, size_t Size,
                        LLVMSPIRVOptionsRef Options, LLVMBool AsText,
                        LLVMSPIRVBuffer *IR, char **Message) {
  *IR = {};
  LLVMContext Context;
  spirv::Options Opts = completeOptions(Options, Direction::Reading);
  Opts.setVerifyEnabled(true);
  auto M = readFrom(Spirv, Size, Context, Opts);
  if (!M)
    return finish(M.takeError(), Message);
  Expected<std::string> Bytes = SPIRV::saveIR(**M, AsText);
  if (Bytes)
    *IR = {copyForCaller(*Bytes), Bytes->size()};
  return finish(Bytes.takeError(), Message);
}

int LLVMSPIRVForEachKernel(const void *Spirv, size_t Size,
                           void (*Visit)(const LLVMSPIRVKernel *, void *),
                           void *Data, char **Message) {
  Expected<SPIRVModule> M = parseSpirv(Spirv, Size);
  if (!M)
    return finish(M.takeError(), Message);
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
  return finish(Error::success(), Message);
}

int LLVMSPIRVForEachSymbol(const void *Spirv, size_t Size,
                           void (*Visit)(const char *, LLVMBool, LLVMBool,
                                         void *),
                           void *Data, char **Message) {
  Expected<SPIRVModule> M = parseSpirv(Spirv, Size);
  if (M)
    for (const SPIRV::SymbolInfo &S : M->symbols())
      Visit(S.Name.c_str(), S.IsImport, S.IsFunction, Data);
  return finish(M.takeError(), Message);
}

int LLVMSPIRVForEachSpecConstant(const void *Spirv, size_t Size,
                                 void (*Visit)(uint32_t, uint32_t, const char *,
                                               void *),
                                 void *Data, char **Message) {
  Expected<SPIRVModule> M = parseSpirv(Spirv, Size);
  if (M)
    for (const SPIRV::SpecConstantInfo &S : M->specConstants())
      Visit(S.ID, S.Size, S.Type.c_str(), Data);
  return finish(M.takeError(), Message);
}

static std::vector<const char *> pointersTo(ArrayRef<std::string> Strings) {
  std::vector<const char *> Pointers;
  for (const std::string &String : Strings)
    Pointers.push_back(String.c_str());
  return Pointers;
}

int LLVMSPIRVVisitReport(const void *Spirv, size_t Size,
                         void (*Visit)(const LLVMSPIRVReport *, void *),
                         void *Data, char **Message) {
  Expected<SPIRVModule> M = parseSpirv(Spirv, Size);
  if (!M)
    return finish(M.takeError(), Message);
  SPIRV::SPIRVModuleReport Numbers = M->report();
  SPIRV::SPIRVModuleTextReport Names = SPIRV::formatSpirvReport(Numbers);
  std::vector<const char *> Capabilities = pointersTo(Names.Capabilities);
  std::vector<const char *> Extensions = pointersTo(Names.Extensions);
  std::vector<const char *> Sets = pointersTo(Names.ExtendedInstructionSets);
  LLVMSPIRVReport Report{uint32_t(Numbers.Version),
                         Numbers.AddrModel,
                         Numbers.MemoryModel,
                         Numbers.Capabilities.data(),
                         Capabilities.data(),
                         Capabilities.size(),
                         Extensions.data(),
                         Extensions.size(),
                         Sets.data(),
                         Sets.size()};
  Visit(&Report, Data);
  return finish(Error::success(), Message);
}

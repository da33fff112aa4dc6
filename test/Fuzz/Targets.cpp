// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The fuzz targets. `--target=NAME` picks one, for libFuzzer or for Replay.cpp.

#include "Fuzz.h"

#include "Builtins/Mangling.h"
#include "Builtins/Operation.h"
#include "Extensions/FpgaMemory/Tables.h"
#include "Format/Format.h"
#include "Module/Kernels.h"
#include "Module/Queries.h"
#include "Reader/Reader.h"
#include "Writer/Writer.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace spirv;

namespace {

void expect(bool Holds, const Twine &What) {
  if (!Holds)
    report_fatal_error(What);
}

/// The bits of the header's last word, which the reader ignores.
Options optionsFrom(Word Bits) {
  Options Opts;
  Opts.enableAllExtensions();
  Opts.setDesiredBIsRepresentation(SPIRV::BIsRepresentation((Bits & 3) % 3));
  Opts.setBuiltinFormat(SPIRV::BuiltinFormat(Bits >> 2 & 1));
  Opts.setPreserveAuxData(Bits & 8);
  Opts.setEmitFunctionPtrAddrSpace(Bits & 16);
  Opts.setPreserveOCLKernelArgTypeMetadataThroughString(Bits & 32);
  Opts.setGenKernelArgNameMDEnabled(Bits & 32);
  Opts.setFnVarSpecEnable(Bits & 64);
  return Opts;
}

/// What the reader gives is also odd input for the writer.
void writeBack(Module &M, Word Bits) {
  Options Opts;
  if (Bits & 128)
    Opts.enableAllExtensions();
  Opts.setDebugInfoEIS(SPIRV::DebugInfoEIS(Bits >> 8 & 3));
  Expected<WordBuffer> Words = writeModule(M, Opts);
  if (!Words)
    return consumeError(Words.takeError());
  if (Error E = ParsedModule::create(std::move(*Words)).takeError())
    report_fatal_error(std::move(E));
}

void binary(StringRef Bytes) {
  Expected<ParsedModule> In = parseBinary(Bytes);
  if (!In)
    return consumeError(In.takeError());
  Word Bits = In->words()[SchemaAt];
  specConstantsOf(*In);
  Options Opts = optionsFrom(Bits);
  if (Bits & 1024)
    printText(In->words());
  if (auto Kernels = kernelsOf(*In); Bits & 2048 && !Kernels.empty())
    Opts.setEntryPoints({Kernels.back().Name});
  LLVMContext Ctx;
  Expected<std::unique_ptr<Module>> M = readModule(Ctx, *In, Opts);
  if (!M)
    return consumeError(M.takeError());
  expect(!verifyModule(**M, &errs()), "the module that was read is not sound");
  writeBack(**M, Bits);
}

void text(StringRef Bytes) {
  Expected<ParsedModule> In = parseText(Bytes);
  if (!In)
    return consumeError(In.takeError());
  summaryOf(*In);
  specConstantsOf(*In);
  consumeError(parseText(printText(In->words())).takeError());
}

void mangled(StringRef Symbol) {
  LLVMContext Ctx;
  decodeFriendlyName(Symbol);
  SmallVector<ParamType, 8> Params = demangleParams(Ctx, Symbol);
  if (baseName(Symbol).empty() ||
      any_of(Params, [](ParamType P) { return !P.Ty; }))
    return;
  SmallString<128> Again;
  mangle(Again, "f", Params, Dialect::OpenCL);
  expect(baseName(Again) == "f", "a mangled name has lost its own");
}

void annotation(StringRef Text) {
  for (const std::string &Printed : printAnnotations(parseAnnotation(Text)))
    parseAnnotation(Printed);
}

struct Target {
  StringLiteral Name;
  void (*Run)(StringRef);
};
constexpr Target Targets[] = {{"binary", binary},
                              {"text", text},
                              {"mangled", mangled},
                              {"annotation", annotation}};
const Target *Chosen;

} // namespace

bool fuzzesBinaries() { return Chosen->Run == binary; }

int LLVMFuzzerInitialize(int *Argc, char ***Argv) {
  for (StringRef Arg : ArrayRef(*Argv, *Argc))
    if (Arg.consume_front("--target="))
      Chosen = findRow(Targets, &Target::Name, Arg);
  expect(Chosen, "give --target=binary, text, mangled or annotation");
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  Chosen->Run({reinterpret_cast<const char *>(Data), Size});
  return 0;
}

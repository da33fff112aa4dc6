// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lists the kernels of a SPIR-V file, then reads only the one that is named and
// prints its IR:  kernels FILE.spv NAME

#include <LLVMSPIRVTranslator.h>

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/MemoryBuffer.h>

static llvm::Error run(const char *Path, const char *Name) {
  auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return llvm::errorCodeToError(File.getError());
  auto Parsed = SPIRV::SPIRVModule::parse((*File)->getBuffer());
  if (!Parsed)
    return Parsed.takeError();
  for (const SPIRV::KernelInfo &Kernel : Parsed->kernels())
    llvm::outs() << "; " << Kernel.Name << " takes " << Kernel.Arguments.size()
                 << " arguments\n";

  SPIRV::TranslatorOpts Opts;
  Opts.enableAllExtensions();
  Opts.setEntryPoints({Name});
  Opts.setWarningHandler([](const SPIRV::Diagnostic &Warning) {
    llvm::errs() << "warning: " << Warning.str() << '\n';
  });
  llvm::LLVMContext Context;
  auto Module = Parsed->toLLVM(Context, Opts);
  if (!Module)
    return Module.takeError();
  llvm::outs() << **Module;
  return llvm::Error::success();
}

int main(int Argc, char **Argv) {
  llvm::Error E = Argc == 3
                      ? run(Argv[1], Argv[2])
                      : llvm::createStringError("usage: kernels FILE.spv NAME");
  if (!E)
    return 0;
  llvm::errs() << toString(std::move(E)) << '\n';
  return 1;
}

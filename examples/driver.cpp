// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Uses the library as a driver does: writes a file of LLVM IR as SPIR-V in
// memory, reads that back, and prints it.

#include <LLVMSPIRVLib.h>

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <sstream>

int main(int Argc, char **Argv) {
  llvm::LLVMContext Context;
  llvm::SMDiagnostic Problem;
  std::unique_ptr<llvm::Module> Input =
      llvm::parseIRFile(Argc > 1 ? Argv[1] : "-", Problem, Context);
  if (!Input) {
    Problem.print(Argv[0], llvm::errs());
    return 1;
  }

  SPIRV::TranslatorOpts Opts(SPIRV::VersionNumber::SPIRV_1_2);
  Opts.setDesiredBIsRepresentation(SPIRV::BIsRepresentation::SPIRVFriendlyIR);
  std::stringstream Binary;
  std::string Error;
  llvm::Module *Read = nullptr;
  if (!llvm::writeSpirv(Input.get(), Opts, Binary, Error) ||
      !llvm::readSpirv(Context, Opts, Binary, Read, Error)) {
    llvm::errs() << Error << '\n';
    return 1;
  }
  std::unique_ptr<llvm::Module> Output(Read);
  llvm::outs() << *Output;
}

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// llvm-spirv-lower PASS FILE [EXTENSION...] [ENVIRONMENT | DEVICE.json]
//
// Runs one pass of lowering on a module, verifies the result and prints it.
// With no arguments, lists the passes. With --quirks, prints their table as the
// manual has it.

#include "LLVMSPIRVDevice.h"
#include "Lowering/Lowering.h"
#include "Writer/Writer.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace spirv;

static int fail(const Twine &Why) {
  errs() << Why << '\n';
  return 1;
}

static Error useDescription(Options &Opts, StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  Expected<SPIRV::DeviceInfo> Info = SPIRV::parseClinfo((*File)->getBuffer());
  return Info ? SPIRV::useDevice(Opts, *Info) : Info.takeError();
}

int main(int Count, char **Arguments) {
  ArrayRef<char *> Args(Arguments + 1, Arguments + Count);
  auto Families = listLoweringFamilies();
  if (Args.empty()) {
    for (StringRef Name : listPasses(Families))
      outs() << Name << '\n';
    return 0;
  }
  if (StringRef(Args[0]) == "--quirks") {
    for (const QuirkRow &Row : allQuirks())
      outs() << "| `" << Row.Name << "` | " << nameOf(Row.In) << ' '
             << Row.Version << " | " << Row.Fault << " | [Test](../test/"
             << Row.Test << ") |\n";
    return 0;
  }
  if (Args.size() < 2 || !is_contained(listPasses(Families), Args[0]))
    return fail("expected the name of a pass, and a file");
  Options Opts;
  // The table has a pass that only this option asks for.
  Opts.setMemToRegEnabled(true);
  for (StringRef Name : Args.drop_front(2)) {
    if (std::optional<Extension> Ext = findExtension(Name))
      Opts.setAllowedToUseExtension(*Ext);
    else if (Error E = Name.ends_with(".json")
                           ? useDescription(Opts, Name)
                           : SPIRV::useEnvironment(Opts, Name))
      return fail(toString(std::move(E)));
  }

  LLVMContext Ctx;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyFile(Args[1], Problem, Ctx);
  if (!M)
    return fail(Problem.getMessage());
  Diagnostics Diags;
  lower(*M, Opts, Gate(Opts, Diags), Diags, Families, nullptr, Args[0]);
  if (Diags.failed())
    return fail(toString(Diags.takeError()));
  if (verifyModule(*M, &errs()))
    return 1;
  outs() << *M;
  return 0;
}

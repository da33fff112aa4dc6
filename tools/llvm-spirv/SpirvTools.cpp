// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SpirvTools.h"
#include "Files.h"
#include "LLVMSPIRVTranslator.h"
#include "Signals.h"
#include "ValidatorFaults.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

namespace command {

using SPIRV::ErrorKind;

/// What the program \p Name prints, given \p Input. If it refuses that,
/// \p Complaint gets its reason too.
static Expected<std::string> runTool(StringRef Name, ArrayRef<StringRef> Args,
                                     StringRef Input,
                                     std::string *Complaint = nullptr) {
  ErrorOr<std::string> Program = sys::findProgramByName(Name);
  if (!Program)
    return fail("cannot find " + Name, "install SPIRV-Tools, on PATH");
  enum { In, Out, Err, NumStreams };
  SmallString<128> Paths[NumStreams];
  FileRemover Removers[NumStreams];
  for (auto [Path, Remover] : zip(Paths, Removers)) {
    DeferTermination UntilRegistered;
    if (std::error_code Result =
            sys::fs::createTemporaryFile("llvm-spirv", "", Path))
      return fail("cannot make a temporary file for " + Name + ": " +
                  Result.message());
    Remover.setFile(Path);
    sys::RemoveFileOnSignal(Path);
  }
  if (Error E = writeFile(Paths[In], Input))
    return std::move(E);

  SmallVector<StringRef> Line = {*Program, "-"};
  append_range(Line, Args);
  std::string Why;
  sys::ProcessInfo Child;
  {
    // Starting the program opens the files, and would make removed ones again.
    DeferTermination UntilStarted;
    Child = sys::ExecuteNoWait(*Program, Line, /*Env=*/std::nullopt,
                               {Paths[In], Paths[Out], Paths[Err]},
                               /*MemoryLimit=*/0, &Why);
  }
  int Status = Child.Pid == sys::ProcessInfo::InvalidPid
                   ? -1
                   : sys::Wait(Child, std::nullopt, &Why).ReturnCode;
  if (Status < 0)
    return fail(*Program + " failed: " + Why);
  Expected<std::unique_ptr<MemoryBuffer>> Printed =
      readFile(Paths[Status ? Err : Out]);
  if (!Printed)
    return Printed.takeError();
  StringRef Text = (*Printed)->getBuffer();
  if (!Status)
    return Text.str();
  Text.consume_front("error: ");
  // The lines after the first quote the module, with the user's strings.
  if (Complaint)
    *Complaint = Text.split('\n').first;
  return fail(ErrorKind::InvalidModule, Name + " says: " + Text.rtrim());
}

/// With no \p Environment, only SPIR-V's own rules apply.
static Error validate(StringRef Binary, StringRef Environment) {
  SmallVector<StringRef, 2> Args;
  if (!Environment.empty())
    Args = {"--target-env", Environment};
  std::string Complaint;
  Error E = runTool("spirv-val", Args, Binary, &Complaint).takeError();
  if (!Environment.empty() && forgetsOpenCLExtension(Complaint)) {
    consumeError(std::move(E));
    return validate(Binary, "");
  }
  if (misjudgesDebugInfo(Complaint))
    if (std::string Bare = removeDebugSets(Binary); Bare != Binary) {
      consumeError(std::move(E));
      return validate(Bare, Environment);
    }
  return E;
}

Error runValidator(StringRef Binary, const SPIRV::DeviceProfile *Device) {
  return validate(Binary, Device ? Device->ValidatorEnvironment : "");
}

Expected<std::string> disassemble(StringRef Binary) {
  return runTool("spirv-dis", {}, Binary);
}

Expected<std::string> assemble(StringRef Assembly,
                               SPIRV::VersionNumber Version) {
  std::string Text = SPIRV::decodeText(Assembly);
  // spirv-as would take it for the end of the text.
  if (StringRef(Text).contains('\0'))
    return fail(ErrorKind::InvalidModule,
                "the assembly holds a null character");
  // Without a version in its header, spirv-as gives a module the latest.
  uint32_t Minor = uint32_t(Version) >> 8 & 0xFF;
  std::string Environment = "spv1." + std::to_string(Minor);
  SmallVector<StringRef> Args = {"--preserve-numeric-ids", "-o", "-"};
  if (!StringRef(Text).contains("; Version: "))
    Args.append({"--target-env", Environment});
  return runTool("spirv-as", Args, Text);
}

} // namespace command

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Files.h"
#include "Content.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#ifdef __linux__
#include <fcntl.h>
#include <unistd.h>
#endif

namespace spirv {

static std::error_code writeStream(raw_fd_ostream &OS, StringRef Bytes) {
  OS << Bytes;
  OS.flush();
  std::error_code Failure = OS.error();
  OS.clear_error();
  return Failure;
}

/// Makes the new file \p Path by naming one that is already whole, so that not
/// even SIGKILL leaves a part. False if that cannot be done.
static bool createAtOnce([[maybe_unused]] StringRef Path,
                         [[maybe_unused]] StringRef Bytes) {
#ifdef __linux__
  StringRef Folder = sys::path::parent_path(Path);
  int FD = open(Folder.empty() ? "." : Folder.str().c_str(),
                O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (FD < 0)
    return false;
  raw_fd_ostream OS(FD, /*shouldClose=*/true);
  return !writeStream(OS, Bytes) &&
         !linkat(AT_FDCWD, ("/proc/self/fd/" + std::to_string(FD)).c_str(),
                 AT_FDCWD, Path.str().c_str(), AT_SYMLINK_FOLLOW);
#else
  return false;
#endif
}

static std::error_code create(StringRef Path, StringRef Bytes) {
  if (createAtOnce(Path, Bytes))
    return {};
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure, sys::fs::CD_CreateNew);
  if (Failure)
    return Failure;
  sys::RemoveFileOnSignal(Path);
  OS << Bytes;
  // A network file system may report a full disk only now.
  OS.close();
  return writeStream(OS, "");
}

static std::error_code replaceFile(StringRef Path, StringRef Bytes) {
  SmallString<128> Temporary = sys::path::parent_path(Path);
  sys::path::append(Temporary, ".llvm-spirv-" +
                                   Twine(sys::Process::GetRandomNumber()) +
                                   ".tmp");
  std::error_code Failure = create(Temporary, Bytes);
  if (!Failure)
    Failure = sys::fs::rename(Temporary, Path);
  if (Failure)
    FileRemover Discarded(Temporary);
  return Failure;
}

static Error write(StringRef Path, StringRef Bytes) {
  // A device, a pipe or an open descriptor is written to, and a link is
  // followed; none is replaced.
  bool IsOpen = Path == "-" || Path.starts_with("/dev/std") ||
                Path.starts_with("/dev/fd/") || Path.starts_with("/proc/");
  SmallString<128> Real;
  if (!IsOpen && !sys::fs::exists(Path))
    return errorCodeToError(replaceFile(Path, Bytes));
  if (!IsOpen && sys::fs::is_regular_file(Path) &&
      !sys::fs::real_path(Path, Real))
    return errorCodeToError(replaceFile(Real, Bytes));
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure);
  if (!Failure && isBinaryFormat(Bytes) && OS.is_displayed())
    return createStringError(
        "it is a terminal, and the output is binary\n  note: name a file with "
        "-o, or ask for text: -spirv-text for SPIR-V, -S for IR");
  return errorCodeToError(Failure ? Failure : writeStream(OS, Bytes));
}

Error writeFile(StringRef Path, StringRef Bytes) {
  if (Error E = write(Path, Bytes))
    return createStringError("Cannot write '" + Path +
                             "': " + toString(std::move(E)));
  return Error::success();
}

/// Linking SPIRV-Tools would make every start of the command pay to load it.
Expected<std::string> runSpirvTool(StringRef Name, ArrayRef<StringRef> Args,
                                   StringRef Input) {
  ErrorOr<std::string> Program = sys::findProgramByName(Name);
  if (!Program)
    Program = sys::findProgramByName(
        Name, sys::path::parent_path(LLVM_SPIRV_DISASSEMBLER));
  if (!Program)
    return createStringError("Cannot find " + Name +
                             "\n  note: install SPIRV-Tools, on PATH");
  // Its standard input, output and error.
  SmallString<128> Paths[3];
  FileRemover Removers[3];
  for (auto [Path, Remover] : zip(Paths, Removers)) {
    if (std::error_code Failure =
            sys::fs::createTemporaryFile("llvm-spirv", "", Path))
      return createStringError("Cannot make a temporary file for " + Name +
                               ": " + Failure.message());
    Remover.setFile(Path);
  }
  if (Error E = writeFile(Paths[0], Input))
    return std::move(E);

  SmallVector<StringRef> Line = {*Program, "-"};
  append_range(Line, Args);
  std::string Why;
  int Status = sys::ExecuteAndWait(*Program, Line, std::nullopt,
                                   {Paths[0], Paths[1], Paths[2]}, 0, 0, &Why);
  if (Status < 0)
    return createStringError(*Program + " failed: " + Why);
  ErrorOr<std::unique_ptr<MemoryBuffer>> Printed =
      MemoryBuffer::getFile(Paths[Status ? 2 : 1]);
  if (!Printed)
    return errorCodeToError(Printed.getError());
  StringRef Text = (*Printed)->getBuffer();
  if (!Status)
    return Text.str();
  Text.consume_front("error: ");
  return makeError(ErrorKind::InvalidModule, Name + " says: " + Text.rtrim());
}

} // namespace spirv

#include "Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

namespace spirv {

static Error writeStream(raw_fd_ostream &OS, StringRef Bytes) {
  OS << Bytes;
  OS.flush();
  std::error_code Failure = OS.error();
  OS.clear_error();
  return errorCodeToError(Failure);
}

static Error replaceFile(StringRef Path, StringRef Bytes) {
  Expected<sys::fs::TempFile> Temporary =
      sys::fs::TempFile::create(Path + ".tmp%%%%%%");
  if (!Temporary)
    return Temporary.takeError();
  raw_fd_ostream OS(Temporary->FD, /*shouldClose=*/false);
  if (Error E = writeStream(OS, Bytes))
    return joinErrors(std::move(E), Temporary->discard());
  return Temporary->keep(Path);
}

static Error write(StringRef Path, StringRef Bytes) {
  // A device or a pipe is written to, and a link is followed; neither is
  // replaced.
  SmallString<128> Real;
  if (Path != "-" && !sys::fs::exists(Path))
    return replaceFile(Path, Bytes);
  if (Path != "-" && sys::fs::is_regular_file(Path) &&
      !Path.starts_with("/dev/") && !sys::fs::real_path(Path, Real))
    return replaceFile(Real, Bytes);
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure);
  return Failure ? errorCodeToError(Failure) : writeStream(OS, Bytes);
}

Error writeFile(StringRef Path, StringRef Bytes) {
  if (Error E = write(Path, Bytes))
    return createStringError("Cannot write '" + Path +
                             "': " + toString(std::move(E)));
  return Error::success();
}

/// Linking SPIRV-Tools would make every start of the command pay to load it.
Expected<std::string> disassemble(StringRef Binary) {
  ErrorOr<std::string> Program = sys::findProgramByName("spirv-dis");
  if (!Program && sys::fs::can_execute(LLVM_SPIRV_DISASSEMBLER))
    Program = std::string(LLVM_SPIRV_DISASSEMBLER);
  if (!Program)
    return createStringError(
        "--spirv-tools-dis needs SPIRV-Tools' spirv-dis on PATH");
  SmallString<128> Path;
  if (std::error_code Failure =
          sys::fs::createTemporaryFile("llvm-spirv", "spv", Path))
    return errorCodeToError(Failure);
  FileRemover Remover(Path);
  if (Error E = writeFile(Path, Binary))
    return std::move(E);
  if (sys::ExecuteAndWait(*Program, {*Program, Path, "-o", Path}))
    return createStringError(*Program + " failed");
  ErrorOr<std::unique_ptr<MemoryBuffer>> Text = MemoryBuffer::getFile(Path);
  if (!Text)
    return errorCodeToError(Text.getError());
  return (*Text)->getBuffer().str();
}

} // namespace spirv

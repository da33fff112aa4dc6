// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Files.h"
#include "LLVMSPIRVTranslator.h"
#include "Signals.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

namespace command {

Expected<std::unique_ptr<MemoryBuffer>> readFile(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFileOrSTDIN(
      Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (File)
    return std::move(*File);
  return fail("cannot read '" + Path + "': " + File.getError().message(),
              File.getError() == std::errc::is_a_directory
                  ? "name the files in it, with --output-dir for their outputs"
                  : "");
}

static Error checkWrite(StringRef Path, std::error_code Result) {
  return Result ? fail("cannot write '" + Path + "': " + Result.message())
                : Error::success();
}

/// A stream that is destroyed with an error ends the process, so this takes it.
static std::error_code writeStream(raw_fd_ostream &OS, StringRef Bytes) {
  OS << Bytes;
  OS.flush();
  std::error_code Result = OS.error();
  OS.clear_error();
  return Result;
}

namespace {
/// Reaches the descriptor of a stream, which LLVM shows only to subclasses.
struct OpenFile : raw_fd_ostream {
  static int descriptorOf(raw_fd_ostream &OS) {
    return (OS.*&OpenFile::get_fd)();
  }
};
} // namespace

/// Fills a file that is to replace \p Path.
static std::error_code writeReplacement(raw_fd_ostream &File, StringRef Path,
                                        StringRef Bytes) {
  // Before the first byte, so that a private file's contents never show. Some
  // file systems have no permissions, which is no reason to fail.
  if (ErrorOr<sys::fs::perms> Older = sys::fs::getPermissions(Path))
    std::ignore = sys::fs::setPermissions(OpenFile::descriptorOf(File),
                                          *Older & sys::fs::all_all);
  return writeStream(File, Bytes);
}

/// Whether LLVM can name a temporary file after \p Path. It adds a suffix, and
/// puts a random digit for each '%', even in the name of a folder.
static bool canHaveTemporary(StringRef Path) {
  constexpr size_t LongestName = 255;
  constexpr StringLiteral Suffix = ".temp-stream-%%%%%%";
  return !sys::path::parent_path(Path).contains('%') &&
         sys::path::filename(Path).size() + Suffix.size() <= LongestName;
}

/// Writes a temporary file beside \p Path, and renames it.
static std::error_code replaceFile(StringRef Path, StringRef Bytes) {
  DeferTermination UntilRenamed;
  if (canHaveTemporary(Path))
    return errorToErrorCode(writeToOutput(Path, [&](raw_ostream &File) {
      return errorCodeToError(
          writeReplacement(static_cast<raw_fd_ostream &>(File), Path, Bytes));
    }));
  SmallString<128> Name, Temporary(sys::path::parent_path(Path));
  sys::fs::createUniquePath(".temp-stream-%%%%%%", Name,
                            /*MakeAbsolute=*/false);
  sys::path::append(Temporary, Name);
  std::error_code Result;
  {
    raw_fd_ostream File(Temporary, Result, sys::fs::CD_CreateNew);
    if (Result)
      return Result;
    Result = writeReplacement(File, Path, Bytes);
  }
  if (!Result)
    Result = sys::fs::rename(Temporary, Path);
  if (Result)
    std::ignore = sys::fs::remove(Temporary);
  return Result;
}

static Error writeInPlace(StringRef Path, StringRef Bytes) {
  std::error_code Result;
  raw_fd_ostream OS(Path, Result);
  if (Result)
    return checkWrite(Path, Result);
  if (OS.is_displayed()) {
    SPIRV::InputFormat Format = SPIRV::identifyFormat(Bytes);
    if (Format == SPIRV::InputFormat::Bitcode ||
        Format == SPIRV::InputFormat::SPIRVBinary)
      return fail("cannot write '" + Path +
                      "': it is a terminal, and the output is binary",
                  "name a file with -o, or ask for text: -spirv-text for "
                  "SPIR-V, -S for IR");
  }
  return checkWrite(Path, writeStream(OS, Bytes));
}

Error writeFile(StringRef Path, StringRef Bytes) {
  // A device, a pipe or an open descriptor is written to, never replaced.
  if (Path == "-" || Path.starts_with("/dev/std") ||
      Path.starts_with("/dev/fd/") || Path.starts_with("/proc/") ||
      (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path)))
    return writeInPlace(Path, Bytes);
  // A link stays, and the file that it names is replaced.
  SmallString<128> Target;
  if (!sys::fs::is_symlink_file(Path) || sys::fs::real_path(Path, Target))
    Target = Path;
  return checkWrite(Path, replaceFile(Target, Bytes));
}

} // namespace command

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Runs a fuzz target on the files named, in a build without libFuzzer.

#include "Fuzz.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

int main(int argc, char **argv) {
  LLVMFuzzerInitialize(&argc, &argv);
  for (StringRef Path : ArrayRef(argv, argc).drop_front()) {
    if (Path.starts_with("--"))
      continue;
    ErrorOr<std::unique_ptr<MemoryBuffer>> File = MemoryBuffer::getFile(Path);
    errs() << (File ? "Running: " : "Cannot read: ") << Path << '\n';
    if (!File)
      return 1;
    StringRef Bytes = (*File)->getBuffer();
    LLVMFuzzerTestOneInput(Bytes.bytes_begin(), Bytes.size());
  }
}

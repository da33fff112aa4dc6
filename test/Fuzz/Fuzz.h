// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// libFuzzer's interface.

#ifndef LLVM_SPIRV_TEST_FUZZ_H
#define LLVM_SPIRV_TEST_FUZZ_H

#include <cstddef>
#include <cstdint>

extern "C" {
int LLVMFuzzerInitialize(int *Argc, char ***Argv);
int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size);
size_t LLVMFuzzerMutate(uint8_t *Data, size_t Size, size_t MaxSize);
size_t LLVMFuzzerCustomMutator(uint8_t *Data, size_t Size, size_t MaxSize,
                               unsigned Seed);
}

bool fuzzesBinaries();

#endif

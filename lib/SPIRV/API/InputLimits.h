// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's parser and verifier recurse on their input. These measure how far
// they would go, so that they get the stack for it, or the input is refused.

#ifndef LLVM_SPIRV_API_INPUTLIMITS_H
#define LLVM_SPIRV_API_INPUTLIMITS_H

#include "Support/Diagnostics.h"

namespace llvm {
class Module;
} // namespace llvm

namespace spirv {

/// The bytes of stack that LLVM may need to parse \p Text as IR. Fails if the
/// text is past a limit.
Expected<size_t> measureStackToParse(StringRef Text);

/// The same for verifying or printing \p M. \p BitcodeSize is the size of the
/// bitcode that it was read from, or zero.
Expected<size_t> measureStackToVerify(const Module &M, size_t BitcodeSize = 0);

/// Runs \p Work with \p Bytes of stack to spare, which for more than a little
/// takes another thread. If the host has enabled LLVM's crash recovery, a
/// crash is an error, and \p AfterCrash is called.
Error runWithStack(size_t Bytes, function_ref<Error()> Work,
                   function_ref<void()> AfterCrash = {});

} // namespace spirv

#endif

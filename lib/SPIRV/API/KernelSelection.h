// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Cuts a module of IR down to some of its kernels, for --entry-point.
// docs/library.md says what is kept.

#ifndef LLVM_SPIRV_API_KERNELSELECTION_H
#define LLVM_SPIRV_API_KERNELSELECTION_H

#include "Support/Diagnostics.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace spirv {

/// Erases the definitions that the kernels called \p Names do not reach, and
/// makes internal those that they do. \p M need not have been verified.
///
/// If \p M is being loaded, \p LoadBody is called on each function that is
/// reached and has no body yet. After an unknown name, \p M is as it was.
Error selectKernels(Module &M, ArrayRef<std::string> Names,
                    function_ref<Error(Function &)> LoadBody);

/// Erases the declarations and the constants that only erased code used. This
/// is a step of its own because the bitcode reader holds on to declarations
/// until it has finished.
void eraseLeftovers(Module &M);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What is tidied in the finished IR. These see only LLVM IR.

#ifndef LLVM_SPIRV_READER_PASSES_PASSES_H
#define LLVM_SPIRV_READER_PASSES_PASSES_H

#include "Grammar/Grammar.h"

#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace spirv {

struct Target;

/// The Khronos translator writes a kernel as an ordinary function, wrapped in
/// an entry point of the same name. If \p Kernel is such a wrapper, it is
/// erased and what it wraps becomes the kernel. Gives the kernel.
Function &mergeKernelWrapper(Function &Kernel);

/// An intrinsic that SPIR-V lacks may travel as a function that is named after
/// it. This calls the intrinsic again, which a target may have an instruction
/// for.
void restoreIntrinsics(Module &M);

/// Makes `convergent` each function and call that may reach a convergent
/// operation, so that no optimisation changes which work-items run it together.
/// It starts from the functions that are convergent already, and from those
/// whose bodies linking may replace.
void markConvergent(Module &M);

/// Whether \p Code declares an image, a sampler, an event, a queue or a pipe.
bool isHandleType(Op Code);

/// Gives IR for SPIR the address spaces, the handles, the calling conventions
/// and the data layout of \p For. Memory keeps its layout, or this fails.
Error retarget(Module &M, const Target &For);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The reader's passes. They work on LLVM IR, and no longer look at the SPIR-V.

#ifndef LLVM_SPIRV_READER_PASSES_PASSES_H
#define LLVM_SPIRV_READER_PASSES_PASSES_H

#include "Grammar/Grammar.h"

#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class GlobalVariable;
class Module;
} // namespace llvm

namespace spirv {

class BuiltinBuilder;
class ReadContext;
struct Target;

/// Renames, or marks `nobuiltin`, each symbol whose name is that of a builtin
/// or of a function of the C library. It runs before any body is read.
void protectOwnNames(Module &M);

using BuiltinVariable = std::pair<GlobalVariable *, BuiltIn>;
/// Turns the loads of \p Variables into calls, and erases the variables. True
/// if pointers to Input memory remain, but only as made-up addresses.
bool replaceBuiltinVariables(ReadContext &C, BuiltinBuilder &Builtins,
                             ArrayRef<BuiltinVariable> Variables);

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

/// Gives each builtin, and the calls to it, the `signext` and `zeroext` that
/// clang would.
void extendSmallIntegers(Module &M);

/// Gives IR for SPIR the address spaces, the handles, the calling conventions
/// and the data layout of \p For. Memory keeps its layout, or this fails.
Error retarget(Module &M, const Target &For);

} // namespace spirv

#endif

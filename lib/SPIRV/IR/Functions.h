// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls to a function, and giving a function another signature or a wrapper.

#ifndef LLVM_SPIRV_IR_FUNCTIONS_H
#define LLVM_SPIRV_IR_FUNCTIONS_H

#include "Support/Basics.h"

namespace llvm {
class CallInst;
class Function;
class FunctionType;
class Module;
class Use;
} // namespace llvm

namespace spirv {

bool isCallee(const Use &U);
/// The calls that have the type of \p F. The list outlives changes to them.
SmallVector<CallInst *, 8> callsTo(Function &F);

/// If a symbol that only the module sees is called \p Name, it gets a number
/// after that, and so leaves the name to one that is linked by it.
void freeName(Module &M, StringRef Name);

/// A function of type \p Ty takes the name, the body and the uses of \p Old.
/// The body still uses the old arguments, and \p Old is left to be erased.
Function &moveToSignature(Function &Old, FunctionType *Ty);

/// Adds a function, with no name, that is like \p Target and calls it.
Function &addWrapper(Function &Target);

/// Neither SPIR-V nor LLVM can call a kernel, so the body of one that is called
/// moves to a function that the kernel and its callers both call.
void splitCalledKernels(Module &M);

} // namespace spirv

#endif

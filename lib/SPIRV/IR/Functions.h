// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Questions about one function and its calls, and ways to give a function
// another signature or a wrapper.

#ifndef LLVM_SPIRV_IR_FUNCTIONS_H
#define LLVM_SPIRV_IR_FUNCTIONS_H

#include "Support/Basics.h"

namespace llvm {
class Argument;
class CallBase;
class CallInst;
class Function;
class FunctionType;
class Module;
class Type;
class Use;
class Value;
} // namespace llvm

namespace spirv {

bool isKernel(const Function &F);
/// Whether \p F is a kernel that this module defines.
bool isEntryPoint(const Function &F);
/// Whether \p U is the operand that a call or an invoke calls.
bool isCallee(const Use &U);
/// Whether \p U names the function that a call calls, with that function's own
/// type.
bool isDirectCall(const Use &U);
/// The direct calls to \p F. The list is a copy, so they may be erased.
SmallVector<CallInst *, 8> callsTo(Function &F);
/// Whether callsTo() finds every call to \p F, so that its signature is this
/// module's to change.
bool hasOnlyKnownCallers(const Function &F);

/// Makes \p Name available to a symbol that is linked by it. An internal symbol
/// that has the name gets a number after it.
void freeName(Module &M, StringRef Name);

/// A function of type \p Ty takes the name, the body and the uses of \p Old.
/// The body still uses the old arguments, and \p Old is left to be erased.
Function &moveToSignature(Function &Old, FunctionType *Ty);

/// Replaces \p Old with a function of type \p Ty, which may have more
/// parameters. \p Adapt gives the value that the body is to use for an old
/// argument. Without it the body uses the new argument, whatever its type.
/// The calls keep their old type, and are for the caller to mend.
Function &changeSignature(
    Function &Old, FunctionType *Ty,
    function_ref<Value *(Argument &Old, Argument &New)> Adapt = nullptr);

/// Replaces \p Old with a function that has one more parameter, through which
/// it may access memory, and that is not variadic. \p Result is its new result
/// type, if that changes. Each of its calls then needs appendArgument().
Function &appendParameter(Function &Old, Type *Parameter,
                          Type *Result = nullptr);
/// Inserts before \p Old a call like it, with \p Argument after the fixed
/// arguments and in place of any variadic ones. \p Old is left to be replaced.
CallInst &appendArgument(CallInst &Old, Value *Argument,
                         Type *Result = nullptr);

/// Makes \p Call, whose pointers have changed their spaces, a call of type \p
/// Ty again, by casts. Its users still get a \p Used.
void castToSignature(CallBase &Call, FunctionType *Ty, Type *Used);

/// Adds a function with no name and no body that is like \p Target.
Function &declareLike(Function &Target);
/// Adds a function, with no name, that is like \p Target and calls it.
Function &addWrapper(Function &Target);
/// Makes \p Body internal, and gives its name and linkage to a new wrapper. The
/// module's own code goes on using \p Body.
Function &moveExportToWrapper(Function &Body);

/// Neither SPIR-V nor LLVM can call a kernel, so the body of one that is called
/// moves to a function that the kernel and its callers both call.
void splitCalledKernels(Module &M);

} // namespace spirv

#endif

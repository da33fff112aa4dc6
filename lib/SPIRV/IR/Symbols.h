// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A module's variables and functions as symbols, and the constants that name
// them.

#ifndef LLVM_SPIRV_IR_SYMBOLS_H
#define LLVM_SPIRV_IR_SYMBOLS_H

#include "Support/Basics.h"

namespace llvm {
class Constant;
class Function;
class FunctionType;
class GlobalObject;
class GlobalVariable;
class Module;
class Twine;
} // namespace llvm

namespace spirv {

/// Whether \p G is the program's, and not one of LLVM's own lists or strings.
bool isProgramVariable(const GlobalVariable &G);

void makeInternal(GlobalObject &G);
/// Erases \p G unless something that is itself in use names it.
void eraseIfUnused(GlobalObject &G);

/// Adds an internal function, of the convention `spir_func` and with no body.
Function &addFunction(Module &M, FunctionType *Ty, const Twine &Name);
/// Adds a variable that only \p M can name.
GlobalVariable &addVariable(Module &M, Constant *Initializer, bool IsConstant,
                            unsigned AddressSpace, const Twine &Name);

/// Whether each constant of \p M nests at most MaxNesting deep, so that it is
/// safe to recurse on. This visits every operand in the module.
bool hasOnlyShallowConstants(const Module &M);

} // namespace spirv

#endif

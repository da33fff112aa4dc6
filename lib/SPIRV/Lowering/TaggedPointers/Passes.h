// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes for a device that lacks generic pointers, or variables in global
// memory. They do in software what other devices do in hardware. Tags.h has the
// representation, and the table in Lowering.cpp says when each pass runs.

#ifndef LLVM_SPIRV_LOWERING_TAGGEDPOINTERS_PASSES_H
#define LLVM_SPIRV_LOWERING_TAGGEDPOINTERS_PASSES_H

#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/AddressSpaces/PointerFlow.h"

namespace spirv {

class Tags;

/// The spaces that a program's pointers and variables can be in.
constexpr SpaceSet DataSpaces = {PrivateSpace, GlobalSpace,  ConstantSpace,
                                 LocalSpace,   GenericSpace, DeviceSpace,
                                 HostSpace};

// GlobalVariables.cpp
void moveVariablesToConstantMemory(LoweringContext &C);
/// Erases `llvm.used` and `llvm.compiler.used`, which can hold only whole
/// variables, and which no driver is given.
void eraseListsOfUsedSymbols(Module &M);

// SpaceQueries.cpp

/// Replaces `to_global` and the other builtins that exist only for generic
/// pointers with plain instructions.
void lowerSpaceQueries(LoweringContext &C);

// TaggedPointers.cpp
void narrowGenericPointers(LoweringContext &C);
void tagGenericPointers(LoweringContext &C);

// PrivateMemory.cpp
void reservePrivateMemory(LoweringContext &C);

// Boundary.cpp

/// The symbols through which a pointer can pass to or from another module.
SmallVector<GlobalObject *> findBoundary(Module &M);
/// Makes the exports in \p Boundary internal, or reports why a module that has
/// the addresses of constants among its tagged pointers cannot keep them in.
void closeBoundary(LoweringContext &C, ArrayRef<GlobalObject *> Boundary);

// Accesses.cpp
void lowerTaggedAccesses(
    LoweringContext &C, const Tags &Encoding,
    ArrayRef<PointerFlow::PossibleSpaces::Operand> Accesses);

// Integers.cpp
void makeGenericPointersIntegers(LoweringContext &C, const Tags &Encoding);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes that settle where each variable lives and where each pointer may
// point. The table in Lowering.cpp says when each runs.

#ifndef LLVM_SPIRV_LOWERING_ADDRESSSPACES_PASSES_H
#define LLVM_SPIRV_LOWERING_ADDRESSSPACES_PASSES_H

#include "Lowering/Rewriting.h"

namespace spirv {

// SpaceZero.cpp
void settleSpaceZero(LoweringContext &C);
void narrowGenericPointers(LoweringContext &C);
/// Whether \p Ty is a pointer in address space 0, or has one among its parts.
bool holdsSpaceZeroPointer(Type *Ty);
/// Whether variables in address space 0 stay there, as each work-item's own.
bool hasPrivateVariables(const LoweringContext &C);

// Linking.cpp

using PrivateFunctions = SmallPtrSet<const Function *, 8>;
/// Gives each export and import that has a flat pointer its two names. The
/// result has the functions whose pointers are to stay private.
PrivateFunctions splitLinkedFunctions(LoweringContext &C);

// Flatten.cpp

/// Makes each pointer in address space 0 generic, but for those in the
/// signatures of \p StayPrivate, and each variable there global. Gives the
/// constants among those variables, which could live elsewhere too.
SmallVector<GlobalVariable *>
makeFlatPointersGeneric(LoweringContext &C,
                        const PrivateFunctions &StayPrivate);

// Variables.cpp
void makeGenericVariablesGlobal(LoweringContext &C);
void moveConstantsCastToGeneric(LoweringContext &C);
/// Moves to constant memory those of \p Constants, which are in global memory,
/// whose addresses meet no other kind of pointer.
void promoteConstants(LoweringContext &C, ArrayRef<GlobalVariable *> Constants);
/// A variable like \p G, in \p Space, that has taken its name.
GlobalVariable &copyVariable(GlobalVariable &G, unsigned Space);
/// Replaces \p G with a copy in \p Space. Its users get a cast of that.
GlobalVariable &moveVariable(GlobalVariable &G, unsigned Space);

// Initializers.cpp
void foldNullCastsInInitializers(LoweringContext &C);
void breakInitializerCycles(LoweringContext &C);
/// Whether \p V holds the address of a variable.
bool namesVariable(Constant &V);

// Allocas.cpp
void makeAllocasPrivate(LoweringContext &C);
/// Makes the pointer \p Object private where it stands, if each use of it
/// allows that.
bool makePrivateInPlace(Value &Object);

// Casts.cpp
void lowerAddressSpaceCasts(LoweringContext &C);

} // namespace spirv

#endif

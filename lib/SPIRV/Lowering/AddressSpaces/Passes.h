// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes that settle where each variable lives and where each pointer may
// point. The table in Lowering.cpp says when each runs.

#ifndef LLVM_SPIRV_LOWERING_ADDRESSSPACES_PASSES_H
#define LLVM_SPIRV_LOWERING_ADDRESSSPACES_PASSES_H

#include "Lowering/Rewriting.h"

namespace spirv {

// SpaceZero.cpp
void settleSpaceZero(LoweringContext &C);
/// Whether \p Ty is a pointer in one of \p Spaces, or has one among its parts.
bool holdsPointer(Type *Ty, SpaceSet Spaces);
/// Whether variables in address space 0 stay there, as each work-item's own.
bool hasPrivateVariables(const LoweringContext &C);

// Linking.cpp

/// The functions whose pointers keep their spaces when others become generic.
using FixedFunctions = SmallPtrSet<const Function *, 8>;
/// Gives each export and import that has a flat pointer its two names. The
/// result has the functions whose pointers are to stay private.
FixedFunctions splitLinkedFunctions(LoweringContext &C);

// Flatten.cpp

/// Makes each pointer in one of \p Spaces generic, but for those in the
/// signatures of \p Fixed. \p FindNewSpace says where a variable is to be. The
/// result has the constants that have moved, which could live elsewhere too.
SmallVector<GlobalVariable *> makePointersGeneric(
    LoweringContext &C, SpaceSet Spaces, const FixedFunctions &Fixed,
    function_ref<unsigned(const GlobalVariable &)> FindNewSpace);

// Variables.cpp

constexpr SpaceSet GlobalSpaces = {GlobalSpace, DeviceSpace, HostSpace};
/// Whether \p G is one of the program's own variables in global memory.
bool isInGlobalMemory(const GlobalVariable &G);
void makeGenericVariablesGlobal(LoweringContext &C);
void moveConstantsCastToGeneric(LoweringContext &C);
/// Moves to constant memory those of \p Constants, which are in global memory,
/// whose addresses meet no other kind of pointer.
void promoteConstants(LoweringContext &C, ArrayRef<GlobalVariable *> Constants);
/// A variable like \p G, in \p Space, that has taken its name.
GlobalVariable &copyVariable(GlobalVariable &G, unsigned Space);
/// Replaces each of \p Variables with a copy in \p Space, and gives the copies.
/// Its users get a cast of that.
SmallVector<GlobalVariable *>
moveVariables(ArrayRef<GlobalVariable *> Variables, unsigned Space);

// Initializers.cpp
void foldNullCastsInInitializers(LoweringContext &C);
void breakInitializerCycles(LoweringContext &C);
void deferWritableAddresses(LoweringContext &C);
/// The variables whose addresses \p V holds, at any depth.
SmallVector<GlobalVariable *, 4> findVariables(Constant *V);

// Allocas.cpp
void makeAllocasPrivate(LoweringContext &C);
void makeAllocaPrivate(LoweringContext &C, Instruction &I);
/// Makes the pointer \p Object private where it stands, if each use of it
/// allows that.
bool makePrivateInPlace(Value &Object);

// Casts.cpp
void lowerAddressSpaceCasts(LoweringContext &C);
/// The builder must be before \p Cast.
void lowerCast(LoweringContext &C, AddrSpaceCastInst &Cast);

} // namespace spirv

#endif

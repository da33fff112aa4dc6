// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What can be seen within one function that sharpens the search for the targets
// of calls. Each looks only a few steps, and sees through the variables in
// which unoptimised code keeps its parameters.

#ifndef LLVM_SPIRV_LOWERING_CALLS_PATTERNS_H
#define LLVM_SPIRV_LOWERING_CALLS_PATTERNS_H

#include "Support/Basics.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

namespace spirv {

/// \p V, the pointer that it is loaded through or computed from, and so on.
SmallVector<const Value *> findPath(const Value *V);
/// The pointer nearest to \p Call through which both its target and one of its
/// arguments are found, or null.
const Value *findSharedPointer(const CallInst &Call);

/// Whether \p Parameter plainly points to data, and so to no function.
bool pointsToData(const Argument &Parameter, unsigned Depth = 0);

/// The load that gives the distance in bytes which \p I adds to a pointer, or
/// null. C++ finds a virtual base so, by a number in the vtable.
const LoadInst *findLoadedOffset(const Instruction &I);

/// The value of each parameter that is known, and null for the others.
using KnownArguments = ArrayRef<ConstantInt *>;
/// The value of \p V, or null.
ConstantInt *findConstant(Value *V, KnownArguments Known, unsigned Depth = 0);
/// The blocks of \p F that may run.
SmallPtrSet<const BasicBlock *, 16> findLiveBlocks(Function &F,
                                                   KnownArguments Known);
/// Whether \p From, if it runs, may go to its successor \p To.
bool mayBranchTo(BasicBlock &From, const BasicBlock &To, KnownArguments Known);

} // namespace spirv

#endif

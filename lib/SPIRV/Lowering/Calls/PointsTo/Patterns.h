// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Patterns within one function that make the points-to analysis more precise.
// Each search takes only a few steps, and sees through the variables in which
// unoptimised code keeps its parameters.

#ifndef LLVM_SPIRV_LOWERING_CALLS_POINTSTO_PATTERNS_H
#define LLVM_SPIRV_LOWERING_CALLS_POINTSTO_PATTERNS_H

#include "Support/Basics.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"

namespace spirv {

/// The access path of the pointer \p V: \p V, then the pointer that it is
/// loaded through or is an offset from, and so on.
SmallVector<const Value *> findAccessPath(Value *V);
/// The pointer nearest to \p Call that is on the access path of its callee and
/// of one of its arguments, or null. Here it is %object:
///
///   %vtable = load ptr, ptr %object
///   %method = load ptr, ptr %vtable
///   call void %method(ptr %object)
const Value *findReceiverObject(const CallInst &Call);

/// Whether the function treats \p Parameter as a pointer to data: it loads,
/// stores or indexes through it, and is not seen to call it.
bool pointsToData(Argument &Parameter);

/// The load that gives the distance in bytes which \p I adds to a pointer, or
/// null. C++ finds a virtual base class so, by a number in the vtable.
const LoadInst *findLoadedOffset(const Instruction &I);

/// For each parameter, the constant that one calling context passes, or null.
using KnownArguments = ArrayRef<ConstantInt *>;
/// The value that \p V has in that context, or null.
ConstantInt *findConstant(Value *V, KnownArguments Known, unsigned Depth = 0);
/// The blocks of \p F that may run in that context.
SmallPtrSet<const BasicBlock *, 16> findLiveBlocks(Function &F,
                                                   KnownArguments Known);
/// Whether \p From, if it runs, may go to its successor \p To.
bool mayBranchTo(BasicBlock &From, const BasicBlock &To, KnownArguments Known);

} // namespace spirv

#endif

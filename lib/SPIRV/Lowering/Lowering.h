// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Removes from LLVM IR what SPIR-V cannot say. What is left is SPIR-V friendly
// IR, which the writer takes an instruction at a time.

#ifndef LLVM_SPIRV_LOWERING_LOWERING_H
#define LLVM_SPIRV_LOWERING_LOWERING_H

#include "Module/Gate.h"

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace spirv {

struct LoweringFamily;
class SharedWalk;

/// Runs the passes in order, up to the first error. \p Features is only asked
/// what is allowed. \p OnlyPass, if it is given, names the one pass to run.
void lower(Module &M, const Options &Opts, const Gate &Features,
           Diagnostics &Diags, ArrayRef<const LoweringFamily *> Families,
           SharedWalk *Shared = nullptr, StringRef OnlyPass = "");

/// The names of the passes, in the order in which they run.
SmallVector<StringRef> listPasses(ArrayRef<const LoweringFamily *> Families);

/// Checks the triple, and fixes the version if the triple names one.
void applyTriple(const Module &M, Gate &Features, Diagnostics &Diags);

/// Such as "in kernel 'k': store i32 0, ptr %p".
std::string describePlace(const Instruction &I);
/// Says that the pending error is at \p I.
void locateError(Diagnostics &Diags, const Instruction &I);

} // namespace spirv

#endif

// The passes that lower() runs. Each does one thing, and finds its work without
// a walk of its own over the instructions.

#ifndef LLVM_SPIRV_LOWERING_PASSES_H
#define LLVM_SPIRV_LOWERING_PASSES_H

#include "Builtins/BuiltinBuilder.h"
#include "Lowering/Lowering.h"

namespace spirv {

struct LoweringContext {
  Module &M;
  const Options &Opts;
  const Gate &Features;
  Diagnostics &Diags;
  IRBuilderBase &IR;
  BuiltinBuilder &Builtins;
};

/// The longest memset or memmove that goes through a temporary, and not a loop.
constexpr uint64_t MaxInlineBytes = 4096;

/// Replaces \p I with \p V, which takes its name, and erases it. \p V is
/// ignored if \p I has no result.
void replaceInstruction(Instruction &I, Value *V);

// Globals.cpp
void resolveAliases(LoweringContext &C);
void detachBlockFunctions(LoweringContext &C);
void localizePrivateConstants(LoweringContext &C);
void splitCalledKernels(LoweringContext &C);

// Intrinsics.cpp
void lowerIntrinsics(LoweringContext &C, Function &Declaration);

// Instructions.cpp. Each is given the instructions that one walk found for it.
bool hasConstantExpression(const Instruction &I);
/// The new instructions are appended to \p Created.
void expandConstantExpressions(ArrayRef<Instruction *> Users,
                               SmallVectorImpl<Instruction *> &Created);
bool usesBoolAsInteger(const Instruction &I);
void lowerBool(LoweringContext &C, Instruction &I);

// Extensions.cpp
void lowerForExtensions(LoweringContext &C);

// Atomics.cpp
void lowerAtomic(LoweringContext &C, Instruction &I);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes that lower() runs. Each does one thing, and finds its work without
// a walk of its own over the instructions.

#ifndef LLVM_SPIRV_LOWERING_PASSES_H
#define LLVM_SPIRV_LOWERING_PASSES_H

#include "Builtins/BuiltinBuilder.h"
#include "IR/LLVMVersion.h"
#include "Lowering/Legality.h"
#include "Lowering/Lowering.h"

#include "llvm/IR/BasicBlock.h"

namespace spirv {

struct LoweringContext {
  Module &M;
  const Options &Opts;
  const Gate &Features;
  Diagnostics &Diags;
  IRBuilderBase &IR;
  BuiltinBuilder &Builtins;
  Legality &Types;
  /// Found when it is first needed.
  std::optional<bool> HasKernels = std::nullopt;
};

/// The longest memset or memmove that goes through a temporary, and not a loop.
constexpr uint64_t MaxInlineBytes = 4096;
/// The most cases of a switch, or elements of a constant, that are written in
/// one instruction once it has to be split.
constexpr unsigned MaxPieceLength = 8192;

/// Whether splitIllegalTypes() has to rewrite \p I.
bool hasIllegalType(LoweringContext &C, const Instruction &I);

// Rewriting.cpp

/// Gives the result of \p I from that of each lane of \p Operands.
Value *unroll(IRBuilderBase &IR, Instruction &I, ArrayRef<Value *> Operands,
              function_ref<Value *(Type *, ArrayRef<Value *>)> Lane);
/// The type of one lane of a vector, or of a struct of vectors.
Type *laneType(Type *Ty);
/// Gives the part before \p At, which branches to the part from it on. Either
/// may be the new block.
std::pair<BasicBlock *, BasicBlock *> splitBlock(BasicBlock::iterator At,
                                                 const Twine &Name = "");
/// Runs \p Body only if \p Condition holds. The result is that of \p Body, or
/// \p Otherwise; it is null if that is.
Value *emitIf(IRBuilderBase &IR, Value *Condition, Value *Otherwise,
              function_ref<Value *()> Body);
/// Emits `do State = Next; while (Again)`, where \p Body takes the state and
/// gives the next one and whether to go again. If \p Skips holds, it never
/// runs.
void emitLoop(IRBuilderBase &IR, Value *Initial,
              function_ref<std::pair<Value *, Value *>(Value *)> Body,
              Value *Skips = nullptr);

// Globals.cpp
void resolveAliases(LoweringContext &C);
void detachBlockFunctions(LoweringContext &C);

// AddressSpaces.cpp
void makeGenericVariablesGlobal(LoweringContext &C);
void localizePrivateConstants(LoweringContext &C);
void makeAllocaPrivate(LoweringContext &C, Instruction &I);

// Escapes.cpp

/// What may let the address of \p Object be used after its function returns.
Instruction *findEscapeFromFunction(AllocaInst &Object);
/// \p Allocas are one function's, outside its entry block.
void separateLoopVariables(LoweringContext &C, ArrayRef<AllocaInst *> Allocas);

// Traps.cpp
void lowerTraps(LoweringContext &C);

// Variables.cpp
void stateAlignments(LoweringContext &C);
void retypeVariables(LoweringContext &C);
void loadVariableAsDeclared(LoweringContext &C, Instruction &Load);

// Intrinsics.cpp
void lowerIntrinsics(LoweringContext &C, Function &Declaration);
/// Gives what now has the result of \p Call, which may be the call.
Value *lowerIntrinsic(LoweringContext &C, CallInst &Call);

// Instructions.cpp. Each is given the instructions that one walk found for it.
void expandConstantExpressions(ArrayRef<Instruction *> Users,
                               SmallVectorImpl<Instruction *> &Created);
void lowerBool(LoweringContext &C, Instruction &I);
void splitLongSwitch(LoweringContext &C, Instruction &I);
/// \p Settled holds what earlier calls for the function have seen.
void settleFrozenValue(Instruction &Freeze, SmallPtrSetImpl<Value *> &Settled);

// WideIntegers.cpp
void expandWideOperation(LoweringContext &C, Instruction &I);

// Splitter.cpp and SplitCalls.cpp

/// Whether it is small enough to split, or needs no splitting. If not, that is
/// reported. A pass asks before it does work for each lane or bit.
bool canSplit(LoweringContext &C, Type *Ty);
bool canSplit(LoweringContext &C, const Instruction &I);
/// Gives the function that now has the body of \p F.
Function &splitIllegalTypes(LoweringContext &C, Function &F);
/// \p Attrs, with a legal type in each `byval` and `sret`.
AttributeList withLegalPointees(LoweringContext &C, AttributeList Attrs);

// Extensions/, for what only some front ends and vendors write.
void retypeHandles(LoweringContext &C);
void moveCacheControls(LoweringContext &C);
void unwrapSyclScalars(LoweringContext &C);

// Atomics.cpp
void lowerAtomic(LoweringContext &C, Instruction &I);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Ways to rewrite IR that several passes share.

#ifndef LLVM_SPIRV_LOWERING_REWRITING_H
#define LLVM_SPIRV_LOWERING_REWRITING_H

#include "Lowering/Context.h"

namespace spirv {

/// Calls \p Lower for each instruction of one function that has \p Kind, with
/// the builder before it. Stops at an error, and says where that is. False if
/// there was no such instruction, or after an error.
bool lowerEach(LoweringContext &C, const FunctionFlaws &Found, Flaw Kind,
               function_ref<void(Instruction &)> Lower);
/// The same for the whole module. Each function that had such an instruction is
/// then surveyed again, so that later passes see the new code.
void lowerAll(LoweringContext &C, Flaw Kind,
              function_ref<void(Instruction &)> Lower);

/// Calls \p Visit for each call to a `__spirv_*` function that \p IsWanted
/// accepts, with the builder before it. It may erase the call.
void forEachBuiltinCall(
    LoweringContext &C, function_ref<bool(Opcode, const Function &)> IsWanted,
    function_ref<void(CallInst &, const FriendlyName &)> Visit);

/// Gives the result of \p I from that of each lane of \p Operands.
Value *unroll(IRBuilderBase &IR, Instruction &I, ArrayRef<Value *> Operands,
              function_ref<Value *(Type *, ArrayRef<Value *>)> Lane);
/// The type of one lane of a vector, or of a struct of vectors.
Type *getLaneType(Type *Ty);

/// Gives the part before \p At, which branches to the part from it on. Either
/// may be the new block.
std::pair<BasicBlock *, BasicBlock *> splitBlock(BasicBlock::iterator At,
                                                 const Twine &Name = "");
/// Runs \p Body only if \p Condition holds. The result is that of \p Body, or
/// \p Otherwise; it is null if that is.
Value *emitIf(IRBuilderBase &IR, Value *Condition, Value *Otherwise,
              function_ref<Value *()> Body);
/// Returns \p Result, which is null for none, if \p Condition holds.
void emitReturnIf(IRBuilderBase &IR, Value *Condition, Value *Result);
/// Emits `do State = Next; while (Again)`, where \p Body takes the state and
/// gives the next one and whether to go again. If \p Skips holds, it never
/// runs.
void emitLoop(IRBuilderBase &IR, Value *Initial,
              function_ref<std::pair<Value *, Value *>(Value *)> Body,
              Value *Skips = nullptr);

/// Copies the \p Ty at \p Source to a new variable, as a call does with a
/// `byval` argument whose alignment is \p Stated.
AllocaInst *emitPrivateCopy(LoweringContext &C, Value *Source, Type *Ty,
                            MaybeAlign Stated);

/// Adds a block at the end of \p F, and moves the builder there, with no debug
/// location.
BasicBlock *startBlock(IRBuilderBase &IR, Function &F);
/// Moves the builder to the start of \p F, after its allocas, with no debug
/// location.
void moveToEntry(IRBuilderBase &IR, Function &F);
/// Calls llvm.trap, and gives a value of type \p Result for the code after it.
Value *emitTrap(IRBuilderBase &IR, Type *Result);

/// Reports an error, and gives false, if a constant of the module nests too
/// deeply to recurse on.
bool checkNesting(LoweringContext &C);
/// Reports that a type of the module does.
void refuseDeepType(LoweringContext &C);

/// Makes \p Call, to an intrinsic or a `__spirv_*` builtin, a call to the
/// overload that takes its arguments as they are. False if there is none.
bool selectOverload(CallInst &Call, Type *Result);

/// Zero, or poison for the opaque types that have none. Null for void.
Constant *getZero(Type *Ty);

} // namespace spirv

#endif

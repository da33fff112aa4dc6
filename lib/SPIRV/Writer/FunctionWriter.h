// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// One function's body: the order of its blocks, its phis and its control flow.
// All that is known only of this function lives here, and goes with it.

#ifndef LLVM_SPIRV_WRITER_FUNCTIONWRITER_H
#define LLVM_SPIRV_WRITER_FUNCTIONWRITER_H

#include "Writer/FloatRules.h"
#include "Writer/Instructions.h"
#include "Writer/LoopMerges.h"

namespace llvm {
class PHINode;
} // namespace llvm

namespace spirv::writer {

class DebugWriter;

class FunctionWriter : Context {
public:
  /// \p F must have been declared, and its OpFunction and parameters written.
  FunctionWriter(const Context &C, Declarations &Decls,
                 FastMathPolicy &FastMath, DebugWriter &Debug,
                 const Function &F);

  /// Writes the blocks. Gives the instruction that made the gate refuse its
  /// first extension, if that is one of this function's.
  const Instruction *write();

private:
  void defineArguments();
  SmallVector<const BasicBlock *, 32> labelBlocks();
  void notePointerEdges(const BasicBlock &To);
  void writeInstruction(const Instruction &I);
  void describe(const Instruction &I, Id Result, size_t Start);
  Typed writePhi(const PHINode &Phi);
  void castPhiOperands(const BasicBlock &From);
  std::pair<Op, Operands> encodeTerminator(const Instruction &I);
  void writeTerminator(const Instruction &I);
  void finish();

  const Function &F;
  Declarations &Decls;
  DebugWriter &Debug;
  FunctionBody Body;
  FunctionValues Values;
  InstructionWriter Instructions;
  Decorator &Decorations;
  FloatRules Floats;
  LoopMerges Loops;
  /// A pointer may need a cast on its way into a phi, which goes at the end of
  /// the block that it comes from. These are such operands, by that block.
  DenseMap<const BasicBlock *, SmallVector<const Use *, 2>> PointerEdges;
  /// What each of them has become.
  DenseMap<const Use *, Id> CastOperands;
};

} // namespace spirv::writer

#endif

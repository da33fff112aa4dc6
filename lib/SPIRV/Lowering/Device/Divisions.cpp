// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Divides vectors of integers one lane at a time, for Quirk::VectorDivisions.
// No processor has that as one instruction, so it costs nothing at run time.
//
// The driver's optimiser takes a divisor with a zero in one lane for undefined
// in all, even if a select never picks that lane. It makes this one `%a`:
//
//   %d = select <2 x i1> %c, <2 x i32> <i32 3, i32 0>, <2 x i32> splat (i32 1)
//   %q = udiv <2 x i32> %a, %d
//
// It may find such a select only after inlining, so every divisor that is no
// constant counts.

#include "Lowering/Device/Passes.h"

#include "llvm/IR/InstIterator.h"

namespace spirv {

void unrollVectorDivisions(LoweringContext &C) {
  for (Function &F : C.M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!I.isIntDivRem() || !vectorLength(I.getType()) ||
          isa<Constant>(I.getOperand(1)))
        continue;
      C.IR.SetInsertPoint(&I);
      auto Divide = [&](Type *, ArrayRef<Value *> Lane) {
        return C.IR.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Lane[0],
                                Lane[1]);
      };
      replaceInstruction(
          I, unroll(C.IR, I, {I.getOperand(0), I.getOperand(1)}, Divide));
    }
  C.IR.ClearInsertionPoint();
}

} // namespace spirv

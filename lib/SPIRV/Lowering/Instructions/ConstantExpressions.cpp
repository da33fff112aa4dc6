// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// OpSpecConstantOp takes few opcodes and many drivers take none, so within a
// function a constant expression is computed once, on entry.

#include "Lowering/Instructions/Passes.h"

namespace spirv {

/// Null needs no cast. clang spells it as a cast from the generic space even in
/// OpenCL C 1.2, whose devices have no such space.
static bool isNullInAnotherSpace(const ConstantExpr &E) {
  return E.getOpcode() == Instruction::AddrSpaceCast &&
         E.getOperand(0)->isNullValue() &&
         E.getType()->getPointerAddressSpace() != GenericSpace;
}

void expandConstantExpressions(FunctionFlaws &Found) {
  BasicBlock &Entry = Found.function().getEntryBlock();
  BasicBlock::iterator At = Entry.getFirstNonPHIOrDbgOrAlloca();
  DenseMap<Value *, Instruction *> Expanded;
  SmallVector<Instruction *> Created, Stack;
  // Gives the first operand of I that has no instruction yet.
  auto ReplaceOperands = [&](Instruction &I) -> Instruction * {
    for (Use &U : findComputedOperands(I)) {
      auto *Expression = dyn_cast<ConstantExpr>(U.get());
      if (!Expression)
        continue;
      if (isNullInAnotherSpace(*Expression)) {
        U.set(Constant::getNullValue(U->getType()));
        continue;
      }
      Instruction *&Known = Expanded[Expression];
      if (!Known)
        return Known = Expression->getAsInstruction();
      U.set(Known);
    }
    return nullptr;
  };
  for (Instruction *User : Found[Flaw::ConstantExpression]) {
    // Each instruction is placed once its operands are.
    for (Stack.push_back(User); !Stack.empty();) {
      if (Instruction *Operand = ReplaceOperands(*Stack.back())) {
        Stack.push_back(Operand);
      } else if (Instruction *Done = Stack.pop_back_val(); Done != User) {
        Done->insertInto(&Entry, At);
        Created.push_back(Done);
      }
    }
  }
  for (Instruction *I : Created)
    Found.examine(*I);
}

void expandConstantExpressions(LoweringContext &C) {
  for (FunctionFlaws &Found : C.Flaws.functions())
    if (!Found[Flaw::ConstantExpression].empty())
      expandConstantExpressions(Found);
}

} // namespace spirv

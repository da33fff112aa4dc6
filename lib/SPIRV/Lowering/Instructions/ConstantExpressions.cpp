// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns the constant expressions in a function into instructions at its start.
// SPIR-V's form of them, OpSpecConstantOp, has few opcodes, and many drivers
// take none. Each expression is computed once, however often the function uses
// it.
//
//   store i32 0, ptr getelementptr (i8, ptr @g, i64 4)
//     =>   %p = getelementptr i8, ptr @g, i64 4   ; in the entry block
//          store i32 0, ptr %p

#include "Lowering/Instructions/Passes.h"

namespace spirv {

/// Whether \p E casts null to a named address space, so that it is just that
/// space's null. clang spells NULL as a cast from the generic space even in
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
  // Replaces the operands of I that have an instruction already. Gives a new
  // instruction for the first that has none, or null once all are replaced.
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
      assert(Known->getParent() && "an operand is inserted before its user");
      U.set(Known);
    }
    return nullptr;
  };
  for (Instruction *User : Found[Flaw::ConstantExpression]) {
    // A post-order walk, with an explicit stack because expressions may nest
    // deeply: an instruction is inserted after its operands.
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

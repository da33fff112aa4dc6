// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Gives some private memory to each kernel that reaches a private pointer made
// from an integer. This serves Quirk::NoPrivateMemory. A kernel with no private
// variable reaches one if it shares a function with a caller that has: the
// switch on a tag there has a case for private memory.
//
//   define spir_kernel void @k() {
//     %reserved = alloca [2 x i8]
//     %first = ptrtoint ptr %reserved to i64
//     store i8 0, ptr <inttoptr (%first + 1)>
//
// Mesa would remove a variable that is only stored to, even by a volatile
// store, but it does not follow an address through arithmetic.

#include "IR/CallGraph.h"
#include "Lowering/TaggedPointers/Passes.h"

#include "llvm/IR/InstIterator.h"

namespace spirv {

static bool makesPrivatePointer(const Instruction &I) {
  return isa<IntToPtrInst>(I) &&
         I.getType()->getPointerAddressSpace() == PrivateSpace;
}

void reservePrivateMemory(LoweringContext &C) {
  if (!C.tagsPointers())
    return;
  SmallVector<Function *> Users;
  for (Function &F : C.M)
    if (any_of(instructions(F), makesPrivatePointer))
      Users.push_back(&F);
  IRBuilderBase &IR = C.IR;
  for (Function *F : findTransitiveCallers(Users)) {
    if (!isKernel(*F))
      continue;
    moveToEntry(IR, *F);
    Value *Reserved =
        C.Builtins.temporary(ArrayType::get(IR.getInt8Ty(), 2), "reserved");
    Value *First = IR.CreatePtrToInt(Reserved, C.Builtins.sizeType());
    Value *Second = IR.CreateAdd(First, ConstantInt::get(First->getType(), 1));
    IR.CreateStore(IR.getInt8(0), IR.CreateIntToPtr(Second, IR.getPtrTy()));
  }
}

} // namespace spirv

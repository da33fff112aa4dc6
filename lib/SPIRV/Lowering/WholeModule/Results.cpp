// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Makes an internal function that returns a small struct store it through one
// more parameter. This serves Quirk::StructResults.
//
//   %pair = call { i32, i1 } @f()    =>    call void @f(ptr %slot)
//                                          %pair = load { i32, i1 }, ptr %slot
//
// OpenCL C has no struct values, but Rust and Zig return pairs so. The driver
// splits the variable into scalars again.

#include "Lowering/Rewriting.h"
#include "Lowering/WholeModule/Passes.h"

namespace spirv {

/// Front ends return anything larger through memory themselves.
constexpr unsigned MaxMembers = 8;

static bool returnsSmallStruct(const Function &F) {
  const auto *Result = dyn_cast<StructType>(F.getReturnType());
  return Result && !Result->isPacked() &&
         Result->getNumElements() <= MaxMembers &&
         all_of(Result->elements(), [](Type *Ty) {
           return Ty->isIntOrPtrTy() || Ty->isFloatingPointTy();
         });
}

static void storeResults(LoweringContext &C, Function &F, StructType *Result) {
  assert(F.getReturnType()->isVoidTy() && "the signature has changed already");
  IRBuilderBase &IR = C.IR;
  Value *Slot = F.getArg(F.arg_size() - 1);
  for (BasicBlock &Block : F) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (!Return)
      continue;
    IR.SetInsertPoint(Return);
    // Member by member, or the driver may merge two stores of the whole.
    for (unsigned I = 0; I < Result->getNumElements(); ++I) {
      Value *Member = IR.CreateExtractValue(Return->getReturnValue(), I);
      IR.CreateAlignedStore(
          Member, IR.CreateStructGEP(Result, Slot, I),
          C.Types.sourceLayout().getABITypeAlign(Member->getType()));
    }
    IR.CreateRetVoid();
    Return->eraseFromParent();
  }
}

static void returnThroughMemory(LoweringContext &C, Function &F) {
  assert(hasOnlyKnownCallers(F) && "every call gets the new argument");
  IRBuilderBase &IR = C.IR;
  auto *Result = cast<StructType>(F.getReturnType());
  SmallVector<CallInst *, 8> Calls = callsTo(F);
  storeResults(C, appendParameter(F, IR.getPtrTy(PrivateSpace), IR.getVoidTy()),
               Result);
  for (CallInst *Call : Calls) {
    IR.SetInsertPoint(Call);
    AllocaInst *Slot = C.Builtins.temporary(Result);
    appendArgument(*Call, Slot, IR.getVoidTy());
    replaceInstruction(*Call, IR.CreateLoad(Result, Slot));
  }
}

void returnStructsThroughMemory(LoweringContext &C) {
  for (Function &F : make_early_inc_range(C.M))
    if (returnsSmallStruct(F) && hasOnlyKnownCallers(F))
      returnThroughMemory(C, F);
}

} // namespace spirv

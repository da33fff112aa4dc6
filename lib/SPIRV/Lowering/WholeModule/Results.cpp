// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A workaround for Intel's CPU runtime, whose vectoriser crashes on a struct
// that is a value and depends on a branch. OpenCL C has no such values. Other
// languages get them from functions that return a pair, so those give their
// result through memory, which the driver then splits into scalars.

#include "Lowering/Rewriting.h"
#include "Lowering/WholeModule/Passes.h"

namespace spirv {

/// Front ends return anything larger through memory themselves.
constexpr unsigned MaxMembers = 8;

/// Whether \p F returns a few scalars, and only to calls that are in sight.
static bool returnsSmallStruct(const Function &F) {
  const auto *Result = dyn_cast<StructType>(F.getReturnType());
  return Result && !Result->isPacked() &&
         Result->getNumElements() <= MaxMembers &&
         all_of(Result->elements(),
                [](Type *Ty) {
                  return Ty->isIntOrPtrTy() || Ty->isFloatingPointTy();
                }) &&
         F.hasLocalLinkage() && !F.isVarArg() &&
         all_of(F.uses(), [&](const Use &U) {
           const auto *Call = dyn_cast<CallInst>(U.getUser());
           return Call && isCallee(U) && Call->getCalledFunction() == &F;
         });
}

/// \p Attrs, for a function that now has no result and writes to memory.
static AttributeList withoutResult(LLVMContext &Ctx, AttributeList Attrs,
                                   unsigned NumParams) {
  for (unsigned I = 0; I < NumParams; ++I)
    Attrs = Attrs.removeParamAttribute(Ctx, I, Attribute::Returned);
  return Attrs.removeAttributesAtIndex(Ctx, AttributeList::ReturnIndex)
      .removeFnAttribute(Ctx, Attribute::Memory)
      .removeFnAttribute(Ctx, Attribute::Speculatable);
}

static void storeResults(LoweringContext &C, Function &F, StructType *Result) {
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

static void returnThroughMemory(LoweringContext &C, Function &Old) {
  IRBuilderBase &IR = C.IR;
  auto *Result = cast<StructType>(Old.getReturnType());
  SmallVector<Type *, 8> Params(Old.getFunctionType()->params());
  Params.push_back(IR.getPtrTy(PrivateSpace));
  SmallVector<CallInst *, 8> Calls = callsTo(Old);
  Old.setAttributes(
      withoutResult(IR.getContext(), Old.getAttributes(), Old.arg_size()));
  Function &New = moveToSignature(
      Old, FunctionType::get(IR.getVoidTy(), Params, /*isVarArg=*/false));
  for (auto [Was, Is] : zip(Old.args(), New.args()))
    Was.replaceAllUsesWith(&Is);
  Old.eraseFromParent();
  storeResults(C, New, Result);

  for (CallInst *Call : Calls) {
    IR.SetInsertPoint(Call);
    AllocaInst *Slot = C.Builtins.temporary(Result);
    SmallVector<Value *, 8> Args(Call->args());
    Args.push_back(Slot);
    CallInst *Again = IR.CreateCall(&New, Args);
    Again->setCallingConv(Call->getCallingConv());
    Again->setAttributes(withoutResult(IR.getContext(), Call->getAttributes(),
                                       Call->arg_size()));
    replaceInstruction(*Call, IR.CreateLoad(Result, Slot));
  }
}

void returnStructsThroughMemory(LoweringContext &C) {
  for (Function &F : make_early_inc_range(C.M))
    if (returnsSmallStruct(F))
      returnThroughMemory(C, F);
}

} // namespace spirv

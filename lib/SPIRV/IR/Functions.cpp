// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/Functions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

bool isCallee(const Use &U) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

SmallVector<CallInst *, 8> callsTo(Function &F) {
  SmallVector<CallInst *, 8> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallInst>(U.getUser());
        Call && Call->isCallee(&U) && Call->getCalledFunction())
      Calls.push_back(Call);
  return Calls;
}

void freeName(Module &M, StringRef Name) {
  if (GlobalValue *Holder = M.getNamedValue(Name);
      Holder && Holder->hasLocalLinkage())
    Holder->setName(Name + ".1");
}

static Function &declareLike(Function &F, FunctionType *Ty) {
  Function *Like = Function::Create(Ty, F.getLinkage(), F.getAddressSpace());
  Like->copyAttributesFrom(&F);
  Like->copyMetadata(&F, 0);
  return *Like;
}

Function &moveToSignature(Function &Old, FunctionType *Ty) {
  Function &New = declareLike(Old, Ty);
  Old.getParent()->getFunctionList().insert(Old.getIterator(), &New);
  New.takeName(&Old);
  New.splice(New.begin(), &Old);
  for (auto [Was, Is] : zip(Old.args(), New.args()))
    Is.takeName(&Was);
  Old.replaceAllUsesWith(&New);
  return New;
}

Function &addWrapper(Function &Target) {
  Function &Wrapper = declareLike(Target, Target.getFunctionType());
  Target.getParent()->getFunctionList().push_back(&Wrapper);
  Wrapper.setSubprogram(nullptr);
  for (auto [Its, Own] : zip(Target.args(), Wrapper.args()))
    Own.setName(Its.getName());
  IRBuilder<> IR(BasicBlock::Create(Target.getContext(), "", &Wrapper));
  CallInst *Call = IR.CreateCall(
      &Target, SmallVector<Value *>(make_pointer_range(Wrapper.args())));
  Call->setCallingConv(Target.getCallingConv());
  Call->setAttributes(Target.getAttributes());
  IR.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  return Wrapper;
}

void splitCalledKernels(Module &M) {
  for (Function &Body : M) {
    if (Body.getCallingConv() != CallingConv::SPIR_KERNEL ||
        Body.isDeclaration() || none_of(Body.uses(), isCallee))
      continue;
    Function &Kernel = addWrapper(Body);
    Kernel.takeName(&Body);
    Body.setName(Kernel.getName() + ".body");
    Body.setLinkage(GlobalValue::InternalLinkage);
    Body.setCallingConv(CallingConv::SPIR_FUNC);
    SmallVector<CallBase *> Calls;
    for (Use &U : Body.uses())
      if (isCallee(U))
        Calls.push_back(cast<CallBase>(U.getUser()));
    // This also moves the metadata that names the kernel.
    Body.replaceAllUsesWith(&Kernel);
    for (CallBase *Call : Calls) {
      Call->setCalledOperand(&Body);
      Call->setCallingConv(CallingConv::SPIR_FUNC);
    }
  }
}

} // namespace spirv

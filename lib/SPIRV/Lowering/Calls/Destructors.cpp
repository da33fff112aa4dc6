// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// C++ destroys its static objects by handing each destructor to __cxa_atexit,
// which no device has. Here each such call puts itself on a list, and a
// function in llvm.global_dtors makes the calls on that list, the last first.

#include "Lowering/Calls/Passes.h"
#include "Lowering/Rewriting.h"

#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace spirv {

/// Whether \p Call is as a compiler makes it for one object, and so runs once.
static bool registersStaticObject(const CallInst *Call) {
  if (Call->arg_size() != 3 || !Call->getType()->isIntegerTy())
    return false;
  auto *Destructor = dyn_cast<Function>(withoutCasts(Call->getArgOperand(0)));
  Value *Object = Call->getArgOperand(1);
  return Destructor && !Destructor->isVarArg() && isa<Constant>(Object) &&
         Object->getType()->isPointerTy() && Destructor->arg_size() == 1 &&
         Destructor->getArg(0)->getType()->isPointerTy();
}

void listStaticDestructors(LoweringContext &C) {
  Function *AtExit = C.M.getFunction("__cxa_atexit");
  if (!AtExit || !AtExit->isDeclaration() || hasFunctionPointers(C))
    return;
  SmallVector<CallInst *, 8> Calls = callsTo(*AtExit);
  if (Calls.empty() || !all_of(Calls, registersStaticObject))
    return;
  IRBuilderBase &IR = C.IR;
  // The calls are numbered from 1. Element 0 is the last that was made, and
  // each other is the one that was made before that call.
  Type *Number = IR.getInt32Ty();
  auto *Ty = ArrayType::get(Number, Calls.size() + 1);
  auto *Links = new GlobalVariable(
      C.M, Ty, /*isConstant=*/false, GlobalValue::InternalLinkage, getZero(Ty),
      "spirv.destructors", nullptr, GlobalValue::NotThreadLocal, GlobalSpace);

  // The name is a function's own, since that of the entry point comes from it.
  Function *Destroy = Function::Create(
      FunctionType::get(IR.getVoidTy(), /*isVarArg=*/false),
      GlobalValue::InternalLinkage,
      withoutCasts(Calls.front()->getArgOperand(1))->getName() + ".destroy",
      C.M);
  auto AddBlock = [&] {
    return BasicBlock::Create(C.M.getContext(), "", Destroy);
  };
  BasicBlock *Entry = AddBlock(), *Loop = AddBlock(), *Done = AddBlock();
  IRBuilder<> Body(Entry);
  Body.CreateBr(Loop);
  Body.SetInsertPoint(Done);
  Body.CreateRetVoid();
  Body.SetInsertPoint(Loop);
  Value *Last = Body.CreateLoad(Number, Links);
  Value *Link = Body.CreateInBoundsGEP(Number, Links, Last);
  Body.CreateStore(Body.CreateLoad(Number, Link), Links);
  Body.CreateStore(Body.getInt32(0), Link);
  SwitchInst *Switch = Body.CreateSwitch(Last, Done, Calls.size());

  for (auto [Index, Call] : enumerate(Calls)) {
    ConstantInt *Own = IR.getInt32(Index + 1);
    auto *Destructor = cast<Function>(withoutCasts(Call->getArgOperand(0)));
    Body.SetInsertPoint(AddBlock());
    Switch->addCase(Own, Body.GetInsertBlock());
    Value *Object = Body.CreatePointerBitCastOrAddrSpaceCast(
        Call->getArgOperand(1), Destructor->getArg(0)->getType());
    Body.CreateCall(Destructor, Object)
        ->setCallingConv(Destructor->getCallingConv());
    Body.CreateBr(Loop);

    IR.SetInsertPoint(Call);
    IR.CreateStore(IR.CreateLoad(Number, Links),
                   IR.CreateInBoundsGEP(Number, Links, Own));
    IR.CreateStore(Own, Links);
    replaceInstruction(*Call, getZero(Call->getType()));
  }
  appendToGlobalDtors(C.M, Destroy, UINT16_MAX);
  for (StringRef Name : {"__cxa_atexit", "__dso_handle"})
    if (GlobalValue *Import = C.M.getNamedValue(Name)) {
      Import->removeDeadConstantUsers();
      if (Import->isDeclaration() && Import->use_empty())
        Import->eraseFromParent();
    }
}

} // namespace spirv

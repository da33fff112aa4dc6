// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers __cxa_atexit, to which C++ hands the destructor of each static object,
// and which no device has. Each such call instead pushes its number on a linked
// list. A function in llvm.global_dtors pops the numbers and makes the calls.
//
//   call i32 @__cxa_atexit(ptr @destroy, ptr @object, ptr @__dso_handle)
//     =>
//   links[1] = links[0]            and at the end, for each number on the list:
//   links[0] = 1                   case 1: call void @destroy(ptr @object)

#include "Lowering/Calls/Passes.h"
#include "Lowering/Rewriting.h"

#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace spirv {

/// Whether \p Call registers a constant object with a known destructor, as a
/// compiler's call does. Such a call runs at most once.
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
  // The calls are numbered from 1. Element 0 is the head of the list: the last
  // call that ran. Each other element is the call that ran before that one.
  Type *Number = IR.getInt32Ty();
  GlobalVariable *Links =
      &addVariable(C.M, getZero(ArrayType::get(Number, Calls.size() + 1)),
                   /*IsConstant=*/false, GlobalSpace, "spirv.destructors");

  // It is named after an object, since the entry point is named after it.
  Function *Destroy = &addFunction(
      C.M, FunctionType::get(IR.getVoidTy(), /*isVarArg=*/false),
      withoutCasts(Calls.front()->getArgOperand(1))->getName() + ".destroy");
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
    ConstantInt *ThisCall = IR.getInt32(Index + 1);
    auto *Destructor = cast<Function>(withoutCasts(Call->getArgOperand(0)));
    Body.SetInsertPoint(AddBlock());
    Switch->addCase(ThisCall, Body.GetInsertBlock());
    Value *Object = Body.CreatePointerBitCastOrAddrSpaceCast(
        Call->getArgOperand(1), Destructor->getArg(0)->getType());
    Body.CreateCall(Destructor, Object)
        ->setCallingConv(Destructor->getCallingConv());
    Body.CreateBr(Loop);

    IR.SetInsertPoint(Call);
    IR.CreateStore(IR.CreateLoad(Number, Links),
                   IR.CreateInBoundsGEP(Number, Links, ThisCall));
    IR.CreateStore(ThisCall, Links);
    replaceInstruction(*Call, getZero(Call->getType()));
  }
  appendToGlobalDtors(C.M, Destroy, UINT16_MAX);
  for (StringRef Name : {"__cxa_atexit", "__dso_handle"})
    if (auto *Import = dyn_cast_or_null<GlobalObject>(C.M.getNamedValue(Name));
        Import && Import->isDeclaration())
      eraseIfUnused(*Import);
}

} // namespace spirv

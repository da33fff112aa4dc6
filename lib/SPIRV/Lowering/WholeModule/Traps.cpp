// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// llvm.trap. Without SPV_KHR_abort, SPIR-V has no way to stop a kernel, and a
// driver would take the `unreachable` after a dropped trap as leave to remove
// the check before it. So the work-item returns from each function that it is
// in. A function that may trap tells its caller through a flag.

#include "Lowering/Rewriting.h"
#include "Lowering/WholeModule/Passes.h"

#include "llvm/ADT/MapVector.h"

namespace spirv {

/// Erases \p Trap, and leaves the builder to end its block.
static void cutAt(IRBuilderBase &IR, CallInst &Trap) {
  BasicBlock *Block = Trap.getParent();
  if (!isa<UnreachableInst>(Trap.getNextNode()))
    Block = splitBlock(std::next(Trap.getIterator())).first;
  IR.SetInsertPoint(Block);
  IR.SetCurrentDebugLocation(Trap.getDebugLoc());
  Block->getTerminator()->eraseFromParent();
  Trap.eraseFromParent();
}

/// A caller that knows of no flag goes on with this. Were it undefined, an
/// optimiser could take it for the usual result, and remove the check.
static Value *getResultAfterTrap(IRBuilderBase &IR) {
  return getZero(IR.getCurrentFunctionReturnType());
}

/// Moves the body of \p F to a function that also takes the flag.
static Function *addFlagParameter(Function &F) {
  SmallVector<Type *, 8> Params(F.getFunctionType()->params());
  Params.push_back(PointerType::getUnqual(F.getContext()));
  Function *Body = Function::Create(
      FunctionType::get(F.getReturnType(), Params, /*isVarArg=*/false),
      GlobalValue::InternalLinkage, F.getAddressSpace(),
      F.getName() + ".trapping", F.getParent());
  for (Attribute::AttrKind Kind : {Attribute::NoReturn, Attribute::Memory})
    F.removeFnAttr(Kind);
  Body->setAttributes(F.getAttributes());
  Body->setCallingConv(F.getCallingConv());
  Body->copyMetadata(&F, 0);
  F.setSubprogram(nullptr);
  Body->splice(Body->begin(), &F);
  for (auto [Was, Is] : zip(F.args(), Body->args())) {
    Is.setName(Was.getName());
    Was.replaceAllUsesWith(&Is);
  }
  return Body;
}

static void returnFromTraps(LoweringContext &C, ArrayRef<CallInst *> Traps) {
  IRBuilderBase &IR = C.IR;
  // Each function that may trap, with the one that now has its body if it is
  // called.
  MapVector<Function *, Function *> Trapping;
  for (CallInst *Trap : Traps)
    Trapping.insert({Trap->getFunction(), nullptr});
  for (size_t I = 0; I < Trapping.size(); ++I)
    for (CallInst *Call : callsTo(*Trapping.begin()[I].first))
      Trapping.insert({Call->getFunction(), nullptr});

  DenseMap<Function *, Value *> Flags;
  for (auto &[F, Body] : Trapping)
    if (!callsTo(*F).empty() && !F->isVarArg()) {
      Body = addFlagParameter(*F);
      Flags[Body] = Body->getArg(F->arg_size());
    }
  for (CallInst *Trap : Traps) {
    Value *Flag = Flags.lookup(Trap->getFunction());
    cutAt(IR, *Trap);
    if (Flag)
      IR.CreateStore(IR.getInt8(1), Flag);
    IR.CreateRet(getResultAfterTrap(IR));
  }

  auto CallWithFlag = [&](Function *Body, SmallVector<Value *, 8> Args) {
    Function *Caller = IR.GetInsertBlock()->getParent();
    Value *&Flag = Flags[Caller];
    if (!Flag) {
      IRBuilder<> Entry(&Caller->front(), Caller->front().begin());
      Flag = Entry.CreateAlloca(IR.getInt8Ty(), PrivateSpace, nullptr);
      Entry.CreateStore(IR.getInt8(0), Flag);
    }
    Args.push_back(Flag);
    CallInst *Call = IR.CreateCall(Body, Args);
    Call->setCallingConv(Body->getCallingConv());
    Call->setAttributes(Body->getAttributes());
    return Call;
  };
  for (auto [F, Body] : Trapping) {
    if (!Body)
      continue;
    for (CallInst *Old : callsTo(*F)) {
      IR.SetInsertPoint(Old);
      CallInst *New = CallWithFlag(Body, SmallVector<Value *, 8>(Old->args()));
      Value *Trapped = IR.CreateIsNotNull(
          IR.CreateLoad(IR.getInt8Ty(), New->getArgOperand(F->arg_size())));
      emitReturnIf(IR, Trapped, getResultAfterTrap(IR));
      replaceInstruction(*Old, New);
    }
    if (F->use_empty() && F->isDiscardableIfUnused()) {
      F->eraseFromParent();
      continue;
    }
    // Other modules and function pointers know of no flag.
    IR.SetInsertPoint(BasicBlock::Create(F->getContext(), "", F));
    IR.SetCurrentDebugLocation({});
    CallInst *Call = CallWithFlag(
        Body, SmallVector<Value *, 8>(make_pointer_range(F->args())));
    IR.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  }
}

/// OpAbortKHR ends its block, so what follows a call to it goes.
static void cutAfterAborts(Module &M) {
  for (Function &F : M)
    if (F.isDeclaration() && baseName(F.getName()) == "__spirv_AbortKHR")
      for (CallInst *Call : callsTo(F))
        if (!isa<UnreachableInst>(Call->getNextNode())) {
          BasicBlock *Block = splitBlock(std::next(Call->getIterator())).first;
          Block->getTerminator()->eraseFromParent();
          new UnreachableInst(M.getContext(), Block);
        }
}

void lowerTraps(LoweringContext &C) {
  cutAfterAborts(C.M);
  SmallVector<CallInst *> Traps;
  for (StringRef Name : {"llvm.trap", "llvm.ubsantrap"})
    if (Function *Declaration = C.M.getFunction(Name))
      append_range(Traps, callsTo(*Declaration));
  if (!C.Features.allows(Op::AbortKHR))
    return returnFromTraps(C, Traps);
  for (CallInst *Trap : Traps) {
    cutAt(C.IR, *Trap);
    C.Builtins.friendly({Op::AbortKHR, C.IR.getVoidTy(), {C.IR.getInt32(0)}});
    C.IR.CreateUnreachable();
  }
}

} // namespace spirv

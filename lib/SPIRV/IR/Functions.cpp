// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/Functions.h"
#include "IR/Replace.h"
#include "IR/Symbols.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

bool isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::SPIR_KERNEL;
}

bool isEntryPoint(const Function &F) {
  return isKernel(F) && !F.isDeclaration();
}

bool isCallee(const Use &U) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

bool isDirectCall(const Use &U) {
  const auto *Call = dyn_cast<CallInst>(U.getUser());
  return Call && Call->isCallee(&U) && Call->getCalledFunction();
}

SmallVector<CallInst *, 8> callsTo(Function &F) {
  SmallVector<CallInst *, 8> Calls;
  for (Use &U : F.uses())
    if (isDirectCall(U))
      Calls.push_back(cast<CallInst>(U.getUser()));
  return Calls;
}

bool hasOnlyKnownCallers(const Function &F) {
  return F.hasLocalLinkage() && !isKernel(F) && all_of(F.uses(), isDirectCall);
}

void freeName(Module &M, StringRef Name) {
  if (GlobalValue *Holder = M.getNamedValue(Name);
      Holder && Holder->hasLocalLinkage())
    Holder->setName(Name + ".1");
}

static Function &createLike(Function &F, FunctionType *Ty) {
  Function *Like = Function::Create(Ty, F.getLinkage(), F.getAddressSpace());
  Like->copyAttributesFrom(&F);
  Like->copyMetadata(&F, 0);
  return *Like;
}

Function &moveToSignature(Function &Old, FunctionType *Ty) {
  Function &New = createLike(Old, Ty);
  Old.getParent()->getFunctionList().insert(Old.getIterator(), &New);
  New.takeName(&Old);
  // Taking an intrinsic's name does not by itself make a function one.
  New.updateAfterNameChange();
  New.splice(New.begin(), &Old);
  for (auto [From, To] : zip(Old.args(), New.args()))
    To.takeName(&From);
  detachFromTables(Old);
  Old.replaceAllUsesWith(&New);
  return New;
}

Function &
changeSignature(Function &Old, FunctionType *Ty,
                function_ref<Value *(Argument &Old, Argument &New)> Adapt) {
  assert(Ty->getNumParams() >= Old.arg_size() && "a parameter would be lost");
  Function &New = moveToSignature(Old, Ty);
  for (auto [From, To] : zip(Old.args(), New.args())) {
    Value *Replacement = Adapt ? Adapt(From, To) : &To;
    // A value can only be replaced by one of its own type.
    From.mutateType(Replacement->getType());
    From.replaceAllUsesWith(Replacement);
  }
  Old.eraseFromParent();
  return New;
}

static FunctionType *appendToType(FunctionType *Ty, Type *Parameter,
                                  Type *Result) {
  SmallVector<Type *, 8> Params(Ty->params());
  Params.push_back(Parameter);
  return FunctionType::get(Result ? Result : Ty->getReturnType(), Params,
                           /*isVarArg=*/false);
}

/// Those of \p Attrs that still hold once \p Ty has one more parameter.
static AttributeList keepAttributes(AttributeList Attrs, FunctionType *Ty,
                                    bool ChangesResult) {
  LLVMContext &Ctx = Ty->getContext();
  SmallVector<AttributeSet, 8> OfParameters;
  for (unsigned I = 0; I < Ty->getNumParams(); ++I)
    OfParameters.push_back(
        Attrs.getParamAttrs(I).removeAttribute(Ctx, Attribute::Returned));
  return AttributeList::get(
      Ctx,
      Attrs.getFnAttrs()
          .removeAttribute(Ctx, Attribute::Memory)
          .removeAttribute(Ctx, Attribute::Speculatable),
      ChangesResult ? AttributeSet() : Attrs.getRetAttrs(), OfParameters);
}

Function &appendParameter(Function &Old, Type *Parameter, Type *Result) {
  FunctionType *Ty = Old.getFunctionType();
  Old.setAttributes(keepAttributes(Old.getAttributes(), Ty, Result));
  return changeSignature(Old, appendToType(Ty, Parameter, Result));
}

CallInst &appendArgument(CallInst &Old, Value *Argument, Type *Result) {
  assert(Old.arg_size() >= Old.getFunctionType()->getNumParams() &&
         "the call has its fixed arguments");
  FunctionType *Ty = Old.getFunctionType();
  SmallVector<Value *, 8> Args(Old.arg_begin(),
                               Old.arg_begin() + Ty->getNumParams());
  Args.push_back(Argument);
  CallInst *New =
      CallInst::Create(appendToType(Ty, Argument->getType(), Result),
                       Old.getCalledOperand(), Args, "", Old.getIterator());
  New->setCallingConv(Old.getCallingConv());
  New->setAttributes(keepAttributes(Old.getAttributes(), Ty, Result));
  New->setDebugLoc(Old.getDebugLoc());
  return *New;
}

void castToSignature(CallBase &Call, FunctionType *Ty, Type *Used) {
  IRBuilder<> IR(&Call);
  for (auto [Arg, Param] : zip(Call.args(), Ty->params()))
    if (Param->isPtrOrPtrVectorTy())
      Arg.set(IR.CreateAddrSpaceCast(Arg, Param));
  Call.mutateFunctionType(Ty);
  if (Call.getType() == Used || !Used->isPointerTy())
    return;
  if (std::optional<BasicBlock::iterator> At =
          Call.getInsertionPointAfterDef()) {
    auto *Cast = new AddrSpaceCastInst(&Call, Used, "", *At);
    Call.replaceUsesWithIf(Cast, [&](Use &U) { return U.getUser() != Cast; });
  }
}

Function &declareLike(Function &Target) {
  Function &Like = createLike(Target, Target.getFunctionType());
  Target.getParent()->getFunctionList().push_back(&Like);
  Like.setSubprogram(nullptr);
  for (auto [From, To] : zip(Target.args(), Like.args()))
    To.setName(From.getName());
  return Like;
}

Function &addWrapper(Function &Target) {
  Function &Wrapper = declareLike(Target);
  IRBuilder<> IR(BasicBlock::Create(Target.getContext(), "", &Wrapper));
  CallInst *Call = IR.CreateCall(
      &Target, SmallVector<Value *>(make_pointer_range(Wrapper.args())));
  // No call may have a kernel's convention.
  Call->setCallingConv(isKernel(Target)
                           ? CallingConv::ID(CallingConv::SPIR_FUNC)
                           : Target.getCallingConv());
  Call->setAttributes(Target.getAttributes());
  IR.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  return Wrapper;
}

Function &moveExportToWrapper(Function &Body) {
  Function &Wrapper = addWrapper(Body);
  Wrapper.takeName(&Body);
  Body.setName(Wrapper.getName() + ".body");
  makeInternal(Body);
  return Wrapper;
}

void splitCalledKernels(Module &M) {
  for (Function &Body : M) {
    if (!isEntryPoint(Body) || none_of(Body.uses(), isCallee))
      continue;
    Function &Kernel = moveExportToWrapper(Body);
    Body.setCallingConv(CallingConv::SPIR_FUNC);
    SmallVector<CallBase *> Calls;
    for (Use &U : Body.uses())
      if (isCallee(U))
        Calls.push_back(cast<CallBase>(U.getUser()));
    detachFromTables(Body);
    // This also moves the metadata that names the kernel.
    Body.replaceAllUsesWith(&Kernel);
    for (CallBase *Call : Calls) {
      Call->setCalledOperand(&Body);
      Call->setCallingConv(CallingConv::SPIR_FUNC);
    }
  }
}

} // namespace spirv

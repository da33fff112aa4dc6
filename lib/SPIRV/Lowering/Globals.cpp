// Passes over aliases and whole functions.

#include "Lowering/Lowering.h"
#include "Lowering/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

static bool isCallee(const Use &U) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

/// Gives \p Empty a body that calls \p Target.
static void forward(Function &Empty, Function &Target) {
  IRBuilder<> IR(BasicBlock::Create(Empty.getContext(), "", &Empty));
  SmallVector<Value *> Args;
  for (Argument &A : Empty.args()) {
    A.setName(Target.getArg(A.getArgNo())->getName());
    Args.push_back(&A);
  }
  CallInst *Call = IR.CreateCall(&Target, Args);
  Call->setCallingConv(Target.getCallingConv());
  Call->setAttributes(Target.getAttributes());
  IR.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
}

/// A function with the signature and the attributes of \p F, and no body.
static Function &declareLike(Function &F, GlobalValue &Named) {
  Function *Like = Function::Create(F.getFunctionType(), Named.getLinkage(),
                                    F.getAddressSpace(), "", F.getParent());
  Like->copyAttributesFrom(&F);
  Like->copyMetadata(&F, 0);
  Like->setSubprogram(nullptr);
  Like->takeName(&Named);
  return *Like;
}

/// SPIR-V gives a function one name, so another that is exported becomes a
/// function that calls it.
void resolveAliases(LoweringContext &C) {
  for (GlobalAlias &Alias : make_early_inc_range(C.M.aliases())) {
    auto *F =
        dyn_cast<Function>(Alias.getAliasee()->stripPointerCastsAndAliases());
    if (F && !Alias.hasLocalLinkage() && !F->isVarArg())
      forward(declareLike(*F, Alias), *F);
    // The pointer to a function can have a name of its own.
    if (F == Alias.getAliasee() && Alias.hasLocalLinkage() &&
        C.Features.allows(Op::ConstantFunctionPointerINTEL) &&
        all_of(Alias.uses(), [](const Use &U) {
          return isa<Instruction, ConstantExpr>(U.getUser()) && !isCallee(U);
        }))
      continue;
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
}

/// A block's literal holds the address of its function, but clang always calls
/// the function directly.
void detachBlockFunctions(LoweringContext &C) {
  for (Function &F : C.M) {
    StringRef Name = F.getName().rtrim("_.0123456789");
    if (Name.ends_with("_block_invoke"))
      F.replaceUsesWithIf(Constant::getNullValue(F.getType()),
                          [](Use &U) { return !isCallee(U); });
  }
}

void splitCalledKernels(Module &M) {
  for (Function &Body : M) {
    if (Body.getCallingConv() != CallingConv::SPIR_KERNEL ||
        Body.isDeclaration() || none_of(Body.uses(), isCallee))
      continue;
    Function *Kernel = &declareLike(Body, Body);
    Body.setName(Kernel->getName() + ".body");
    Body.setLinkage(GlobalValue::InternalLinkage);
    Body.setCallingConv(CallingConv::SPIR_FUNC);

    SmallVector<CallBase *> Calls;
    for (Use &U : Body.uses())
      if (isCallee(U))
        Calls.push_back(cast<CallBase>(U.getUser()));
    // This also moves the metadata that names the kernel.
    Body.replaceAllUsesWith(Kernel);
    for (CallBase *Call : Calls) {
      Call->setCalledOperand(&Body);
      Call->setCallingConv(CallingConv::SPIR_FUNC);
    }
    forward(*Kernel, Body);
  }
}

} // namespace spirv

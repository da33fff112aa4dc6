// Passes over global variables and whole functions.

#include "Lowering/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

namespace spirv {

static bool isCallee(const Use &U) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  return Call && Call->isCallee(&U);
}

void resolveAliases(LoweringContext &C) {
  for (GlobalAlias &Alias : make_early_inc_range(C.M.aliases())) {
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

/// SPIR-V has no variable of private storage outside a function, so each
/// function that reads such a constant gets a copy.
void localizePrivateConstants(LoweringContext &C) {
  for (GlobalVariable &G : make_early_inc_range(C.M.globals())) {
    if (G.getAddressSpace() != PrivateSpace || !G.isConstant() ||
        !G.hasInitializer() || G.getSection() == "llvm.metadata")
      continue;
    convertUsersOfConstantsToInstructions({&G});
    DenseMap<Function *, AllocaInst *> Copies;
    for (Use &U : make_early_inc_range(G.uses())) {
      auto *User = dyn_cast<Instruction>(U.getUser());
      if (!User)
        continue;
      AllocaInst *&Copy = Copies[User->getFunction()];
      if (!Copy) {
        C.IR.SetInsertPointPastAllocas(User->getFunction());
        Copy = C.IR.CreateAlloca(G.getValueType());
        Copy->setAlignment(
            std::max(Copy->getAlign(), G.getAlign().valueOrOne()));
        C.IR.CreateStore(G.getInitializer(), Copy);
      }
      U.set(Copy);
    }
    if (G.use_empty())
      G.eraseFromParent();
  }
}

/// An entry point cannot be called, so the body moves to a function that the
/// kernel and its callers both call.
void splitCalledKernels(LoweringContext &C) {
  for (Function &Body : C.M) {
    if (Body.getCallingConv() != CallingConv::SPIR_KERNEL ||
        Body.isDeclaration() || none_of(Body.uses(), isCallee))
      continue;
    Function *Kernel =
        Function::Create(Body.getFunctionType(), Body.getLinkage(), "", C.M);
    Kernel->copyAttributesFrom(&Body);
    Kernel->copyMetadata(&Body, 0);
    Kernel->setSubprogram(nullptr);
    Kernel->takeName(&Body);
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

    IRBuilder<> IR(BasicBlock::Create(C.M.getContext(), "", Kernel));
    SmallVector<Value *> Args;
    for (Argument &A : Kernel->args()) {
      A.setName(Body.getArg(A.getArgNo())->getName());
      Args.push_back(&A);
    }
    CallInst *Call = IR.CreateCall(&Body, Args);
    Call->setCallingConv(CallingConv::SPIR_FUNC);
    Call->setAttributes(Body.getAttributes());
    IR.CreateRetVoid();
  }
}

} // namespace spirv

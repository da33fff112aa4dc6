// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Passes over aliases and whole functions.

#include "Lowering/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

/// SPIR-V gives a function one name, so another that is exported becomes a
/// function that calls it.
void resolveAliases(LoweringContext &C) {
  for (GlobalAlias &Alias : make_early_inc_range(C.M.aliases())) {
    auto *F =
        dyn_cast<Function>(Alias.getAliasee()->stripPointerCastsAndAliases());
    if (F && !Alias.hasLocalLinkage() && !F->isVarArg()) {
      Function &Wrapper = addWrapper(*F);
      Wrapper.setLinkage(Alias.getLinkage());
      Wrapper.takeName(&Alias);
    }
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

} // namespace spirv

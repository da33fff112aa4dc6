// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Passes that settle which functions and variables the module has.

#include "Lowering/WholeModule/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace spirv {

void promoteAllocas(LoweringContext &C) {
  if (!C.Opts.isSPIRVMemToRegEnabled())
    return;
  for (Function &F : C.M) {
    if (F.isDeclaration())
      continue;
    SmallVector<AllocaInst *> Allocas;
    for (Instruction &I : F.getEntryBlock())
      if (auto *A = dyn_cast<AllocaInst>(&I); A && isAllocaPromotable(A))
        Allocas.push_back(A);
    DominatorTree Dominators(F);
    PromoteMemToReg(Allocas, Dominators);
  }
}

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
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
}

/// Whether any module that uses \p G has a definition of its own, and none can
/// tell the copies apart.
static bool isOneOfManyCopies(const GlobalObject &G) {
  const auto *F = dyn_cast<Function>(&G);
  if (F && F->getCallingConv() == CallingConv::SPIR_KERNEL)
    return false;
  if (G.hasAvailableExternallyLinkage())
    return F || cast<GlobalVariable>(G).isConstant();
  return G.hasLinkOnceODRLinkage() && !G.use_empty() &&
         (F || G.canBeOmittedFromSymbolTable());
}

/// SPIR-V lets one module export a name. So that modules with the same inline
/// function can be linked, each keeps its copy to itself.
void hideCopiedDefinitions(LoweringContext &C) {
  // A module that has nothing else is a library of such definitions.
  bool KeepsLinkOnce = C.Features.allows(LinkageType::LinkOnceODR) ||
                       all_of(C.M, [](const Function &F) {
                         return F.isDeclaration() || F.isDiscardableIfUnused();
                       });
  for (GlobalObject &G : C.M.global_objects()) {
    if (isa<GlobalIFunc>(G) || (G.hasLinkOnceODRLinkage() && KeepsLinkOnce))
      continue;
    // The writer then notes the linkage, for a reader to restore.
    if (G.hasAvailableExternallyLinkage() && C.Opts.preserveAuxData())
      continue;
    if (isOneOfManyCopies(G)) {
      G.setLinkage(GlobalValue::InternalLinkage);
      G.setComdat(nullptr);
    } else if (auto *Variable = dyn_cast<GlobalVariable>(&G);
               Variable && G.hasAvailableExternallyLinkage()) {
      Variable->setInitializer(nullptr);
      Variable->setLinkage(GlobalValue::ExternalLinkage);
    }
  }
}

static bool isUnusedAndInternal(const Function &F) {
  return F.hasLocalLinkage() && F.use_empty() && !F.isUsedByMetadata() &&
         F.getCallingConv() != CallingConv::SPIR_KERNEL;
}

/// Such a function is more than waste: what it imports must be there when the
/// module is linked.
void eraseUnusedFunctions(LoweringContext &C) {
  SmallVector<Function *> Unused(
      make_pointer_range(make_filter_range(C.M, isUnusedAndInternal)));
  while (!Unused.empty()) {
    Function *F = Unused.pop_back_val();
    SmallSetVector<Function *, 8> Named;
    for (Instruction &I : instructions(F))
      for (Value *Operand : I.operand_values())
        if (auto *Other = dyn_cast<Function>(Operand))
          Named.insert(Other);
    F->eraseFromParent();
    for (Function *Other : Named)
      if (isUnusedAndInternal(*Other))
        Unused.push_back(Other);
  }
}

/// Intel's CPU runtime fails to link a call to a function that has no name,
/// which is how stripped IR has all its internal ones. Nor can anything outside
/// refer to such a function, whatever its linkage.
void nameFunctions(LoweringContext &C) {
  for (Function &F : C.M) {
    if (F.hasName() || F.isDeclaration())
      continue;
    if (F.getCallingConv() == CallingConv::SPIR_KERNEL)
      return C.Diags.error(ErrorKind::InvalidLlvmModule,
                           "a kernel has no name, so no host can ask for it",
                           "give it one");
    F.setLinkage(GlobalValue::InternalLinkage);
    F.setName("unnamed");
  }
}

/// A block's literal holds the address of its function, but clang always calls
/// the function directly.
void detachBlockFunctions(LoweringContext &C) {
  for (Function &F : C.M) {
    if (!mentions(F.getName(), "_block_invoke"))
      continue;
    // The builtins that enqueue a block are known to name it in a constant.
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Cast = dyn_cast<AddrSpaceCastInst>(U)) {
        Cast->replaceAllUsesWith(
            ConstantExpr::getAddrSpaceCast(&F, Cast->getType()));
        Cast->eraseFromParent();
      }
    StringRef Name = F.getName().rtrim("_.0123456789");
    if (Name.ends_with("_block_invoke"))
      F.replaceUsesWithIf(Constant::getNullValue(F.getType()),
                          [](Use &U) { return !isCallee(U); });
  }
}

/// The optimiser narrows a load to the lane that is used. That needs a cast of
/// the variable's address, on which Intel's GPU compiler aborts.
void loadBuiltinVectorsWhole(LoweringContext &C) {
  for (GlobalVariable &G : C.M.globals()) {
    if (!G.isDeclaration() || !G.getValueType()->isVectorTy())
      continue;
    std::optional<FriendlyName> Name = decodeFriendlyName(G.getName());
    if (Name && Name->Code.Set == Kind::BuiltIn)
      C.Builtins.replaceLoadsOfParts(G);
  }
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The small passes that settle which functions and variables the module has,
// and what they are called.

#include "IR/CallGraph.h"
#include "IR/Replace.h"
#include "Lowering/WholeModule/Passes.h"
#include "Mapping/Metadata.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace spirv {

/// Runs LLVM's mem2reg, if --spirv-mem2reg asks.
///
///   store i32 %x, ptr %slot
///   %y = load i32, ptr %slot     =>     (%x in place of %y)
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

/// Replaces each alias with its target. SPIR-V gives a function one name, so an
/// exported alias of one becomes a function that calls it.
///
///   @other = alias void (), ptr @f     =>     define void @other() {
///                                               call void @f()
void resolveAliases(LoweringContext &C) {
  for (GlobalAlias &Alias : C.M.aliases()) {
    auto *F =
        dyn_cast<Function>(Alias.getAliasee()->stripPointerCastsAndAliases());
    if (F && !Alias.hasLocalLinkage() && !F->isVarArg()) {
      Function &Wrapper = addWrapper(*F);
      Wrapper.setLinkage(Alias.getLinkage());
      Wrapper.takeName(&Alias);
    }
  }
  inlineAliases(C.M, [](const GlobalAlias &) { return true; });
}

/// Whether any module that uses \p G has a definition of its own, and none can
/// tell the copies apart.
static bool isOneOfManyCopies(const GlobalObject &G) {
  const auto *F = dyn_cast<Function>(&G);
  if (F && isKernel(*F))
    return false;
  if (G.hasAvailableExternallyLinkage())
    return F || cast<GlobalVariable>(G).isConstant();
  return G.hasLinkOnceODRLinkage() && !G.use_empty() &&
         (F || G.canBeOmittedFromSymbolTable());
}

/// SPIR-V lets one module export a name. So that modules with the same inline
/// function can be linked, each keeps its copy to itself.
///
///   define linkonce_odr void @f()     =>     define internal void @f()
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
      makeInternal(G);
    } else if (auto *Variable = dyn_cast<GlobalVariable>(&G);
               Variable && G.hasAvailableExternallyLinkage()) {
      Variable->setInitializer(nullptr);
      Variable->setLinkage(GlobalValue::ExternalLinkage);
    }
  }
}

/// Erases the internal functions that cannot run. They are more than waste:
/// what they import must be there when the module is linked.
///
///   define internal void @unused() {     =>     (nothing, and no import)
///     call void @import()
void eraseUnusedFunctions(LoweringContext &C) {
  eraseDeadFunctions(C.M, [](const Function &F) {
    return F.hasLocalLinkage() && !isKernel(F) && !F.isUsedByMetadata();
  });
}

/// Makes a function with no name internal, since nothing outside can refer to
/// it, and names it for Quirk::UnnamedFunctions. Stripped IR has many.
///
///   define void @0()     =>     define internal void @unnamed()
void nameFunctions(LoweringContext &C) {
  for (Function &F : C.M) {
    if (F.hasName() || F.isDeclaration())
      continue;
    if (isKernel(F))
      return C.Diags.error(ErrorKind::InvalidLlvmModule,
                           "a kernel has no name, so no host can ask for it",
                           "give it one");
    F.setLinkage(GlobalValue::InternalLinkage);
    if (C.Features.avoids(Quirk::UnnamedFunctions))
      F.setName("unnamed");
  }
}

/// Whether \p U puts a function in the literal of one of OpenCL C's blocks,
/// which is {size, alignment, function, captures...}.
static bool isInBlockLiteral(const Use &U) {
  const User *By = U.getUser();
  if (isa<AddrSpaceCastOperator>(By))
    return all_of(By->uses(), isInBlockLiteral);
  if (const auto *Store = dyn_cast<StoreInst>(By))
    return isa<AllocaInst>(getUnderlyingObject(Store->getPointerOperand()));
  return isa<ConstantStruct>(By) && U.getOperandNo() == 2 &&
         isa<ConstantInt>(By->getOperand(0)) &&
         isa<ConstantInt>(By->getOperand(1));
}

/// Takes the address of a block's function out of the block's literal. clang
/// always calls that function directly, so it needs no function pointers.
///
///   @literal = constant { i32 16, i32 8, ptr @f_block_invoke }
///     =>
///   @literal = constant { i32 16, i32 8, ptr null }
void detachBlockFunctions(LoweringContext &C) {
  for (Function &F : C.M) {
    if (!isNamedAsBlock(F.getName()))
      continue;
    // The builtins that enqueue a block are known to name it in a constant.
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Cast = dyn_cast<AddrSpaceCastInst>(U)) {
        Cast->replaceAllUsesWith(
            ConstantExpr::getAddrSpaceCast(&F, Cast->getType()));
        Cast->eraseFromParent();
      }
    // A name is no proof. In a module that calls through no pointer, nothing
    // can miss the address.
    if (F.getName().rtrim("_.0123456789").ends_with("_block_invoke") &&
        F.hasLocalLinkage() && sourceOf(C.M).isOpenCL() &&
        !C.census().HasIndirectCall && all_of(F.uses(), [](Use &U) {
          return isCallee(U) || isInBlockLiteral(U);
        }))
      F.replaceUsesWithIf(Constant::getNullValue(F.getType()),
                          [](Use &U) { return !isCallee(U); });
  }
}

/// The optimiser narrows a load of a builtin vector to the lane that is used.
/// This undoes that, for Quirk::BuiltinLanes.
///
///   %x = load i64, ptr addrspace(7) @__spirv_BuiltInWorkgroupId
///     =>
///   %all = load <3 x i64>, ptr addrspace(7) @__spirv_BuiltInWorkgroupId
///   %x = extractelement <3 x i64> %all, i32 0
void loadBuiltinVectorsWhole(LoweringContext &C) {
  for (GlobalVariable &G : C.M.globals()) {
    if (!G.getValueType()->isVectorTy())
      continue;
    std::optional<FriendlyName> Name = decodeBuiltin(G);
    if (Name && Name->Code.Set == Kind::BuiltIn)
      C.Builtins.replaceLoadsOfParts(G);
  }
}

} // namespace spirv

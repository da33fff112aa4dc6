#include "Lowering/Passes.h"
#include "Mapping/LLVMVersion.h"
#include "Mapping/Metadata.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace spirv {

void locateError(Diagnostics &Diags, const Instruction &I) {
  const Function &F = *I.getFunction();
  std::string Text, Position;
  raw_string_ostream(Text) << I;
  if (const DILocation *Loc = I.getDebugLoc())
    Position = (Loc->getFilename() + ":" + Twine(Loc->getLine()) + ":" +
                Twine(Loc->getColumn()))
                   .str();
  bool IsKernel = F.getCallingConv() == CallingConv::SPIR_KERNEL;
  Diags.locate(Twine(IsKernel ? "in kernel '" : "in function '") + F.getName() +
                   "': " + StringRef(Text).ltrim(),
               Position);
}

void replaceInstruction(Instruction &I, Value *V) {
  if (!I.getType()->isVoidTy()) {
    if (isa<Instruction>(V) && !V->hasName())
      V->takeName(&I);
    I.replaceAllUsesWith(V);
  }
  I.eraseFromParent();
}

void applyTriple(const Module &M, Gate &Features, Diagnostics &Diags) {
  Triple T = tripleOf(M);
  // An ahead-of-time triple has the device after the architecture.
  StringRef Arch = T.getArchName().split('_').first;
  if (Arch == "spir" || Arch == "spir64")
    return;
  if (!Arch.consume_front("spirv32") && !Arch.consume_front("spirv64"))
    return Diags.error(ErrorKind::InvalidTargetTriple,
                       "Actual target triple is " + T.str(),
                       "compile the source with --target=spir64");
  if (Arch.empty())
    return;
  unsigned Minor;
  if (!Arch.consume_front("v1.") || Arch.getAsInteger(10, Minor) ||
      Minor > UINT8_MAX || versionWithMinor(Minor) > Version::MaximumVersion)
    return Diags.error(ErrorKind::InvalidSubArch, "The triple is " + T.str());
  if (!Features.allows(versionWithMinor(Minor)))
    return Diags.error(ErrorKind::TripleMaxVersionIncompatible,
                       "The triple is " + T.str(), "raise --spirv-max-version");
  Features.fixVersion(versionWithMinor(Minor));
}

static void promoteAllocas(Function &F) {
  SmallVector<AllocaInst *> Allocas;
  for (Instruction &I : F.getEntryBlock())
    if (auto *A = dyn_cast<AllocaInst>(&I); A && isAllocaPromotable(A))
      Allocas.push_back(A);
  DominatorTree Dominators(F);
  PromoteMemToReg(Allocas, Dominators);
}

static void lowerDeclarations(LoweringContext &C) {
  // In another language, a function that looks like OpenCL's may be the user's.
  bool IsOpenCL = sourceOf(C.M).isOpenCL();
  for (Function &F : make_early_inc_range(C.M)) {
    if (F.isIntrinsic())
      lowerIntrinsics(C, F);
    else if (IsOpenCL)
      C.Builtins.lowerOpenCLCalls(F);
    if (C.Diags.failed())
      return;
  }
}

static void lowerInstructions(LoweringContext &C, Function &F) {
  SmallVector<Instruction *> WithExpressions, Work;
  auto NeedsWork = [](const Instruction &I) {
    return I.isAtomic() || usesBoolAsInteger(I);
  };
  for (Instruction &I : instructions(F)) {
    if (hasConstantExpression(I))
      WithExpressions.push_back(&I);
    if (NeedsWork(I))
      Work.push_back(&I);
  }
  expandConstantExpressions(WithExpressions, Work);
  for (Instruction *I : Work) {
    if (!NeedsWork(*I))
      continue;
    C.IR.SetInsertPoint(I);
    if (I->isAtomic())
      lowerAtomic(C, *I);
    else
      lowerBool(C, *I);
    if (C.Diags.failed())
      return locateError(C.Diags, *I);
  }
}

void lower(Module &M, const Options &Opts, const Gate &Features,
           Diagnostics &Diags) {
  IRBuilder<> IR(M.getContext());
  BuiltinBuilder Builtins(M, IR, Diags, Spelling::SPIRVFriendlyIR,
                          Features.maxVersion());
  LoweringContext C{M, Opts, Features, Diags, IR, Builtins};
  if (Opts.isSPIRVMemToRegEnabled())
    for (Function &F : M)
      if (!F.isDeclaration())
        promoteAllocas(F);
  resolveAliases(C);
  detachBlockFunctions(C);
  localizePrivateConstants(C);
  splitCalledKernels(C);
  lowerForExtensions(C);
  lowerDeclarations(C);
  for (Function &F : M)
    if (!Diags.failed())
      lowerInstructions(C, F);
}

} // namespace spirv

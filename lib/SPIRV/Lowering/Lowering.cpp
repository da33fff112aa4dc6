// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/LLVMVersion.h"
#include "Lowering/Passes.h"
#include "Mapping/Metadata.h"
#include "Mapping/Types.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

namespace spirv {

void locateError(Diagnostics &Diags, const Instruction &I) {
  const Function &F = *I.getFunction();
  std::string Position;
  if (const DILocation *Loc = I.getDebugLoc())
    Position = (Loc->getFilename() + ":" + Twine(Loc->getLine()) + ":" +
                Twine(Loc->getColumn()))
                   .str();
  bool IsKernel = F.getCallingConv() == CallingConv::SPIR_KERNEL;
  Diags.locate(Twine(IsKernel ? "in kernel '" : "in function '") + F.getName() +
                   "': " + StringRef(printed(I)).ltrim(),
               Position);
}

void applyTriple(const Module &M, Gate &Features, Diagnostics &Diags) {
  Triple T = tripleOf(M);
  // An ahead-of-time triple has the device after the architecture.
  StringRef Arch = T.getArchName().split('_').first;
  if (is_contained({"spir", "spir64", "spirv"}, Arch) || T.str().empty())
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
    if (F.isDeclaration() && !C.Types.isLegal(F.getFunctionType()) &&
        !all_of(callsTo(F), [&](CallInst *Call) { return canSplit(C, *Call); }))
      return;
    if (F.isIntrinsic())
      lowerIntrinsics(C, F);
    else if (IsOpenCL || F.getName() == "printf")
      C.Builtins.lowerOpenCLCalls(F);
    if (C.Diags.failed())
      return;
  }
}

/// What an instruction reads, writes or steps through, apart from its operands.
static bool hasIllegalMemory(LoweringContext &C, const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load:
  case Instruction::Store: {
    Type *Ty = getLoadStoreType(&I);
    if (C.Types.isStorable(Ty, getLoadStoreAddressSpace(&I)))
      return isEmptyArray(Ty);
    // retypeVariables() has left only those whose layout nothing can see.
    const auto *G = dyn_cast<GlobalVariable>(getLoadStorePointerOperand(&I));
    return !G || G->getValueType() != Ty || !Ty->isIntOrIntVectorTy(1);
  }
  case Instruction::Alloca:
    return !C.Types.isStorable(cast<AllocaInst>(I).getAllocatedType(),
                               PrivateSpace);
  case Instruction::GetElementPtr: {
    Type *Source = cast<GetElementPtrInst>(I).getSourceElementType();
    return !C.Types.isStorable(Source, PrivateSpace) ||
           (isEmptyArray(Source) && I.getNumOperands() > 1 &&
            constantOf(I.getOperand(1)) != 0);
  }
  case Instruction::BitCast:
    // A vector of bools has no bits.
    return I.getType()->isIntOrIntVectorTy(1) !=
           I.getOperand(0)->getType()->isIntOrIntVectorTy(1);
  default:
    return false;
  }
}

bool hasIllegalType(LoweringContext &C, const Instruction &I) {
  return !C.Types.isLegal(I.getType()) || hasIllegalMemory(C, I) ||
         any_of(I.operand_values(),
                [&](const Value *V) { return !C.Types.isLegal(V->getType()); });
}

namespace {

using InstructionPass = void (*)(LoweringContext &, Instruction &);

/// What one walk over a function finds.
struct Findings {
  SmallVector<Instruction *> WithExpressions, Freezes;
  SmallVector<std::pair<Instruction *, InstructionPass>> Work;
  SmallVector<AllocaInst *, 0> LateAllocas;
  bool IllegalTypes = false;
};

} // namespace

static bool isWide(LoweringContext &C, const Value *V) {
  unsigned Width = V->getType()->getScalarSizeInBits();
  return Width > 64 && V->getType()->isIntOrIntVectorTy() &&
         !C.Types.hasWidth(Width);
}

/// The pass that \p I needs, if any.
static InstructionPass passFor(LoweringContext &C, const Instruction &I) {
  auto If = [](bool Holds, InstructionPass Pass) {
    return Holds ? Pass : nullptr;
  };
  switch (I.getOpcode()) {
  case Instruction::Load:
    if (I.getType()->isVectorTy() && !C.Types.isLegal(I.getType()) &&
        !I.isAtomic())
      return loadVariableAsDeclared;
    [[fallthrough]];
  case Instruction::Store:
  case Instruction::Fence:
  case Instruction::AtomicCmpXchg:
  case Instruction::AtomicRMW:
    return If(I.isAtomic(), lowerAtomic);
  case Instruction::Alloca:
    return If(I.getType()->getPointerAddressSpace(), makeAllocaPrivate);
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem:
  case Instruction::FPToUI:
  case Instruction::FPToSI:
  case Instruction::UIToFP:
  case Instruction::SIToFP:
    if (isWide(C, &I) || isWide(C, I.getOperand(0)))
      return expandWideOperation;
    [[fallthrough]];
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return If(isBool(&I) || isBool(I.getOperand(0)), lowerBool);
  case Instruction::ICmp:
    return If(isBool(I.getOperand(0)) && !cast<ICmpInst>(I).isEquality(),
              lowerBool);
  case Instruction::GetElementPtr:
    return If(any_of(I.operand_values(), isBool), lowerBool);
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    return If(isBool(I.getOperand(I.getNumOperands() - 1)), lowerBool);
  case Instruction::Switch:
    if (cast<SwitchInst>(I).getNumCases() > MaxPieceLength)
      return splitLongSwitch;
    return If(isBool(I.getOperand(0)), lowerBool);
  default:
    return nullptr;
  }
}

/// This is all that a function costs which needs no lowering.
static void examine(LoweringContext &C, Instruction &I, Findings &Found) {
  // Any other operand is examined where it is defined.
  for (const Value *V : I.operand_values()) {
    if (!isa<Constant>(V))
      continue;
    Found.IllegalTypes |= !C.Types.isLegal(V->getType());
    if (isa<ConstantExpr>(V) &&
        (Found.WithExpressions.empty() || Found.WithExpressions.back() != &I))
      Found.WithExpressions.push_back(&I);
  }
  Found.IllegalTypes |= !C.Types.isLegal(I.getType()) || hasIllegalMemory(C, I);
  if (InstructionPass Pass = passFor(C, I))
    Found.Work.push_back({&I, Pass});
  else if (isa<FreezeInst>(I))
    Found.Freezes.push_back(&I);
  else if (auto *Alloca = dyn_cast<AllocaInst>(&I);
           Alloca && !I.getParent()->isEntryBlock() &&
           isa<Constant>(Alloca->getArraySize()))
    Found.LateAllocas.push_back(Alloca);
}

/// Runs the passes over single instructions, and says whether the function
/// still has types to split.
static bool lowerInstructions(LoweringContext &C, Function &F) {
  Findings Found;
  for (Instruction &I : instructions(F))
    examine(C, I, Found);
  SmallVector<Instruction *> Created;
  expandConstantExpressions(Found.WithExpressions, Created);
  for (Instruction *I : Created)
    examine(C, *I, Found);
  SmallPtrSet<Value *, 16> Settled;
  for (Instruction *I : Found.Freezes)
    settleFrozenValue(*I, Settled);
  separateLoopVariables(C, Found.LateAllocas);
  for (auto [I, Pass] : Found.Work) {
    if (Found.IllegalTypes && !canSplit(C, *I))
      return false;
    C.IR.SetInsertPoint(I);
    Pass(C, *I);
    if (C.Diags.failed()) {
      locateError(C.Diags, *I);
      return false;
    }
  }
  return Found.IllegalTypes || !C.Types.isLegal(F.getFunctionType());
}

/// Gives the function that now has the body of \p F.
static Function &lowerFunction(LoweringContext &C, Function &F) {
  if (AttributeList Attrs = withLegalPointees(C, F.getAttributes());
      Attrs != F.getAttributes()) {
    F.setAttributes(Attrs);
    for (CallInst *Call : callsTo(F))
      Call->setAttributes(withLegalPointees(C, Call->getAttributes()));
  }
  // Splitting uses bools as integers, and may take constant expressions out of
  // aggregates, which need it in their turn.
  Function *Body = &F;
  for (unsigned Round = 0; !Body->isDeclaration() && Round < 3; ++Round) {
    if (C.Diags.failed() || !lowerInstructions(C, *Body))
      break;
    Body = &splitIllegalTypes(C, *Body);
  }
  return *Body;
}

void lower(Module &M, const Options &Opts, const Gate &Features,
           Diagnostics &Diags) {
  useDebugRecords(M);
  if (tripleOf(M).str().empty())
    setTriple(M, M.getDataLayout().getPointerSizeInBits() == 32
                     ? "spir-unknown-unknown"
                     : "spir64-unknown-unknown");
  IRBuilder<> IR(M.getContext());
  BuiltinBuilder Builtins(M, IR, Diags, Spelling::SPIRVFriendlyIR,
                          Features.maxVersion());
  Legality Types(Features);
  LoweringContext C{M, Opts, Features, Diags, IR, Builtins, Types};
  if (Opts.isSPIRVMemToRegEnabled())
    for (Function &F : M)
      if (!F.isDeclaration())
        promoteAllocas(F);
  resolveAliases(C);
  detachBlockFunctions(C);
  makeGenericVariablesGlobal(C);
  stateAlignments(C);
  localizePrivateConstants(C);
  splitCalledKernels(C.M);
  lowerTraps(C);
  retypeHandles(C);
  moveCacheControls(C);
  unwrapSyclScalars(C);
  lowerDeclarations(C);
  retypeVariables(C);
  for (auto It = M.begin(); It != M.end() && !Diags.failed(); ++It)
    It = lowerFunction(C, *It).getIterator();
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty() &&
        !Types.isLegal(F.getFunctionType()))
      F.eraseFromParent();
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Decides what becomes of each call to an intrinsic. Those that are one SPIR-V
// instruction, Mapping/Intrinsics.h lists, and the writer takes as they stand.

#include "Mapping/Intrinsics.h"
#include "Lowering/Expander.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace spirv {

Value *Expander::intrinsic(Intrinsic::ID Other, Type *Result,
                           ArrayRef<Value *> Args) const {
  CallInst *Inner = IR.CreateIntrinsic(Result, Other, Args);
  if (isa<FPMathOperator>(Inner) && isa<FPMathOperator>(Call))
    Inner->copyFastMathFlags(&Call);
  return lowerIntrinsic(C, *Inner);
}

/// The intrinsics that only tell an optimiser, a profiler or a debugger
/// something.
static Value *expandHint(const Expander &E) {
  const Gate &Features = E.C.Features;
  auto Nothing = [&] {
    return E.Ty->isVoidTy() ? E.done() : Constant::getNullValue(E.Ty);
  };
  switch (E.ID) {
  case Intrinsic::experimental_noalias_scope_decl:
    return Features.allows(Capability::MemoryAccessAliasingINTEL) ? nullptr
                                                                  : E.done();
  case Intrinsic::debugtrap:
  case Intrinsic::donothing:
  case Intrinsic::experimental_convergence_anchor:
  case Intrinsic::experimental_convergence_entry:
  case Intrinsic::experimental_convergence_loop:
  case Intrinsic::fake_use:
  case Intrinsic::instrprof_increment:
  case Intrinsic::instrprof_increment_step:
  case Intrinsic::instrprof_value_profile:
  case Intrinsic::invariant_end:
  case Intrinsic::invariant_start:
  case Intrinsic::pcmarker:
  case Intrinsic::prefetch:
  case Intrinsic::pseudoprobe:
  case Intrinsic::sideeffect:
    return Nothing();
  case Intrinsic::assume:
    return Features.allows(Op::AssumeTrueKHR) && !hasIllegalType(E.C, E.Call)
               ? nullptr
               : E.done();
  case Intrinsic::expect:
    return Features.allows(Op::ExpectKHR) && E.C.Types.isLegal(E.Ty) ? nullptr
                                                                     : E.arg(0);
  case Intrinsic::arithmetic_fence:
    return Features.allows(Op::ArithmeticFenceEXT) ? nullptr : E.arg(0);
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::preserve_static_offset:
  case Intrinsic::ssa_copy:
  case Intrinsic::strip_invariant_group:
    return E.arg(0);
  case Intrinsic::allow_runtime_check:
  case Intrinsic::allow_ubsan_check:
  case Intrinsic::experimental_widenable_condition:
    return E.IR.getTrue();
  case Intrinsic::is_constant:
    return E.IR.getInt1(isa<Constant>(E.arg(0)) &&
                        cast<Constant>(E.arg(0))->isManifestConstant());
  case Intrinsic::objectsize:
    // The answer for an object of unknown size.
    return constantOf(E.arg(1)) == 0 ? Constant::getAllOnesValue(E.Ty)
                                     : Nothing();
  default:
    return nullptr;
  }
}

/// Whether \p Call is on vectors that SPIR-V lacks, and does to each lane what
/// its intrinsic does to a scalar.
static bool needsUnrolling(LoweringContext &C, const CallInst &Call) {
  if (!hasIllegalType(C, Call) || Call.getCalledFunction()->isTargetIntrinsic())
    return false;
  Type *Ty = Call.getType();
  if (!isa<FixedVectorType>(
          numMembers(Ty) && Ty->isStructTy() ? memberType(Ty, 0) : Ty))
    return false;
  SmallVector<Type *, 4> Params, Overloads;
  for (const Value *Arg : Call.args())
    Params.push_back(Arg->getType()->getScalarType());
  return Intrinsic::getIntrinsicSignature(
      Call.getIntrinsicID(), FunctionType::get(laneType(Ty), Params, false),
      Overloads);
}

static Value *expand(LoweringContext &C, CallInst &Call) {
  Expander E(C, Call);
  if (Value *V = expandHint(E))
    return V;
  if (needsUnrolling(C, Call))
    return unroll(C.IR, Call, SmallVector<Value *, 4>(Call.args()),
                  [&](Type *Ty, ArrayRef<Value *> Args) {
                    return E.intrinsic(E.ID, Ty, Args);
                  });
  for (auto *Subject : {expandIntegerIntrinsic, expandFloatIntrinsic,
                        expandVectorIntrinsic, expandMemoryIntrinsic})
    if (Value *V = Subject(E))
      return V;
  return nullptr;
}

/// Leaves the builder after the code, with the debug location that it had.
static Value *expandInline(LoweringContext &C, CallInst &Call) {
  DebugLoc Location = C.IR.getCurrentDebugLocation();
  C.IR.SetInsertPoint(&Call);
  Value *V = expand(C, Call);
  C.IR.SetInsertPoint(std::next(Call.getIterator()));
  C.IR.SetCurrentDebugLocation(Location);
  if (!V)
    return &Call;
  replaceInstruction(Call, V);
  return V;
}

namespace {
/// Long expansions are functions, under the names that drivers know.
enum class Placement { Stays, Inline, Helper, NamedHelper };
} // namespace

static Placement placementOf(LoweringContext &C, const CallInst &Call) {
  if (!Call.getIntrinsicID() ||
      any_of(Call.getFunctionType()->subtypes(),
             [](const Type *Ty) { return Ty->isScalableTy(); }))
    return Placement::Stays;
  Placement Wanted = Placement::NamedHelper;
  switch (Call.getIntrinsicID()) {
  case Intrinsic::memset:
    if (isa<ConstantInt>(Call.getArgOperand(1)) &&
        constantOf(Call.getArgOperand(2)).value_or(UINT64_MAX) <=
            MaxInlineBytes)
      Wanted = Placement::Stays;
    break;
  case Intrinsic::bitreverse:
    if (Call.getType()->isIntOrIntVectorTy(1))
      return Placement::Inline;
    Wanted = C.Features.allows(Op::BitReverse) ? Placement::Stays
                                               : Placement::Helper;
    break;
  case Intrinsic::sadd_with_overflow:
    Wanted = Placement::Helper;
    break;
  case Intrinsic::bswap:
  case Intrinsic::fshl:
  case Intrinsic::fshr:
  case Intrinsic::umul_with_overflow:
    break;
  default:
    return Placement::Inline;
  }
  return C.Types.isLegal(Call.getFunctionType()) ? Wanted : Placement::Inline;
}

/// A funnel shift by nothing leaves at once, which spares the rest a select.
static void defineFunnelShift(Function &Helper, bool Left) {
  LLVMContext &Ctx = Helper.getContext();
  IRBuilder<> IR(BasicBlock::Create(Ctx, "entry", &Helper));
  BasicBlock *Whole = BasicBlock::Create(Ctx, "whole", &Helper);
  BasicBlock *Shift = BasicBlock::Create(Ctx, "shift", &Helper);
  Value *Own = Helper.getArg(!Left), *Other = Helper.getArg(Left);
  Value *Width =
      ConstantInt::get(Own->getType(), Own->getType()->getIntegerBitWidth());
  Value *By = IR.CreateURem(Helper.getArg(2), Width);
  IR.CreateCondBr(IR.CreateIsNull(By), Whole, Shift);
  IR.SetInsertPoint(Whole);
  IR.CreateRet(Own);
  IR.SetInsertPoint(Shift);
  Own = Left ? IR.CreateShl(Own, By) : IR.CreateLShr(Own, By);
  By = IR.CreateSub(Width, By);
  IR.CreateRet(IR.CreateOr(Own, Left ? IR.CreateLShr(Other, By)
                                     : IR.CreateShl(Other, By)));
}

static void defineHelper(LoweringContext &C, Function &Helper, CallInst &Call) {
  Intrinsic::ID ID = Call.getIntrinsicID();
  if ((ID == Intrinsic::fshl || ID == Intrinsic::fshr) &&
      Call.getType()->isIntegerTy())
    return defineFunnelShift(Helper, ID == Intrinsic::fshl);
  IRBuilder<> IR(BasicBlock::Create(Call.getContext(), "entry", &Helper));
  SmallVector<Value *, 4> Args;
  for (Argument &A : Helper.args())
    Args.push_back(Call.paramHasAttr(A.getArgNo(), Attribute::ImmArg)
                       ? Call.getArgOperand(A.getArgNo())
                       : &A);
  CallInst *Inner = IR.CreateCall(Call.getCalledFunction(), Args);
  IR.CreateRet(Inner->getType()->isVoidTy() ? nullptr : Inner);
  IRBuilderBase::InsertPointGuard Guard(C.IR);
  expandInline(C, *Inner);
}

/// Makes \p Call a call to a function that does the intrinsic's work.
static void outline(LoweringContext &C, CallInst &Call, StringRef Prefix) {
  std::string Name = Call.getCalledFunction()->getName().str();
  std::replace(Name.begin(), Name.end(), '.', '_');
  Name = (Prefix + Name + (Call.isVolatile() ? ".volatile" : "")).str();
  Function *Helper = C.M.getFunction(Name);
  if (!Helper || Helper->getFunctionType() != Call.getFunctionType() ||
      Helper->isDeclaration()) {
    // A driver that makes a named helper an intrinsic again keeps its linkage,
    // and only an external intrinsic works.
    GlobalValue::LinkageTypes Linkage = GlobalValue::ExternalLinkage;
    if (Prefix.empty())
      Linkage = Call.getIntrinsicID() == Intrinsic::bitreverse
                    ? GlobalValue::LinkOnceODRLinkage
                    : GlobalValue::InternalLinkage;
    Helper = Function::Create(Call.getFunctionType(), Linkage, 0, Name);
    auto At = std::next(Call.getFunction()->getIterator());
    while (At != C.M.end() && At->getName().contains("llvm_"))
      ++At;
    C.M.getFunctionList().insert(At, Helper);
    defineHelper(C, *Helper, Call);
  }
  Call.setCalledFunction(Helper);
  Call.setCallingConv(Helper->getCallingConv());
  Call.setAttributes({});
}

Value *lowerIntrinsic(LoweringContext &C, CallInst &Call) {
  Placement P = placementOf(C, Call);
  if (P == Placement::Inline)
    return expandInline(C, Call);
  if (P != Placement::Stays)
    outline(C, Call,
            P == Placement::NamedHelper ? StringRef(IntrinsicHelperPrefix)
                                        : "");
  return &Call;
}

/// False if one has a size that is known only at run time.
static bool hoistAllocas(Function &F) {
  SmallVector<Instruction *> Allocas;
  for (Instruction &I : instructions(F))
    if (isa<AllocaInst>(I))
      Allocas.push_back(&I);
  if (!all_of(Allocas, [](Instruction *I) {
        return isa<ConstantInt>(I->getOperand(0));
      }))
    return false;
  for (Instruction *I : Allocas)
    if (!I->getParent()->isEntryBlock())
      I->moveBefore(F.front(), std::prev(F.front().end()));
  return true;
}

/// The inliner saves the stack around a callee's allocas, which need no saving
/// once their sizes are known.
static void dropStackSaves(Function &Declaration) {
  SmallDenseMap<Function *, bool> Grows;
  for (CallInst *Call : callsTo(Declaration)) {
    auto [It, IsNew] = Grows.try_emplace(Call->getFunction());
    if (IsNew)
      It->second = !hoistAllocas(*It->first);
    if (!It->second)
      replaceInstruction(*Call, Call->getType()->isVoidTy()
                                    ? nullptr
                                    : Constant::getNullValue(Call->getType()));
  }
}

void lowerIntrinsics(LoweringContext &C, Function &Declaration) {
  Intrinsic::ID ID = Declaration.getIntrinsicID();
  if ((ID == Intrinsic::stacksave || ID == Intrinsic::stackrestore) &&
      !C.Features.allows(Capability::VariableLengthArrayINTEL))
    dropStackSaves(Declaration);
  for (CallInst *Call : callsTo(Declaration)) {
    C.IR.SetInsertPoint(Call);
    lowerIntrinsic(C, *Call);
  }
  C.IR.ClearInsertionPoint();
  if (Declaration.use_empty())
    Declaration.eraseFromParent();
}

} // namespace spirv

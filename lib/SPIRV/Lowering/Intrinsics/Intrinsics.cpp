// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers the calls to LLVM's intrinsics and to OpenCL C's builtins. A builtin
// gets its SPV-IR spelling. An intrinsic is expanded, unless it is one SPIR-V
// instruction: Mapping/Intrinsics.h lists those, and the writer takes them.
//
//   %i = call i64 @_Z13get_global_idj(i32 0)
//     =>   %i = call i64 @__spirv_BuiltInGlobalInvocationId(i32 0)
//
//   %r = call i32 @llvm.smax(i32 %a, i32 %b)
//     =>   %greater = icmp sgt i32 %a, %b
//          %r = select i1 %greater, i32 %a, i32 %b

#include "Lowering/Intrinsics/Expander.h"
#include "Lowering/Intrinsics/Passes.h"
#include "Lowering/Intrinsics/Refusals.h"
#include "Lowering/Sources/Passes.h"
#include "Lowering/Types/Passes.h"
#include "Mapping/Metadata.h"

namespace spirv {

Value *emitIntrinsic(LoweringContext &C, Intrinsic::ID ID, Type *Result,
                     ArrayRef<Value *> Args, FastMathFlags Flags) {
  Value *V = C.IR.CreateIntrinsic(Result, ID, Args);
  // The builder may have folded it.
  auto *Call = dyn_cast<CallInst>(V);
  if (!Call)
    return V;
  if (isa<FPMathOperator>(Call))
    Call->setFastMathFlags(Flags);
  return lowerIntrinsic(C, *Call);
}

Value *Expander::callIntrinsic(Intrinsic::ID Other, Type *Result,
                               ArrayRef<Value *> Args) const {
  return emitIntrinsic(C, Other, Result, Args,
                       isa<FPMathOperator>(Call) ? Call.getFastMathFlags()
                                                 : FastMathFlags());
}

/// Whether \p Call has a vector type that SPIR-V lacks and works lane by lane,
/// so that it can be scalarized. An intrinsic that also takes scalars does.
static bool needsUnrolling(LoweringContext &C, const CallInst &Call) {
  if (!hasIllegalType(C.Types, Call) ||
      Call.getCalledFunction()->isTargetIntrinsic())
    return false;
  // This mixes lanes, though its signature would take scalars.
  if (Call.getIntrinsicID() == Intrinsic::vector_partial_reduce_fadd)
    return false;
  Type *Ty = Call.getType();
  if (!isa<FixedVectorType>(
          numMembers(Ty) && Ty->isStructTy() ? memberType(Ty, 0) : Ty))
    return false;
  SmallVector<Type *, 4> Params, Overloads;
  for (const Value *Arg : Call.args())
    Params.push_back(Arg->getType()->getScalarType());
  return Intrinsic::isSignatureValid(
      Call.getIntrinsicID(), FunctionType::get(getLaneType(Ty), Params, false),
      Overloads);
}

static Value *expand(LoweringContext &C, CallInst &Call) {
  Expander E(C, Call);
  // These are the commonest by far, and the writer takes them.
  if (Call.isLifetimeStartOrEnd())
    return nullptr;
  for (const LoweringFamily *Family : C.Families)
    if (Family->ExpandIntrinsic)
      if (Value *V = Family->ExpandIntrinsic(E))
        return V;
  if (Value *V = expandHint(E))
    return V;
  if (needsUnrolling(C, Call))
    return unroll(C.IR, Call, SmallVector<Value *, 4>(Call.args()),
                  [&](Type *Ty, ArrayRef<Value *> Args) {
                    return E.callIntrinsic(E.ID, Ty, Args);
                  });
  for (auto *Subject :
       {expandIntegerIntrinsic, expandFloatIntrinsic, expandPredicatedIntrinsic,
        expandVectorIntrinsic, expandAddressIntrinsic, expandMemoryIntrinsic})
    if (Value *V = Subject(E))
      return V;
  return nullptr;
}

/// Replaces \p Call with its expansion, if it has one, and gives what has its
/// result. Leaves the builder after that, with the debug location that it had.
static Value *expandInline(LoweringContext &C, CallInst &Call) {
  DebugLoc Location = C.IR.getCurrentDebugLocation();
  C.IR.SetInsertPoint(&Call);
  Value *V = expand(C, Call);
  C.IR.SetInsertPoint(std::next(Call.getIterator()));
  C.IR.SetCurrentDebugLocation(Location);
  if (!V || V == &Call)
    return &Call;
  replaceInstruction(Call, V);
  return V;
}

/// Whether the expansion of \p Call is long, and the same for every call. It is
/// then outlined into a function, which keeps the module small.
static bool hasLongExpansion(LoweringContext &C, const CallInst &Call) {
  return (Call.getIntrinsicID() == Intrinsic::bswap ||
          Call.getIntrinsicID() == Intrinsic::bitreverse) &&
         !isBool(&Call) && C.Types.isLegal(Call.getType());
}

/// Makes \p Call a call to a function that does the intrinsic's work, and has
/// its name with underscores for dots. No other module sees that function.
static void outline(LoweringContext &C, CallInst &Call) {
  assert(Call.arg_size() == 1 && "a helper passes one argument on");
  std::string Name = Call.getCalledFunction()->getName().str();
  std::replace(Name.begin(), Name.end(), '.', '_');
  Function *Helper = C.Helpers.lookup(Call.getCalledFunction()->getName());
  if (!Helper) {
    Helper = Function::Create(Call.getFunctionType(),
                              GlobalValue::InternalLinkage, 0, Name, &C.M);
    Helper->setCallingConv(CallingConv::SPIR_FUNC);
    Helper->setDoesNotAccessMemory();
    C.Helpers[Call.getCalledFunction()->getName()] = Helper;
    IRBuilder<> IR(BasicBlock::Create(Call.getContext(), "", Helper));
    CallInst *Inner =
        IR.CreateCall(Call.getCalledFunction(), Helper->getArg(0));
    IR.CreateRet(Inner);
    IRBuilderBase::InsertPointGuard Guard(C.IR);
    expandInline(C, *Inner);
  }
  Call.setCalledFunction(Helper);
  Call.setCallingConv(Helper->getCallingConv());
  Call.setAttributes({});
}

Value *lowerIntrinsic(LoweringContext &C, CallInst &Call) {
  // The writer refuses an intrinsic that LLVM does not know, and scalable
  // vectors.
  if (!Call.getIntrinsicID() ||
      any_of(Call.getFunctionType()->subtypes(),
             [](const Type *Ty) { return Ty->isScalableTy(); }))
    return &Call;
  if (!hasLongExpansion(C, Call))
    return expandInline(C, Call);
  if (Call.getIntrinsicID() != Intrinsic::bitreverse ||
      !C.Features.allows(Op::BitReverse))
    outline(C, Call);
  return &Call;
}

/// Reports why the remaining calls to \p Declaration cannot be translated, if
/// Refusals.cpp has a reason. Another target's intrinsics are left for the
/// writer to refuse.
static void refuseIfListed(LoweringContext &C, Function &Declaration) {
  assert(!Declaration.use_empty() && "an unused intrinsic is no error");
  // The search of the table is slow beside a small kernel, which has these.
  if (isa<MemIntrinsic, LifetimeIntrinsic>(Declaration.user_back()))
    return;
  StringRef Name = Declaration.getName();
  const IntrinsicRefusal *Row = findRefusal(Name);
  if (!Row || C.Opts.isUnknownIntrinsicAllowed(Name))
    return;
  C.Diags.error(ErrorKind::InvalidFunctionCall,
                Name + " cannot be translated, because " + Row->Why,
                Row->WayOut);
  if (auto *Call = dyn_cast<Instruction>(Declaration.user_back()))
    locateError(C.Diags, *Call);
}

/// Whether \p I may go, once the assumption that it was computed for has gone.
static bool isPartOfCondition(const Instruction &I) {
  return isa<CmpInst, BinaryOperator, CastInst>(I) && !I.isUsedByMetadata();
}

static void lowerCallsTo(LoweringContext &C, Function &Declaration) {
  SmallVector<WeakVH> Conditions;
  for (CallInst *Call : callsTo(Declaration)) {
    if (isa<AssumeInst>(Call))
      Conditions.push_back(Call->getArgOperand(0));
    C.IR.SetInsertPoint(Call);
    lowerIntrinsic(C, *Call);
  }
  C.IR.ClearInsertionPoint();
  eraseUnusedInstructions(std::move(Conditions), isPartOfCondition);
  if (Declaration.use_empty())
    Declaration.eraseFromParent();
  else
    refuseIfListed(C, Declaration);
}

void lowerBuiltinsAndIntrinsics(LoweringContext &C) {
  // In another language, a function that looks like OpenCL's may be the user's.
  bool IsOpenCL = sourceOf(C.M).isOpenCL();
  for (Function &F : make_early_inc_range(C.M)) {
    // An expansion emits code for each lane or bit, so a type with too many is
    // refused first.
    if (F.isDeclaration() && !C.Types.isLegal(F.getFunctionType()) &&
        !all_of(callsTo(F), [&](CallInst *Call) { return canSplit(C, *Call); }))
      return;
    if (F.isIntrinsic())
      lowerCallsTo(C, F);
    else if (IsOpenCL || F.getName() == "printf" || mayBeOpenCLBuiltin(F))
      C.Builtins.lowerOpenCLCalls(F);
    if (C.Diags.failed())
      return;
  }
}

} // namespace spirv

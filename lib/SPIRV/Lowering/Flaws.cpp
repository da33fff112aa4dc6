// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Tells which flaws an instruction has.

#include "Lowering/Flaws.h"
#include "IR/Prefetch.h"
#include "Lowering/Context.h"
#include "Lowering/Glance.h"

namespace spirv {

/// Whether \p Slot is one bool, which is only loaded and stored as such.
static bool isBoolVariable(const AllocaInst &Slot) {
  return Slot.getAllocatedType()->isIntegerTy(1) && !Slot.isArrayAllocation() &&
         all_of(Slot.users(), [](const User *U) {
           return isa<LoadInst, StoreInst>(U)
                      ? getLoadStoreType(U)->isIntegerTy(1)
                      : cast<Instruction>(U)->isLifetimeStartOrEnd();
         });
}

/// Looks at what an instruction reads, writes or steps through, apart from its
/// operands.
static bool hasIllegalMemory(Legality &Types, const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load:
  case Instruction::Store: {
    Type *Ty = getLoadStoreType(&I);
    if (Types.isAccessible(Ty, getLoadStoreAddressSpace(&I)))
      return isEmptyArray(Ty);
    // A variable keeps its bools only if nothing can see their layout.
    const Value *Variable = getLoadStorePointerOperand(&I);
    if (const auto *Slot = dyn_cast<AllocaInst>(Variable))
      return Slot->getAllocatedType() != Ty || !Ty->isIntegerTy(1);
    const auto *G = dyn_cast<GlobalVariable>(Variable);
    return !G || G->getValueType() != Ty || !Ty->isIntOrIntVectorTy(1);
  }
  case Instruction::Alloca:
    return !Types.isStorable(cast<AllocaInst>(I).getAllocatedType(),
                             PrivateSpace) &&
           !isBoolVariable(cast<AllocaInst>(I));
  case Instruction::GetElementPtr: {
    Type *Source = cast<GetElementPtrInst>(I).getSourceElementType();
    // Every device has pointers to halves, for vload_half and its like.
    if (Source->isHalfTy() && !Types.hasHalf())
      return false;
    return !Types.isStorable(Source, PrivateSpace) ||
           (isEmptyArray(Source) && I.getNumOperands() > 1 &&
            constantOf(I.getOperand(1)) != 0);
  }
  case Instruction::BitCast:
    // A vector of bools has no bits.
    return isBool(&I) != isBool(I.getOperand(0));
  default:
    return false;
  }
}

bool hasIllegalType(Legality &Types, const Instruction &I) {
  return !Types.isLegal(I.getType()) || hasIllegalMemory(Types, I) ||
         any_of(I.operand_values(),
                [&](const Value *V) { return !Types.isLegal(V->getType()); });
}

MutableArrayRef<Use> findComputedOperands(Instruction &I) {
  MutableArrayRef<Use> All(I.op_begin(), I.op_end());
  // The size of an alloca may be a specialization constant.
  if (isa<AllocaInst>(I))
    return {};
  // An annotation needs its strings as constants.
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && is_contained({Intrinsic::annotation, Intrinsic::ptr_annotation,
                               Intrinsic::var_annotation},
                              Call->getIntrinsicID())
             ? All.take_front()
             : All;
}

bool needsGenericStep(const AddrSpaceCastInst &Cast) {
  auto IsInGeneric = [](unsigned Space) {
    return Space == PrivateSpace || Space == GlobalSpace || Space == LocalSpace;
  };
  return IsInGeneric(Cast.getSrcAddressSpace()) &&
         IsInGeneric(Cast.getDestAddressSpace());
}

bool isIllegalCast(const AddrSpaceCastInst &Cast) {
  return needsGenericStep(Cast) || Cast.getSrcAddressSpace() == ConstantSpace ||
         Cast.getDestAddressSpace() == ConstantSpace;
}

static bool hasSeveralLimbs(const Legality &Types, const Value *V) {
  unsigned Width = V->getType()->getScalarSizeInBits();
  return Width > 64 && V->getType()->isIntOrIntVectorTy() &&
         !Types.hasWidth(Width);
}

static bool hasRepeatedEdge(const SwitchInst &Switch) {
  SmallPtrSet<const BasicBlock *, 8> Seen;
  return any_of(successors(&Switch), [&](const BasicBlock *To) {
    return isa<PHINode>(To->front()) && !Seen.insert(To).second;
  });
}

/// The flaw that \p I has on account of its opcode, if any.
static std::optional<Flaw> findOwnFlaw(const Legality &Types,
                                       const Instruction &I) {
  auto If = [](bool Holds, Flaw Kind) {
    return Holds ? std::optional(Kind) : std::nullopt;
  };
  auto IsShort = [&](const Value *V) {
    return Types.isShortFloat(V->getType());
  };
  switch (I.getOpcode()) {
  case Instruction::Load:
  case Instruction::Store:
  case Instruction::Fence:
  case Instruction::AtomicCmpXchg:
  case Instruction::AtomicRMW:
    return If(I.isAtomic(), Flaw::Atomic);
  case Instruction::Call:
    return If(cast<CallInst>(I).isInlineAsm(), Flaw::Assembly);
  case Instruction::Alloca:
    if (cast<AllocaInst>(I).getAddressSpace() != PrivateSpace)
      return Flaw::ForeignAlloca;
    return If(!cast<AllocaInst>(I).isStaticAlloca(), Flaw::LateAlloca);
  case Instruction::AddrSpaceCast:
    return If(isIllegalCast(cast<AddrSpaceCastInst>(I)), Flaw::IllegalCast);
  case Instruction::FRem:
    if (!IsShort(&I))
      return If(!isLongFloat(I.getType()), Flaw::FloatRemainder);
    [[fallthrough]];
  case Instruction::FNeg:
  case Instruction::FAdd:
  case Instruction::FSub:
  case Instruction::FMul:
  case Instruction::FDiv:
    return If(IsShort(&I), Flaw::ShortFloatOperation);
  case Instruction::FCmp:
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return If(IsShort(&I) || IsShort(I.getOperand(0)),
              Flaw::ShortFloatOperation);
  case Instruction::FPToUI:
  case Instruction::FPToSI:
  case Instruction::UIToFP:
  case Instruction::SIToFP:
    if (isLongFloat(I.getType()) || isLongFloat(I.getOperand(0)->getType()))
      return std::nullopt;
    [[fallthrough]];
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem:
    if (hasSeveralLimbs(Types, &I) || hasSeveralLimbs(Types, I.getOperand(0)))
      return Flaw::WideArithmetic;
    if (IsShort(&I) || IsShort(I.getOperand(0)))
      return Flaw::ShortFloatOperation;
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
    return If(isBool(&I) || isBool(I.getOperand(0)), Flaw::BoolArithmetic);
  case Instruction::ICmp:
    return If(isBool(I.getOperand(0)) && !cast<ICmpInst>(I).isEquality(),
              Flaw::BoolArithmetic);
  case Instruction::GetElementPtr:
    return If(any_of(I.operand_values(), isBool), Flaw::BoolArithmetic);
  case Instruction::ExtractElement:
  case Instruction::InsertElement:
    return If(isBool(I.getOperand(I.getNumOperands() - 1)),
              Flaw::BoolArithmetic);
  case Instruction::Switch:
    if (cast<SwitchInst>(I).getNumCases() > MaxPieceLength)
      return Flaw::LongSwitch;
    return If(isBool(I.getOperand(0)), Flaw::BoolArithmetic);
  case Instruction::Freeze:
    return Flaw::Freeze;
  default:
    return std::nullopt;
  }
}

FunctionFlaws::FunctionFlaws(Function &F, Legality &Types, bool KeepsFreezes)
    : Owner(&F), Types(Types), KeepsFreezes(KeepsFreezes) {}

Function &FunctionFlaws::function() const { return *cast<Function>(Owner); }

bool FunctionFlaws::needsSplitting() const {
  return !(*this)[Flaw::IllegalType].empty() ||
         !Types.isLegal(function().getFunctionType());
}

bool FunctionFlaws::empty() const {
  return !needsSplitting() &&
         all_of(Flawed, [](const auto &List) { return List.empty(); });
}

/// All the flaws that \p I has.
static SmallVector<Flaw, 4> findFlaws(Legality &Types, Instruction &I) {
  SmallVector<Flaw, 4> Found;
  if (any_of(findComputedOperands(I), IsaPred<ConstantExpr>))
    Found.push_back(Flaw::ConstantExpression);
  // Any other operand is examined where it is defined.
  if (!Types.isLegal(I.getType()) || hasIllegalMemory(Types, I) ||
      any_of(I.operand_values(), [&](const Value *V) {
        return isa<Constant>(V) && !Types.isLegal(V->getType());
      }))
    Found.push_back(Flaw::IllegalType);
  if (auto *Switch = dyn_cast<SwitchInst>(&I);
      Switch && hasRepeatedEdge(*Switch))
    Found.push_back(Flaw::RepeatedEdge);
  if (std::optional<Flaw> OfOpcode = findOwnFlaw(Types, I))
    Found.push_back(*OfOpcode);
  return Found;
}

void FunctionFlaws::examine(Instruction &I) {
  for (Flaw Kind : findFlaws(Types, I))
    if (Kind != Flaw::Freeze || !KeepsFreezes)
      Flawed[unsigned(Kind)].push_back(&I);
}

void FunctionFlaws::reexamine() {
  for (auto &List : Flawed)
    List.clear();
  Glance Quick(Types, function().getContext());
  for (BasicBlock &Block : function())
    for (Instruction &I : Block) {
      prefetchPast(I);
      if (LLVM_UNLIKELY(!Quick.isPlain(I)))
        examine(I);
      else
        assert(findFlaws(Types, I).empty() && "isPlain() has missed a flaw");
    }
}

Survey::Survey(Module &M, const Gate &Features, Legality &Types,
               SharedWalk *Shared)
    : M(M), Types(Types), Shared(Shared),
      KeepsFreezes(Features.isNamed(Extension::SPV_KHR_poison_freeze)) {}

bool Survey::examine(const Instruction &Walked) {
  // The walk only reads, but the module is lowering's to change.
  auto &I = const_cast<Instruction &>(Walked);
  SmallVector<Flaw, 4> Kinds = findFlaws(Types, I);
  if (Kinds.empty())
    return true;
  Function &F = *I.getFunction();
  bool IsListed = !Found->empty() && &Found->back().function() == &F;
  // `zext i1` is by far the commonest flaw, and its remedy makes no pointer.
  if (ArrayRef(Kinds).equals(Flaw::BoolArithmetic) &&
      !I.getType()->isPtrOrPtrVectorTy()) {
    (IsListed ? Found->back() : Found->emplace_back(F, Types, KeepsFreezes))
        .examine(I);
    return true;
  }
  if (IsListed)
    Found->pop_back();
  FirstUnwalked = &F;
  return false;
}

/// Whether the last two stages will change a function or a pointer, as far as
/// that shows without a walk.
static bool isSureToChange(const Module &M, Legality &Types) {
  auto IsFlawOfAddress = [](const User *U) {
    return isa<ConstantExpr>(U) && any_of(U->users(), IsaPred<Instruction>);
  };
  // Splitting replaces a function that has an illegal signature.
  return any_of(M,
                [&](const Function &F) {
                  return !Types.isLegal(F.getFunctionType());
                }) ||
         any_of(M.globals(), [&](const GlobalVariable &G) {
           return any_of(G.users(), IsFlawOfAddress);
         });
}

MutableArrayRef<FunctionFlaws> Survey::functions() {
  if (Found)
    return *Found;
  Found.emplace();
  FirstUnwalked = M.empty() ? nullptr : &*M.begin();
  if (Shared && !isSureToChange(M, Types)) {
    FirstUnwalked = nullptr;
    Shared->walk(*this);
  }
  if (!FirstUnwalked)
    return *Found;
  if (Shared)
    Shared->forget();
  for (Function &F : make_range(FirstUnwalked->getIterator(), M.end())) {
    if (F.isDeclaration())
      continue;
    FunctionFlaws Flaws(F, Types, KeepsFreezes);
    Flaws.reexamine();
    if (!Flaws.empty())
      Found->push_back(std::move(Flaws));
  }
  return *Found;
}

} // namespace spirv

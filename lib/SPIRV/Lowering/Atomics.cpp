// LLVM's atomic instructions, as calls to SPIR-V's.

#include "Lowering/Passes.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {
namespace {

struct UpdateRow {
  AtomicRMWInst::BinOp Update;
  Op Code;
};

constexpr UpdateRow Updates[] = {
    {AtomicRMWInst::Xchg, Op::AtomicExchange},
    {AtomicRMWInst::Add, Op::AtomicIAdd},
    {AtomicRMWInst::Sub, Op::AtomicISub},
    {AtomicRMWInst::And, Op::AtomicAnd},
    {AtomicRMWInst::Or, Op::AtomicOr},
    {AtomicRMWInst::Xor, Op::AtomicXor},
    {AtomicRMWInst::Max, Op::AtomicSMax},
    {AtomicRMWInst::Min, Op::AtomicSMin},
    {AtomicRMWInst::UMax, Op::AtomicUMax},
    {AtomicRMWInst::UMin, Op::AtomicUMin},
    {AtomicRMWInst::FAdd, Op::AtomicFAddEXT},
    {AtomicRMWInst::FSub, Op::AtomicFAddEXT},
    {AtomicRMWInst::FMax, Op::AtomicFMaxEXT},
    {AtomicRMWInst::FMin, Op::AtomicFMinEXT},
};

Word semanticsOf(AtomicOrdering Order) {
  switch (Order) {
  case AtomicOrdering::Acquire:
    return MemorySemantics::Acquire;
  case AtomicOrdering::Release:
    return MemorySemantics::Release;
  case AtomicOrdering::AcquireRelease:
    return MemorySemantics::AcquireRelease;
  case AtomicOrdering::SequentiallyConsistent:
    return MemorySemantics::SequentiallyConsistent;
  default:
    return MemorySemantics::Relaxed;
  }
}

/// A scope that is not known is taken for the widest.
Scope scopeOf(const Instruction &I) {
  SmallVector<StringRef> Names;
  I.getContext().getSyncScopeNames(Names);
  return StringSwitch<Scope>(
             Names[getAtomicSyncScopeID(&I).value_or(SyncScope::System)])
      .Case("singlethread", Scope::Invocation)
      .Case("work_item", Scope::Invocation)
      .Case("subgroup", Scope::Subgroup)
      .Case("sub_group", Scope::Subgroup)
      .Case("workgroup", Scope::Workgroup)
      .Case("device", Scope::Device)
      .Default(Scope::CrossDevice);
}

class AtomicLowering {
public:
  AtomicLowering(LoweringContext &C, Instruction &I)
      : C(C), IR(C.IR), Where(IR.getInt32(Word(scopeOf(I)))) {}

  Value *lower(Instruction &I) {
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return call(Op::AtomicLoad, I.getType(), Load->getPointerOperand(),
                  Load->getOrdering(), {});
    if (auto *Store = dyn_cast<StoreInst>(&I))
      return call(Op::AtomicStore, I.getType(), Store->getPointerOperand(),
                  Store->getOrdering(), {Store->getValueOperand()});
    if (auto *Fence = dyn_cast<FenceInst>(&I))
      return C.Builtins.friendly({Op::MemoryBarrier,
                                  I.getType(),
                                  {Where, semantics(Fence->getOrdering())}});
    if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
      return compareExchange(*Exchange);
    return update(cast<AtomicRMWInst>(I));
  }

private:
  Value *semantics(AtomicOrdering Order) {
    return IR.getInt32(semanticsOf(Order));
  }

  /// SPIR-V's atomics take numbers only, so a pointer goes as an integer.
  Value *call(Op Code, Type *Result, Value *Object, AtomicOrdering Order,
              ArrayRef<Value *> Rest) {
    auto AsNumber = [&](Type *Ty) {
      return Ty->isPointerTy() ? C.Builtins.sizeType() : Ty;
    };
    Operation O{Code, AsNumber(Result), {Object, Where, semantics(Order)}};
    for (Value *V : Rest)
      O.Args.push_back(IR.CreateBitOrPointerCast(V, AsNumber(V->getType())));
    return IR.CreateBitOrPointerCast(C.Builtins.friendly(O), Result);
  }

  Value *compareExchange(AtomicCmpXchgInst &I) {
    Value *Expected = I.getCompareOperand();
    Value *Old = call(
        Op::AtomicCompareExchange, Expected->getType(), I.getPointerOperand(),
        I.getMergedOrdering(),
        {semantics(I.getFailureOrdering()), I.getNewValOperand(), Expected});
    Value *Equal = IR.CreateICmpEQ(Old, Expected);
    return IR.CreateInsertValue(
        IR.CreateInsertValue(PoisonValue::get(I.getType()), Old, 0), Equal, 1);
  }

  Value *update(AtomicRMWInst &I) {
    const UpdateRow *Row =
        findRow(Updates, &UpdateRow::Update, I.getOperation());
    if (!Row) {
      C.Diags.error(ErrorKind::InvalidInstruction,
                    "Atomic " +
                        AtomicRMWInst::getOperationName(I.getOperation()) +
                        " is not supported in SPIR-V!",
                    "write it as a loop around cmpxchg");
      return nullptr;
    }
    Value *V = I.getValOperand();
    if (I.getOperation() == AtomicRMWInst::FSub)
      V = IR.CreateFNeg(V);
    return call(Row->Code, I.getType(), I.getPointerOperand(), I.getOrdering(),
                {V});
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  Value *Where;
};

} // namespace

void lowerAtomic(LoweringContext &C, Instruction &I) {
  if (Value *V = AtomicLowering(C, I).lower(I))
    replaceInstruction(I, V);
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's atomic instructions, as calls to SPIR-V's. One that SPIR-V lacks is a
// loop around compare-exchange.

#include "Lowering/Passes.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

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
    if (auto *Fence = dyn_cast<FenceInst>(&I))
      return C.Builtins.friendly({Op::MemoryBarrier,
                                  I.getType(),
                                  {Where, semantics(Fence->getOrdering())}});
    bool Stores = isa<StoreInst>(I);
    Object = I.getOperand(Stores);
    Ty = (isa<LoadInst>(I) ? &I : I.getOperand(!Stores))->getType();
    Width = C.M.getDataLayout().getTypeSizeInBits(Ty).getKnownMinValue();
    if (!isStandardWidth(Width)) {
      C.Diags.error(ErrorKind::InvalidBitWidth, Twine(Width),
                    "use atomics of at most 64 bits");
      return nullptr;
    }
    Direct = !Ty->isVectorTy() && hasInstructions();
    if (auto *Load = dyn_cast<LoadInst>(&I))
      return load(Load->getOrdering());
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      Value *V = Store->getValueOperand();
      return Direct
                 ? call(Op::AtomicStore, I.getType(), Store->getOrdering(), V)
                 : retry(Store->getOrdering(), [&](Value *) { return V; });
    }
    if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
      return compareExchange(*Exchange);
    return update(cast<AtomicRMWInst>(I));
  }

private:
  /// OpenCL's atomics have 32 or 64 bits. A bfloat needs an extension anyway,
  /// so the writer names the one for its atomics too.
  bool hasInstructions() {
    return Width >= 32 || Ty->isBFloatTy() ||
           (Width == 16 &&
            C.Features.allows(Extension::SPV_INTEL_16bit_atomics));
  }

  bool allowsFloatUpdate(Op Code) {
    if (Ty->isBFloatTy())
      return true;
    if (Code != Op::AtomicFAddEXT)
      return C.Features.allows(Extension::SPV_EXT_shader_atomic_float_min_max);
    return C.Features.allows(Width == 16
                                 ? Extension::SPV_EXT_shader_atomic_float16_add
                                 : Extension::SPV_EXT_shader_atomic_float_add);
  }

  Value *semantics(AtomicOrdering Order) {
    return IR.getInt32(semanticsOf(Order));
  }

  /// SPIR-V's atomics take numbers only, so a pointer goes as an integer.
  Value *call(Op Code, Type *Result, AtomicOrdering Order,
              ArrayRef<Value *> Rest) {
    auto AsNumber = [&](Type *Of) {
      return Of->isPointerTy() ? C.Builtins.sizeType() : Of;
    };
    Operation O{Code, AsNumber(Result), {Object, Where, semantics(Order)}};
    for (Value *V : Rest)
      O.Args.push_back(IR.CreateBitOrPointerCast(V, AsNumber(V->getType())));
    return IR.CreateBitOrPointerCast(C.Builtins.friendly(O), Result);
  }

  /// Makes the object an integer of at least 32 bits that has the value in it.
  Type *widenObject() {
    Type *Whole = IR.getIntNTy(std::max(Width, 32U));
    if (Width < 32) {
      Value *Past =
          IR.CreateAnd(IR.CreatePtrToInt(Object, C.Builtins.sizeType()), 3);
      Object = IR.CreatePtrAdd(Object, IR.CreateNeg(Past));
      Shift = IR.CreateShl(IR.CreateZExtOrTrunc(Past, Whole), 3);
    }
    return Whole;
  }

  Value *valueIn(Value *Whole) {
    if (Shift)
      Whole = IR.CreateTrunc(IR.CreateLShr(Whole, Shift), IR.getIntNTy(Width));
    return IR.CreateBitOrPointerCast(Whole, Ty);
  }

  Value *withValue(Value *Whole, Value *V) {
    V = IR.CreateBitOrPointerCast(V, IR.getIntNTy(Width));
    if (!Shift)
      return V;
    Value *Mask =
        IR.CreateShl(IR.getInt32(maskTrailingOnes<Word>(Width)), Shift);
    Value *Rest = IR.CreateAnd(Whole, IR.CreateNot(Mask));
    return IR.CreateOr(Rest,
                       IR.CreateShl(IR.CreateZExt(V, Whole->getType()), Shift));
  }

  Value *load(AtomicOrdering Order) {
    if (Direct)
      return call(Op::AtomicLoad, Ty, Order, {});
    return valueIn(call(Op::AtomicLoad, widenObject(), Order, {}));
  }

  /// Stores \p Update of the old value, again until no other store has come
  /// between. Gives the old value.
  Value *retry(AtomicOrdering Order, function_ref<Value *(Value *)> Update) {
    Type *Whole = widenObject();
    Value *Old = nullptr;
    emitLoop(IR, call(Op::AtomicLoad, Whole, AtomicOrdering::Monotonic, {}),
             [&](Value *Expected) {
               Old = valueIn(Expected);
               Value *New = withValue(Expected, Update(Old));
               Value *Found =
                   call(Op::AtomicCompareExchange, Whole, Order,
                        {semantics(AtomicOrdering::Monotonic), New, Expected});
               return std::pair(Found, IR.CreateICmpNE(Found, Expected));
             });
    return Old;
  }

  Value *compareExchange(AtomicCmpXchgInst &I) {
    Value *Expected = I.getCompareOperand(), *New = I.getNewValOperand();
    Value *Old =
        Direct
            ? call(Op::AtomicCompareExchange, Ty, I.getMergedOrdering(),
                   {semantics(I.getFailureOrdering()), New, Expected})
            : retry(I.getMergedOrdering(), [&](Value *Is) {
                return IR.CreateSelect(IR.CreateICmpEQ(Is, Expected), New, Is);
              });
    Value *Equal = IR.CreateICmpEQ(Old, Expected);
    return buildComposite(IR, I.getType(), {Old, Equal});
  }

  Value *update(AtomicRMWInst &I) {
    const UpdateRow *Row =
        findRow(Updates, &UpdateRow::Update, I.getOperation());
    Value *V = I.getValOperand();
    if (Row && (I.isFloatingPointOperation()
                    ? !Ty->isVectorTy() && allowsFloatUpdate(Row->Code)
                    : Direct)) {
      if (I.getOperation() == AtomicRMWInst::FSub)
        V = IR.Insert(UnaryOperator::CreateFNeg(V));
      return call(Row->Code, Ty, I.getOrdering(), V);
    }
    return retry(I.getOrdering(), [&](Value *Old) {
      Value *New = buildAtomicRMWValue(I.getOperation(), IR, Old, V);
      auto *Call = dyn_cast<IntrinsicInst>(New);
      return Call && New != V ? lowerIntrinsic(C, *Call) : New;
    });
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  Value *Where, *Object = nullptr;
  /// Where the value is in the object, if that is wider.
  Value *Shift = nullptr;
  Type *Ty = nullptr;
  unsigned Width = 0;
  /// Whether SPIR-V's atomics take the type.
  bool Direct = false;
};

} // namespace

void lowerAtomic(LoweringContext &C, Instruction &I) {
  if (Value *V = AtomicLowering(C, I).lower(I))
    replaceInstruction(I, V);
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Turns LLVM's fences and atomic instructions into calls to SPIR-V's.
//
//   %old = atomicrmw add ptr addrspace(1) %p, i32 %x monotonic
//     =>   %old = call i32 @__spirv_AtomicIAdd(%p, <scope>, <semantics>, %x)
//
// An operation that SPIR-V lacks, such as `nand`, becomes a compare-exchange
// loop. So does an atomic of 8 or 16 bits, on the aligned 32-bit word around
// it.
//
//   loop:
//     %expected = phi [ <atomic load of %p>, %entry ], [ %found, %loop ]
//     %new = <nand %expected, %x>
//     %found = @__spirv_AtomicCompareExchange(%p, ..., %new, %expected)
//     br <%found != %expected>, label %loop, label %done

#include "Lowering/Instructions/Atomics.h"
#include "Lowering/Device/Passes.h"
#include "Lowering/Instructions/Passes.h"
#include "Lowering/Intrinsics/Passes.h"
#include "Lowering/Types/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace spirv {

/// In LLVM an ordering holds for all memory. In SPIR-V it holds only for the
/// storage classes that are named with it.
static Word encodeOrdering(AtomicOrdering Order) {
  constexpr Word AllMemory = Word(MemorySemantics::WorkgroupMemory) |
                             Word(MemorySemantics::CrossWorkgroupMemory);
  switch (Order) {
  case AtomicOrdering::Acquire:
    return AllMemory | MemorySemantics::Acquire;
  case AtomicOrdering::Release:
    return AllMemory | MemorySemantics::Release;
  case AtomicOrdering::AcquireRelease:
    return AllMemory | MemorySemantics::AcquireRelease;
  case AtomicOrdering::SequentiallyConsistent:
    return AllMemory | MemorySemantics::SequentiallyConsistent;
  default:
    return MemorySemantics::Relaxed;
  }
}

/// The scope that the `syncscope` of \p I names. Front ends spell them
/// differently. An unknown name gets the widest scope, which is always correct.
static Scope findScope(const Instruction &I) {
  constexpr std::pair<StringLiteral, Scope> Scopes[] = {
      {"singlethread", Scope::Invocation}, {"work_item", Scope::Invocation},
      {"subgroup", Scope::Subgroup},       {"sub_group", Scope::Subgroup},
      {"wavefront", Scope::Subgroup},      {"workgroup", Scope::Workgroup},
      {"work_group", Scope::Workgroup},    {"block", Scope::Workgroup},
      {"device", Scope::Device},           {"agent", Scope::Device},
      {"cluster", Scope::Device}};
  SmallVector<StringRef> Names;
  I.getContext().getSyncScopeNames(Names);
  StringRef Name = Names[getAtomicSyncScopeID(&I).value_or(SyncScope::System)];
  // With this suffix, amdgcn orders only one address space. All will do.
  Name.consume_back("-one-as");
  const auto *Row =
      findRow(Scopes, &std::pair<StringLiteral, Scope>::first, Name);
  return Row ? Row->second : Scope::CrossDevice;
}

/// The pointer operand of an atomic access.
static Value *getObject(Instruction &Access) {
  return Access.getOperand(isa<StoreInst>(Access));
}

static Type *getValueType(const Instruction &Access) {
  assert(Access.isAtomic() && !isa<FenceInst>(Access) && "it has no value");
  return (isa<LoadInst>(Access) ? &Access
                                : Access.getOperand(!isa<StoreInst>(Access)))
      ->getType();
}

/// Core OpenCL loads, stores and exchanges any scalar of 32 or 64 bits, but has
/// arithmetic only for integers. Extensions add more.
bool hasAtomicInstruction(const LoweringContext &C, Op Code, const Type *Ty,
                          unsigned Space) {
  if (std::optional<bool> Has = askDeviceForAtomic(C.Features, Code, Ty, Space))
    return *Has;
  if (!Ty->isVectorTy() &&
      (Ty->isPointerTy() || Ty->getScalarSizeInBits() >= 32) &&
      (Ty->isIntegerTy() || hasTrait(Code, Trait::AtomicMove)))
    return true;
  return any_of(C.Families, [&](const LoweringFamily *Family) {
    return Family->HasAtomic && Family->HasAtomic(C.Features, Code, Ty);
  });
}

namespace {

/// Lowers one atomic load, store, atomicrmw or cmpxchg of memory that
/// work-items may share.
class AtomicLowering {
public:
  AtomicLowering(LoweringContext &C, Instruction &I)
      : C(C), IR(C.IR), Original(I), Object(getObject(I)), Ty(getValueType(I)),
        Width(C.M.getDataLayout().getTypeSizeInBits(Ty).getKnownMinValue()),
        MemoryScope(IR.getInt32(Word(widenForAtomic(findScope(I))))) {}

  /// Gives the value that replaces the instruction, or null after an error.
  Value *lower() {
    if (!isStandardWidth(Width)) {
      C.Diags.error(ErrorKind::InvalidBitWidth,
                    "SPIR-V has no atomic of " + Twine(Width) + " bits",
                    "use atomics of at most 64 bits");
      return nullptr;
    }
    if (auto *Load = dyn_cast<LoadInst>(&Original))
      return load(Load->getOrdering());
    if (auto *Store = dyn_cast<StoreInst>(&Original)) {
      Value *V = Store->getValueOperand();
      return hasInstruction(Op::AtomicStore)
                 ? call(Op::AtomicStore, IR.getVoidTy(), Store->getOrdering(),
                        V)
                 : emitRetryLoop(Store->getOrdering(),
                                 [&](Value *) { return V; });
    }
    if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&Original))
      return compareExchange(*Exchange);
    return update(cast<AtomicRMWInst>(Original));
  }

  /// Whether lower() accessed the whole 32-bit word around a smaller value.
  bool usedWholeWord() const { return Shift; }

private:
  bool hasInstruction(Op Code) const {
    return hasAtomicInstruction(C, Code, Ty,
                                Object->getType()->getPointerAddressSpace());
  }

  Value *getSemantics(AtomicOrdering Order) {
    return IR.getInt32(encodeOrdering(Order));
  }

  /// Emits the instruction \p Code on the object. SPIR-V's atomics take only
  /// numbers, so a pointer is passed and returned as an integer.
  Value *call(Op Code, Type *Result, AtomicOrdering Order,
              ArrayRef<Value *> Rest) {
    auto AsNumber = [&](Type *Of) {
      return Of->isPointerTy() ? C.Builtins.sizeType() : Of;
    };
    Operation O{
        Code, AsNumber(Result), {Object, MemoryScope, getSemantics(Order)}};
    for (Value *V : Rest)
      O.Args.push_back(IR.CreateBitOrPointerCast(V, AsNumber(V->getType())));
    return IR.CreateBitOrPointerCast(C.Builtins.friendly(O), Result);
  }

  /// Gives the integer type, of at least 32 bits, on which a loop works. For a
  /// smaller value, moves Object back to the start of its word, and sets Shift.
  Type *widenObject() {
    assert(!Shift && "the object has been widened already");
    Type *Whole = IR.getIntNTy(std::max(Width, 32U));
    if (Width < 32) {
      Value *Misalignment =
          IR.CreateAnd(IR.CreatePtrToInt(Object, C.Builtins.sizeType()), 3);
      Object = IR.CreatePtrAdd(Object, IR.CreateNeg(Misalignment));
      Shift = IR.CreateShl(IR.CreateZExtOrTrunc(Misalignment, Whole), 3);
    }
    return Whole;
  }

  /// The value, out of the integer \p Whole that holds it.
  Value *extractValue(Value *Whole) {
    if (Shift)
      Whole = IR.CreateTrunc(IR.CreateLShr(Whole, Shift), IR.getIntNTy(Width));
    return IR.CreateBitOrPointerCast(Whole, Ty);
  }

  /// \p Whole, with \p V in place of the value.
  Value *insertValue(Value *Whole, Value *V) {
    assert(V->getType() == Ty && Whole->getType()->isIntegerTy() &&
           "the value goes into a word");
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
    if (hasInstruction(Op::AtomicLoad))
      return call(Op::AtomicLoad, Ty, Order, {});
    return extractValue(call(Op::AtomicLoad, widenObject(), Order, {}));
  }

  /// Emits a compare-exchange loop that stores `Update(old value)`. Gives the
  /// old value.
  Value *emitRetryLoop(AtomicOrdering Order,
                       function_ref<Value *(Value *)> Update) {
    Type *Whole = widenObject();
    Value *Old = nullptr;
    emitLoop(IR, call(Op::AtomicLoad, Whole, AtomicOrdering::Monotonic, {}),
             [&](Value *Expected) {
               Old = extractValue(Expected);
               Value *New = insertValue(Expected, Update(Old));
               Value *Found = call(
                   Op::AtomicCompareExchange, Whole, Order,
                   {getSemantics(AtomicOrdering::Monotonic), New, Expected});
               return std::pair(Found, IR.CreateICmpNE(Found, Expected));
             });
    return Old;
  }

  Value *compareExchange(AtomicCmpXchgInst &I) {
    Value *Expected = I.getCompareOperand(), *New = I.getNewValOperand();
    Value *Old =
        hasInstruction(Op::AtomicCompareExchange)
            ? call(Op::AtomicCompareExchange, Ty, I.getMergedOrdering(),
                   {getSemantics(I.getFailureOrdering()), New, Expected})
            : emitRetryLoop(I.getMergedOrdering(), [&](Value *Current) {
                return IR.CreateSelect(IR.CreateICmpEQ(Current, Expected), New,
                                       Current);
              });
    Value *Equal = IR.CreateICmpEQ(Old, Expected);
    return buildComposite(IR, I.getType(), {Old, Equal});
  }

  Value *update(AtomicRMWInst &I) {
    const AtomicUpdate *Row =
        findRow(AtomicUpdates, &AtomicUpdate::Update, I.getOperation());
    Value *V = I.getValOperand();
    auto EmitLoop = [&] {
      return emitRetryLoop(I.getOrdering(), [&](Value *Old) {
        return computeUpdate(C, I.getOperation(), Old, V);
      });
    };
    if (!Row || !hasInstruction(Row->Code))
      return EmitLoop();
    if (I.getOperation() == AtomicRMWInst::FSub)
      V = IR.Insert(UnaryOperator::CreateFNeg(V));
    auto EmitInstruction = [&] {
      return call(Row->Code, Ty, I.getOrdering(), V);
    };
    if ((Row->Code != Op::AtomicFMinEXT && Row->Code != Op::AtomicFMaxEXT) ||
        match(V, PatternMatch::m_NonZeroFP()))
      return EmitInstruction();
    // LLVM puts -0 below +0, and these instructions may keep either. So an
    // operand that is zero takes the loop.
    Value *HasZero = IR.CreateFCmpOEQ(V, getZero(Ty));
    if (Ty->isVectorTy())
      HasZero = C.Builtins.friendly({Op::Any, IR.getInt1Ty(), {HasZero}});
    Value *Old =
        emitIf(IR, IR.CreateNot(HasZero), getZero(Ty), EmitInstruction);
    return emitIf(IR, HasZero, Old, EmitLoop);
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  Instruction &Original;
  Value *Object;
  Type *Ty;
  unsigned Width;
  Value *MemoryScope;
  /// The bit offset of the value in its word. Null unless it is under 32 bits.
  Value *Shift = nullptr;
};

} // namespace

Value *computeUpdate(LoweringContext &C, AtomicRMWInst::BinOp Update,
                     Value *Old, Value *Operand) {
  assert(Old->getType() == Operand->getType() && "an update keeps its type");
  Value *New = buildAtomicRMWValue(Update, C.IR, Old, Operand);
  auto *Call = dyn_cast<IntrinsicInst>(New);
  return Call && New != Operand ? lowerIntrinsic(C, *Call) : New;
}

/// A single-thread fence is dropped: it orders only against signal handlers,
/// and a device has none.
static void lowerFence(LoweringContext &C, FenceInst &Fence) {
  if (Scope MemoryScope = findScope(Fence); MemoryScope != Scope::Invocation)
    C.Builtins.friendly({Op::MemoryBarrier,
                         C.IR.getVoidTy(),
                         {C.IR.getInt32(Word(MemoryScope)),
                          C.IR.getInt32(encodeOrdering(Fence.getOrdering()))}});
  Fence.eraseFromParent();
}

/// Lowers an atomic on private or constant memory, which OpenCL does not
/// define. No other work-item can write the object, so plain accesses are
/// enough.
static void lowerUnshared(LoweringContext &C, Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Load->setAtomic(AtomicOrdering::NotAtomic);
  if (!checkWritable(C, getObject(I)))
    return;
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Store->setAtomic(AtomicOrdering::NotAtomic);
  Value *Old = C.IR.CreateLoad(getValueType(I), getObject(I), I.isVolatile());
  Value *New, *Result = Old;
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    New = computeUpdate(C, Update->getOperation(), Old, I.getOperand(1));
  } else {
    Value *Equal = C.IR.CreateICmpEQ(Old, I.getOperand(1));
    New = C.IR.CreateSelect(Equal, I.getOperand(2), Old);
    Result = buildComposite(C.IR, I.getType(), {Old, Equal});
  }
  C.IR.CreateStore(New, getObject(I), I.isVolatile());
  replaceInstruction(I, Result);
}

/// Aligns and pads \p G to whole 32-bit words, so that the word around any byte
/// of it is part of it.
static void padToWords(const DataLayout &Layout, GlobalVariable &G) {
  Type *Ty = G.getValueType();
  if (G.isConstant() || !Ty->isSized() || Ty->isScalableTy() ||
      Ty->isTargetExtTy() ||
      (G.getAddressSpace() != GlobalSpace && G.getAddressSpace() != LocalSpace))
    return;
  G.setAlignment(
      std::max(Align(4), G.getAlign().value_or(Layout.getABITypeAlign(Ty))));
  uint64_t Missing = offsetToAlignment(allocSize(Layout, Ty), Align(4));
  if (!Missing)
    return;
  Constant *Old = getContents(G);
  Type *Padding = ArrayType::get(Type::getInt8Ty(G.getContext()), Missing);
  retypeVariable(
      G, ConstantStruct::getAnon({Old, isa<UndefValue>(Old)
                                           ? UndefValue::get(Padding)
                                           : Constant::getNullValue(Padding)},
                                 /*Packed=*/true));
}

/// Replaces an `atomicrmw elementwise` with an atomicrmw for each lane, which
/// \p Lower is then given.
static void splitIntoLanes(LoweringContext &C, AtomicRMWInst &Whole,
                           function_ref<void(Instruction &)> Lower) {
  if (!canSplit(C, Whole))
    return;
  IRBuilderBase &IR = C.IR;
  uint64_t Size =
      storeSize(C.Types.sourceLayout(), Whole.getType()->getScalarType());
  SmallVector<AtomicRMWInst *, 4> Lanes;
  Value *Old = buildVector(IR, vectorLength(Whole.getType()), [&](uint64_t I) {
    Value *Place = IR.CreateConstInBoundsGEP1_64(
        IR.getInt8Ty(), Whole.getPointerOperand(), I * Size);
    Lanes.push_back(IR.Insert(
        new AtomicRMWInst(Whole.getOperation(), Place,
                          IR.CreateExtractElement(Whole.getValOperand(), I),
                          commonAlignment(Whole.getAlign(), I * Size),
                          Whole.getOrdering(), Whole.getSyncScopeID())));
    Lanes.back()->setVolatile(Whole.isVolatile());
    return Lanes.back();
  });
  for (AtomicRMWInst *Lane : Lanes) {
    IR.SetInsertPoint(Lane);
    Lower(*Lane);
    if (C.Diags.failed())
      return;
  }
  replaceInstruction(Whole, Old);
}

void lowerAtomics(LoweringContext &C) {
  // The variables that atomics of under 32 bits access. If some such atomic's
  // object is not known, it may be any variable.
  SmallSetVector<GlobalVariable *, 4> SmallObjects;
  bool SomeObjectIsUnknown = false;
  auto LowerAccess = [&](Instruction &I) {
    if (settleWhetherUnshared(C, I.getOperandUse(isa<StoreInst>(I))))
      return lowerUnshared(C, I);
    AtomicLowering Access(C, I);
    Value *Result = Access.lower();
    if (Access.usedWholeWord()) {
      Value *Object = getUnderlyingObject(getObject(I));
      auto *Parameter = dyn_cast<Argument>(Object);
      if (auto *G = dyn_cast<GlobalVariable>(Object))
        SmallObjects.insert(G);
      else if (!Parameter || !isKernel(*Parameter->getParent()))
        SomeObjectIsUnknown = true;
    }
    if (Result)
      replaceInstruction(I, Result);
  };
  auto Lower = [&](Instruction &I) {
    if (auto *Fence = dyn_cast<FenceInst>(&I))
      return lowerFence(C, *Fence);
    if (auto *Update = dyn_cast<AtomicRMWInst>(&I);
        Update && isElementwise(*Update))
      return splitIntoLanes(C, *Update, LowerAccess);
    LowerAccess(I);
  };
  for (FunctionFlaws &Found : C.Flaws.functions())
    if (lowerEach(C, Found, Flaw::Atomic, Lower)) {
      Found.reexamine();
      // Arithmetic on a variable's address has folded to constant expressions.
      expandConstantExpressions(Found);
    }
  if (SomeObjectIsUnknown)
    for (GlobalVariable &G : C.M.globals())
      if (!G.isDeclaration() && !G.getName().starts_with("llvm.") &&
          !G.getValueType()->isIntOrIntVectorTy(1))
        SmallObjects.insert(&G);
  for (GlobalVariable *G : SmallObjects)
    padToWords(C.Types.targetLayout(), *G);
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Global variables of a type that SPIR-V lacks, or with an initializer too long
// for one instruction. Each gets another type with the same bytes.

#include "Lowering/Types/Limbs.h"
#include "Lowering/Types/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"

namespace spirv {

/// What OpConstantComposite has room for.
constexpr uint64_t MaxCompositeLength = UINT16_MAX - 3;

namespace {

/// Makes constants of storable types, for one address space.
class Retyper {
public:
  Retyper(LoweringContext &C, unsigned Space)
      : C(C), Layout(C.Types.sourceLayout()), Byte(C.IR.getInt8Ty()),
        Space(Space),
        AnyLength(C.Features.allows(Capability::LongCompositesINTEL)) {}

  /// A constant with the bytes of \p V, padding included.
  Constant *rewrite(Constant *V, unsigned Depth = 0) {
    Type *Ty = V->getType();
    bool Storable = C.Types.isStorable(Ty, Space);
    if (Depth > MaxNesting || (Storable && !hasLongArray(V, Depth)))
      return V;
    if (isa<UndefValue>(V))
      return UndefValue::get(C.Types.getStorageType(Ty));
    if (V->isNullValue())
      return Constant::getNullValue(C.Types.getStorageType(Ty));
    if (C.Types.isMadeOfLimbs(Ty) || isBitPacked(Ty))
      return encodeBytes(V);

    SmallVector<Constant *> Members;
    uint64_t End = 0;
    auto PadTo = [&](uint64_t Offset) {
      if (Offset > End)
        Members.push_back(
            Constant::getNullValue(ArrayType::get(Byte, Offset - End)));
    };
    auto Append = [&](uint64_t Offset, Constant *Member) {
      PadTo(Offset);
      Members.push_back(Member);
      End = Offset + allocSize(C.Types.targetLayout(), Member->getType());
    };
    if (Ty->isFloatingPointTy() || Ty->isPointerTy())
      Append(0, V);
    for (uint64_t I = 0; I < numMembers(Ty); ++I) {
      Constant *Member = V->getAggregateElement(I);
      if (!Member)
        return V;
      if (Member->getType()->isEmptyTy())
        continue;
      // The lanes of a vector have no padding.
      if (!Ty->isVectorTy())
        Member = rewrite(Member, Depth + 1);
      else if (C.Types.isMadeOfLimbs(Member->getType()))
        Member = encodeBytes(Member, /*Padded=*/false);
      Append(getMemberOffset(Layout, Ty, I), Member);
    }
    PadTo(allocSize(Layout, Ty));
    return join(Members);
  }

private:
  bool hasLongArray(const Constant *V, unsigned Depth) {
    if (AnyLength || Depth > MaxNesting ||
        !isa<ConstantAggregate, ConstantDataArray>(V))
      return false;
    return numMembers(V->getType()) > MaxCompositeLength ||
           any_of(V->operand_values(), [&](const Value *Member) {
             return hasLongArray(cast<Constant>(Member), Depth + 1);
           });
  }

  /// Lays \p Members end to end, in as many levels as their number needs.
  Constant *join(ArrayRef<Constant *> Members) {
    if (Members.size() > MaxPieceLength) {
      SmallVector<Constant *> Pieces;
      for (size_t At = 0; At < Members.size(); At += MaxPieceLength)
        Pieces.push_back(
            join(Members.drop_front(At).take_front(MaxPieceLength)));
      return join(Pieces);
    }
    if (!Members.empty() &&
        all_equal(map_range(Members, [](Constant *M) { return M->getType(); })))
      return ConstantArray::get(
          ArrayType::get(Members[0]->getType(), Members.size()), Members);
    return ConstantStruct::getAnon(Byte->getContext(), Members,
                                   /*Packed=*/true);
  }

  /// \p V is made of limbs, or is a vector of integers.
  Constant *encodeBytes(Constant *V, bool Padded = true) {
    Type *Ty = V->getType();
    uint64_t Size = Padded ? allocSize(Layout, Ty) : storeSize(Layout, Ty);
    APInt Bits(Size * 8, 0);
    for (uint64_t I = 0; I < std::max<uint64_t>(numMembers(Ty), 1); ++I) {
      Constant *Lane = Ty->isVectorTy() ? V->getAggregateElement(I) : V;
      if (auto Number = Lane ? findBits(Lane) : std::nullopt)
        Bits.insertBits(*Number, I * Ty->getScalarSizeInBits());
      else if (!isa_and_nonnull<UndefValue>(Lane))
        return V;
    }
    if (isStandardWidth(Size * 8))
      return C.IR.getInt(Bits);
    SmallVector<Constant *> Bytes;
    for (uint64_t At = 0; At < Size; ++At)
      Bytes.push_back(C.IR.getInt(Bits.extractBits(8, At * 8)));
    return join(Bytes);
  }

  LoweringContext &C;
  const DataLayout &Layout;
  Type *Byte;
  unsigned Space;
  bool AnyLength;
};

} // namespace

/// Whether \p G is bools that are only loaded and stored whole.
static bool isOnlyBools(LoweringContext &C, const GlobalVariable &G) {
  Type *Ty = G.getValueType();
  return Ty->isIntOrIntVectorTy(1) && C.Types.isLegal(Ty) &&
         all_of(G.users(), [&](const User *U) {
           return isa<LoadInst, StoreInst>(U) && getLoadStoreType(U) == Ty;
         });
}

/// Whether a constant expression steps from \p G through a type that SPIR-V
/// lacks or lays out otherwise.
static bool hasIllegalAddress(LoweringContext &C, GlobalVariable &G) {
  SmallSetVector<Value *, 4> Addresses;
  Addresses.insert(&G);
  for (size_t I = 0; I < Addresses.size(); ++I)
    for (User *U : Addresses[I]->users()) {
      if (!isa<ConstantExpr>(U))
        continue;
      Addresses.insert(U);
      if (auto *GEP = dyn_cast<GEPOperator>(U);
          GEP &&
          (isEmptyArray(GEP->getSourceElementType()) ||
           !C.Types.isStorable(GEP->getSourceElementType(), GlobalSpace)))
        return true;
    }
  return false;
}

/// Whether a use of \p G may count on more alignment than \p Natural.
static bool assumesMoreThan(Align Natural, GlobalVariable &G) {
  SmallSetVector<Value *, 8> Addresses;
  Addresses.insert(&G);
  for (size_t I = 0; I < Addresses.size(); ++I)
    for (Use &U : Addresses[I]->uses()) {
      User *By = U.getUser();
      auto *Call = dyn_cast<CallInst>(By);
      if (isa<GEPOperator, AddrSpaceCastOperator, PHINode, SelectInst>(By))
        Addresses.insert(By);
      else if (isa<LoadInst, StoreInst>(By)
                   ? getLoadStoreAlignment(By) > Natural
               : isa<MemIntrinsic>(By)
                   ? Call->getParamAlign(U.getOperandNo()).valueOrOne() >
                         Natural
                   : isa<Instruction, PtrToIntOperator>(By))
        return true;
    }
  return false;
}

/// Unless told otherwise, LLVM aligns a large variable beyond its type, and
/// optimises on that.
void stateAlignments(LoweringContext &C) {
  for (GlobalVariable &G : C.M.globals()) {
    if (G.getAlign() || !G.getValueType()->isSized())
      continue;
    Align Natural = C.Types.targetLayout().getABITypeAlign(G.getValueType());
    Align Assumed = G.getPointerAlignment(C.Types.sourceLayout());
    if (Assumed > Natural && assumesMoreThan(Natural, G))
      G.setAlignment(Assumed);
  }
}

void retypeVariables(LoweringContext &C) {
  const DataLayout &Layout = C.Types.sourceLayout();
  // Folding makes each address an offset in bytes.
  if (any_of(C.M.globals(),
             [&](GlobalVariable &G) { return hasIllegalAddress(C, G); }))
    for (GlobalVariable &G : C.M.globals())
      if (G.hasInitializer())
        G.setInitializer(ConstantFoldConstant(G.getInitializer(), Layout));
  for (GlobalVariable &G : make_early_inc_range(C.M.globals())) {
    Type *Ty = G.getValueType();
    if (!Ty->isSized() || Ty->isScalableTy() || Ty->isTargetExtTy() ||
        isOnlyBools(C, G) || G.getSection() == "llvm.metadata")
      continue;
    Constant *Old =
        G.hasInitializer() ? G.getInitializer() : UndefValue::get(Ty);
    Constant *New = Retyper(C, G.getAddressSpace()).rewrite(Old);
    if (New == Old)
      continue;
    G.setAlignment(G.getAlign().value_or(Layout.getABITypeAlign(Ty)));
    bool Defined = G.hasInitializer();
    replaceInitializer(G, New);
    if (!Defined)
      G.setInitializer(nullptr);
  }
}

} // namespace spirv

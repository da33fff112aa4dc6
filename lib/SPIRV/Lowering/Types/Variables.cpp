// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Two passes over global variables. The first states an alignment that LLVM
// only assumes, since the driver would not.
//
//   @g = global [64 x i8] ...   =>   @g = global [64 x i8] ..., align 16
//
// The second gives another type, with the same bytes, to a variable whose type
// SPIR-V lacks, or whose initializer is too long for one instruction.
//
//   @g = global [2 x i24] [i24 1, i24 2]
//     =>   @g = global [2 x i32] [i32 1, i32 2]

#include "Lowering/Types/Limbs.h"
#include "Lowering/Types/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"

#include <map>

namespace spirv {

/// The most members that one OpConstantComposite has room for.
constexpr uint64_t MaxCompositeLength = UINT16_MAX - 3;

namespace {

/// Rewrites initializers in types that SPIR-V has, and lays out as LLVM does,
/// in one address space.
class InitializerRewriter {
public:
  InitializerRewriter(LoweringContext &C, unsigned Space)
      : C(C), Layout(C.Types.sourceLayout()), Byte(C.IR.getInt8Ty()),
        Space(Space),
        AnyLength(C.Features.allows(Capability::LongCompositesINTEL)) {}

  /// A constant with the bytes of \p V, padding included.
  Constant *rewrite(Constant *V, unsigned Depth = 0) {
    bool Storable = C.Types.isStorable(V->getType(), Space);
    if (Depth > MaxNesting || (Storable && !hasLongArray(V, Depth)))
      return V;
    if (Constant *Known = Rewritten.lookup(V))
      return Known;
    Constant *New = rebuild(V, Depth);
    return Rewritten[V] = New;
  }

private:
  Constant *rebuild(Constant *V, unsigned Depth) {
    Type *Ty = V->getType();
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

  bool hasLongArray(const Constant *V, unsigned Depth) {
    if (AnyLength || Depth > MaxNesting ||
        !isa<ConstantAggregate, ConstantDataArray>(V))
      return false;
    if (auto Known = HasLongArray.find(V); Known != HasLongArray.end())
      return Known->second;
    bool Has = numMembers(V->getType()) > MaxCompositeLength ||
               any_of(V->operand_values(), [&](const Value *Member) {
                 return hasLongArray(cast<Constant>(Member), Depth + 1);
               });
    return HasLongArray[V] = Has;
  }

  /// Concatenates \p Members with no padding, nested so that no aggregate has
  /// more than MaxPieceLength.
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

  /// The bytes of \p V in memory, as one integer or an array. \p V is an
  /// integer, a float that SPIR-V lacks, or a vector of integers. With \p
  /// Padded, its allocation's padding is included.
  Constant *encodeBytes(Constant *V, bool Padded = true) {
    assert(!V->getType()->isAggregateType() &&
           "rewrite() takes aggregates apart");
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
  // Initializers share their parts, within one and between several.
  DenseMap<const Constant *, Constant *> Rewritten;
  DenseMap<const Constant *, bool> HasLongArray;
};

} // namespace

/// Whether \p G is a bool, or a vector of them, and is only loaded and stored
/// whole. Nothing can then see its layout, so it keeps its type.
static bool isOnlyBools(LoweringContext &C, const GlobalVariable &G) {
  Type *Ty = G.getValueType();
  return Ty->isIntOrIntVectorTy(1) && C.Types.isLegal(Ty) &&
         all_of(G.users(), [&](const User *U) {
           return isa<LoadInst, StoreInst>(U) && getLoadStoreType(U) == Ty;
         });
}

/// Whether a constant getelementptr on \p G has a source type that SPIR-V
/// lacks, or lays out differently.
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
      User *Consumer = U.getUser();
      auto *Call = dyn_cast<CallInst>(Consumer);
      if (isa<GEPOperator, AddrSpaceCastOperator, PHINode, SelectInst>(
              Consumer))
        Addresses.insert(Consumer);
      else if (isa<LoadInst, StoreInst>(Consumer)
                   ? getLoadStoreAlignment(Consumer) > Natural
               : isa<MemIntrinsic>(Consumer)
                   ? Call->getParamAlign(U.getOperandNo()).valueOrOne() >
                         Natural
                   : isa<Instruction, PtrToIntOperator>(Consumer))
        return true;
    }
  return false;
}

/// LLVM assumes that a large variable with no stated alignment has 16 bytes of
/// it, and optimises on that.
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

Constant *getContents(GlobalVariable &G) {
  return G.hasInitializer() ? G.getInitializer()
                            : UndefValue::get(G.getValueType());
}

void retypeVariable(GlobalVariable &G, Constant *Contents) {
  bool IsImport = !G.hasInitializer();
  replaceInitializer(G, Contents);
  if (IsImport)
    G.setInitializer(nullptr);
}

void retypeVariables(LoweringContext &C) {
  const DataLayout &Layout = C.Types.sourceLayout();
  // Constant folding turns each getelementptr into an offset in bytes.
  if (any_of(C.M.globals(),
             [&](GlobalVariable &G) { return hasIllegalAddress(C, G); }))
    for (GlobalVariable &G : C.M.globals())
      if (G.hasInitializer())
        G.setInitializer(ConstantFoldConstant(G.getInitializer(), Layout));
  std::map<unsigned, InitializerRewriter> Rewriters;
  for (GlobalVariable &G : make_early_inc_range(C.M.globals())) {
    Type *Ty = G.getValueType();
    if (!Ty->isSized() || Ty->isScalableTy() || Ty->isTargetExtTy() ||
        isOnlyBools(C, G) || G.getSection() == "llvm.metadata")
      continue;
    Constant *Old = getContents(G);
    unsigned Space = G.getAddressSpace();
    Constant *New =
        Rewriters.try_emplace(Space, C, Space).first->second.rewrite(Old);
    if (New == Old)
      continue;
    G.setAlignment(G.getAlign().value_or(Layout.getABITypeAlign(Ty)));
    retypeVariable(G, New);
  }
}

} // namespace spirv

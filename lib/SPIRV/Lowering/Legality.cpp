// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Legality.h"
#include "Lowering/Context.h"

namespace spirv {

/// Without a triple, the data layout says which it is.
static bool hasWidePointers(const Module &M) {
  Triple T = tripleOf(M);
  return T.str().empty() ? M.getDataLayout().getPointerSizeInBits() != 32
                         : T.isArch64Bit() ||
                               T.getArchName().split('_').first.contains("64");
}

/// Each number and vector is aligned to its size, and a vector of three lanes
/// takes the room of four.
static DataLayout makeTargetLayout(const Module &M) {
  std::string Text = std::string(hasWidePointers(M) ? "e" : "e-p:32:32") +
                     "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-"
                     "v256:256-v512:512-v1024:1024";
  // Most modules have it already, and a copy is cheaper than parsing. Which
  // integers are native says nothing of where they are.
  if (StringRef Stated = M.getDataLayoutStr();
      Stated.consume_front(Text) &&
      (Stated == "-G1" || Stated == "-n8:16:32:64-G1"))
    return M.getDataLayout();
  return DataLayout(Text + "-G1");
}

static bool scalarsDiffer(LLVMContext &Ctx, const DataLayout &A,
                          const DataLayout &B) {
  SmallVector<Type *, 20> Scalars{Type::getInt1Ty(Ctx),  Type::getInt16Ty(Ctx),
                                  Type::getInt32Ty(Ctx), Type::getInt64Ty(Ctx),
                                  Type::getHalfTy(Ctx),  Type::getFloatTy(Ctx),
                                  Type::getDoubleTy(Ctx)};
  for (unsigned Space = 0; Space <= CodeSpace; ++Space)
    Scalars.push_back(PointerType::get(Ctx, Space));
  return any_of(Scalars,
                [&](Type *Ty) { return allocSize(A, Ty) != allocSize(B, Ty); });
}

/// Few drivers know either extension for vectors of other lengths. So unless
/// one is named, it is used only where such a vector passes between modules,
/// and cannot be split.
static bool keepsOddVectors(const Module &M, const Gate &Features) {
  if (Features.namesOddVectors())
    return true;
  auto IsOdd = [](const Type *Ty) {
    return Ty->isVectorTy() && !isStandardLength(vectorLength(Ty));
  };
  return (Features.allows(Capability::LongVectorEXT) ||
          Features.allows(Capability::VectorAnyINTEL)) &&
         any_of(M, [&](const Function &F) {
           return !F.hasLocalLinkage() && !F.getIntrinsicID() &&
                  any_of(F.getFunctionType()->subtypes(), IsOdd);
         });
}

Legality::Legality(const Module &M, const Gate &Features,
                   ArrayRef<const LoweringFamily *> Families)
    : Target(makeTargetLayout(M)),
      Source(M.getDataLayoutStr().empty() ? Target : M.getDataLayout()),
      SameLayout(Source.getStringRepresentation() ==
                 Target.getStringRepresentation()),
      ScalarsDiffer(!SameLayout &&
                    scalarsDiffer(M.getContext(), Source, Target)),
      AnyWidth(Features.allows(Capability::ArbitraryPrecisionIntegersINTEL)),
      Int4(Features.allows(Capability::Int4TypeINTEL)),
      BFloat(Features.allows(Extension::SPV_KHR_bfloat16)),
      Half(Features.allows(Capability::Float16)),
      AnyLength(keepsOddVectors(M, Features)) {
  for (const LoweringFamily *Family : Families)
    if (Family->AllowsPointerVectors) {
      ForPointerVectors = Family->AllowsPointerVectors;
      PointerVectors = Features.allows(*ForPointerVectors);
    }
}

bool Legality::isLegal(FunctionType *Ty) {
  return all_of(Ty->subtypes(),
                [&](Type *Part) { return isPlain(Part) || isLegal(Part); });
}

Extension Legality::findExtensionFor(const Type *Ty) const {
  if (Ty->isBFloatTy())
    return Extension::SPV_KHR_bfloat16;
  if (Ty->isIntegerTy())
    return Extension::SPV_INTEL_arbitrary_precision_integers;
  return Ty->isPtrOrPtrVectorTy() && !PointerVectors && ForPointerVectors
             ? *ForPointerVectors
             : Extension::SPV_EXT_long_vector;
}

bool Legality::isMadeOfLimbs(const Type *Ty) const {
  return Ty->isIntegerTy() || (Ty->isBFloatTy() && !BFloat) ||
         (Ty->isHalfTy() && !Half) ||
         (Ty->isFloatingPointTy() && isLongFloat(Ty));
}

unsigned Legality::getLimbWidth(unsigned Width) const {
  return hasWidth(Width) ? Width : std::clamp(bit_ceil(Width), 8U, 64U);
}

Legality::Description Legality::describeScalar(Type *Ty) const {
  Description Scalar;
  if (Ty->isTargetExtTy()) {
    Scalar.Defects = HasHandle;
  } else if (isMadeOfLimbs(Ty)) {
    unsigned Width = Ty->getScalarSizeInBits();
    bool Exists = Ty->isIntegerTy() && hasWidth(Width);
    Scalar.Defects = Width == 1 ? HasBool : Exists ? 0U : NoSuchType;
    Scalar.Parts = divideCeil(Width, getLimbWidth(Width));
  }
  if (ScalarsDiffer && (Ty->isIntOrPtrTy() || Ty->isFloatingPointTy()) &&
      allocSize(Source, Ty) != allocSize(Target, Ty))
    Scalar.Defects |= allocSize(Source, Ty) > allocSize(Target, Ty)
                          ? OtherStride
                      : Ty->isPointerTy() ? NarrowPointer
                                          : 0U;
  return Scalar;
}

/// Only compares \p Ty itself, and not what is inside its members.
bool Legality::isLaidOutAlike(Type *Ty) const {
  if (SameLayout || !Ty->isSized() || Ty->isScalableTy())
    return true;
  if (allocSize(Source, Ty) != allocSize(Target, Ty))
    return false;
  auto *Struct = dyn_cast<StructType>(Ty);
  return !Struct || Source.getStructLayout(Struct)->getMemberOffsets() ==
                        Target.getStructLayout(Struct)->getMemberOffsets();
}

Legality::Description Legality::describeNew(Type *Ty, unsigned Depth) {
  bool IsComposite = isa<StructType, ArrayType, FixedVectorType>(Ty);
  if (IsComposite && Depth > MaxNesting)
    return {0, Depth, 1};
  Description New =
      IsComposite ? describeComposite(Ty, Depth) : describeScalar(Ty);
  return Known[Ty] = New;
}

bool Legality::findIfPlain(Type *Ty) {
  if (findDefects(Ty) & ~HasHandle || isShortFloat(Ty) || isEmptyArray(Ty))
    return false;
  recentPlainType(Ty) = Ty;
  return true;
}

Legality::Description Legality::describeComposite(Type *Ty, unsigned Depth) {
  Description Whole{0, 0, 0};
  for (Type *Member : Ty->subtypes()) {
    Description OfMember = describe(Member, Depth + 1);
    Whole.Defects |= OfMember.Defects & ~OtherStride;
    Whole.Height = std::max(Whole.Height, OfMember.Height + 1);
    Whole.Parts = SaturatingAdd(Whole.Parts, OfMember.Parts);
    if (isEmptyArray(Member))
      Whole.Defects |= OtherLayout;
  }
  if (!Ty->isStructTy())
    Whole.Parts = SaturatingMultiply(Whole.Parts, numMembers(Ty));
  if (Ty->isVectorTy()) {
    if (!(AnyLength ? numMembers(Ty) <= MaxVectorLength
                    : isStandardLength(numMembers(Ty))) ||
        (Ty->isPtrOrPtrVectorTy() && !PointerVectors))
      Whole.Defects |= NoSuchType;
    if (Whole.Defects & HasBool)
      Whole.Defects |= OtherLayout;
  }
  // The writer refuses a type that nests too deeply to recurse on.
  if (Whole.Height > MaxNesting)
    Whole.Defects = 0;
  else if (!(Whole.Defects & (NoSuchType | OtherLayout | HasHandle)) &&
           !isLaidOutAlike(Ty))
    Whole.Defects |= OtherLayout;
  if (!(Whole.Defects & NoSuchType))
    Whole.Parts = 1;
  return Whole;
}

Type *Legality::getStorageType(Type *Ty) const {
  uint64_t Size = allocSize(Source, Ty);
  // A byte is the one thing that has the same size in every layout.
  uint64_t Unit =
      ScalarsDiffer ? 1
                    : std::min<uint64_t>(Source.getABITypeAlign(Ty).value(), 8);
  Type *Element = IntegerType::get(Ty->getContext(), Unit * 8);
  return Size == Unit ? Element : ArrayType::get(Element, Size / Unit);
}

uint64_t getMemberOffset(const DataLayout &Layout, Type *Ty, uint64_t Index) {
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return Layout.getStructLayout(Struct)
        ->getElementOffset(Index)
        .getKnownMinValue();
  Type *Member = memberType(Ty, Index);
  return Index * (Ty->isVectorTy() ? storeSize(Layout, Member)
                                   : allocSize(Layout, Member));
}

} // namespace spirv

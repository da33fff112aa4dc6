// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Legality.h"
#include "Mapping/Types.h"

#include "llvm/IR/DataLayout.h"

namespace spirv {

static bool allowsLongVectors(const Gate &Features) {
  return Features.allows(Extension::SPV_EXT_long_vector) ||
         Features.allows(Capability::VectorAnyINTEL);
}

Legality::Legality(const Gate &Features)
    : AnyWidth(Features.allows(Capability::ArbitraryPrecisionIntegersINTEL)),
      Int4(Features.allows(Capability::Int4TypeINTEL)),
      AnyLength(allowsLongVectors(Features)),
      PointerVectors(Features.allows(Capability::MaskedGatherScatterINTEL)) {}

bool Legality::isLegal(FunctionType *Ty) {
  return all_of(Ty->subtypes(), [&](Type *Part) { return isLegal(Part); });
}

/// SPIR-V gives a bool no size, so none is put where the host or another
/// work-item is sure to look.
bool Legality::mayHoldBools(unsigned Space) {
  return Space == PrivateSpace || Space == GenericSpace ||
         Space == InputSpace || Space == OutputSpace;
}

unsigned Legality::limbWidth(unsigned Width) const {
  return hasWidth(Width) ? Width : std::clamp(bit_ceil(Width), 8U, 64U);
}

Legality::Description Legality::describe(Type *Ty, unsigned Depth) {
  if (Ty->isIntegerTy()) {
    unsigned Width = Ty->getIntegerBitWidth();
    return {integerFlaws(Width), 0, divideCeil(Width, limbWidth(Width))};
  }
  if (!isa<StructType, ArrayType, FixedVectorType>(Ty))
    return {};
  if (auto It = Known.find(Ty); It != Known.end())
    return It->second;
  if (Depth > MaxNesting)
    return {0, Depth, 1};

  Description Whole{0, 0, 0};
  for (Type *Member : Ty->subtypes()) {
    Description Its = describe(Member, Depth + 1);
    Whole.Flaws |= Its.Flaws;
    Whole.Height = std::max(Whole.Height, Its.Height + 1);
    Whole.Parts = SaturatingAdd(Whole.Parts, Its.Parts);
    if (isEmptyArray(Member))
      Whole.Flaws |= OtherLayout;
  }
  if (!Ty->isStructTy())
    Whole.Parts = SaturatingMultiply(Whole.Parts, numMembers(Ty));
  if (Ty->isVectorTy()) {
    if (!(AnyLength ? numMembers(Ty) <= MaxVectorLength
                    : isStandardLength(numMembers(Ty))) ||
        (Ty->isPtrOrPtrVectorTy() && !PointerVectors))
      Whole.Flaws |= NoSuchType;
    if (Whole.Flaws & HasBool)
      Whole.Flaws |= OtherLayout;
  }
  // The writer refuses a type that nests too deeply to recurse on.
  if (Whole.Height > MaxNesting)
    Whole.Flaws = 0;
  if (!(Whole.Flaws & NoSuchType))
    Whole.Parts = 1;
  return Known[Ty] = Whole;
}

uint64_t memberOffset(const DataLayout &Layout, Type *Ty, uint64_t Index) {
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return Layout.getStructLayout(Struct)
        ->getElementOffset(Index)
        .getKnownMinValue();
  Type *Member = memberType(Ty, Index);
  return Index * (Ty->isVectorTy() ? storeSize(Layout, Member)
                                   : allocSize(Layout, Member));
}

bool isBitPacked(const Type *Ty) {
  return Ty->isVectorTy() && Ty->getScalarSizeInBits() % 8;
}

Type *storageFor(const DataLayout &Layout, Type *Ty) {
  uint64_t Size = allocSize(Layout, Ty);
  uint64_t Unit = std::min<uint64_t>(Layout.getABITypeAlign(Ty).value(), 8);
  Type *Element = IntegerType::get(Ty->getContext(), Unit * 8);
  return Size == Unit ? Element : ArrayType::get(Element, Size / Unit);
}

} // namespace spirv

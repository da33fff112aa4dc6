// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Which LLVM types SPIR-V has, given the extensions that are allowed, and which
// of them it lays out in memory as the module does.
//
//   i32, <4 x float>    legal: a value may have the type
//   i24, <5 x float>    illegal: a value is split into legal parts
//   { i8, i64 }         legal, but not storable if the module's layout puts
//                       the i64 at offset 4, where OpenCL puts it at 8

#ifndef LLVM_SPIRV_LOWERING_LEGALITY_H
#define LLVM_SPIRV_LOWERING_LEGALITY_H

#include "Mapping/Types.h"
#include "Module/Gate.h"
#include "Support/AddressMap.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/DerivedTypes.h"

namespace llvm {
class Module;
} // namespace llvm

namespace spirv {

struct LoweringFamily;

/// A type that lowering cannot help, such as a scalable vector, counts as legal
/// here, and the writer refuses it.
class Legality {
public:
  Legality(const Module &M, const Gate &Features,
           ArrayRef<const LoweringFamily *> Families);

  /// How OpenCL lays types out.
  const DataLayout &targetLayout() const { return Target; }
  /// How the front end did, and so where the program expects its bytes.
  const DataLayout &sourceLayout() const { return Source; }

  bool hasWidth(unsigned Width) const {
    return isStandardWidth(Width) || Width == 1 ||
           (AnyWidth && Width <= MaxIntegerWidth) || (Width == 4 && Int4);
  }
  /// False for a device without cl_khr_fp16.
  bool hasHalf() const { return Half; }
  /// Whether \p Ty is bfloat, or a half that the device lacks, or a vector of
  /// them.
  bool isShortFloat(const Type *Ty) const {
    const Type *Lane = Ty->getScalarType();
    return Lane->isBFloatTy() || (Lane->isHalfTy() && !Half);
  }
  /// Whether \p Ty is legal and storable anywhere, and nothing that is done
  /// with it needs lowering on its account. Most types are.
  bool isPlain(Type *Ty) {
    return LLVM_LIKELY(recentPlainType(Ty) == Ty) || findIfPlain(Ty);
  }
  /// Whether a value may have this type.
  bool isLegal(Type *Ty) { return !(findDefects(Ty) & NoSuchType); }
  bool isLegal(FunctionType *Ty);
  /// Whether SPIR-V has the type, and lays it out in \p Space as the source
  /// does.
  bool isStorable(Type *Ty, unsigned Space) {
    return !(findDefects(Ty) & ~getHarmlessDefects(Space));
  }
  /// As isStorable(), for a load or a store, which the padding after a scalar
  /// does not concern.
  bool isAccessible(Type *Ty, unsigned Space) {
    return !(findDefects(Ty) & ~(getHarmlessDefects(Space) | OtherStride));
  }
  /// Whether \p Ty has a pointer that the source gives too few bytes.
  bool hasNarrowPointer(Type *Ty) { return findDefects(Ty) & NarrowPointer; }
  /// The extension that would make \p Ty legal. It has no illegal member.
  Extension findExtensionFor(const Type *Ty) const;

  /// Whether \p Ty is a scalar that is carried as limbs when it is split: an
  /// integer, or a float that SPIR-V lacks.
  bool isMadeOfLimbs(const Type *Ty) const;
  /// The width of the integers that together stand for one of \p Width bits.
  unsigned getLimbWidth(unsigned Width) const;
  /// How many legal values stand for one of type \p Ty.
  uint64_t countParts(Type *Ty) { return describe(Ty).Parts; }
  /// A storable type that takes as much memory as \p Ty does in the source.
  Type *getStorageType(Type *Ty) const;

private:
  enum Defect : unsigned {
    NoSuchType = 1,
    /// Its members are elsewhere in the source, or its size is another.
    OtherLayout = 2,
    /// It is a scalar that the source pads.
    OtherStride = 4,
    HasBool = 8,
    NarrowPointer = 16,
    /// It is or has an image or the like, whose size is the driver's to choose.
    HasHandle = 32,
  };
  struct Description {
    unsigned Defects = 0, Height = 0;
    uint64_t Parts = 1;
  };

  Type *&recentPlainType(Type *Ty) {
    return RecentPlainTypes[uintptr_t(Ty) / alignof(Type) %
                            RecentPlainTypes.size()];
  }
  bool findIfPlain(Type *Ty);
  unsigned findDefects(Type *Ty) { return describe(Ty).Defects; }
  /// SPIR-V gives a bool no size, and in Mesa's private memory it has four
  /// bytes. So only the driver's own variables may hold one.
  static unsigned getHarmlessDefects(unsigned Space) {
    bool MayHoldBools = Space == InputSpace || Space == OutputSpace;
    return NarrowPointer | HasHandle | (MayHoldBools ? HasBool : 0U);
  }
  Description describe(Type *Ty, unsigned Depth = 0) {
    const Description *Found = Known.find(Ty);
    return LLVM_LIKELY(Found) ? *Found : describeNew(Ty, Depth);
  }
  Description describeNew(Type *Ty, unsigned Depth);
  Description describeComposite(Type *Ty, unsigned Depth);
  Description describeScalar(Type *Ty) const;
  bool isLaidOutAlike(Type *Ty) const;

  DataLayout Target, Source;
  bool SameLayout;
  /// Whether some number or pointer has another size in the source.
  bool ScalarsDiffer;
  bool AnyWidth, Int4, BFloat, Half, AnyLength, PointerVectors = false;
  std::optional<Extension> ForPointerVectors;
  AddressMap<Type, Description> Known{64};
  /// A direct-mapped cache, since isPlain() is asked of nearly every operand.
  std::array<Type *, 256> RecentPlainTypes{};
};

/// Whether \p Ty is fp128 or the like, or a vector of them. They can be moved,
/// but nothing computes with them.
inline bool isLongFloat(const Type *Ty) {
  return Ty->isFPOrFPVectorTy() && Ty->getScalarSizeInBits() > 64;
}
/// The writer gives such an array one element.
inline bool isEmptyArray(const Type *Ty) {
  return Ty->isArrayTy() && !Ty->getArrayNumElements();
}
/// In bytes. The lanes of a vector must be whole bytes.
uint64_t getMemberOffset(const DataLayout &Layout, Type *Ty, uint64_t Index);

} // namespace spirv

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Which LLVM types SPIR-V has, given the extensions that are allowed.

#ifndef LLVM_SPIRV_LOWERING_LEGALITY_H
#define LLVM_SPIRV_LOWERING_LEGALITY_H

#include "Mapping/Types.h"
#include "Module/Gate.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DerivedTypes.h"

namespace llvm {
class DataLayout;
} // namespace llvm

namespace spirv {

/// A type that lowering cannot help, such as fp128, counts as legal here, and
/// the writer refuses it.
class Legality {
public:
  explicit Legality(const Gate &Features);

  bool hasWidth(unsigned Width) const {
    return isStandardWidth(Width) || Width == 1 ||
           (AnyWidth && Width <= MaxIntegerWidth) || (Width == 4 && Int4);
  }
  /// Whether a value may have this type.
  bool isLegal(Type *Ty) { return !(flaws(Ty) & NoSuchType); }
  bool isLegal(FunctionType *Ty);
  /// Whether SPIR-V has the type, and lays it out as LLVM does in \p Space.
  bool isStorable(Type *Ty, unsigned Space) {
    unsigned Flaws = flaws(Ty);
    return !Flaws || (Flaws == HasBool && mayHoldBools(Space));
  }

  /// The width of the integers that together stand for one of \p Width bits.
  unsigned limbWidth(unsigned Width) const;
  /// How many legal values stand for one of type \p Ty.
  uint64_t numParts(Type *Ty) { return describe(Ty, 0).Parts; }

private:
  enum Flaw : unsigned { NoSuchType = 1, OtherLayout = 2, HasBool = 4 };
  struct Description {
    unsigned Flaws = 0, Height = 0;
    uint64_t Parts = 1;
  };

  /// This is asked of each instruction.
  unsigned flaws(Type *Ty) {
    if (const auto *Integer = dyn_cast<IntegerType>(Ty))
      return isStandardWidth(Integer->getBitWidth())
                 ? 0
                 : integerFlaws(Integer->getBitWidth());
    return Ty->getNumContainedTypes() ? describe(Ty, 0).Flaws : 0;
  }
  unsigned integerFlaws(unsigned Width) const {
    return Width == 1 ? unsigned(HasBool) : hasWidth(Width) ? 0U : NoSuchType;
  }
  static bool mayHoldBools(unsigned Space);
  Description describe(Type *Ty, unsigned Depth);

  bool AnyWidth, Int4, AnyLength, PointerVectors;
  DenseMap<Type *, Description> Known;
};

/// The writer gives such an array one element.
inline bool isEmptyArray(const Type *Ty) {
  return Ty->isArrayTy() && !Ty->getArrayNumElements();
}
/// In bytes. The lanes of a vector must be whole bytes.
uint64_t memberOffset(const DataLayout &Layout, Type *Ty, uint64_t Index);
/// Whether \p Ty is a vector whose lanes are not whole bytes.
bool isBitPacked(const Type *Ty);
/// A legal type that takes as much memory as \p Ty.
Type *storageFor(const DataLayout &Layout, Type *Ty);

} // namespace spirv

#endif

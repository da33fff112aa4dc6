// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The ids of types. It also writes the integer constants that types are made
// of, such as the length of an array.

#ifndef LLVM_SPIRV_WRITER_TYPES_H
#define LLVM_SPIRV_WRITER_TYPES_H

#include "Mapping/Types.h"
#include "Support/AddressMap.h"
#include "Writer/Families.h"
#include "Writer/PointeeGraph.h"

namespace spirv::writer {

class TypeTable : Context {
public:
  TypeTable(const Context &C, const Families &Hooks, PointeeGraph &Pointees);

  /// Pointers in \p Ty point to i8, unless they are TypedPointerTypes.
  Id of(Type *Ty) {
    const KnownType *Written = Known.find(Ty);
    return LLVM_LIKELY(Written) ? Written->Result : add(Ty);
  }
  bool isDeclared(Type *Ty) const { return Known.contains(Ty); }
  /// The type that a pointee was inferred to be.
  Id ofPointee(PointeeNode N) {
    auto [Ty, Inner] = Pointees.resolve(N);
    return Ty && Inner == BytePointee ? of(Ty) : writePointee(N, 0);
  }
  /// A type that LLVM has no name for.
  Id declare(Op Code, ArrayRef<Word> Ops);
  Id array(Id Element, uint64_t Length);

  /// Whether pointers are written as SPV_KHR_untyped_pointers has them.
  bool prefersUntyped() const { return PrefersUntyped; }
  /// The usual pointer to \p Pointee, which may be untyped.
  Id pointer(unsigned Space, Id Pointee) {
    RecentPointer &Recent = findRecent(UsualPointers, Space, Pointee);
    if (LLVM_UNLIKELY(!Recent.isFor(Space, Pointee)))
      Recent = {Space, Pointee, writeUsualPointer(Space, Pointee)};
    return Recent.Result;
  }
  Id inferredPointer(unsigned Space, PointeeNode N) {
    return pointer(Space, ofPointee(N));
  }
  Id typedPointer(unsigned Space, Id Pointee);
  Id untypedPointer(unsigned Space);
  /// A pointer in the storage class of the type \p Like. It is untyped if
  /// \p Pointee is zero.
  Id pointerLike(Id Like, Id Pointee);
  StorageClass storageClass(unsigned Space);

  /// What a typed pointer points to. Zero for any other type.
  Id pointeeOf(Id Pointer) const {
    Inst I = Out.declaration(Pointer);
    return I.op() == Op::TypePointer ? I[2] : 0;
  }
  /// The type of member \p Index of a struct, an array or a vector.
  Id memberOf(Id Composite, uint64_t Index) const;

  /// A constant of a type that is \p Width bits wide, at most 64.
  Id integer(Id Type, unsigned Width, uint64_t Value);
  Id int32(Word Value);

private:
  /// Nearly every address that is computed needs a pointer type, so those that
  /// were asked for last are kept by a hash of their operands.
  struct RecentPointer {
    /// An address space or a storage class.
    Word Memory = ~Word(0);
    Id Pointee = 0, Result = 0;

    bool isFor(Word In, Id To) const { return Memory == In && Pointee == To; }
  };
  using RecentPointers = std::array<RecentPointer, 64>;
  static RecentPointer &findRecent(RecentPointers &All, Word In, Id To) {
    return All[(To + In * 23) % All.size()];
  }

  Id writeUsualPointer(unsigned Space, Id Pointee);
  StorageClass findUnusualClass(unsigned Space);
  Id add(Type *Ty);
  Id write(Type *Ty);
  Id writeInteger(unsigned Width);
  Id writeVector(Type *Ty);
  Id writeStruct(Type *Ty);
  Id writeOpaque(TargetExtType *Ty);
  Id writePointee(PointeeNode N, unsigned Depth);
  Id writePointer(Word Class, Id Pointee);

  const Families &Hooks;
  PointeeGraph &Pointees;
  const bool PrefersUntyped;
  struct KnownType {
    Id Result = 0;
    /// How many composites it is made of, one inside another.
    unsigned Depth = 0;
  };
  AddressMap<Type, KnownType> Known{64};
  /// By root node, the type of each pointee that holds a pointer.
  std::vector<Id> NodeTypes;
  /// By address space, and by storage class.
  RecentPointers UsualPointers, TypedPointers;
  /// The constant that is named NoLengthName, once it is written.
  Id NoLength = 0;
  /// How many types are being written, one inside another.
  unsigned Nesting = 0;
};

} // namespace spirv::writer

#endif

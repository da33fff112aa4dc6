// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How a generic pointer is kept in a 64-bit integer. The top three bits are a
// tag, which says which space it points to:
//
//   001   private    origin(private)  + the pointer's own bits
//   010   local      origin(local)    + the pointer's own bits
//   011   constant   origin(constant) + its distance from the constant block
//   else  global     the pointer's own bits, as the host knows them
//
// Null is zero. A space's origin is in the middle of its tag's range, so a
// pointer just before an object at address 0 keeps its tag, and comparisons and
// differences are those of the integers. No global address has one of the three
// tags: the top bits of a real address are all equal, or hold Android's 0xB4.
//
// The *constant block* is one variable that holds each constant whose address
// is in an initializer. Such an address is then a plain number, which Mesa
// needs:
//
//   @a = addrspace(2) constant [4 x i8] c"one\00"
//   @b = addrspace(2) constant [4 x i8] c"two\00"
//   @names = constant [2 x ptr addrspace(4)] [cast(@a), cast(@b)]
//     =>
//   @constants = addrspace(2) constant {{ c"one\00", c"two\00" }}
//   @names = constant [2 x i64] [0x7000000000000000, 0x7000000000000004]

#ifndef LLVM_SPIRV_LOWERING_TAGGEDPOINTERS_TAGS_H
#define LLVM_SPIRV_LOWERING_TAGGEDPOINTERS_TAGS_H

#include "Lowering/Context.h"

#include "llvm/ADT/MapVector.h"

namespace spirv {

/// Whether \p Ty is a generic pointer, or a vector of them.
inline bool isGenericPointer(const Type *Ty) {
  return Ty->isPtrOrPtrVectorTy() &&
         Ty->getPointerAddressSpace() == GenericSpace;
}
/// Whether a pointer to \p Space is not its own bits once it is generic.
bool needsTag(unsigned Space);
/// The top bits of a generic pointer to \p Space, which needsTag().
unsigned getTag(unsigned Space);
/// The top bits of \p Generic, which is a generic pointer.
Value *emitTagOf(IRBuilderBase &IR, Value *Generic);

class Tags {
public:
  /// Lays out a constant block for \p Members, if there are any.
  Tags(LoweringContext &C, ArrayRef<GlobalVariable *> Members);

  IntegerType *getIntegerType() const { return Integer; }

  /// The integer for \p Pointer, which is in a named space and is not null.
  Value *encode(Value *Pointer) const;
  /// The pointer of type \p Named for \p Bits, which are not zero.
  Value *decode(Value *Bits, Type *Named) const;

  /// Null if \p G is no member of the block.
  Constant *findInBlock(const GlobalVariable *G) const;
  /// Gives the block the members' initializers, and erases the members.
  void fillBlock() const;

private:
  Value *emitOrigin(unsigned Space, Type *Ty) const;

  LoweringContext &C;
  IntegerType *Integer;
  GlobalVariable *Block = nullptr;
  /// Each member, with its offset in the block.
  MapVector<GlobalVariable *, uint64_t> Offsets;
};

} // namespace spirv

#endif

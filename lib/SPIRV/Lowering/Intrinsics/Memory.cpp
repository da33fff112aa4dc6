// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Expands the intrinsics that fill, move or access memory, into loops or into
// one access for each lane.
//
//   call void @llvm.memset(ptr %p, i8 %byte, i64 %n, i1 false)
//     =>   for (i = 0; i < %n; ++i) store i8 %byte, <%p + i>
//
//   %r = call <2 x i32> @llvm.masked.load(ptr %p, <2 x i1> %mask, %otherwise)
//     =>   for each lane: br <its bit of %mask>, label %then, label %done
//                         then: load i32, <its address>

#include "Lowering/Intrinsics/Expander.h"

namespace spirv {
namespace {

class MemoryExpander : Expander {
public:
  explicit MemoryExpander(const Expander &E)
      : Expander(E), Layout(C.Types.sourceLayout()) {}

  Value *expand() {
    switch (ID) {
    case Intrinsic::memcpy:
    case Intrinsic::memcpy_inline:
      return isStandardWidth(arg(2)->getType()->getIntegerBitWidth()) ? nullptr
                                                                      : copy();
    case Intrinsic::memset:
      // The writer makes a short fill with a constant byte a copy from a
      // constant variable.
      if (isa<ConstantInt>(arg(1)) && C.Types.isLegal(arg(2)->getType()) &&
          constantOf(arg(2)).value_or(UINT64_MAX) <= MaxInlineBytes)
        return nullptr;
      [[fallthrough]];
    case Intrinsic::memset_inline:
    case Intrinsic::experimental_memset_pattern:
      return fill();
    case Intrinsic::memmove:
      return move();
    case Intrinsic::masked_gather:
    case Intrinsic::masked_scatter:
    case Intrinsic::masked_load:
    case Intrinsic::masked_store:
    case Intrinsic::masked_expandload:
    case Intrinsic::masked_compressstore:
      return accessMasked();
    case Intrinsic::memcpy_element_unordered_atomic:
    case Intrinsic::memmove_element_unordered_atomic:
    case Intrinsic::memset_element_unordered_atomic:
      return accessElementsAtomically();
    case Intrinsic::matrix_column_major_load:
    case Intrinsic::matrix_column_major_store:
      return accessMatrix();
    case Intrinsic::experimental_vector_histogram_add:
      return updateBuckets(Intrinsic::not_intrinsic);
    case Intrinsic::experimental_vector_histogram_uadd_sat:
      return updateBuckets(Intrinsic::uadd_sat);
    case Intrinsic::experimental_vector_histogram_umax:
      return updateBuckets(Intrinsic::umax);
    case Intrinsic::experimental_vector_histogram_umin:
      return updateBuckets(Intrinsic::umin);
    default:
      return nullptr;
    }
  }

private:
  Value *castToSize(Value *V) {
    return IR.CreateZExtOrTrunc(V, C.Builtins.sizeType());
  }

  /// Emits `for (I = 0; I < Length; ++I) Body(I)`.
  Value *forEach(Value *Length, function_ref<void(Value *)> Body) {
    assert(Length->getType()->isIntegerTy() && "a length is one integer");
    Type *Counter = Length->getType();
    Value *Zero = Constant::getNullValue(Counter);
    auto Iteration = [&](Value *I) {
      Body(I);
      Value *Next = IR.CreateAdd(I, ConstantInt::get(Counter, 1));
      return std::pair(Next, IR.CreateICmpULT(Next, Length));
    };
    emitLoop(IR, Zero, Iteration, IR.CreateICmpEQ(Zero, Length));
    return done();
  }

  Value *indexInto(Type *Element, Value *Base, Value *Index) {
    assert(Base->getType()->isPointerTy() && "the base is one pointer");
    return IR.CreateInBoundsGEP(Element, Base, castToSize(Index));
  }

  /// A memcpy whose length has a width that SPIR-V lacks.
  Value *copy() {
    auto &Copy = cast<MemTransferInst>(Call);
    return IR.CreateMemCpy(arg(0), Copy.getDestAlign(), arg(1),
                           Copy.getSourceAlign(), castToSize(arg(2)),
                           Copy.isVolatile());
  }

  Value *fill() {
    Type *Element = arg(1)->getType();
    Align ElementAlign = commonAlignment(Call.getParamAlign(0).valueOrOne(),
                                         allocSize(Layout, Element));
    return forEach(arg(2), [&](Value *I) {
      IR.CreateAlignedStore(arg(1), indexInto(Element, arg(0), I), ElementAlign,
                            constantOf(arg(3)) != 0);
    });
  }

  /// memmove. A short one of constant length is two copies through a temporary,
  /// and any other is a loop over bytes.
  Value *move() {
    auto &Move = cast<MemMoveInst>(Call);
    Type *Byte = IR.getInt8Ty();
    if (std::optional<uint64_t> Size = constantOf(arg(2));
        Size && *Size && *Size <= MaxInlineBytes) {
      Value *Length = isStandardWidth(arg(2)->getType()->getIntegerBitWidth())
                          ? arg(2)
                          : castToSize(arg(2));
      AllocaInst *Slot = C.Builtins.temporary(ArrayType::get(Byte, *Size));
      Slot->setAlignment(Move.getSourceAlign().valueOrOne());
      IR.CreateLifetimeStart(Slot);
      IR.CreateMemCpy(Slot, Move.getSourceAlign(), arg(1),
                      Move.getSourceAlign(), Length, Move.isVolatile());
      IR.CreateMemCpy(arg(0), Move.getDestAlign(), Slot, Move.getSourceAlign(),
                      Length, Move.isVolatile());
      return IR.CreateLifetimeEnd(Slot);
    }
    return forEachWithoutClobbering(arg(2), [&](Value *I) {
      Value *V =
          IR.CreateLoad(Byte, indexInto(Byte, arg(1), I), Move.isVolatile());
      IR.CreateStore(V, indexInto(Byte, arg(0), I), Move.isVolatile());
    });
  }

  /// As forEach(), but in descending order if the call's source is below its
  /// destination, as memmove needs.
  Value *forEachWithoutClobbering(Value *Length,
                                  function_ref<void(Value *)> Body) {
    unsigned To = arg(0)->getType()->getPointerAddressSpace();
    unsigned From = arg(1)->getType()->getPointerAddressSpace();
    // Two spaces overlap only if one is the generic space.
    bool Cast =
        (To == GenericSpace || From == GenericSpace) && From != ConstantSpace;
    auto Address = [&](Value *Pointer) {
      return IR.CreatePtrToInt(Cast ? C.Builtins.generic(Pointer).V : Pointer,
                               C.Builtins.sizeType());
    };
    Value *Source = Address(arg(1));
    Value *Backwards = IR.CreateICmpULT(Source, Address(arg(0)));
    Value *Last = IR.CreateSub(Length, ConstantInt::get(Length->getType(), 1));
    return forEach(Length, [&](Value *I) {
      Body(IR.CreateSelect(Backwards, IR.CreateSub(Last, I), I));
    });
  }

  /// The *.element.unordered.atomic intrinsics: a loop of unordered atomic
  /// accesses, so that no element is ever seen half written.
  Value *accessElementsAtomically() {
    uint64_t Size = constantOf(arg(3)).value_or(1);
    if (Size > sizeof(uint64_t))
      return nullptr;
    IntegerType *Element = IR.getIntNTy(Size * 8);
    Value *Count = IR.CreateLShr(castToSize(arg(2)), Log2_64(Size));
    auto Store = [&](Value *I, Value *V) {
      IR.CreateAlignedStore(V, indexInto(Element, arg(0), I), Align(Size))
          ->setAtomic(AtomicOrdering::Unordered);
    };
    if (ID == Intrinsic::memset_element_unordered_atomic) {
      Value *Ones = IR.getInt(APInt::getSplat(Size * 8, APInt(8, 1)));
      Value *Filled = IR.CreateMul(IR.CreateZExt(arg(1), Element), Ones);
      return forEach(Count, [&](Value *I) { Store(I, Filled); });
    }
    auto Copy = [&](Value *I) {
      LoadInst *Load = IR.CreateAlignedLoad(
          Element, indexInto(Element, arg(1), I), Align(Size));
      Load->setAtomic(AtomicOrdering::Unordered);
      Store(I, Load);
    };
    return ID == Intrinsic::memcpy_element_unordered_atomic
               ? forEach(Count, Copy)
               : forEachWithoutClobbering(Count, Copy);
  }

  /// matrix.column.major.load and store. The stride between columns counts
  /// elements.
  Value *accessMatrix() {
    // A store has its matrix before the arguments that both have.
    unsigned Stores = Ty->isVoidTy();
    Type *Matrix = Stores ? arg(0)->getType() : Ty;
    Type *Element = Matrix->getScalarType();
    Value *Stride = castToSize(arg(Stores + 1));
    bool Volatile = constantOf(arg(Stores + 2)) != 0;
    uint64_t Rows = constantOf(arg(Stores + 3)).value_or(1);
    Align ElementAlign = commonAlignment(
        Call.getParamAlign(Stores).value_or(Layout.getABITypeAlign(Element)),
        allocSize(Layout, Element));
    auto Number = [&](uint64_t N) {
      return ConstantInt::get(Stride->getType(), N);
    };
    SmallVector<Value *, 16> Lanes;
    for (uint64_t I = 0; I < vectorLength(Matrix); ++I) {
      Value *Index = IR.CreateAdd(IR.CreateMul(Stride, Number(I / Rows)),
                                  Number(I % Rows));
      Value *At = indexInto(Element, arg(Stores), Index);
      if (Stores)
        IR.CreateAlignedStore(IR.CreateExtractElement(arg(0), I), At,
                              ElementAlign, Volatile);
      else
        Lanes.push_back(
            IR.CreateAlignedLoad(Element, At, ElementAlign, Volatile));
    }
    return Stores ? done() : buildVector(IR, Lanes);
  }

  /// The histogram intrinsics. Lanes are handled in order, since two may have
  /// the same bucket. If \p Combine is not_intrinsic, the update is a plain
  /// sum.
  Value *updateBuckets(Intrinsic::ID Combine) {
    Type *Count = arg(1)->getType();
    for (uint64_t I = 0; I < vectorLength(arg(0)->getType()); ++I)
      emitIf(IR, IR.CreateExtractElement(arg(2), I), nullptr, [&]() -> Value * {
        Value *Bucket = IR.CreateExtractElement(arg(0), I);
        Value *Old = IR.CreateLoad(Count, Bucket);
        return IR.CreateStore(Combine
                                  ? callIntrinsic(Combine, Count, {Old, arg(1)})
                                  : IR.CreateAdd(Old, arg(1)),
                              Bucket);
      });
    return done();
  }

  /// The masked.* intrinsics. A lane that is masked off may point outside any
  /// object, so each lane's access is behind a branch.
  Value *accessMasked() {
    bool Stores = Ty->isVoidTy();
    MaskedAccess Access(Call);
    Value *Address = Access.Place, *Data = Access.Data;
    Type *Vector = Data->getType(), *Element = Vector->getScalarType();
    bool Scattered = Address->getType()->isVectorTy();
    bool IsCompacted = ID == Intrinsic::masked_expandload ||
                       ID == Intrinsic::masked_compressstore;
    if (!Scattered && !IsCompacted && isBitPacked(Vector))
      return nullptr;
    uint64_t Stride =
        IsCompacted ? allocSize(Layout, Element) : storeSize(Layout, Element);
    Align ElementAlign = Access.Alignment.valueOrOne();
    if (!Scattered)
      ElementAlign = commonAlignment(ElementAlign, Stride);

    Type *Size = C.Builtins.sizeType();
    Value *Offset = Constant::getNullValue(Size);
    SmallVector<Value *, 16> Lanes;
    for (uint64_t I = 0; I < vectorLength(Vector); ++I) {
      Value *Active = IR.CreateExtractElement(Access.Mask, I);
      Value *Lane = IR.CreateExtractElement(Data, I);
      Lanes.push_back(
          emitIf(IR, Active, Stores ? nullptr : Lane, [&]() -> Value * {
            Value *At = Scattered ? IR.CreateExtractElement(Address, I)
                                  : IR.CreatePtrAdd(Address, Offset);
            if (Stores)
              return IR.CreateAlignedStore(Lane, At, ElementAlign);
            return IR.CreateAlignedLoad(Element, At, ElementAlign);
          }));
      Value *Next = IR.CreateAdd(Offset, ConstantInt::get(Size, Stride));
      Offset = IsCompacted ? IR.CreateSelect(Active, Next, Offset) : Next;
    }
    return Stores ? done() : buildVector(IR, Lanes);
  }

  const DataLayout &Layout;
};

} // namespace

Value *expandMemoryIntrinsic(const Expander &E) {
  return MemoryExpander(E).expand();
}

} // namespace spirv

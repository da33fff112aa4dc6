// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Memory that holds a type which SPIR-V lacks, or lays out in another way. It
// is reached by byte offsets, so every byte stays where LLVM has it.

#include "Lowering/Types/Splitter.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

static Value *offsetBy(LoweringContext &C, Value *Base, uint64_t Offset) {
  if (!Offset)
    return Base;
  return C.IR.CreateInBoundsPtrAdd(
      Base, ConstantInt::get(C.Builtins.sizeType(), Offset));
}

/// The size of the next access, where \p Left bytes remain.
static unsigned chooseAccessSize(uint64_t Left) {
  return bit_floor(std::min<uint64_t>(Left, 8));
}

constexpr unsigned AccessMetadata[] = {LLVMContext::MD_nontemporal,
                                       LLVMContext::MD_alias_scope,
                                       LLVMContext::MD_noalias};

Value *Splitter::loadAt(const Access &A, uint64_t Offset, Type *Ty) {
  LoadInst *Load = IR.CreateAlignedLoad(Ty, offsetBy(C, A.Base, Offset),
                                        commonAlignment(A.Alignment, Offset),
                                        A.Original && A.Original->isVolatile());
  if (A.Original)
    Load->copyMetadata(*A.Original, AccessMetadata);
  return Load;
}

void Splitter::storeAt(const Access &A, uint64_t Offset, Value *V) {
  IR.CreateAlignedStore(V, offsetBy(C, A.Base, Offset),
                        commonAlignment(A.Alignment, Offset),
                        A.Original->isVolatile())
      ->copyMetadata(*A.Original, AccessMetadata);
}

Parts Splitter::load(const Access &A, uint64_t Offset, Type *Ty) {
  if (Types.isAccessible(Ty, A.Base->getType()->getPointerAddressSpace()) &&
      !Ty->isEmptyTy())
    return {loadAt(A, Offset, Ty)};
  if (!Types.isMadeOfLimbs(Ty) && !isBitPacked(Ty))
    return compose(Ty, [&](uint64_t I) {
      return load(A, Offset + getMemberOffset(Layout, Ty, I),
                  memberType(Ty, I));
    });
  BitString Bits(C);
  for (uint64_t At = 0, End = storeSize(Layout, Ty); At < End;) {
    unsigned Size = chooseAccessSize(End - At);
    Bits.append(loadAt(A, Offset + At, IR.getIntNTy(Size * 8)), Size * 8);
    At += Size;
  }
  return buildFromBits(Bits, 0, Ty);
}

void Splitter::store(const Access &A, uint64_t Offset, Type *Ty,
                     const Parts &V) {
  if (Ty->isEmptyTy())
    return;
  if (Types.isAccessible(Ty, A.Base->getType()->getPointerAddressSpace()))
    return storeAt(A, Offset, V[0]);
  if (!Types.isMadeOfLimbs(Ty) && !isBitPacked(Ty)) {
    for (uint64_t I = 0; I < numMembers(Ty); ++I)
      store(A, Offset + getMemberOffset(Layout, Ty, I), memberType(Ty, I),
            extractMember(V, Ty, I));
    return;
  }
  BitString Bits(C);
  appendBits(Bits, V, Ty);
  for (uint64_t At = 0, End = storeSize(Layout, Ty); At < End;) {
    unsigned Size = chooseAccessSize(End - At);
    storeAt(A, Offset + At, Bits.cut(At * 8, Size * 8)[0]);
    At += Size;
  }
}

/// One lane of \p GEP.
Value *Splitter::computeAddress(GetElementPtrInst &GEP,
                                ArrayRef<Parts> Operands) {
  Value *Base = Operands[0][0];
  Type *Size = C.Builtins.sizeType();
  Value *Sum = nullptr;
  APInt Fixed(Size->getIntegerBitWidth(), 0);
  const Parts *Given = Operands.begin() + 1;
  for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It, ++Given) {
    if (StructType *Struct = It.getStructTypeOrNull()) {
      Fixed += getMemberOffset(Layout, Struct, *constantOf((*Given)[0]));
      continue;
    }
    if (It.isVector() && It.getIndexedType()->getScalarSizeInBits() % 8) {
      C.Diags.error(ErrorKind::InvalidInstruction,
                    "a lane that is not whole bytes has no address",
                    "load the vector, and use extractelement or insertelement");
      return Base;
    }
    unsigned Width = It.getOperand()->getType()->getScalarSizeInBits();
    Value *Index = LimbArithmetic(C, Width).resize(*Given, Fixed.getBitWidth(),
                                                   /*Signed=*/true)[0];
    uint64_t Stride = It.getSequentialElementStride(Layout).getKnownMinValue();
    if (auto *Known = dyn_cast<ConstantInt>(Index)) {
      Fixed += Known->getValue() * Stride;
      continue;
    }
    if (Stride != 1)
      Index = IR.CreateMul(Index, ConstantInt::get(Size, Stride));
    Sum = Sum ? IR.CreateAdd(Sum, Index) : Index;
  }
  if (!Fixed.isZero())
    Sum = Sum ? IR.CreateAdd(Sum, IR.getInt(Fixed)) : IR.getInt(Fixed);
  if (!Sum)
    return Base;
  Value *Address = IR.CreatePtrAdd(Base, Sum, "", GEP.getNoWrapFlags());
  // Loop hints and decorations may be attached to it.
  if (auto *Step = dyn_cast<Instruction>(Address))
    Step->copyMetadata(GEP);
  return Address;
}

} // namespace spirv

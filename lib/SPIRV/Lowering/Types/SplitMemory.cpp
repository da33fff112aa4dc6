// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Splits the loads, stores and addresses of a type that SPIR-V lacks, or lays
// out differently. They use byte offsets, so every byte stays where LLVM has
// it.
//
//   %x = load i24, ptr %p   =>   %low = load i16, ptr %p
//                                %high = load i8, ptr <%p + 2>
//                                %x = <%low | %high << 16, as an i32>
//
//   %q = getelementptr i24, ptr %p, i64 %i
//                           =>   %q = getelementptr i8, ptr %p, <%i * 4>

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

/// The size in bytes of the next access, when \p Left remain: 8, 4, 2 or 1.
static unsigned chooseAccessSize(uint64_t Left) {
  assert(Left && "there is nothing left to access");
  return bit_floor(std::min<uint64_t>(Left, 8));
}

constexpr unsigned AccessMetadata[] = {LLVMContext::MD_nontemporal,
                                       LLVMContext::MD_alias_scope,
                                       LLVMContext::MD_noalias};

Value *Splitter::loadAt(const Access &A, uint64_t Offset, Type *Ty) {
  assert(Types.isLegal(Ty) && "only a part is loaded");
  LoadInst *Load = IR.CreateAlignedLoad(Ty, offsetBy(C, A.Base, Offset),
                                        commonAlignment(A.Alignment, Offset),
                                        A.Original->isVolatile());
  Load->copyMetadata(*A.Original, AccessMetadata);
  return Load;
}

void Splitter::storeAt(const Access &A, uint64_t Offset, Value *V) {
  assert(Types.isLegal(V->getType()) && "only a part is stored");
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
  assert(V.size() == Types.countParts(Ty) && "a part is missing");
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

/// The address that \p GEP gives, or one lane of it, as its base plus an offset
/// in bytes. \p Operands has the parts of each operand for that lane.
Value *Splitter::computeAddress(GetElementPtrInst &GEP,
                                ArrayRef<Parts> Operands) {
  assert(Operands.size() == GEP.getNumOperands() && "an operand is missing");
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

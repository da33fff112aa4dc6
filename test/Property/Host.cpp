// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The x86 code generator is wrong for some casts and loads of vectors whose
// lanes are not whole bytes, so it is given integers and shifts instead.

#include "Property.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace property {

static bool hasOddLanes(const Type *Ty) {
  return Ty->isVectorTy() ? Ty->getScalarSizeInBits() % 8
                          : any_of(Ty->subtypes(), hasOddLanes);
}

static Value *castByShifts(IRBuilder<> &IR, Value *V, Type *Ty) {
  auto *From = dyn_cast<FixedVectorType>(V->getType());
  auto *To = dyn_cast<FixedVectorType>(Ty);
  Type *Whole = IR.getIntNTy(Ty->getPrimitiveSizeInBits());
  Value *Bits =
      From ? Constant::getNullValue(Whole) : IR.CreateBitCast(V, Whole);
  for (unsigned I = 0; From && I < From->getNumElements(); ++I) {
    unsigned Width = From->getScalarSizeInBits();
    Value *Lane =
        IR.CreateBitCast(IR.CreateExtractElement(V, I), IR.getIntNTy(Width));
    Bits =
        IR.CreateOr(Bits, IR.CreateShl(IR.CreateZExt(Lane, Whole), I * Width));
  }
  V = To ? PoisonValue::get(To) : IR.CreateBitCast(Bits, Ty);
  for (unsigned I = 0; To && I < To->getNumElements(); ++I) {
    unsigned Width = To->getScalarSizeInBits();
    Value *Lane =
        IR.CreateTrunc(IR.CreateLShr(Bits, I * Width), IR.getIntNTy(Width));
    V = IR.CreateInsertElement(V, IR.CreateBitCast(Lane, To->getScalarType()),
                               I);
  }
  return V;
}

static Value *load(IRBuilder<> &IR, Type *Ty, Value *From) {
  if (!hasOddLanes(Ty))
    return IR.CreateAlignedLoad(Ty, From, Align(1));
  if (Ty->isVectorTy()) {
    unsigned Width = Ty->getPrimitiveSizeInBits();
    Value *Bytes = load(IR, IR.getIntNTy(alignTo(Width, 8)), From);
    return castByShifts(IR, IR.CreateTrunc(Bytes, IR.getIntNTy(Width)), Ty);
  }
  Value *V = PoisonValue::get(Ty);
  for (unsigned I = 0; Type *Member = ExtractValueInst::getIndexedType(Ty, I);
       ++I)
    V = IR.CreateInsertValue(
        V, load(IR, Member, IR.CreateConstGEP2_32(Ty, From, 0, I)), I);
  return V;
}

/// Scalarizing leaves these whole, because their lanes have no padding.
static void storeByLane(StoreInst &Store) {
  Value *V = Store.getValueOperand();
  auto *Ty = dyn_cast<FixedVectorType>(V->getType());
  unsigned Width = V->getType()->getScalarSizeInBits();
  if (!Ty || Width % 8 || isPowerOf2_32(Width))
    return;
  IRBuilder<> IR(&Store);
  for (unsigned I = 0; I < Ty->getNumElements(); ++I) {
    Value *At = IR.CreateConstGEP1_32(IR.getInt8Ty(), Store.getPointerOperand(),
                                      I * Width / 8);
    IR.CreateAlignedStore(IR.CreateExtractElement(V, I), At, Align(1));
  }
  Store.eraseFromParent();
}

void avoidHostFaults(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // A narrow index is compared with lane numbers that are cut to its width.
    if (isa<InsertElementInst, ExtractElementInst>(I)) {
      IRBuilder<> IR(&I);
      Use &Index = I.getOperandUse(I.getNumOperands() - 1);
      Index.set(IR.CreateZExtOrTrunc(Index, IR.getInt32Ty()));
    }
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      storeByLane(*Store);
      continue;
    }
    if (!isa<BitCastInst, LoadInst>(I) ||
        !(hasOddLanes(I.getType()) || hasOddLanes(I.getOperand(0)->getType())))
      continue;
    IRBuilder<> IR(&I);
    I.replaceAllUsesWith(isa<LoadInst>(I)
                             ? load(IR, I.getType(), I.getOperand(0))
                             : castByShifts(IR, I.getOperand(0), I.getType()));
    I.eraseFromParent();
  }
}

} // namespace property

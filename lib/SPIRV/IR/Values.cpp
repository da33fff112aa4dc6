// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/Values.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

uint64_t numMembers(const Type *Ty) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  if (Ty->isArrayTy())
    return Ty->getArrayNumElements();
  return Ty->isStructTy() ? Ty->getStructNumElements() : 0;
}

Type *memberType(const Type *Ty, uint64_t Index) {
  return Ty->getContainedType(Ty->isStructTy() ? Index : 0);
}

bool isBitPacked(const Type *Ty) {
  return Ty->isVectorTy() && Ty->getScalarSizeInBits() % 8;
}

uint64_t allocSize(const DataLayout &Layout, Type *Ty) {
  return Layout.getTypeAllocSize(Ty).getKnownMinValue();
}

uint64_t storeSize(const DataLayout &Layout, Type *Ty) {
  return Layout.getTypeStoreSize(Ty).getKnownMinValue();
}

std::optional<uint64_t> constantOf(const Value *V) {
  if (const auto *C = dyn_cast<ConstantInt>(V))
    return C->getLimitedValue();
  return std::nullopt;
}

Value *withoutCasts(Value *Pointer) {
  for (unsigned Steps = 0; Steps < MaxNesting; ++Steps) {
    auto *GEP = dyn_cast<GEPOperator>(Pointer);
    if (GEP ? !GEP->hasAllZeroIndices()
            : !isa<BitCastOperator, AddrSpaceCastOperator>(Pointer))
      break;
    Value *Source = cast<User>(Pointer)->getOperand(0);
    if (!Source->getType()->isPointerTy())
      break;
    Pointer = Source;
  }
  return Pointer;
}

Constant *constantComposite(Type *Ty, ArrayRef<Constant *> Members) {
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return ConstantStruct::get(Struct, Members);
  return Ty->isVectorTy() ? ConstantVector::get(Members)
                          : ConstantArray::get(cast<ArrayType>(Ty), Members);
}

Value *buildComposite(IRBuilderBase &IR, Type *Ty, ArrayRef<Value *> Members) {
  // A builder that folds would write the whole out again for each constant at
  // the start, so a long run of them is made at once.
  constexpr size_t LongRun = 16;
  size_t Done = Members.take_while(IsaPred<Constant>).size();
  Value *Whole = PoisonValue::get(Ty);
  if (Done > LongRun) {
    SmallVector<Constant *> Start;
    for (auto [I, V] : enumerate(Members))
      Start.push_back(I < Done ? cast<Constant>(V)
                               : PoisonValue::get(V->getType()));
    Whole = constantComposite(Ty, Start);
  }
  for (size_t I = Done > LongRun ? Done : 0; I < Members.size(); ++I)
    Whole = Ty->isVectorTy()
                ? IR.CreateInsertElement(Whole, Members[I], IR.getInt32(I))
                : IR.CreateInsertValue(Whole, Members[I], I);
  return Whole;
}

Value *buildVector(IRBuilderBase &IR, ArrayRef<Value *> Lanes) {
  return buildComposite(
      IR, FixedVectorType::get(Lanes[0]->getType(), Lanes.size()), Lanes);
}

Value *buildVector(IRBuilderBase &IR, uint64_t Length,
                   function_ref<Value *(uint64_t)> Lane) {
  return buildVector(IR,
                     SmallVector<Value *, 16>(map_range(seq(Length), Lane)));
}

void eraseUnusedInstructions(SmallVector<WeakVH> Roots,
                             function_ref<bool(const Instruction &)> MayErase) {
  while (!Roots.empty()) {
    auto *I = dyn_cast_or_null<Instruction>(Roots.pop_back_val());
    if (!I || !I->use_empty() || !MayErase(*I))
      continue;
    copy_if(I->operand_values(), std::back_inserter(Roots),
            IsaPred<Instruction>);
    I->eraseFromParent();
  }
}

Value *negateIf(IRBuilderBase &IR, Value *Condition, Value *V) {
  if (!Condition)
    return V;
  return IR.CreateSelect(
      Condition,
      V->getType()->isFPOrFPVectorTy() ? IR.CreateFNeg(V) : IR.CreateNeg(V), V);
}

Value *foldSelect(IRBuilderBase &IR, Value *Condition, Value *IfTrue,
                  Value *IfFalse) {
  if (IfTrue == IfFalse || isa<ConstantInt>(Condition))
    return constantOf(Condition) == 0 ? IfFalse : IfTrue;
  return IR.CreateSelect(Condition, IfTrue, IfFalse);
}

Value *castToBits(IRBuilderBase &IR, Value *V) {
  Type *Ty = V->getType();
  return IR.CreateBitCast(
      V, Ty->getWithNewType(IR.getIntNTy(Ty->getScalarSizeInBits())));
}

void replaceInstruction(Instruction &I, Value *V) {
  if (!I.getType()->isVoidTy()) {
    if (isa<Instruction>(V) && !V->hasName())
      V->takeName(&I);
    I.replaceAllUsesWith(V);
  }
  I.eraseFromParent();
}

} // namespace spirv

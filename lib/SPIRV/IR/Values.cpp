#include "IR/Values.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

unsigned vectorLength(const Type *Ty) {
  const auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 0;
}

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

bool isBool(const Value *V) { return V->getType()->isIntOrIntVectorTy(1); }

Value *buildVector(IRBuilderBase &IR, ArrayRef<Value *> Lanes) {
  Value *Vector =
      PoisonValue::get(FixedVectorType::get(Lanes[0]->getType(), Lanes.size()));
  for (auto [I, Lane] : enumerate(Lanes))
    Vector = IR.CreateInsertElement(Vector, Lane, IR.getInt32(I));
  return Vector;
}

Value *buildPair(IRBuilderBase &IR, Type *Ty, Value *First, Value *Second) {
  return IR.CreateInsertValue(
      IR.CreateInsertValue(PoisonValue::get(Ty), First, 0), Second, 1);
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

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Tells at a glance that the usual instruction has no flaw. It is asked about
// every instruction, and so is in a header.

#ifndef LLVM_SPIRV_LOWERING_GLANCE_H
#define LLVM_SPIRV_LOWERING_GLANCE_H

#include "Lowering/Flaws.h"
#include "Lowering/Legality.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"

namespace spirv {

class Glance {
public:
  Glance(Legality &Types, LLVMContext &Context)
      : Types(Types), Bool(Type::getInt1Ty(Context)) {}

  /// False only says that a closer look is needed.
  bool isPlain(const Instruction &I) const;

private:
  Legality &Types;
  const Type *Bool;
};

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Glance::isPlain(const Instruction &I) const {
  // For an instruction with two operands, whose types follow from the first's.
  auto IsPlainPair = [&](const Value *First, const Value *Second) {
    return !isa<ConstantExpr>(First) && !isa<ConstantExpr>(Second) &&
           Types.isPlain(First->getType());
  };
  switch (I.getOpcode()) {
  case Instruction::Load: {
    const auto &Load = cast<LoadInst>(I);
    return Load.getOrdering() == AtomicOrdering::NotAtomic &&
           !isa<ConstantExpr>(Load.getPointerOperand()) &&
           Types.isPlain(Load.getType());
  }
  case Instruction::Store: {
    const auto &Store = cast<StoreInst>(I);
    return Store.getOrdering() == AtomicOrdering::NotAtomic &&
           IsPlainPair(Store.getValueOperand(), Store.getPointerOperand());
  }
  case Instruction::ICmp:
  case Instruction::FCmp:
    return IsPlainPair(I.getOperand(0), I.getOperand(1));
  case Instruction::GetElementPtr:
    if (!Types.isPlain(cast<GetElementPtrInst>(I).getSourceElementType()))
      return false;
    break;
  case Instruction::Alloca: {
    const auto &Slot = cast<AllocaInst>(I);
    if (!Types.isPlain(Slot.getAllocatedType()) ||
        Slot.getAddressSpace() != PrivateSpace || !Slot.isStaticAlloca())
      return false;
    break;
  }
  case Instruction::AddrSpaceCast:
    if (isIllegalCast(cast<AddrSpaceCastInst>(I)))
      return false;
    break;
  case Instruction::Fence:
  case Instruction::AtomicCmpXchg:
  case Instruction::AtomicRMW:
  case Instruction::FRem:
  case Instruction::Switch:
  case Instruction::Freeze:
    return false;
  default:
    if (const auto *Binary = dyn_cast<BinaryOperator>(&I))
      return IsPlainPair(Binary->getOperand(0), Binary->getOperand(1));
  }
  // A branch and a select are meant to take a bool.
  bool TakesBool = I.isTerminator() || isa<SelectInst>(I);
  for (const Value *Operand : I.operand_values())
    if (isa<ConstantExpr, InlineAsm>(Operand) ||
        !((TakesBool && Operand->getType() == Bool) ||
          Types.isPlain(Operand->getType())))
      return false;
  return Types.isPlain(I.getType());
}

} // namespace spirv

#endif

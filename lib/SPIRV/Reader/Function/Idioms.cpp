// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Recognises funnel shifts and fills of memory.

#include "Reader/Function/Idioms.h"
#include "IR/Values.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

namespace spirv {

Value *joinFunnelShift(IRBuilderBase &IR, Value *Left, Value *Right) {
  using namespace PatternMatch;
  Value *High, *Low;
  const APInt *Up, *Down;
  Type *Ty = Left->getType();
  assert(Ty == Right->getType() && "the caller has compared the types");
  // readShiftAmount() has kept each amount below the width, so neither is zero
  // if they add up to it.
  if (!match(Left, m_Shl(m_Value(High), m_APInt(Up))) ||
      !match(Right, m_LShr(m_Value(Low), m_APInt(Down))) ||
      Up->getLimitedValue() + Down->getLimitedValue() !=
          Ty->getScalarSizeInBits())
    return nullptr;
  return IR.CreateIntrinsic(Intrinsic::fshl, {Ty},
                            {High, Low, cast<User>(Left)->getOperand(1)});
}

/// The byte that \p Bytes is an array of, or null.
static Constant *findRepeatedByte(Value *Bytes) {
  Type *Ty = Bytes->getType();
  if (!Ty->isArrayTy() || !Ty->getArrayElementType()->isIntegerTy(8))
    return nullptr;
  if (auto *Zeros = dyn_cast<ConstantAggregateZero>(Bytes))
    return Zeros->getSequentialElement();
  auto *Array = dyn_cast<ConstantDataArray>(Bytes);
  return Array && all_equal(Array->getRawDataValues())
             ? Array->getElementAsConstant(0)
             : nullptr;
}

void replaceCopiesWithFills(AllocaInst &Variable) {
  auto *Start = dyn_cast_or_null<StoreInst>(Variable.getNextNode());
  Constant *Byte = Start && Start->getPointerOperand() == &Variable
                       ? findRepeatedByte(Start->getValueOperand())
                       : nullptr;
  if (!Byte || Variable.hasOneUse() || Variable.isUsedByMetadata() ||
      Start->isVolatile())
    return;
  uint64_t Size = Start->getValueOperand()->getType()->getArrayNumElements();
  auto IsCopiedFrom = [&](const Use &U) {
    auto *Copy = dyn_cast<MemCpyInst>(U.getUser());
    return U.getUser() == Start ||
           (Copy && &U == &Copy->getRawSourceUse() &&
            constantOf(Copy->getLength()).value_or(UINT64_MAX) <= Size);
  };
  if (!all_of(Variable.uses(), IsCopiedFrom))
    return;
  Start->eraseFromParent();
  for (User *U : make_early_inc_range(Variable.users())) {
    auto *Copy = cast<MemCpyInst>(U);
    IRBuilder<>(Copy).CreateMemSet(Copy->getRawDest(), Byte, Copy->getLength(),
                                   Copy->getDestAlign(), Copy->isVolatile());
    Copy->eraseFromParent();
  }
  assert(Variable.use_empty() &&
         "its only users were the store and the copies");
  Variable.eraseFromParent();
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// OpenCL defines atomics only on global and local memory, and only for a scope
// of several work-items. This pass lowers the other calls to `__spirv_Atomic*`.
// One whose object is seen to be on the stack, or in constant memory, becomes
// plain accesses, and one for a single work-item gets a wider scope.
//
//   %old = call i32 @__spirv_AtomicIAdd(ptr %slot, i32 2, i32 0, i32 %n)
//     =>
//   %old = load i32, ptr %slot
//   %new = add i32 %old, %n
//   store i32 %new, ptr %slot

#include "IR/ValueFollower.h"
#include "Lowering/Instructions/Atomics.h"
#include "Lowering/Instructions/Passes.h"
#include "Lowering/Rewriting.h"

#include "llvm/Analysis/ValueTracking.h"

namespace spirv {

/// The address space that a generic pointer was cast from, if that can be seen.
static unsigned findSpace(const Value *Pointer) {
  if (Pointer->getType()->getPointerAddressSpace() == GenericSpace)
    Pointer = getUnderlyingObject(Pointer);
  return Pointer->getType()->getPointerAddressSpace();
}

bool settleWhetherUnshared(LoweringContext &C, Use &Object) {
  unsigned Space = findSpace(Object);
  if (Space != PrivateSpace && Space != GenericSpace)
    return Space == ConstantSpace;
  if (pointsIntoStack(*Object))
    return true;
  // Without generic pointers, no cast can have made a private pointer of
  // another.
  if (C.tagsPointers())
    return Space == PrivateSpace;
  C.IR.SetInsertPoint(cast<Instruction>(Object.getUser()));
  Object.set(C.IR.CreateAddrSpaceCast(Object, C.IR.getPtrTy(GenericSpace)));
  return false;
}

bool checkWritable(LoweringContext &C, const Value *Pointer) {
  if (findSpace(Pointer) == ConstantSpace)
    C.Diags.error(ErrorKind::InvalidInstruction,
                  "an atomic operation writes to constant memory",
                  "put the object in global memory, which is address space 1");
  return !C.Diags.failed();
}

Type *findAtomicValueType(const CallInst &Call, const Entry &E) {
  Op Code = Op(E.Value);
  if (Call.arg_size() != E.operands().size())
    return nullptr;
  if (Code == Op::AtomicFlagClear || Code == Op::AtomicFlagTestAndSet)
    return Code == Op::AtomicFlagClear || Call.getType()->isIntegerTy(1)
               ? Type::getInt32Ty(Call.getContext())
               : nullptr;
  Type *Ty = Code == Op::AtomicStore ? Call.getArgOperand(3)->getType()
                                     : Call.getType();
  // A compare-exchange has two semantics before its values.
  for (const Use &Arg : drop_begin(Call.args(), Call.arg_size() > 4 ? 4 : 3))
    if (Arg->getType() != Ty)
      return nullptr;
  const AtomicUpdate *Row = findRow(AtomicUpdates, &AtomicUpdate::Code, Code);
  bool TakesFloats = Row && AtomicRMWInst::isFPOperation(Row->Update);
  bool TakesEither = Code == Op::AtomicLoad || Code == Op::AtomicStore ||
                     Code == Op::AtomicExchange;
  return (Ty->isFPOrFPVectorTy() && (TakesFloats || TakesEither)) ||
                 (Ty->isIntegerTy() && !TakesFloats)
             ? Ty
             : nullptr;
}

/// The value that \p Call leaves where \p Old was.
static Value *computeNewValue(LoweringContext &C, CallInst &Call, Op Code,
                              Value *Old) {
  switch (Code) {
  case Op::AtomicStore:
    return Call.getArgOperand(3);
  case Op::AtomicFlagClear:
  case Op::AtomicFlagTestAndSet:
    return C.IR.getInt32(Code == Op::AtomicFlagTestAndSet);
  case Op::AtomicIIncrement:
    return C.IR.CreateAdd(Old, ConstantInt::get(Old->getType(), 1));
  case Op::AtomicIDecrement:
    return C.IR.CreateSub(Old, ConstantInt::get(Old->getType(), 1));
  case Op::AtomicCompareExchange:
  case Op::AtomicCompareExchangeWeak:
    return C.IR.CreateSelect(C.IR.CreateICmpEQ(Old, Call.getArgOperand(5)),
                             Call.getArgOperand(4), Old);
  default:
    const AtomicUpdate *Row = findRow(AtomicUpdates, &AtomicUpdate::Code, Code);
    assert(Row && "every other atomic instruction is an update");
    return computeUpdate(C, Row->Update, Old, Call.getArgOperand(3));
  }
}

static void lowerCall(LoweringContext &C, CallInst &Call, const Entry &E) {
  Op Code = Op(E.Value);
  Type *Ty = findAtomicValueType(Call, E);
  if (!Ty || !Call.getArgOperand(0)->getType()->isPointerTy())
    return;
  Value *Object = Call.getArgOperand(0);
  if (!settleWhetherUnshared(C, Call.getArgOperandUse(0))) {
    if (auto *Where = dyn_cast<ConstantInt>(Call.getArgOperand(1));
        Where && Where->equalsInt(Word(Scope::Invocation)))
      Call.setArgOperand(
          1, ConstantInt::get(Where->getType(),
                              Word(widenForAtomic(Scope::Invocation))));
    if (Call.getArgOperand(0) != Object)
      selectOverload(Call, Call.getType());
    return;
  }
  if (Code != Op::AtomicLoad && !checkWritable(C, Object))
    return locateError(C.Diags, Call);
  if (!E.is(Entry::HasResult) && !Call.getType()->isVoidTy())
    return;
  Value *Old = E.is(Entry::HasResult) ? C.IR.CreateLoad(Ty, Object) : nullptr;
  if (Code != Op::AtomicLoad)
    C.IR.CreateStore(computeNewValue(C, Call, Code, Old), Object);
  replaceInstruction(
      Call, Code == Op::AtomicFlagTestAndSet ? C.IR.CreateIsNotNull(Old) : Old);
}

void lowerUnsharedAtomicCalls(LoweringContext &C) {
  forEachBuiltinCall(
      C, [](Opcode Code, const Function &) { return Code.has(Trait::Atomic); },
      [&](CallInst &Call, const FriendlyName &Name) {
        lowerCall(C, Call, Name.Code.entry());
      });
}

} // namespace spirv

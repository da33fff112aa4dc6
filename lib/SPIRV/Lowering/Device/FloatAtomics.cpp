// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// With cl_ext_float_atomics, a device says for each type of float and for each
// memory whether it has loads and stores, sums, and extremes. A call to one
// that it lacks becomes LLVM's instruction, of which the "atomics" pass then
// makes a compare-exchange loop.
//
//   %old = call float @__spirv_AtomicFAddEXT(%local, i32 2, i32 0, float %x)
//     =>
//   %old = atomicrmw fadd %local, float %x syncscope("workgroup") monotonic

#include "Builtins/MemoryModel.h"
#include "Lowering/Device/Passes.h"
#include "Lowering/Instructions/Atomics.h"
#include "Lowering/Rewriting.h"
#include "Module/DeviceFeatures.h"

namespace spirv {

std::optional<bool> askDeviceForAtomic(const Gate &Features, Op Code,
                                       const Type *Ty, unsigned Space) {
  using namespace float_atomics;
  if (!Features.device())
    return std::nullopt;
  if (Ty->getScalarType()->isHalfTy() && !Features.allows(Capability::Float16))
    return false;
  bool IsMove = hasTrait(Code, Trait::AtomicMove);
  // Every device moves a float as it does an integer.
  if (!Ty->isHalfTy() && (IsMove || !(Ty->isFloatTy() || Ty->isDoubleTy())))
    return std::nullopt;
  std::optional<uint64_t> Has =
      Features.device()->ask(floatAtomicsQuery(Ty->getScalarSizeInBits()));
  if (!Has)
    return std::nullopt;
  uint64_t Operation = IsMove                      ? Moves
                       : Code == Op::AtomicFAddEXT ? Adds
                                                   : Extremes;
  uint64_t Memory = Space == GenericSpace ? InGlobal | InLocal
                    : Space == LocalSpace ? InLocal
                                          : InGlobal;
  if (Operation & Memory & ~*Has)
    return false;
  // Arithmetic also needs its extension of SPIR-V to be allowed.
  return IsMove ? std::optional(true) : std::nullopt;
}

/// What is not known to be less is the most, which is always correct.
static AtomicOrdering decodeOrdering(const Value *Semantics, Op Code) {
  switch (constantOf(Semantics).value_or(MemoryOrders) & MemoryOrders) {
  case MemorySemantics::Relaxed:
    return AtomicOrdering::Monotonic;
  case MemorySemantics::Acquire:
    if (Code != Op::AtomicStore)
      return AtomicOrdering::Acquire;
    break;
  case MemorySemantics::Release:
    if (Code != Op::AtomicLoad)
      return AtomicOrdering::Release;
    break;
  case MemorySemantics::AcquireRelease:
    if (Code != Op::AtomicLoad && Code != Op::AtomicStore)
      return AtomicOrdering::AcquireRelease;
    break;
  default:
    break;
  }
  return AtomicOrdering::SequentiallyConsistent;
}

static SyncScope::ID decodeScope(const Value *Where) {
  std::optional<uint64_t> Known = constantOf(Where);
  return Where->getContext().getOrInsertSyncScopeID(
      Known == Word(Scope::Subgroup)    ? "subgroup"
      : Known == Word(Scope::Workgroup) ? "workgroup"
      : Known == Word(Scope::Device)    ? "device"
                                        : "");
}

static void lowerCall(LoweringContext &C, CallInst &Call, Op Code) {
  Type *Ty = findAtomicValueType(Call, *findEntry(Code));
  Value *Object = Call.getArgOperand(0);
  if (!Ty || !Ty->isFloatingPointTy() || !Object->getType()->isPointerTy() ||
      (Code == Op::AtomicStore && !Call.getType()->isVoidTy()) ||
      hasAtomicInstruction(C, Code, Ty,
                           Object->getType()->getPointerAddressSpace()))
    return;
  SyncScope::ID Where = decodeScope(Call.getArgOperand(1));
  AtomicOrdering Order = decodeOrdering(Call.getArgOperand(2), Code);
  Align Natural(Ty->getScalarSizeInBits() / 8);
  Value *Old = nullptr;
  if (Code == Op::AtomicLoad) {
    Old = C.IR.CreateAlignedLoad(Ty, Object, Natural);
    cast<LoadInst>(Old)->setAtomic(Order, Where);
  } else if (Code == Op::AtomicStore) {
    C.IR.CreateAlignedStore(Call.getArgOperand(3), Object, Natural)
        ->setAtomic(Order, Where);
  } else {
    Old = C.IR.Insert(new AtomicRMWInst(
        findRow(AtomicUpdates, &AtomicUpdate::Code, Code)->Update, Object,
        Call.getArgOperand(3), Natural, Order, Where));
  }
  replaceInstruction(Call, Old);
}

void lowerMissingFloatAtomics(LoweringContext &C) {
  if (!C.Features.device())
    return;
  forEachBuiltinCall(
      C,
      [](Opcode Code, const Function &F) {
        return Code.has(Trait::Atomic) && !F.arg_empty();
      },
      [&](CallInst &Call, const FriendlyName &Name) {
        lowerCall(C, Call, Name.Code.op());
      });
}

} // namespace spirv

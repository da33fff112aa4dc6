// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the lowering of LLVM's atomic instructions shares with that of calls to
// SPIR-V's.

#ifndef LLVM_SPIRV_LOWERING_INSTRUCTIONS_ATOMICS_H
#define LLVM_SPIRV_LOWERING_INSTRUCTIONS_ATOMICS_H

#include "Lowering/Context.h"

namespace spirv {

struct AtomicUpdate {
  AtomicRMWInst::BinOp Update;
  Op Code;
};

/// The SPIR-V instruction for each operation of atomicrmw that has one. For
/// fsub, the operand must be negated first.
inline constexpr AtomicUpdate AtomicUpdates[] = {
    {AtomicRMWInst::Xchg, Op::AtomicExchange},
    {AtomicRMWInst::Add, Op::AtomicIAdd},
    {AtomicRMWInst::Sub, Op::AtomicISub},
    {AtomicRMWInst::And, Op::AtomicAnd},
    {AtomicRMWInst::Or, Op::AtomicOr},
    {AtomicRMWInst::Xor, Op::AtomicXor},
    {AtomicRMWInst::Max, Op::AtomicSMax},
    {AtomicRMWInst::Min, Op::AtomicSMin},
    {AtomicRMWInst::UMax, Op::AtomicUMax},
    {AtomicRMWInst::UMin, Op::AtomicUMin},
    {AtomicRMWInst::FAdd, Op::AtomicFAddEXT},
    {AtomicRMWInst::FSub, Op::AtomicFAddEXT},
    {AtomicRMWInst::FMax, Op::AtomicFMaxEXT},
    {AtomicRMWInst::FMin, Op::AtomicFMinEXT},
};

/// Whether the atomic instruction \p Code may be written for a \p Ty in \p
/// Space.
bool hasAtomicInstruction(const LoweringContext &C, Op Code, const Type *Ty,
                          unsigned Space);

/// The type of the value in memory. Null if the types of \p Call do not fit the
/// instruction \p E, which is for the writer to report.
Type *findAtomicValueType(const CallInst &Call, const Entry &E);

/// Emits the computation of the value that an atomicrmw stores, given the \p
/// Old one.
Value *computeUpdate(LoweringContext &C, AtomicRMWInst::BinOp Update,
                     Value *Old, Value *Operand);

/// OpenCL has no atomics of Invocation scope, and a wider scope is always
/// correct.
inline Scope widenForAtomic(Scope Where) {
  return Where == Scope::Invocation ? Scope::Workgroup : Where;
}

/// Whether the \p Object of an atomic is seen to be on the stack or in constant
/// memory. A pointer of space 0 that is not is cast to the generic space.
bool settleWhetherUnshared(LoweringContext &C, Use &Object);
/// Reports an error if \p Pointer is to constant memory.
bool checkWritable(LoweringContext &C, const Value *Pointer);

} // namespace spirv

#endif

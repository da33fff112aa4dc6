// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The expansions that several sources share, and the parts that others are made
// of. Each takes the arguments that its comment shows.

#ifndef LLVM_SPIRV_LOWERING_SOURCES_EXPANSIONS_H
#define LLVM_SPIRV_LOWERING_SOURCES_EXPANSIONS_H

#include "Lowering/Sources/Source.h"

namespace spirv::sources {

// One operation, on the call's own arguments.

template <auto Code> Value *instruction(SourceCall &S) {
  return S.callBuiltin(Code, S.Ty, OperandList(S.Args.begin(), S.Args.end()));
}
template <Intrinsic::ID ID> Value *intrinsic(SourceCall &S) {
  return S.IR.CreateIntrinsic(S.Ty, ID, S.Args);
}
/// It has no fast-math flags, so it is never fused with another.
template <Instruction::BinaryOps Code> Value *binary(SourceCall &S) {
  return S.IR.CreateBinOp(Code, S.Args[0], S.Args[1]);
}
inline Value *sameBits(SourceCall &S) {
  return S.IR.CreateBitCast(S.Args[0], S.Ty);
}
/// For a hint, such as one to a scheduler or a cache.
inline Value *nothing(SourceCall &S) { return S.done(); }

// Arithmetic.cpp

constexpr bool Signed = true, Unsigned = false;

/// A test or a count, as an integer of the call's width.
template <auto Code> Value *test(SourceCall &S) {
  return S.IR.CreateZExt(S.callBuiltin(Code, S.IR.getInt1Ty(), {S.Args[0]}),
                         S.Ty);
}
template <auto Code> Value *count(SourceCall &S) {
  return S.IR.CreateZExtOrTrunc(
      S.callBuiltin(Code, S.Args[0]->getType(), {S.Args[0]}), S.Ty);
}
/// The position of the lowest bit that is set, from 1. It is 0 if none is.
Value *findFirstSet(SourceCall &S);
/// The position, from 0, of the highest bit that is set, or with \p IsSigned
/// that differs from the sign. It is -1 if there is none.
Value *findHighestBit(SourceCall &S, bool IsSigned);
Value *absolute(SourceCall &S);
Value *reciprocal(SourceCall &S);
/// \p X, clamped to [0, 1]. A NaN gives 0.
Value *clampToUnit(SourceCall &S, Value *X);
inline Value *saturate(SourceCall &S) { return clampToUnit(S, S.Args[0]); }

/// Lane \p Index of \p Packed, whose lanes have \p Bits, extended to \p Ty.
Value *extractLane(IRBuilderBase &IR, Value *Packed, unsigned Index,
                   unsigned Bits, bool IsSigned, Type *Ty);
/// The i64 with these two halves.
Value *joinWords(IRBuilderBase &IR, Value *High, Value *Low);
Value *emitDistance(IRBuilderBase &IR, Value *A, Value *B, bool IsSigned);
/// The sum of the distances between the lanes of the first two arguments.
Value *sumDistances(SourceCall &S, unsigned Bits, bool IsSigned);
/// The dot product of the lanes of \p A and \p B, as a \p Ty.
Value *emitPackedDot(IRBuilderBase &IR, Value *A, Value *B, unsigned Bits,
                     bool IsSigned, Type *Ty);
/// A mask of the low \p Number bits, which must be fewer than its type has.
Value *maskLowBits(IRBuilderBase &IR, Value *Number);
/// The bits of \p X that are in such a \p Mask, extended to the others.
Value *keepLowBits(IRBuilderBase &IR, Value *X, Value *Mask, bool IsSigned);

/// (a, b): the product of their low 24 bits, shifted right by \p Shift.
template <bool IsSigned, unsigned Shift = 0> Value *multiply24(SourceCall &S) {
  Type *Wide = S.IR.getIntNTy(32 + Shift);
  Value *A = extractLane(S.IR, S.Args[0], 0, 24, IsSigned, Wide);
  Value *B = extractLane(S.IR, S.Args[1], 0, 24, IsSigned, Wide);
  return extractLane(S.IR, S.IR.CreateMul(A, B), Shift / 32, 32, IsSigned,
                     S.Ty);
}
/// (a, b, c): |a - b| + c.
template <bool IsSigned> Value *addDistance(SourceCall &S) {
  return S.IR.CreateAdd(emitDistance(S.IR, S.Args[0], S.Args[1], IsSigned),
                        S.Args[2]);
}

// WorkItems.cpp

/// The builtin variable \p Which as a \p Ty, in one \p Dimension if it has
/// them.
Value *readId(SourceCall &S, BuiltIn Which, Type *Ty,
              Value *Dimension = nullptr);
template <BuiltIn Which> Value *id(SourceCall &S) {
  return readId(S, Which, S.Ty);
}
/// The name ends in the dimension: x, y or z.
Value *readIdByName(SourceCall &S, BuiltIn Which);
template <BuiltIn Which> Value *idByName(SourceCall &S) {
  return readIdByName(S, Which);
}
/// (dimension). Past the third, it gives \p Otherwise.
Value *readIdByNumber(SourceCall &S, BuiltIn Which, uint64_t Otherwise);
template <BuiltIn Which, uint64_t Otherwise = 0>
Value *idByNumber(SourceCall &S) {
  return readIdByNumber(S, Which, Otherwise);
}

/// Waits for \p Group, and orders its accesses to shared and global memory.
Value *emitBarrier(SourceCall &S, Scope Group);
inline Value *blockBarrier(SourceCall &S) {
  return emitBarrier(S, Scope::Workgroup);
}
/// The instruction \p Code on \p Operands, for all of \p Group.
Value *callGroup(SourceCall &S, Op Code, Scope Group, Type *Result,
                 ArrayRef<Value *> Operands);
/// The reduction \p Code of \p X over \p Group, or with \p How its scan.
Value *reduceGroup(SourceCall &S, Op Code, Scope Group, Value *X,
                   GroupOperation How = GroupOperation::Reduce);
/// (pointer, value): a relaxed atomic \p Update.
Value *emitAtomic(SourceCall &S, AtomicRMWInst::BinOp Update,
                  SyncScope::ID Within);
/// (pointer): it as a pointer into \p Space, or null if it points elsewhere.
Value *castIfInSpace(SourceCall &S, unsigned Space);
template <AddressSpace Space> Value *isInSpace(SourceCall &S) {
  return S.IR.CreateIsNotNull(castIfInSpace(S, Space));
}
Value *readClock(SourceCall &S, Scope Within);
template <Scope Within> Value *clock(SourceCall &S) {
  return readClock(S, Within);
}
/// Ends this work-item, and lets the others run on.
Value *exitThread(SourceCall &S);

// These count on the width of a warp.

Value *warpWidth(SourceCall &S);
Value *warpId(SourceCall &S);
Value *warpBarrier(SourceCall &S);
/// As an i32.
Value *laneId(SourceCall &S);
/// A bit for each active lane in which \p Holds does, as a \p Ty.
Value *emitBallot(SourceCall &S, Value *Holds, Type *Ty);
/// What \p X is in the lane \p From.
Value *emitShuffle(SourceCall &S, Value *X, Value *From);

} // namespace spirv::sources

#endif

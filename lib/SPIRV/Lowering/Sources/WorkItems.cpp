// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What every GPU has for a thread to learn who it is and to work with others.
// A block is a work-group, a warp is a sub-group, and a thread is a work-item.

#include "Lowering/Sources/Expansions.h"

namespace spirv::sources {

Value *readId(SourceCall &S, BuiltIn Which, Type *Ty, Value *Dimension) {
  return S.C.Builtins.readVariable(
      Which, Dimension ? FixedVectorType::get(Ty, NumDimensions) : Ty,
      Dimension);
}

Value *readIdByName(SourceCall &S, BuiltIn Which) {
  size_t Dimension = StringRef("xyz").find(S.Name.back());
  return Dimension == StringRef::npos
             ? nullptr
             : readId(S, Which, S.Ty, S.IR.getInt32(Dimension));
}

Value *readIdByNumber(SourceCall &S, BuiltIn Which, uint64_t Otherwise) {
  IRBuilderBase &IR = S.IR;
  Value *Exists = IR.CreateICmpULT(S.Args[0], IR.getInt32(NumDimensions));
  Value *Id =
      readId(S, Which, S.Ty, foldSelect(IR, Exists, S.Args[0], IR.getInt32(0)));
  return foldSelect(IR, Exists, Id, ConstantInt::get(S.Ty, Otherwise));
}

Value *callGroup(SourceCall &S, Op Code, Scope Group, Type *Result,
                 ArrayRef<Value *> Operands) {
  OperandList All{S.IR.getInt32(Word(Group))};
  All.append(Operands.begin(), Operands.end());
  return S.callBuiltin(Code, Result, std::move(All));
}

Value *reduceGroup(SourceCall &S, Op Code, Scope Group, Value *X,
                   GroupOperation How) {
  return callGroup(S, Code, Group, X->getType(), {S.IR.getInt32(Word(How)), X});
}

Value *emitBarrier(SourceCall &S, Scope Group) {
  constexpr Word Semantics = Word(MemorySemantics::AcquireRelease) |
                             Word(MemorySemantics::WorkgroupMemory) |
                             Word(MemorySemantics::CrossWorkgroupMemory);
  return callGroup(S, Op::ControlBarrier, Group, S.IR.getVoidTy(),
                   {S.IR.getInt32(Word(Group)), S.IR.getInt32(Semantics)});
}

Value *emitAtomic(SourceCall &S, AtomicRMWInst::BinOp Update,
                  SyncScope::ID Within) {
  // The builder's own function has inlined code that may abort.
  Align Alignment = S.C.M.getDataLayout().getABITypeAlign(S.Args[1]->getType());
  return S.IR.Insert(new AtomicRMWInst(Update, S.Args[0], S.Args[1], Alignment,
                                       AtomicOrdering::Monotonic, Within));
}

Value *castIfInSpace(SourceCall &S, unsigned Space) {
  std::optional<StorageClass> Class = storageClassOf(Space);
  if (!Class)
    return nullptr;
  Value *Generic =
      S.IR.CreateAddrSpaceCast(S.Args[0], S.IR.getPtrTy(GenericSpace));
  return S.callBuiltin(Op::GenericCastToPtrExplicit, S.IR.getPtrTy(Space),
                       {Generic, S.IR.getInt32(Word(*Class))});
}

Value *readClock(SourceCall &S, Scope Within) {
  return S.IR.CreateTrunc(
      callGroup(S, Op::ReadClockKHR, Within, S.IR.getInt64Ty(), {}), S.Ty);
}

/// That is what a trap does, unless it can abort the whole launch.
Value *exitThread(SourceCall &S) {
  if (S.C.Features.isNamed(Extension::SPV_KHR_abort))
    return S.refuse("with SPV_KHR_abort one work-item cannot stop alone",
                    "return from the kernel, or leave that extension out");
  emitTrap(S.IR, S.Ty);
  return S.done();
}

Value *warpWidth(SourceCall &S) { return S.IR.getInt32(S.countOnWarpWidth()); }

Value *warpId(SourceCall &S) {
  S.countOnWarpWidth();
  return id<BuiltIn::SubgroupId>(S);
}

Value *warpBarrier(SourceCall &S) {
  S.countOnWarpWidth();
  return emitBarrier(S, Scope::Subgroup);
}

Value *laneId(SourceCall &S) {
  S.countOnWarpWidth();
  return readId(S, BuiltIn::SubgroupLocalInvocationId, S.IR.getInt32Ty());
}

Value *emitBallot(SourceCall &S, Value *Holds, Type *Ty) {
  IRBuilderBase &IR = S.IR;
  Value *Words = callGroup(S, Op::GroupNonUniformBallot, Scope::Subgroup,
                           FixedVectorType::get(IR.getInt32Ty(), 4), Holds);
  Value *Bits = IR.CreateExtractElement(Words, uint64_t(0));
  if (S.countOnWarpWidth() > 32)
    Bits = joinWords(IR, IR.CreateExtractElement(Words, 1), Bits);
  return IR.CreateZExtOrTrunc(Bits, Ty);
}

Value *emitShuffle(SourceCall &S, Value *X, Value *From) {
  S.countOnWarpWidth();
  return callGroup(S, Op::GroupNonUniformShuffle, Scope::Subgroup, X->getType(),
                   {X, From});
}

} // namespace spirv::sources

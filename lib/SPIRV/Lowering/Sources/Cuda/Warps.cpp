// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Those of llvm.nvvm.* that work on a warp, as operations of a sub-group of 32.
//
// A form with "sync" has a mask of the lanes that take part. Lanes with other
// masks may run the same call at once, and a sub-group's operation is on all of
// them, so each result leaves out the lanes that are not in the mask.

#include "Lowering/Sources/Cuda/Cuda.h"

namespace spirv::sources {

/// Takes the mask out of the arguments. Without one, all lanes take part.
static Value *takeMask(SourceCall &S) {
  if (!mentions(S.Name, "sync"))
    return S.IR.getInt32(~0U);
  Value *Mask = S.Args.front();
  S.Args.erase(S.Args.begin());
  return Mask;
}

/// The lanes of \p Mask in which \p Holds does.
static Value *findLanes(SourceCall &S, Value *Mask, Value *Holds) {
  return S.IR.CreateAnd(emitBallot(S, Holds, Mask->getType()), Mask);
}

static Value *activeMask(SourceCall &S) {
  return emitBallot(S, S.IR.getTrue(), S.Ty);
}

/// The lanes that compare with this one as the end of the name says.
static Value *laneMask(SourceCall &S) {
  Value *Own = S.IR.CreateShl(S.IR.getInt32(1), laneId(S));
  if (S.Name.ends_with("eq"))
    return Own;
  Value *Mask = S.IR.CreateSub(Own, S.IR.getInt32(1));
  if (S.Name.ends_with("le") || S.Name.ends_with("gt"))
    Mask = S.IR.CreateOr(Mask, Own);
  return S.Name.ends_with("ge") || S.Name.ends_with("gt") ? S.IR.CreateNot(Mask)
                                                          : Mask;
}

/// ([mask,] predicate).
static Value *vote(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Mask = takeMask(S);
  auto NoLaneHas = [&](bool Truth) {
    return IR.CreateIsNull(
        findLanes(S, Mask, Truth ? S.Args[0] : IR.CreateNot(S.Args[0])));
  };
  if (S.Name.starts_with("vote.ballot"))
    return findLanes(S, Mask, S.Args[0]);
  if (S.Name.starts_with("vote.any"))
    return IR.CreateNot(NoLaneHas(true));
  Value *All = NoLaneHas(false);
  return S.Name.starts_with("vote.all") ? All
                                        : IR.CreateOr(All, NoLaneHas(true));
}

/// ([mask,] value, lane or distance, bounds). The bounds have the last lane of
/// a segment in bits 0 to 4, and in bits 8 to 12 a mask of the bits of a lane
/// that number its segment. A lane whose source is past them keeps its value.
static Value *shuffle(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  takeMask(S);
  constexpr unsigned LaneBits = CudaWarpWidth - 1;
  Value *Lane = laneId(S), *Operand = IR.CreateAnd(S.Args[1], LaneBits);
  Value *Segment = IR.CreateAnd(IR.CreateLShr(S.Args[2], 8), LaneBits);
  Value *Within = IR.CreateXor(Segment, LaneBits);
  Value *First = IR.CreateAnd(Lane, Segment);
  Value *Bound = IR.CreateOr(First, IR.CreateAnd(S.Args[2], Within));
  bool IsUp = mentions(S.Name, ".up.");
  Value *From = IsUp                         ? IR.CreateSub(Lane, Operand)
                : mentions(S.Name, ".down.") ? IR.CreateAdd(Lane, Operand)
                : mentions(S.Name, ".bfly.")
                    ? IR.CreateXor(Lane, Operand)
                    : IR.CreateOr(First, IR.CreateAnd(Operand, Within));
  Value *IsInside =
      IsUp ? IR.CreateICmpSGE(From, Bound) : IR.CreateICmpSLE(From, Bound);
  Value *Result =
      emitShuffle(S, S.Args[0], IR.CreateSelect(IsInside, From, Lane));
  return S.Ty->isStructTy() ? buildComposite(IR, S.Ty, {Result, IsInside})
                            : Result;
}

/// (mask, value): the lanes that have the same value.
static Value *matchAny(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Mask = takeMask(S), *Same = IR.getInt32(0);
  for (unsigned Lane : seq(CudaWarpWidth)) {
    Value *IsSame = IR.CreateICmpEQ(
        emitShuffle(S, S.Args[0], IR.getInt32(Lane)), S.Args[0]);
    Same = IR.CreateOr(
        IR.CreateSelect(IsSame, IR.getInt32(1U << Lane), IR.getInt32(0)), Same);
  }
  return IR.CreateAnd(Same, findLanes(S, Mask, IR.getTrue()));
}

/// The first of the lanes that take part.
static Value *findLeader(SourceCall &S, Value *Mask) {
  return S.callBuiltin(CL::ctz, Mask->getType(),
                       {findLanes(S, Mask, S.IR.getTrue())});
}

/// (mask, value): the mask and true if all lanes have one value, or else zeros.
static Value *matchAll(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Mask = takeMask(S);
  Value *First = emitShuffle(S, S.Args[0], findLeader(S, Mask));
  Value *Agree =
      IR.CreateIsNull(findLanes(S, Mask, IR.CreateICmpNE(First, S.Args[0])));
  return buildComposite(IR, S.Ty,
                        {IR.CreateSelect(Agree, Mask, IR.getInt32(0)), Agree});
}

/// (mask): the chosen lane, and whether it is this one.
static Value *elect(SourceCall &S) {
  Value *Leader = findLeader(S, S.Args[0]);
  return buildComposite(S.IR, S.Ty,
                        {Leader, S.IR.CreateICmpEQ(Leader, laneId(S))});
}

/// (value, mask). \p Combine is \p Code for two values.
template <Op Code, Expansion Combine> static Value *reduce(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Own = S.Args[0], *Mask = S.Args[1];
  S.countOnWarpWidth();
  if (constantOf(Mask) == UINT32_MAX)
    return reduceGroup(S, Code, Scope::Subgroup, Own);
  Value *Others =
      IR.CreateAnd(findLanes(S, Mask, IR.getTrue()),
                   IR.CreateNot(IR.CreateShl(IR.getInt32(1), laneId(S))));
  Value *Total = Own;
  for (unsigned Lane : seq(CudaWarpWidth)) {
    S.Args = {Total, emitShuffle(S, Own, IR.getInt32(Lane))};
    Value *TakesPart = IR.CreateIsNotNull(IR.CreateAnd(Others, 1U << Lane));
    Total = IR.CreateSelect(TakesPart, Combine(S), Total);
  }
  return Total;
}

// clang-format off
constexpr CallRow Intrinsics[] = {
  {"read.ptx.sreg.warpsize",   "i()",  warpWidth},
  {"read.ptx.sreg.warpid",     "i()",  warpId},
  {"read.ptx.sreg.laneid",     "i()",  laneId},
  {"read.ptx.sreg.lanemask.*", "i()",  laneMask},
  {"activemask",               "i()",  activeMask},
  {"bar.warp.sync",            "v(i)", warpBarrier},

  {"vote.all vote.any vote.uni",                "b(b)",  vote},
  {"vote.all.sync vote.any.sync vote.uni.sync", "b(ib)", vote},
  {"vote.ballot",                               "i(b)",  vote},
  {"vote.ballot.sync",                          "i(ib)", vote},
  {"shfl.up.* shfl.down.* shfl.bfly.* shfl.idx.*", "?(?ii)", shuffle},
  {"shfl.sync.*",    "?(i?ii)", shuffle},
  {"match.any.sync", "i(in)",   matchAny},
  {"match.all.sync", "?(in)",   matchAll},
  {"elect.sync",     "?(i)",    elect},

  {"redux.sync.add",  "i(ii)", reduce<Op::GroupNonUniformIAdd, binary<Instruction::Add>>},
  {"redux.sync.and",  "i(ii)", reduce<Op::GroupNonUniformBitwiseAnd, binary<Instruction::And>>},
  {"redux.sync.or",   "i(ii)", reduce<Op::GroupNonUniformBitwiseOr, binary<Instruction::Or>>},
  {"redux.sync.xor",  "i(ii)", reduce<Op::GroupNonUniformBitwiseXor, binary<Instruction::Xor>>},
  {"redux.sync.max",  "i(ii)", reduce<Op::GroupNonUniformSMax, intrinsic<Intrinsic::smax>>},
  {"redux.sync.min",  "i(ii)", reduce<Op::GroupNonUniformSMin, intrinsic<Intrinsic::smin>>},
  {"redux.sync.umax", "i(ii)", reduce<Op::GroupNonUniformUMax, intrinsic<Intrinsic::umax>>},
  {"redux.sync.umin", "i(ii)", reduce<Op::GroupNonUniformUMin, intrinsic<Intrinsic::umin>>},
  {"redux.sync.fmax", "f(fi)", reduce<Op::GroupNonUniformFMax, instruction<CL::fmax>>},
  {"redux.sync.fmin", "f(fi)", reduce<Op::GroupNonUniformFMin, instruction<CL::fmin>>},
};
// clang-format on

Expansion findNvvmWarpOperation(StringRef Name, FunctionType *Ty) {
  return findExpansion(Intrinsics, Name, Ty);
}

} // namespace spirv::sources

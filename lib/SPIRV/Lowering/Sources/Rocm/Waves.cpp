// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Those of llvm.amdgcn.* that work on a wave, as operations of a sub-group of
// the same width.

#include "Lowering/Sources/Rocm/Rocm.h"

namespace spirv::sources {

unsigned findWaveWidth(const Function &F) {
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  if (mentions(Features, "+wavefrontsize32"))
    return 32;
  // From gfx1010 on, a name has four digits and a wave 32 lanes by default.
  StringRef Gpu = F.getFnAttribute("target-cpu").getValueAsString();
  return Gpu.starts_with("gfx1") && !mentions(Features, "+wavefrontsize64")
             ? 32
             : 64;
}

static Value *ballot(SourceCall &S) { return emitBallot(S, S.Args[0], S.Ty); }

/// (a, b, LLVM's number for a predicate).
static Value *compareAndBallot(SourceCall &S) {
  auto Test = CmpInst::Predicate(
      constantOf(S.Args[2]).value_or(CmpInst::BAD_ICMP_PREDICATE));
  if (S.Args[0]->getType()->isIntegerTy() ? !CmpInst::isIntPredicate(Test)
                                          : !CmpInst::isFPPredicate(Test))
    return nullptr;
  return emitBallot(S, S.IR.CreateCmp(Test, S.Args[0], S.Args[1]), S.Ty);
}

/// (mask): this lane's bit.
static Value *inverseBallot(SourceCall &S) {
  Value *Lane = S.IR.CreateZExt(laneId(S), S.Args[0]->getType());
  return S.IR.CreateTrunc(S.IR.CreateLShr(S.Args[0], Lane), S.Ty);
}

Value *countLanesBelow(SourceCall &S, Value *Mask) {
  IRBuilderBase &IR = S.IR;
  Value *Lane = IR.CreateZExt(laneId(S), IR.getInt64Ty());
  Value *Below = maskLowBits(IR, Lane);
  return IR.CreateTrunc(
      IR.CreateUnaryIntrinsic(Intrinsic::ctpop, IR.CreateAnd(Below, Mask)),
      S.Ty);
}

/// (half of a mask, sum).
template <bool IsHigh> static Value *addLanesBelow(SourceCall &S) {
  Value *Mask = S.IR.CreateZExt(S.Args[0], S.IR.getInt64Ty());
  return S.IR.CreateAdd(
      countLanesBelow(S, IsHigh ? S.IR.CreateShl(Mask, 32) : Mask), S.Args[1]);
}

/// Does \p Move on the first argument, which a sub-group's operation takes only
/// as a number.
static Value *moveAsNumber(SourceCall &S, function_ref<Value *(Value *)> Move) {
  Type *Number = S.Ty->isPointerTy() ? S.C.Builtins.sizeType() : S.Ty;
  return S.IR.CreateBitOrPointerCast(
      Move(S.IR.CreateBitOrPointerCast(S.Args[0], Number)), S.Ty);
}

Value *readLane(SourceCall &S) {
  Value *From = S.IR.CreateAnd(S.Args[1], S.countOnWarpWidth() - 1);
  return moveAsNumber(S, [&](Value *X) { return emitShuffle(S, X, From); });
}

static Value *readFirstLane(SourceCall &S) {
  S.countOnWarpWidth();
  return moveAsNumber(S, [&](Value *X) {
    return callGroup(S, Op::GroupNonUniformBroadcastFirst, Scope::Subgroup,
                     X->getType(), X);
  });
}

/// (value, the lane that gets it, what the others get).
static Value *writeLane(SourceCall &S) {
  Value *To = S.IR.CreateAnd(S.Args[1], S.countOnWarpWidth() - 1);
  return S.IR.CreateSelect(S.IR.CreateICmpEQ(laneId(S), To), S.Args[0],
                           S.Args[2]);
}

/// (four times a lane, value).
static Value *readLaneByAddress(SourceCall &S) {
  S.Args = {S.Args[1], S.IR.CreateLShr(S.Args[0], 2)};
  return readLane(S);
}

/// (value, pattern). The patterns that rotate, or serve an FFT, are refused.
static Value *swizzle(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  uint64_t Pattern = constantOf(S.Args[1]).value_or(UINT64_MAX);
  if (Pattern >= 0xC000)
    return nullptr;
  Value *From = laneId(S);
  if (Pattern & 0x8000) {
    // Each of four neighbours has two bits that say which of them it reads.
    Value *Shift = IR.CreateShl(IR.CreateAnd(From, 3), 1);
    Value *Chosen = IR.CreateAnd(IR.CreateLShr(S.Args[1], Shift), 3);
    From = IR.CreateOr(IR.CreateAnd(From, ~3U), Chosen);
  } else {
    // Five bits each to and, or and xor with the lane, among 32.
    From = IR.CreateAnd(From, Pattern % 32 | 32);
    From = IR.CreateXor(IR.CreateOr(From, (Pattern >> 5) % 32), Pattern >> 10);
  }
  return emitShuffle(S, S.Args[0], From);
}

Value *reduceWave(SourceCall &S, Op Code) {
  S.countOnWarpWidth();
  auto Emit = [&](GroupOperation How) {
    return reduceGroup(S, Code, Scope::Subgroup, S.Args[0], How);
  };
  if (!S.Name.starts_with("wfscan"))
    return Emit(GroupOperation::Reduce);
  if (std::optional<uint64_t> IsInclusive = constantOf(S.Args[1]))
    return Emit(*IsInclusive ? GroupOperation::InclusiveScan
                             : GroupOperation::ExclusiveScan);
  Value *Inclusive = Emit(GroupOperation::InclusiveScan);
  return S.IR.CreateSelect(S.Args[1], Inclusive,
                           Emit(GroupOperation::ExclusiveScan));
}

// clang-format off
constexpr CallRow Intrinsics[] = {
  {"wavefrontsize",         "i()",    warpWidth},
  {"wave.id",               "i()",    warpId},
  {"wave.barrier",          "v()",    warpBarrier},
  {"ballot",                "n(b)",   ballot},
  {"icmp fcmp",             "n(??i)", compareAndBallot},
  {"inverse.ballot",        "b(n)",   inverseBallot},
  {"mbcnt.lo",              "i(ii)",  addLanesBelow<false>},
  {"mbcnt.hi",              "i(ii)",  addLanesBelow<true>},
  {"readfirstlane",         "?(?)",   readFirstLane},
  {"readlane wave.shuffle", "?(?i)",  readLane},
  {"writelane",             "?(?i?)", writeLane},
  {"ds.bpermute",           "i(ii)",  readLaneByAddress},
  {"ds.swizzle",            "i(ii)",  swizzle},

  {"wave.reduce.add",  "n(ni)", overWave<Op::GroupNonUniformIAdd>},
  {"wave.reduce.and",  "n(ni)", overWave<Op::GroupNonUniformBitwiseAnd>},
  {"wave.reduce.or",   "n(ni)", overWave<Op::GroupNonUniformBitwiseOr>},
  {"wave.reduce.xor",  "n(ni)", overWave<Op::GroupNonUniformBitwiseXor>},
  {"wave.reduce.max",  "n(ni)", overWave<Op::GroupNonUniformSMax>},
  {"wave.reduce.min",  "n(ni)", overWave<Op::GroupNonUniformSMin>},
  {"wave.reduce.umax", "n(ni)", overWave<Op::GroupNonUniformUMax>},
  {"wave.reduce.umin", "n(ni)", overWave<Op::GroupNonUniformUMin>},
  {"wave.reduce.fadd", "x(xi)", overWave<Op::GroupNonUniformFAdd>},
  {"wave.reduce.fmax", "x(xi)", overWave<Op::GroupNonUniformFMax>},
  {"wave.reduce.fmin", "x(xi)", overWave<Op::GroupNonUniformFMin>},
};
// clang-format on

Expansion findAmdgcnWaveOperation(StringRef Name, FunctionType *Ty) {
  return findExpansion(Intrinsics, Name, Ty);
}

} // namespace spirv::sources

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The intrinsics llvm.spv.*, which clang's <gpuintrin.h>, its builtins for
// SPIR-V and OpenMP's runtime use. They count on no width of a sub-group. Those
// that LLVM's back end uses only within itself have no rows.

#include "Lowering/Sources/Expansions.h"

namespace spirv::sources {

template <Op Code> static Value *onSubGroup(SourceCall &S) {
  return callGroup(S, Code, Scope::Subgroup, S.Ty, S.Args);
}

template <Op Code> static Value *reduce(SourceCall &S) {
  return reduceGroup(S, Code, Scope::Subgroup, S.Args[0]);
}

static Value *countLanes(SourceCall &S) {
  return reduceGroup(S, Op::GroupNonUniformIAdd, Scope::Subgroup,
                     S.IR.CreateZExt(S.Args[0], S.Ty));
}

static Value *castExplicitly(SourceCall &S) {
  return castIfInSpace(S, S.Ty->getPointerAddressSpace());
}

/// Whether all or any of the lanes are other than zero.
template <Op Code> static Value *testLanes(SourceCall &S) {
  Value *X = S.Args[0], *Zero = getZero(X->getType());
  Value *IsSet = X->getType()->isFPOrFPVectorTy() ? S.IR.CreateFCmpUNE(X, Zero)
                                                  : S.IR.CreateICmpNE(X, Zero);
  return X->getType()->isVectorTy() ? S.callBuiltin(Code, S.Ty, {IsSet})
                                    : IsSet;
}

static Value *emitDot(SourceCall &S, Value *A, Value *B) {
  Type *Ty = A->getType();
  return Ty->isVectorTy() ? S.callBuiltin(Op::Dot, Ty->getScalarType(), {A, B})
                          : S.IR.CreateFMul(A, B);
}
static Value *dot(SourceCall &S) { return emitDot(S, S.Args[0], S.Args[1]); }

static Value *integerDot(SourceCall &S) {
  return S.IR.CreateAddReduce(S.IR.CreateMul(S.Args[0], S.Args[1]));
}

/// (sum, a, b).
template <bool IsSigned> static Value *addPackedDot(SourceCall &S) {
  return S.IR.CreateAdd(
      S.Args[0], emitPackedDot(S.IR, S.Args[1], S.Args[2], 8, IsSigned, S.Ty));
}

static Value *fraction(SourceCall &S) {
  return S.IR.CreateFSub(S.Args[0], instruction<CL::floor>(S));
}

static Value *sign(SourceCall &S) {
  Value *X = S.Args[0];
  if (X->getType()->isFPOrFPVectorTy())
    return S.IR.CreateFPToSI(S.callBuiltin(CL::sign, X->getType(), {X}), S.Ty);
  return S.IR.CreateIntrinsic(S.Ty, Intrinsic::scmp,
                              {X, getZero(X->getType())});
}

template <bool IsSigned> static Value *highestBit(SourceCall &S) {
  return findHighestBit(S, IsSigned);
}
static Value *lowestBit(SourceCall &S) {
  return S.IR.CreateSub(findFirstSet(S), ConstantInt::get(S.Ty, 1));
}

/// \p Vector times the scalar \p Factor.
static Value *scale(IRBuilderBase &IR, Value *Vector, Value *Factor) {
  unsigned Length = vectorLength(Vector->getType());
  return IR.CreateFMul(Vector,
                       Length ? IR.CreateVectorSplat(Length, Factor) : Factor);
}

/// (incident, normal).
static Value *reflect(SourceCall &S) {
  Value *Cosine = dot(S);
  return S.IR.CreateFSub(
      S.Args[0], scale(S.IR, S.Args[1], S.IR.CreateFAdd(Cosine, Cosine)));
}

/// (incident, normal, ratio of the indices of refraction).
static Value *refract(SourceCall &S) {
  IRBuilderBase &IR = S.IR;
  Value *Cosine = dot(S), *Ratio = S.Args[2];
  Type *Float = Cosine->getType();
  if (Ratio->getType() != Float)
    return nullptr;
  Value *One = ConstantFP::get(Float, 1);
  Value *SineSquared = IR.CreateFSub(One, IR.CreateFMul(Cosine, Cosine));
  Value *Square = IR.CreateFSub(
      One, IR.CreateFMul(IR.CreateFMul(Ratio, Ratio), SineSquared));
  Value *Root = S.callBuiltin(CL::sqrt, Float, {Square});
  Value *Bend =
      scale(IR, S.Args[1], IR.CreateFAdd(IR.CreateFMul(Ratio, Cosine), Root));
  Value *Ray = IR.CreateFSub(scale(IR, S.Args[0], Ratio), Bend);
  return IR.CreateSelect(IR.CreateFCmpOLT(Square, getZero(Float)),
                         getZero(S.Ty), Ray);
}

/// (normal, incident, reference normal).
static Value *faceForward(SourceCall &S) {
  Value *Cosine = emitDot(S, S.Args[1], S.Args[2]);
  return negateIf(S.IR, S.IR.CreateFCmpUGE(Cosine, getZero(Cosine->getType())),
                  S.Args[0]);
}

static Value *unpackHalves(SourceCall &S) {
  Type *Halves = FixedVectorType::get(S.IR.getHalfTy(), 2);
  return S.IR.CreateFPExt(S.IR.CreateBitCast(S.Args[0], Halves), S.Ty);
}

// clang-format off
constexpr CallRow Intrinsics[] = {
  {"thread.id",                    "n(i)", idByNumber<BuiltIn::GlobalInvocationId>},
  {"thread.id.in.group",           "n(i)", idByNumber<BuiltIn::LocalInvocationId>},
  {"group.id",                     "n(i)", idByNumber<BuiltIn::WorkgroupId>},
  {"global.offset",                "n(i)", idByNumber<BuiltIn::GlobalOffset>},
  {"global.size",                  "n(i)", idByNumber<BuiltIn::GlobalSize, 1>},
  {"workgroup.size",               "n(i)", idByNumber<BuiltIn::WorkgroupSize, 1>},
  {"num.workgroups",               "n(i)", idByNumber<BuiltIn::NumWorkgroups, 1>},
  {"flattened.thread.id.in.group", "i()",  id<BuiltIn::LocalInvocationIndex>},
  {"subgroup.size",                "i()",  id<BuiltIn::SubgroupSize>},
  {"wave.get.lane.count",          "i()",  id<BuiltIn::SubgroupSize>},
  {"subgroup.max.size",            "i()",  id<BuiltIn::SubgroupMaxSize>},
  {"num.subgroups",                "i()",  id<BuiltIn::NumSubgroups>},
  {"subgroup.id",                  "i()",  id<BuiltIn::SubgroupId>},
  {"subgroup.local.invocation.id", "i()",  id<BuiltIn::SubgroupLocalInvocationId>},
  {"generic.cast.to.ptr.explicit", "p(p)", castExplicitly},
  {"group.memory.barrier.with.group.sync", "v()", blockBarrier},

  {"wave.all",              "b(b)",  onSubGroup<Op::GroupNonUniformAll>},
  {"wave.any",              "b(b)",  onSubGroup<Op::GroupNonUniformAny>},
  {"wave.ballot",           "?(b)",  onSubGroup<Op::GroupNonUniformBallot>},
  {"wave.is.first.lane",    "b()",   onSubGroup<Op::GroupNonUniformElect>},
  {"wave.readlane",         "?(?i)", onSubGroup<Op::GroupNonUniformShuffle>},
  {"wave.active.countbits", "i(b)",  countLanes},
  {"wave.reduce.sum",       "N(N)",  reduce<Op::GroupNonUniformIAdd>},
  {"wave.reduce.sum",       "x(x)",  reduce<Op::GroupNonUniformFAdd>},
  {"wave.reduce.max",       "N(N)",  reduce<Op::GroupNonUniformSMax>},
  {"wave.reduce.umax",      "N(N)",  reduce<Op::GroupNonUniformUMax>},
  {"wave.reduce.max",       "x(x)",  reduce<Op::GroupNonUniformFMax>},
  {"wave.reduce.min",       "N(N)",  reduce<Op::GroupNonUniformSMin>},
  {"wave.reduce.umin",      "N(N)",  reduce<Op::GroupNonUniformUMin>},
  {"wave.reduce.min",       "x(x)",  reduce<Op::GroupNonUniformFMin>},

  {"all",              "b(?)",   testLanes<Op::All>},
  {"any",              "b(?)",   testLanes<Op::Any>},
  {"cross",            "x(xx)",  instruction<CL::cross>},
  {"degrees",          "x(x)",   instruction<CL::degrees>},
  {"distance",         "?(xx)",  instruction<CL::distance>},
  {"dot4add.i8packed", "i(iii)", addPackedDot<Signed>},
  {"dot4add.u8packed", "i(iii)", addPackedDot<Unsigned>},
  {"faceforward",      "x(xxx)", faceForward},
  {"fdot",             "?(xx)",  dot},
  {"sdot udot",        "?(NN)",  integerDot},
  {"firstbitlow",      "?(N)",   lowestBit},
  {"firstbitshigh",    "?(N)",   highestBit<Signed>},
  {"firstbituhigh",    "?(N)",   highestBit<Unsigned>},
  {"frac",             "x(x)",   fraction},
  {"isinf",            "?(x)",   instruction<Op::IsInf>},
  {"isnan",            "?(x)",   instruction<Op::IsNan>},
  {"length",           "?(x)",   instruction<CL::length>},
  {"lerp",             "x(xxx)", instruction<CL::mix>},
  {"nclamp",           "x(xxx)", instruction<CL::fclamp>},
  {"sclamp",           "N(NNN)", instruction<CL::s_clamp>},
  {"uclamp",           "N(NNN)", instruction<CL::u_clamp>},
  {"normalize",        "x(x)",   instruction<CL::normalize>},
  {"radians",          "x(x)",   instruction<CL::radians>},
  {"reflect",          "x(xx)",  reflect},
  {"refract",          "x(xx?)", refract},
  {"rsqrt",            "x(x)",   instruction<CL::rsqrt>},
  {"saturate",         "x(x)",   saturate},
  {"sign",             "N(?)",   sign},
  {"smoothstep",       "x(xxx)", instruction<CL::smoothstep>},
  {"step",             "x(xx)",  instruction<CL::step>},
  {"unpackhalf2x16",   "x(i)",   unpackHalves},
};

constexpr IntrinsicRefusal Refusals[] = {
  {"resource pushconstant ddx ddy fwidth discard",
   "only a Vulkan shader has resources, push constants and fragments",
   "compile a shader with LLVM's own SPIR-V back end"},
};
// clang-format on

constexpr Source SpvIntrinsics{"llvm.spv.", findIn<Intrinsics>, Refusals};

} // namespace spirv::sources

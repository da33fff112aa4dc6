// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// ROCm's device libraries: ocml, whose math is in the table in Math.cpp, and
// ockl, for work-items and waves.

#include "Lowering/Sources/Rocm/Rocm.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

namespace spirv::sources {

template <FPRoundingMode Rounding> static Value *narrow(SourceCall &S) {
  return S.callBuiltin(Op::FConvert, S.Ty, {S.Args[0]},
                       {false, false, Rounding});
}

// clang-format off
constexpr CallRow Conversions[] = {
  {"cvtrtn_f16_f32 cvtrtn_f16_f64 cvtrtn_f32_f64", "x(?)", narrow<FPRoundingMode::RTN>},
  {"cvtrtp_f16_f32 cvtrtp_f16_f64 cvtrtp_f32_f64", "x(?)", narrow<FPRoundingMode::RTP>},
  {"cvtrtz_f16_f32 cvtrtz_f16_f64 cvtrtz_f32_f64", "x(?)", narrow<FPRoundingMode::RTZ>},
};
// clang-format on

/// A name ends in its type: "_f32", or "_2f16" for two halves.
static Expansion findOcmlFunction(StringRef Name, FunctionType *Ty) {
  if (Expansion Found = findExpansion(Conversions, Name, Ty))
    return Found;
  auto [Stem, Suffix] = Name.rsplit('_');
  LLVMContext &Ctx = Ty->getContext();
  bool IsPair = Suffix.consume_front("2");
  Type *Float = Suffix == "f16"   ? Type::getHalfTy(Ctx)
                : Suffix == "f32" ? Type::getFloatTy(Ctx)
                : Suffix == "f64" ? Type::getDoubleTy(Ctx)
                                  : nullptr;
  return Float ? findMath(MathLibrary::Ocml, Stem,
                          IsPair ? FixedVectorType::get(Float, 2) : Float, Ty)
               : nullptr;
}

constexpr Source Ocml{"__ocml_", findOcmlFunction};

/// (integer): whether all, any or each alike are other than zero.
template <Op Code> static Value *voteInWave(SourceCall &S) {
  S.countOnWarpWidth();
  Value *Holds = S.IR.CreateIsNotNull(S.Args[0]);
  // OpenCL C compares only numbers across a sub-group.
  if (Code == Op::GroupNonUniformAllEqual)
    Holds = S.IR.CreateZExt(Holds, S.IR.getInt32Ty());
  return S.IR.CreateZExt(
      callGroup(S, Code, Scope::Subgroup, S.IR.getInt1Ty(), Holds), S.Ty);
}

static Value *rankAmongActiveLanes(SourceCall &S) {
  return countLanesBelow(S, emitBallot(S, S.IR.getTrue(), S.IR.getInt64Ty()));
}

/// HIP's __syncthreads_count() and its like count on the barrier in these.
static Value *sumOverBlock(SourceCall &S) {
  blockBarrier(S);
  return reduceGroup(S, Op::GroupIAdd, Scope::Workgroup, S.Args[0]);
}

/// Only an extension reduces a work-group by `and` or `or`. HIP asks this of
/// values that are 0 or 1, and for those it is the least or the greatest.
template <Op OfBits, Op OfBools> static Value *combineOverBlock(SourceCall &S) {
  blockBarrier(S);
  bool IsBool =
      computeKnownBits(S.Args[0], S.C.M.getDataLayout()).countMaxActiveBits() <=
      1;
  return reduceGroup(S, IsBool ? OfBools : OfBits, Scope::Workgroup, S.Args[0]);
}

template <AddressSpace Space> static Value *castTo(SourceCall &S) {
  return S.IR.CreateAddrSpaceCast(castIfInSpace(S, Space), S.Ty);
}

static Value *addAtomically(SourceCall &S) {
  return emitAtomic(S, AtomicRMWInst::FAdd,
                    S.IR.getContext().getOrInsertSyncScopeID("device"));
}

/// HIP writes to stderr only why an assertion failed, and then traps. OpenCL
/// has no such stream, so the trap is left.
static Value *dropMessage(SourceCall &S) { return getZero(S.Ty); }

// clang-format off
constexpr CallRow Functions[] = {
  {"get_global_id",           "n(i)", idByNumber<BuiltIn::GlobalInvocationId>},
  {"get_local_id",            "n(i)", idByNumber<BuiltIn::LocalInvocationId>},
  {"get_group_id",            "n(i)", idByNumber<BuiltIn::WorkgroupId>},
  {"get_global_offset",       "n(i)", idByNumber<BuiltIn::GlobalOffset>},
  {"get_global_size",         "n(i)", idByNumber<BuiltIn::GlobalSize, 1>},
  {"get_local_size",          "n(i)", idByNumber<BuiltIn::WorkgroupSize, 1>},
  {"get_enqueued_local_size", "n(i)", idByNumber<BuiltIn::EnqueuedWorkgroupSize, 1>},
  {"get_num_groups",          "n(i)", idByNumber<BuiltIn::NumWorkgroups, 1>},
  {"get_work_dim",            "n()",  id<BuiltIn::WorkDim>},
  {"get_global_linear_id",    "n()",  id<BuiltIn::GlobalLinearId>},
  {"get_local_linear_id",     "n()",  id<BuiltIn::LocalInvocationIndex>},

  {"is_local_addr",   "b(p)", isInSpace<LocalSpace>},
  {"is_private_addr", "b(p)", isInSpace<PrivateSpace>},
  {"to_global",       "p(p)", castTo<GlobalSpace>},
  {"to_local",        "p(p)", castTo<LocalSpace>},
  {"to_private",      "p(p)", castTo<PrivateSpace>},
  {"atomic_add_noret_f32",           "v(pf)", addAtomically},
  {"memtime_u64 cyclectr_u64",       "l()",   clock<Scope::Subgroup>},
  {"memrealtime_u64 steadyctr_u64",  "l()",   clock<Scope::Device>},
  {"printf_begin",                   "l(l)",  joinPrintfCalls},
  {"fprintf_stderr_begin",    "l()",           dropMessage},
  {"fprintf_append_string_n", "l(lpli)",       dropMessage},
  {"fprintf_append_args",     "l(lillllllli)", dropMessage},

  {"lane_u32",       "i()",   laneId},
  {"activelane_u32", "i()",   rankAmongActiveLanes},
  {"wfbcast_u*",     "n(ni)", readLane},
  {"wfall_i32",      "n(i)",  voteInWave<Op::GroupNonUniformAll>},
  {"wfany_i32",      "n(i)",  voteInWave<Op::GroupNonUniformAny>},
  {"wfsame_i32",     "n(i)",  voteInWave<Op::GroupNonUniformAllEqual>},
  {"wgred_add_i32",  "i(i)",  sumOverBlock},
  {"wgred_and_i32",  "i(i)",  combineOverBlock<Op::GroupBitwiseAndKHR, Op::GroupUMin>},
  {"wgred_or_i32",   "i(i)",  combineOverBlock<Op::GroupBitwiseOrKHR, Op::GroupUMax>},
};

/// What follows "wfred_", and "wfscan_", which also takes a bool.
constexpr CallRow WaveReductions[] = {
  {"add_f*",        "x(x)", overWave<Op::GroupNonUniformFAdd>},
  {"add_i* add_u*", "n(n)", overWave<Op::GroupNonUniformIAdd>},
  {"and_*",         "n(n)", overWave<Op::GroupNonUniformBitwiseAnd>},
  {"or_*",          "n(n)", overWave<Op::GroupNonUniformBitwiseOr>},
  {"xor_*",         "n(n)", overWave<Op::GroupNonUniformBitwiseXor>},
  {"max_f*",        "x(x)", overWave<Op::GroupNonUniformFMax>},
  {"max_i*",        "n(n)", overWave<Op::GroupNonUniformSMax>},
  {"max_u*",        "n(n)", overWave<Op::GroupNonUniformUMax>},
  {"min_f*",        "x(x)", overWave<Op::GroupNonUniformFMin>},
  {"min_i*",        "n(n)", overWave<Op::GroupNonUniformSMin>},
  {"min_u*",        "n(n)", overWave<Op::GroupNonUniformUMin>},
};

constexpr IntrinsicRefusal Refusals[] = {
  refuseTextures("image"),
  {"grid multi_grid gws",
   "the work-groups of an OpenCL kernel cannot wait for each other",
   "end the kernel there, and launch another"},
};
// clang-format on

static Expansion findWaveReduction(StringRef Name, FunctionType *Ty) {
  if (Name.consume_front("wfscan_") && hasType(Ty, "?(?b)"))
    Ty = FunctionType::get(Ty->getReturnType(), Ty->getParamType(0), false);
  else if (!Name.consume_front("wfred_"))
    return nullptr;
  return findExpansion(WaveReductions, Name, Ty);
}

constexpr Source Ockl{
    "__ockl_",
    findInAny<findIn<Functions>, findWaveReduction, findOcklArithmetic>,
    Refusals, findWaveWidth};

/// (flags, order, scope): OpenCL C's function, but it orders all memory
/// whatever the flags. HIP 5 makes its barriers and fences of it.
static Value *fenceAsInOpenCL(SourceCall &S) {
  constexpr unsigned LocalAndGlobal = 3;
  S.Args[0] = S.IR.getInt32(LocalAndGlobal);
  return S.IR.CreateCall(
      S.C.M.getOrInsertFunction(
          "_Z22atomic_work_item_fencej12memory_order12memory_scope",
          S.Call.getFunctionType()),
      S.Args);
}

constexpr CallRow RuntimeFunctions[] = {
    {"__atomic_work_item_fence", "v(iii)", fenceAsInOpenCL}};

constexpr Source HipRuntime{"", findIn<RuntimeFunctions>};

} // namespace spirv::sources

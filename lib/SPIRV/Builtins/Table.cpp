// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Builtins/Table.h"

#include "llvm/IR/Type.h"

namespace spirv {
namespace {

using CL = OpenCLStd;
constexpr Overload Any = Overload::Any, Integer = Overload::Integer,
                   Signed = Overload::Signed, Unsigned = Overload::Unsigned,
                   Float = Overload::Float;
constexpr Word Workgroup = Word(Scope::Workgroup),
               Subgroup = Word(Scope::Subgroup), Device = Word(Scope::Device);
constexpr Word Logical = Reduces | BoolArgument | BoolResult;
constexpr Word counts(GroupOperation How) { return Word(How) << CountShift; }

// From OpenCL C, the first row with the name and overload is used. To OpenCL C,
// the first row with the opcode whose family accepts the operands.
//
// The rest of OpenCL.std needs no rows: see extendedRow().
//
// clang-format off
constexpr BuiltinRow Rows[] = {
    {"get_work_dim",                BuiltIn::WorkDim,                   &WorkItem},
    {"get_global_size",             BuiltIn::GlobalSize,                &WorkItem},
    {"get_global_id",               BuiltIn::GlobalInvocationId,        &WorkItem},
    {"get_global_offset",           BuiltIn::GlobalOffset,              &WorkItem},
    {"get_global_linear_id",        BuiltIn::GlobalLinearId,            &WorkItem},
    {"get_local_size",              BuiltIn::WorkgroupSize,             &WorkItem},
    {"get_enqueued_local_size",     BuiltIn::EnqueuedWorkgroupSize,     &WorkItem},
    {"get_local_id",                BuiltIn::LocalInvocationId,         &WorkItem},
    {"get_local_linear_id",         BuiltIn::LocalInvocationIndex,      &WorkItem},
    {"get_num_groups",              BuiltIn::NumWorkgroups,             &WorkItem},
    {"get_group_id",                BuiltIn::WorkgroupId,               &WorkItem},
    {"get_sub_group_size",          BuiltIn::SubgroupSize,              &WorkItem},
    {"get_max_sub_group_size",      BuiltIn::SubgroupMaxSize,           &WorkItem},
    {"get_num_sub_groups",          BuiltIn::NumSubgroups,              &WorkItem},
    {"get_enqueued_num_sub_groups", BuiltIn::NumEnqueuedSubgroups,      &WorkItem},
    {"get_sub_group_id",            BuiltIn::SubgroupId,                &WorkItem},
    {"get_sub_group_local_id",      BuiltIn::SubgroupLocalInvocationId, &WorkItem},
    {"get_sub_group_eq_mask",       BuiltIn::SubgroupEqMask,            &WorkItem},
    {"get_sub_group_ge_mask",       BuiltIn::SubgroupGeMask,            &WorkItem},
    {"get_sub_group_gt_mask",       BuiltIn::SubgroupGtMask,            &WorkItem},
    {"get_sub_group_le_mask",       BuiltIn::SubgroupLeMask,            &WorkItem},
    {"get_sub_group_lt_mask",       BuiltIn::SubgroupLtMask,            &WorkItem},

    {"clamp",      CL::fclamp,      &Broadcast, Float},
    {"clamp",      CL::s_clamp,     &Broadcast, Signed},
    {"clamp",      CL::u_clamp,     &Broadcast, Unsigned},
    {"max",        CL::fmax_common, &Broadcast, Float},
    {"max",        CL::s_max,       &Broadcast, Signed},
    {"max",        CL::u_max,       &Broadcast, Unsigned},
    {"min",        CL::fmin_common, &Broadcast, Float},
    {"min",        CL::s_min,       &Broadcast, Signed},
    {"min",        CL::u_min,       &Broadcast, Unsigned},
    {"fmax",       CL::fmax,        &Broadcast},
    {"fmin",       CL::fmin,        &Broadcast},
    {"ldexp",      CL::ldexp,       &Broadcast},
    {"mix",        CL::mix,         &Broadcast},
    {"step",       CL::step,        &Broadcast},
    {"smoothstep", CL::smoothstep,  &Broadcast},
    {"printf",     CL::printf,      &Printf},

    {"popcount",                  Op::BitCount,         &Direct},
    {"bitfield_insert",           Op::BitFieldInsert,   &Direct, Any, "..uu"},
    {"bitfield_extract_signed",   Op::BitFieldSExtract, &Direct, Any, ".uu"},
    {"bitfield_extract_unsigned", Op::BitFieldUExtract, &Direct, Any, ".uu"},
    {"bit_reverse",               Op::BitReverse,       &Direct},

    {"dot",                           Op::Dot,         &Dot, Float},
    {"dot",                           Op::SDot,        &Dot},
    {"dot",                           Op::UDot,        &Dot},
    {"dot",                           Op::SUDot,       &Dot},
    {"dot_acc",                       Op::SDotAccSat,  &Dot},
    {"dot_acc",                       Op::UDotAccSat,  &Dot},
    {"dot_acc",                       Op::SUDotAccSat, &Dot},
    {"dot_4x8packed_ss_int",          Op::SDot,        &PackedDot, Any, "uu"},
    {"dot_4x8packed_uu_uint",         Op::UDot,        &PackedDot, Any, "uu"},
    {"dot_4x8packed_su_int",          Op::SUDot,       &PackedDot, Any, "uu"},
    {"dot_4x8packed_us_int",          Op::SUDot,       &PackedDot, Any, "uu", true},
    {"dot_acc_sat_4x8packed_ss_int",  Op::SDotAccSat,  &PackedDot, Any, "uu"},
    {"dot_acc_sat_4x8packed_uu_uint", Op::UDotAccSat,  &PackedDot, Any, "uuu"},
    {"dot_acc_sat_4x8packed_su_int",  Op::SUDotAccSat, &PackedDot, Any, "uu"},
    {"dot_acc_sat_4x8packed_us_int",  Op::SUDotAccSat, &PackedDot, Any, "uu", true},

    {"isequal",        Op::FOrdEqual,            &Relational},
    {"isnotequal",     Op::FUnordNotEqual,       &Relational},
    {"isgreater",      Op::FOrdGreaterThan,      &Relational},
    {"isgreaterequal", Op::FOrdGreaterThanEqual, &Relational},
    {"isless",         Op::FOrdLessThan,         &Relational},
    {"islessequal",    Op::FOrdLessThanEqual,    &Relational},
    {"islessgreater",  Op::FOrdNotEqual,         &Relational},
    {"isordered",      Op::Ordered,              &Relational},
    {"isunordered",    Op::Unordered,            &Relational},
    {"isfinite",       Op::IsFinite,             &Relational},
    {"isinf",          Op::IsInf,                &Relational},
    {"isnan",          Op::IsNan,                &Relational},
    {"isnormal",       Op::IsNormal,             &Relational},
    {"signbit",        Op::SignBitSet,           &Relational},
    {"any",            Op::Any,                  &AnyAll},
    {"all",            Op::All,                  &AnyAll},

    {"convert", Op::ConvertFToS,    &Conversion},
    {"convert", Op::ConvertFToU,    &Conversion, Any,      "", true},
    {"convert", Op::ConvertSToF,    &Conversion},
    {"convert", Op::ConvertUToF,    &Conversion, Unsigned},
    {"convert", Op::FConvert,       &Conversion},
    {"convert", Op::SConvert,       &Conversion},
    {"convert", Op::UConvert,       &Conversion, Unsigned, "", true},
    {"convert", Op::SatConvertSToU, &Conversion, Any,      "", true},
    {"convert", Op::SatConvertUToS, &Conversion, Unsigned},

    {"vload",        CL::vloadn,          &VectorLoad},
    {"vload_half",   CL::vload_halfn,     &VectorLoad},
    {"vload_half",   CL::vload_half,      &VectorLoad},
    {"vloada_half",  CL::vloada_halfn,    &VectorLoad},
    {"vstore",       CL::vstoren,         &VectorStore},
    {"vstore_half",  CL::vstore_halfn,    &VectorStore},
    {"vstore_half",  CL::vstore_halfn_r,  &VectorStore},
    {"vstore_half",  CL::vstore_half,     &VectorStore},
    {"vstore_half",  CL::vstore_half_r,   &VectorStore},
    {"vstorea_half", CL::vstorea_halfn,   &VectorStore},
    {"vstorea_half", CL::vstorea_halfn_r, &VectorStore},

    {"read_image",                  Op::ImageRead,              &ImageRead},
    {"read_image",                  Op::ImageSampleExplicitLod, &ImageRead},
    {"read_image",                  Op::Image,                  &ImageRead},
    {"write_image",                 Op::ImageWrite,             &ImageWrite},
    {"get_image_width",             Op::ImageQuerySize,         &ImageSize, Any, "", 0},
    {"get_image_height",            Op::ImageQuerySizeLod,      &ImageSize, Any, "", 1},
    {"get_image_depth",             Op::ImageQuerySizeLod,      &ImageSize, Any, "", 2},
    {"get_image_dim",               Op::ImageQuerySizeLod,      &ImageSize, Any, "", AllDimensions},
    {"get_image_array_size",        Op::ImageQuerySizeLod,      &ImageSize, Any, "", ArraySize},
    {"get_image_channel_order",     Op::ImageQueryOrder,        &ImageChannel, Any, "", 0x10B0},
    {"get_image_channel_data_type", Op::ImageQueryFormat,       &ImageChannel, Any, "", 0x10D0},
    {"get_image_num_mip_levels",    Op::ImageQueryLevels,       &Direct},
    {"get_image_num_samples",       Op::ImageQuerySamples,      &Direct},

    {"atomic_add",     Op::AtomicIAdd,                &LegacyAtomic, Integer},
    {"atomic_add",     Op::AtomicFAddEXT,             &LegacyAtomic, Float},
    {"atomic_sub",     Op::AtomicISub,                &LegacyAtomic, Integer},
    {"atomic_xchg",    Op::AtomicExchange,            &LegacyAtomic},
    {"atomic_inc",     Op::AtomicIIncrement,          &LegacyAtomic},
    {"atomic_dec",     Op::AtomicIDecrement,          &LegacyAtomic},
    {"atomic_cmpxchg", Op::AtomicCompareExchange,     &LegacyAtomic},
    {"atomic_cmpxchg", Op::AtomicCompareExchangeWeak, &LegacyAtomic},
    {"atomic_min",     Op::AtomicSMin,                &LegacyAtomic, Signed},
    {"atomic_min",     Op::AtomicUMin,                &LegacyAtomic, Unsigned},
    {"atomic_min",     Op::AtomicFMinEXT,             &LegacyAtomic, Float},
    {"atomic_max",     Op::AtomicSMax,                &LegacyAtomic, Signed},
    {"atomic_max",     Op::AtomicUMax,                &LegacyAtomic, Unsigned},
    {"atomic_max",     Op::AtomicFMaxEXT,             &LegacyAtomic, Float},
    {"atomic_and",     Op::AtomicAnd,                 &LegacyAtomic},
    {"atomic_or",      Op::AtomicOr,                  &LegacyAtomic},
    {"atomic_xor",     Op::AtomicXor,                 &LegacyAtomic},
    {"atomic_add",     Op::AtomicLoad,                &LegacyAtomic},
    {"atomic_xchg",    Op::AtomicStore,               &LegacyAtomic},
    {"atomic_xchg",    Op::AtomicFlagTestAndSet,      &LegacyAtomic},
    {"atomic_xchg",    Op::AtomicFlagClear,           &LegacyAtomic},

    {"atomic_load",                    Op::AtomicLoad,                &Atomic},
    {"atomic_store",                   Op::AtomicStore,               &Atomic},
    {"atomic_exchange",                Op::AtomicExchange,            &Atomic},
    {"atomic_fetch_add",               Op::AtomicIAdd,                &Atomic, Integer},
    {"atomic_fetch_add",               Op::AtomicFAddEXT,             &Atomic, Float},
    {"atomic_fetch_add",               Op::AtomicIIncrement,          &Atomic},
    {"atomic_fetch_sub",               Op::AtomicISub,                &Atomic},
    {"atomic_fetch_sub",               Op::AtomicIDecrement,          &Atomic},
    {"atomic_fetch_min",               Op::AtomicSMin,                &Atomic, Signed},
    {"atomic_fetch_min",               Op::AtomicUMin,                &Atomic, Unsigned},
    {"atomic_fetch_min",               Op::AtomicFMinEXT,             &Atomic, Float},
    {"atomic_fetch_max",               Op::AtomicSMax,                &Atomic, Signed},
    {"atomic_fetch_max",               Op::AtomicUMax,                &Atomic, Unsigned},
    {"atomic_fetch_max",               Op::AtomicFMaxEXT,             &Atomic, Float},
    {"atomic_fetch_and",               Op::AtomicAnd,                 &Atomic},
    {"atomic_fetch_or",                Op::AtomicOr,                  &Atomic},
    {"atomic_fetch_xor",               Op::AtomicXor,                 &Atomic},
    {"atomic_flag_test_and_set",       Op::AtomicFlagTestAndSet,      &Atomic},
    {"atomic_flag_clear",              Op::AtomicFlagClear,           &Atomic},
    {"atomic_compare_exchange_strong", Op::AtomicCompareExchange,     &CompareExchange},
    {"atomic_compare_exchange_strong", Op::AtomicCompareExchangeWeak, &CompareExchange},
    {"atomic_compare_exchange_weak",   Op::AtomicCompareExchange,     &CompareExchange},
    {"atomic_init",                    Op::Nop,                       &AtomicInit},

    {"work_group_barrier",     Op::ControlBarrier,         &Barrier, Any, "", Workgroup},
    {"barrier",                Op::ControlBarrier,         &Barrier, Any, "", Workgroup},
    {"sub_group_barrier",      Op::ControlBarrier,         &Barrier, Any, "", Subgroup},
    {"atomic_work_item_fence", Op::MemoryBarrier,          &Fence},
    {"mem_fence",              Op::MemoryBarrier,          &Fence, Any, "", MemorySemantics::AcquireRelease},
    {"read_mem_fence",         Op::MemoryBarrier,          &Fence, Any, "", MemorySemantics::Acquire},
    {"write_mem_fence",        Op::MemoryBarrier,          &Fence, Any, "", MemorySemantics::Release},
    {"get_fence",              Op::GenericPtrMemSemantics, &GetFence},

    {"async_work_group_strided_copy", Op::GroupAsyncCopy,  &AsyncCopy, Any, "uKuu"},
    {"async_work_group_copy",         Op::GroupAsyncCopy,  &AsyncCopy},
    {"wait_group_events",             Op::GroupWaitEvents, &Scoped, Any, "", Workgroup},
    {"clock_read_device",             Op::ReadClockKHR,    &Scoped, Any, "", Device},
    {"clock_read_work_group",         Op::ReadClockKHR,    &Scoped, Any, "", Workgroup},
    {"clock_read_sub_group",          Op::ReadClockKHR,    &Scoped, Any, "", Subgroup},
    {"clock_read_hilo_device",        Op::ReadClockKHR,    &Scoped, Any, "", Device},
    {"clock_read_hilo_work_group",    Op::ReadClockKHR,    &Scoped, Any, "", Workgroup},
    {"clock_read_hilo_sub_group",     Op::ReadClockKHR,    &Scoped, Any, "", Subgroup},

    // These follow "work_" or "sub_". A reduction's kind goes before its last word.
    {"group_all",         Op::GroupAll,           &Group, Any,      "", BoolArgument | BoolResult},
    {"group_any",         Op::GroupAny,           &Group, Any,      "", BoolArgument | BoolResult},
    {"group_broadcast",   Op::GroupBroadcast,     &Group, Any,      "u*"},
    {"group_add",         Op::GroupIAdd,          &Group, Integer,  "", Reduces},
    {"group_add",         Op::GroupFAdd,          &Group, Float,    "", Reduces},
    {"group_min",         Op::GroupSMin,          &Group, Signed,   "", Reduces},
    {"group_min",         Op::GroupUMin,          &Group, Unsigned, "", Reduces},
    {"group_min",         Op::GroupFMin,          &Group, Float,    "", Reduces},
    {"group_max",         Op::GroupSMax,          &Group, Signed,   "", Reduces},
    {"group_max",         Op::GroupUMax,          &Group, Unsigned, "", Reduces},
    {"group_max",         Op::GroupFMax,          &Group, Float,    "", Reduces},
    {"group_mul",         Op::GroupIMulKHR,       &Group, Integer,  "", Reduces},
    {"group_mul",         Op::GroupFMulKHR,       &Group, Float,    "", Reduces},
    {"group_bitwise_and", Op::GroupBitwiseAndKHR, &Group, Any,      "", Reduces},
    {"group_bitwise_or",  Op::GroupBitwiseOrKHR,  &Group, Any,      "", Reduces},
    {"group_bitwise_xor", Op::GroupBitwiseXorKHR, &Group, Any,      "", Reduces},
    {"group_and",         Op::GroupBitwiseAndKHR, &Group, Any,      "", Reduces},
    {"group_or",          Op::GroupBitwiseOrKHR,  &Group, Any,      "", Reduces},
    {"group_xor",         Op::GroupBitwiseXorKHR, &Group, Any,      "", Reduces},
    {"group_logical_and", Op::GroupLogicalAndKHR, &Group, Any,      "", Logical},
    {"group_logical_or",  Op::GroupLogicalOrKHR,  &Group, Any,      "", Logical},
    {"group_logical_xor", Op::GroupLogicalXorKHR, &Group, Any,      "", Logical},

    {"group_non_uniform_add",         Op::GroupNonUniformIAdd,       &Group, Integer,  ".u", Reduces},
    {"group_non_uniform_add",         Op::GroupNonUniformFAdd,       &Group, Float,    ".u", Reduces},
    {"group_non_uniform_mul",         Op::GroupNonUniformIMul,       &Group, Integer,  ".u", Reduces},
    {"group_non_uniform_mul",         Op::GroupNonUniformFMul,       &Group, Float,    ".u", Reduces},
    {"group_non_uniform_min",         Op::GroupNonUniformSMin,       &Group, Signed,   ".u", Reduces},
    {"group_non_uniform_min",         Op::GroupNonUniformUMin,       &Group, Unsigned, "",   Reduces},
    {"group_non_uniform_min",         Op::GroupNonUniformFMin,       &Group, Float,    ".u", Reduces},
    {"group_non_uniform_max",         Op::GroupNonUniformSMax,       &Group, Signed,   ".u", Reduces},
    {"group_non_uniform_max",         Op::GroupNonUniformUMax,       &Group, Unsigned, "",   Reduces},
    {"group_non_uniform_max",         Op::GroupNonUniformFMax,       &Group, Float,    ".u", Reduces},
    {"group_non_uniform_and",         Op::GroupNonUniformBitwiseAnd, &Group, Any,      ".u", Reduces},
    {"group_non_uniform_or",          Op::GroupNonUniformBitwiseOr,  &Group, Any,      ".u", Reduces},
    {"group_non_uniform_xor",         Op::GroupNonUniformBitwiseXor, &Group, Any,      ".u", Reduces},
    {"group_non_uniform_logical_and", Op::GroupNonUniformLogicalAnd, &Group, Any,      ".u", Logical},
    {"group_non_uniform_logical_or",  Op::GroupNonUniformLogicalOr,  &Group, Any,      ".u", Logical},
    {"group_non_uniform_logical_xor", Op::GroupNonUniformLogicalXor, &Group, Any,      ".u", Logical},

    {"group_elect",                 Op::GroupNonUniformElect,            &Group, Any, "",   BoolResult},
    {"group_non_uniform_all",       Op::GroupNonUniformAll,              &Group, Any, "",   BoolArgument | BoolResult},
    {"group_non_uniform_any",       Op::GroupNonUniformAny,              &Group, Any, "",   BoolArgument | BoolResult},
    {"group_non_uniform_all_equal", Op::GroupNonUniformAllEqual,         &Group, Any, "",   BoolResult},
    {"group_non_uniform_broadcast", Op::GroupNonUniformBroadcast,        &Group, Any, "uu"},
    {"group_broadcast_first",       Op::GroupNonUniformBroadcastFirst,   &Group, Any, "u"},
    {"group_ballot",                Op::GroupNonUniformBallot,           &Group, Any, "",   BoolArgument},
    {"group_inverse_ballot",        Op::GroupNonUniformInverseBallot,    &Group, Any, "u",  BoolResult},
    {"group_ballot_bit_extract",    Op::GroupNonUniformBallotBitExtract, &Group, Any, "uu", BoolResult},
    {"group_ballot_bit_count",      Op::GroupNonUniformBallotBitCount,   &Group, Any, "u",  counts(GroupOperation::Reduce)},
    {"group_ballot_inclusive_scan", Op::GroupNonUniformBallotBitCount,   &Group, Any, "u",  counts(GroupOperation::InclusiveScan)},
    {"group_ballot_exclusive_scan", Op::GroupNonUniformBallotBitCount,   &Group, Any, "u",  counts(GroupOperation::ExclusiveScan)},
    {"group_ballot_find_lsb",       Op::GroupNonUniformBallotFindLSB,    &Group, Any, "u"},
    {"group_ballot_find_msb",       Op::GroupNonUniformBallotFindMSB,    &Group, Any, "u"},
    {"group_shuffle",               Op::GroupNonUniformShuffle,          &Group, Any, ".u"},
    {"group_shuffle_xor",           Op::GroupNonUniformShuffleXor,       &Group, Any, ".u"},
    {"group_shuffle_up",            Op::GroupNonUniformShuffleUp,        &Group, Any, ".u"},
    {"group_shuffle_down",          Op::GroupNonUniformShuffleDown,      &Group, Any, ".u"},
    {"group_rotate",                Op::GroupNonUniformRotateKHR,        &Group},
    {"group_clustered_rotate",      Op::GroupNonUniformRotateKHR,        &Group, Any, "..u"},

    {"intel_sub_group_shuffle",           Op::SubgroupShuffleINTEL,              &Direct, Any, ".u"},
    {"intel_sub_group_shuffle_xor",       Op::SubgroupShuffleXorINTEL,           &Direct, Any, ".u"},
    {"intel_sub_group_shuffle_up",        Op::SubgroupShuffleUpINTEL,            &Direct, Any, "..u"},
    {"intel_sub_group_shuffle_down",      Op::SubgroupShuffleDownINTEL,          &Direct, Any, "..u"},
    {"intel_sub_group_block_read",        Op::SubgroupBlockReadINTEL,            &SubgroupBlock},
    {"intel_sub_group_block_read",        Op::SubgroupImageBlockReadINTEL,       &SubgroupBlock},
    {"intel_sub_group_block_write",       Op::SubgroupBlockWriteINTEL,           &SubgroupBlock},
    {"intel_sub_group_block_write",       Op::SubgroupImageBlockWriteINTEL,      &SubgroupBlock},
    {"intel_sub_group_block_prefetch",    Op::SubgroupBlockPrefetchINTEL,        &BlockPrefetch},
    {"intel_sub_group_media_block_read",  Op::SubgroupImageMediaBlockReadINTEL,  &MediaBlock},
    {"intel_sub_group_media_block_write", Op::SubgroupImageMediaBlockWriteINTEL, &MediaBlock, Any, "...u"},
    {"intel_work_group_barrier_arrive",   Op::ControlBarrierArriveINTEL,         &Barrier, Any, "", Workgroup},
    {"intel_work_group_barrier_wait",     Op::ControlBarrierWaitINTEL,           &Barrier, Any, "", Workgroup},
    {"intel_convert_bfloat",              Op::ConvertFToBF16INTEL,               &BFloatConversion},
    {"intel_convert_as_bfloat",           Op::ConvertBF16ToFINTEL,               &BFloatConversion},
    {AvcPrefix,                           Op::Nop,                               &MotionEstimation},

    {"__read_pipe_2",                   Op::ReadPipe,                     &Pipe},
    {"__write_pipe_2",                  Op::WritePipe,                    &Pipe},
    {"__read_pipe_4",                   Op::ReservedReadPipe,             &Pipe},
    {"__write_pipe_4",                  Op::ReservedWritePipe,            &Pipe},
    {"__read_pipe_2_bl",                Op::ReadPipeBlockingINTEL,        &Pipe},
    {"__write_pipe_2_bl",               Op::WritePipeBlockingINTEL,       &Pipe},
    {"__reserve_read_pipe",             Op::ReserveReadPipePackets,       &Pipe},
    {"__reserve_write_pipe",            Op::ReserveWritePipePackets,      &Pipe},
    {"__commit_read_pipe",              Op::CommitReadPipe,               &Pipe},
    {"__commit_write_pipe",             Op::CommitWritePipe,              &Pipe},
    {"__get_pipe_num_packets_ro",       Op::GetNumPipePackets,            &Pipe},
    {"__get_pipe_num_packets_wo",       Op::GetNumPipePackets,            &Pipe},
    {"__get_pipe_max_packets_ro",       Op::GetMaxPipePackets,            &Pipe},
    {"__get_pipe_max_packets_wo",       Op::GetMaxPipePackets,            &Pipe},
    {"__work_group_reserve_read_pipe",  Op::GroupReserveReadPipePackets,  &Scoped, Any, "", Workgroup},
    {"__work_group_reserve_write_pipe", Op::GroupReserveWritePipePackets, &Scoped, Any, "", Workgroup},
    {"__work_group_commit_read_pipe",   Op::GroupCommitReadPipe,          &Scoped, Any, "", Workgroup},
    {"__work_group_commit_write_pipe",  Op::GroupCommitWritePipe,         &Scoped, Any, "", Workgroup},
    {"__sub_group_reserve_read_pipe",   Op::GroupReserveReadPipePackets,  &Scoped, Any, "", Subgroup},
    {"__sub_group_reserve_write_pipe",  Op::GroupReserveWritePipePackets, &Scoped, Any, "", Subgroup},
    {"__sub_group_commit_read_pipe",    Op::GroupCommitReadPipe,          &Scoped, Any, "", Subgroup},
    {"__sub_group_commit_write_pipe",   Op::GroupCommitWritePipe,         &Scoped, Any, "", Subgroup},
    {"is_valid_reserve_id",             Op::IsValidReserveId,             &Direct},

    {"__to_global",  Op::GenericCastToPtrExplicit, &AddressCast, Any, "", Word(StorageClass::CrossWorkgroup)},
    {"__to_local",   Op::GenericCastToPtrExplicit, &AddressCast, Any, "", Word(StorageClass::Workgroup)},
    {"__to_private", Op::GenericCastToPtrExplicit, &AddressCast, Any, "", Word(StorageClass::Function)},

    {"ndrange_1D", Op::BuildNDRange, &NDRange, Any, "u*", 1},
    {"ndrange_2D", Op::BuildNDRange, &NDRange, Any, "K*", 2},
    {"ndrange_3D", Op::BuildNDRange, &NDRange, Any, "K*", 3},

    {"__enqueue_kernel_basic",          Op::EnqueueKernel, &Enqueue},
    {"__enqueue_kernel_basic_events",   Op::EnqueueKernel, &Enqueue, Any, "", WithEvents},
    {"__enqueue_kernel_varargs",        Op::EnqueueKernel, &Enqueue, Any, "", WithLocalSizes},
    {"__enqueue_kernel_events_varargs", Op::EnqueueKernel, &Enqueue, Any, "", WithEvents | WithLocalSizes},

    {"__get_kernel_work_group_size_impl",                    Op::GetKernelWorkGroupSize,                  &KernelQuery},
    {"__get_kernel_preferred_work_group_size_multiple_impl", Op::GetKernelPreferredWorkGroupSizeMultiple, &KernelQuery},
    {"__get_kernel_max_sub_group_size_for_ndrange_impl",     Op::GetKernelNDrangeMaxSubGroupSize,         &KernelQuery},
    {"__get_kernel_sub_group_count_for_ndrange_impl",        Op::GetKernelNDrangeSubGroupCount,           &KernelQuery},

    {"enqueue_marker",               Op::EnqueueMarker,             &Direct, Any, ".uk"},
    {"retain_event",                 Op::RetainEvent,               &Direct},
    {"release_event",                Op::ReleaseEvent,              &Direct},
    {"create_user_event",            Op::CreateUserEvent,           &Direct},
    {"is_valid_event",               Op::IsValidEvent,              &Direct},
    {"set_user_event_status",        Op::SetUserEventStatus,        &Direct},
    {"capture_event_profiling_info", Op::CaptureEventProfilingInfo, &Direct, Any, "..p"},
    {"get_default_queue",            Op::GetDefaultQueue,           &Direct},
};
// clang-format on

bool covers(Overload For, const ParamType &First) {
  Type *Ty = First.pointee() ? First.pointee() : First.Ty;
  if (For == Any || !Ty)
    return For == Any;
  if (!Ty->isIntOrIntVectorTy())
    return For == Float && Ty->isFPOrFPVectorTy();
  return For == Integer || For == (First.isUnsigned() ? Unsigned : Signed);
}

} // namespace

/// An instruction of OpenCL.std has the function's name, after "s_" or "u_" if
/// the sign matters.
BuiltinRow extendedRow(const Entry &E) {
  StringRef Name = E.name();
  if (!Name.consume_front("s_"))
    Name.consume_front("u_");
  Opcode Code(Kind::OpenCLStd, E.Value);
  return {Name, Code, &Direct, Any, friendlySignature(Code)};
}

std::optional<BuiltinRow> findBuiltin(StringRef Key, const ParamType &First) {
  for (const BuiltinRow &Row : Rows)
    if (Row.Name == Key && covers(Row.For, First))
      return Row;
  const Entry *E = findEntry(Kind::OpenCLStd, Key);
  if (!E && covers(Integer, First))
    E = findEntry(Kind::OpenCLStd,
                  ((First.isUnsigned() ? "u_" : "s_") + Key).str());
  if (E && extendedRow(*E).Name == Key)
    return extendedRow(*E);
  return std::nullopt;
}

ArrayRef<BuiltinRow> rowsFor(Opcode Code) {
  ArrayRef<BuiltinRow> Run = ArrayRef(Rows).drop_until(
      [&](const BuiltinRow &R) { return R.Code == Code; });
  while (!Run.empty() && Run.back().Code != Code)
    Run = Run.drop_back();
  return Run;
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The table of OpenCL C's builtins.

#include "Builtins/Table.h"

namespace spirv {
namespace {

using namespace param;
using namespace shape;
using CL = OpenCLStd;

constexpr Word Workgroup = Word(Scope::Workgroup),
               Subgroup = Word(Scope::Subgroup), Device = Word(Scope::Device);
constexpr Word Logical = Reduces | BoolArgument | BoolResult;
constexpr Word counts(GroupOperation How) { return Word(How) << CountShift; }

// From OpenCL C, the first row with the name whose instruction suits the first
// argument is used. To OpenCL C, the first row with the opcode whose shape
// accepts the operands, so the functions of OpenCL C 1.2 precede those of 2.0.
//
// The rest of OpenCL.std needs no rows: see makeExtendedRow().
//
// clang-format off
constexpr BuiltinRow CoreFunctions[] = {
    {"get_work_dim",                BuiltIn::WorkDim,                   &WorkItem},
    {"get_global_size",             BuiltIn::GlobalSize,                &WorkItem, {}, 1},
    {"get_global_id",               BuiltIn::GlobalInvocationId,        &WorkItem},
    {"get_global_offset",           BuiltIn::GlobalOffset,              &WorkItem},
    {"get_global_linear_id",        BuiltIn::GlobalLinearId,            &WorkItem},
    {"get_local_size",              BuiltIn::WorkgroupSize,             &WorkItem, {}, 1},
    {"get_enqueued_local_size",     BuiltIn::EnqueuedWorkgroupSize,     &WorkItem, {}, 1},
    {"get_local_id",                BuiltIn::LocalInvocationId,         &WorkItem},
    {"get_local_linear_id",         BuiltIn::LocalInvocationIndex,      &WorkItem},
    {"get_num_groups",              BuiltIn::NumWorkgroups,             &WorkItem, {}, 1},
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

    {"clamp",      CL::fclamp,      &Broadcast},
    {"clamp",      CL::s_clamp,     &Broadcast},
    {"clamp",      CL::u_clamp,     &Broadcast},
    {"max",        CL::fmax_common, &Broadcast},
    {"max",        CL::s_max,       &Broadcast},
    {"max",        CL::u_max,       &Broadcast},
    {"min",        CL::fmin_common, &Broadcast},
    {"min",        CL::s_min,       &Broadcast},
    {"min",        CL::u_min,       &Broadcast},
    {"fmax",       CL::fmax,        &Broadcast},
    {"fmin",       CL::fmin,        &Broadcast},
    {"ldexp",      CL::ldexp,       &Broadcast},
    {"mix",        CL::mix,         &Broadcast},
    {"step",       CL::step,        &Broadcast},
    {"smoothstep", CL::smoothstep,  &Broadcast},
    {"printf",     CL::printf,      &Printf},

    {"popcount",                  Op::BitCount,         &Direct},
    {"bitfield_insert",           Op::BitFieldInsert,   &Direct, {Plain, Plain, Unsigned, Unsigned}},
    {"bitfield_extract_signed",   Op::BitFieldSExtract, &Direct, {Plain, Unsigned, Unsigned}},
    {"bitfield_extract_unsigned", Op::BitFieldUExtract, &Direct, {Plain, Unsigned, Unsigned}},
    {"bit_reverse",               Op::BitReverse,       &Direct},

    {"dot",                           Op::Dot,         &Dot},
    {"dot",                           Op::SDot,        &Dot},
    {"dot",                           Op::UDot,        &Dot},
    {"dot",                           Op::SUDot,       &Dot},
    {"dot_acc",                       Op::SDotAccSat,  &Dot},
    {"dot_acc",                       Op::UDotAccSat,  &Dot},
    {"dot_acc",                       Op::SUDotAccSat, &Dot},
    {"dot_4x8packed_ss_int",          Op::SDot,        &PackedDot, {Unsigned, Unsigned}},
    {"dot_4x8packed_uu_uint",         Op::UDot,        &PackedDot, {Unsigned, Unsigned}},
    {"dot_4x8packed_su_int",          Op::SUDot,       &PackedDot, {Unsigned, Unsigned}},
    {"dot_4x8packed_us_int",          Op::SUDot,       &PackedDot, {Unsigned, Unsigned}, SwapsOperands},
    {"dot_acc_sat_4x8packed_ss_int",  Op::SDotAccSat,  &PackedDot, {Unsigned, Unsigned}},
    {"dot_acc_sat_4x8packed_uu_uint", Op::UDotAccSat,  &PackedDot, {Unsigned, Unsigned, Unsigned}},
    {"dot_acc_sat_4x8packed_su_int",  Op::SUDotAccSat, &PackedDot, {Unsigned, Unsigned}},
    {"dot_acc_sat_4x8packed_us_int",  Op::SUDotAccSat, &PackedDot, {Unsigned, Unsigned}, SwapsOperands},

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
    {"convert", Op::ConvertFToU,    &Conversion},
    {"convert", Op::ConvertSToF,    &Conversion},
    {"convert", Op::ConvertUToF,    &Conversion},
    {"convert", Op::FConvert,       &Conversion},
    {"convert", Op::SConvert,       &Conversion},
    {"convert", Op::UConvert,       &Conversion},
    {"convert", Op::SatConvertSToU, &Conversion},
    {"convert", Op::SatConvertUToS, &Conversion},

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
    {"get_image_width",             Op::ImageQuerySize,         &ImageSize, {}, Width},
    {"get_image_height",            Op::ImageQuerySizeLod,      &ImageSize, {}, Height},
    {"get_image_depth",             Op::ImageQuerySizeLod,      &ImageSize, {}, Depth},
    {"get_image_dim",               Op::ImageQuerySizeLod,      &ImageSize, {}, AllDimensions},
    {"get_image_array_size",        Op::ImageQuerySizeLod,      &ImageSize, {}, ArraySize},
    {"get_image_channel_order",     Op::ImageQueryOrder,        &ImageChannel, {}, 0x10B0},
    {"get_image_channel_data_type", Op::ImageQueryFormat,       &ImageChannel, {}, 0x10D0},
    {"get_image_num_mip_levels",    Op::ImageQueryLevels,       &Direct},
    {"get_image_num_samples",       Op::ImageQuerySamples,      &Direct},

    {"atomic_add",     Op::AtomicIAdd,                &LegacyAtomic},
    {"atomic_sub",     Op::AtomicISub,                &LegacyAtomic},
    {"atomic_xchg",    Op::AtomicExchange,            &LegacyAtomic},
    {"atomic_inc",     Op::AtomicIIncrement,          &LegacyAtomic},
    {"atomic_dec",     Op::AtomicIDecrement,          &LegacyAtomic},
    {"atomic_cmpxchg", Op::AtomicCompareExchange,     &LegacyAtomic},
    {"atomic_cmpxchg", Op::AtomicCompareExchangeWeak, &LegacyAtomic},
    {"atomic_min",     Op::AtomicSMin,                &LegacyAtomic},
    {"atomic_min",     Op::AtomicUMin,                &LegacyAtomic},
    {"atomic_max",     Op::AtomicSMax,                &LegacyAtomic},
    {"atomic_max",     Op::AtomicUMax,                &LegacyAtomic},
    {"atomic_and",     Op::AtomicAnd,                 &LegacyAtomic},
    {"atomic_or",      Op::AtomicOr,                  &LegacyAtomic},
    {"atomic_xor",     Op::AtomicXor,                 &LegacyAtomic},
    {"atomic_xchg",    Op::AtomicStore,               &LegacyAtomic},
    {"atomic_xchg",    Op::AtomicFlagTestAndSet,      &LegacyAtomic},
    {"atomic_xchg",    Op::AtomicFlagClear,           &LegacyAtomic},

    {"atomic_load",                    Op::AtomicLoad,                &Atomic},
    {"atomic_store",                   Op::AtomicStore,               &Atomic},
    {"atomic_exchange",                Op::AtomicExchange,            &Atomic},
    {"atomic_fetch_add",               Op::AtomicFAddEXT,             &Atomic},
    {"atomic_fetch_add",               Op::AtomicIAdd,                &Atomic},
    {"atomic_fetch_add",               Op::AtomicIIncrement,          &Atomic},
    {"atomic_fetch_sub",               Op::AtomicISub,                &Atomic},
    {"atomic_fetch_sub",               Op::AtomicIDecrement,          &Atomic},
    {"atomic_fetch_min",               Op::AtomicSMin,                &Atomic},
    {"atomic_fetch_min",               Op::AtomicUMin,                &Atomic},
    {"atomic_fetch_min",               Op::AtomicFMinEXT,             &Atomic},
    {"atomic_fetch_max",               Op::AtomicSMax,                &Atomic},
    {"atomic_fetch_max",               Op::AtomicUMax,                &Atomic},
    {"atomic_fetch_max",               Op::AtomicFMaxEXT,             &Atomic},
    {"atomic_fetch_and",               Op::AtomicAnd,                 &Atomic},
    {"atomic_fetch_or",                Op::AtomicOr,                  &Atomic},
    {"atomic_fetch_xor",               Op::AtomicXor,                 &Atomic},
    {"atomic_flag_test_and_set",       Op::AtomicFlagTestAndSet,      &Atomic},
    {"atomic_flag_clear",              Op::AtomicFlagClear,           &Atomic},
    {"atomic_compare_exchange_strong", Op::AtomicCompareExchange,     &CompareExchange},
    {"atomic_compare_exchange_strong", Op::AtomicCompareExchangeWeak, &CompareExchange},
    {"atomic_compare_exchange_weak",   Op::AtomicCompareExchange,     &CompareExchange},
    {"atomic_init",                    Op::Nop,                       &AtomicInit},

    {"barrier",                Op::ControlBarrier,         &LegacyBarrier, {}, Workgroup},
    {"work_group_barrier",     Op::ControlBarrier,         &Barrier, {}, Workgroup},
    {"sub_group_barrier",      Op::ControlBarrier,         &Barrier, {}, Subgroup},
    {"mem_fence",              Op::MemoryBarrier,          &LegacyFence, {}, MemorySemantics::AcquireRelease},
    {"read_mem_fence",         Op::MemoryBarrier,          &LegacyFence, {}, MemorySemantics::Acquire},
    {"write_mem_fence",        Op::MemoryBarrier,          &LegacyFence, {}, MemorySemantics::Release},
    {"atomic_work_item_fence", Op::MemoryBarrier,          &Fence},
    {"get_fence",              Op::GenericPtrMemSemantics, &GetFence},

    {"async_work_group_strided_copy", Op::GroupAsyncCopy,  &AsyncCopy, {Unsigned, Const | Unsigned, Unsigned, Unsigned}},
    {"async_work_group_copy",         Op::GroupAsyncCopy,  &AsyncCopy},
    {"wait_group_events",             Op::GroupWaitEvents, &Scoped, {}, Workgroup},
    {"clock_read_device",             Op::ReadClockKHR,    &Clock, {}, Device},
    {"clock_read_work_group",         Op::ReadClockKHR,    &Clock, {}, Workgroup},
    {"clock_read_sub_group",          Op::ReadClockKHR,    &Clock, {}, Subgroup},
    {"clock_read_hilo_device",        Op::ReadClockKHR,    &ClockHalves, {}, Device},
    {"clock_read_hilo_work_group",    Op::ReadClockKHR,    &ClockHalves, {}, Workgroup},
    {"clock_read_hilo_sub_group",     Op::ReadClockKHR,    &ClockHalves, {}, Subgroup},

    // These follow "work_" or "sub_". A reduction's kind goes before its last word.
    {"group_all",         Op::GroupAll,           &Group, {}, BoolArgument | BoolResult},
    {"group_any",         Op::GroupAny,           &Group, {}, BoolArgument | BoolResult},
    {"group_broadcast",   Op::GroupBroadcast,     &Group, AllUnsigned},
    {"group_add",         Op::GroupFAdd,          &Group, {}, Reduces},
    {"group_add",         Op::GroupIAdd,          &Group, {}, Reduces},
    {"group_min",         Op::GroupSMin,          &Group, {}, Reduces},
    {"group_min",         Op::GroupUMin,          &Group, {}, Reduces},
    {"group_min",         Op::GroupFMin,          &Group, {}, Reduces},
    {"group_max",         Op::GroupSMax,          &Group, {}, Reduces},
    {"group_max",         Op::GroupUMax,          &Group, {}, Reduces},
    {"group_max",         Op::GroupFMax,          &Group, {}, Reduces},
    {"group_mul",         Op::GroupFMulKHR,       &Group, {}, Reduces | OnlyWorkGroup},
    {"group_mul",         Op::GroupIMulKHR,       &Group, {}, Reduces | OnlyWorkGroup},
    {"group_and",         Op::GroupBitwiseAndKHR, &Group, {}, Reduces | OnlyWorkGroup},
    {"group_or",          Op::GroupBitwiseOrKHR,  &Group, {}, Reduces | OnlyWorkGroup},
    {"group_xor",         Op::GroupBitwiseXorKHR, &Group, {}, Reduces | OnlyWorkGroup},
    {"group_bitwise_and", Op::GroupBitwiseAndKHR, &Group, {}, Reduces | OnlyWorkGroup},
    {"group_bitwise_or",  Op::GroupBitwiseOrKHR,  &Group, {}, Reduces | OnlyWorkGroup},
    {"group_bitwise_xor", Op::GroupBitwiseXorKHR, &Group, {}, Reduces | OnlyWorkGroup},
    {"group_logical_and", Op::GroupLogicalAndKHR, &Group, {}, Logical | OnlyWorkGroup},
    {"group_logical_or",  Op::GroupLogicalOrKHR,  &Group, {}, Logical | OnlyWorkGroup},
    {"group_logical_xor", Op::GroupLogicalXorKHR, &Group, {}, Logical | OnlyWorkGroup},

    {"group_non_uniform_add",         Op::GroupNonUniformFAdd,       &Group, {}, Reduces},
    {"group_non_uniform_add",         Op::GroupNonUniformIAdd,       &Group, {}, Reduces},
    {"group_non_uniform_mul",         Op::GroupNonUniformFMul,       &Group, {}, Reduces},
    {"group_non_uniform_mul",         Op::GroupNonUniformIMul,       &Group, {}, Reduces},
    {"group_non_uniform_min",         Op::GroupNonUniformSMin,       &Group, {}, Reduces},
    {"group_non_uniform_min",         Op::GroupNonUniformUMin,       &Group, {}, Reduces},
    {"group_non_uniform_min",         Op::GroupNonUniformFMin,       &Group, {}, Reduces},
    {"group_non_uniform_max",         Op::GroupNonUniformSMax,       &Group, {}, Reduces},
    {"group_non_uniform_max",         Op::GroupNonUniformUMax,       &Group, {}, Reduces},
    {"group_non_uniform_max",         Op::GroupNonUniformFMax,       &Group, {}, Reduces},
    {"group_non_uniform_and",         Op::GroupNonUniformBitwiseAnd, &Group, {}, Reduces},
    {"group_non_uniform_or",          Op::GroupNonUniformBitwiseOr,  &Group, {}, Reduces},
    {"group_non_uniform_xor",         Op::GroupNonUniformBitwiseXor, &Group, {}, Reduces},
    {"group_non_uniform_logical_and", Op::GroupNonUniformLogicalAnd, &Group, {}, Logical},
    {"group_non_uniform_logical_or",  Op::GroupNonUniformLogicalOr,  &Group, {}, Logical},
    {"group_non_uniform_logical_xor", Op::GroupNonUniformLogicalXor, &Group, {}, Logical},

    {"group_elect",                 Op::GroupNonUniformElect,            &Group, {}, BoolResult},
    {"group_non_uniform_all",       Op::GroupNonUniformAll,              &Group, {}, BoolArgument | BoolResult},
    {"group_non_uniform_any",       Op::GroupNonUniformAny,              &Group, {}, BoolArgument | BoolResult},
    {"group_non_uniform_all_equal", Op::GroupNonUniformAllEqual,         &Group, {}, BoolResult},
    {"group_non_uniform_broadcast", Op::GroupNonUniformBroadcast,        &Group, {Unsigned, Unsigned}},
    {"group_broadcast_first",       Op::GroupNonUniformBroadcastFirst,   &Group, {Unsigned}},
    {"group_ballot",                Op::GroupNonUniformBallot,           &Group, {}, BoolArgument},
    {"group_inverse_ballot",        Op::GroupNonUniformInverseBallot,    &Group, {Unsigned}, BoolResult},
    {"group_ballot_bit_extract",    Op::GroupNonUniformBallotBitExtract, &Group, {Unsigned, Unsigned}, BoolResult},
    {"group_ballot_bit_count",      Op::GroupNonUniformBallotBitCount,   &Group, {Unsigned}, counts(GroupOperation::Reduce)},
    {"group_ballot_inclusive_scan", Op::GroupNonUniformBallotBitCount,   &Group, {Unsigned}, counts(GroupOperation::InclusiveScan)},
    {"group_ballot_exclusive_scan", Op::GroupNonUniformBallotBitCount,   &Group, {Unsigned}, counts(GroupOperation::ExclusiveScan)},
    {"group_ballot_find_lsb",       Op::GroupNonUniformBallotFindLSB,    &Group, {Unsigned}},
    {"group_ballot_find_msb",       Op::GroupNonUniformBallotFindMSB,    &Group, {Unsigned}},
    {"group_shuffle",               Op::GroupNonUniformShuffle,          &Group, {Plain, Unsigned}},
    {"group_shuffle_xor",           Op::GroupNonUniformShuffleXor,       &Group, {Plain, Unsigned}},
    {"group_shuffle_up",            Op::GroupNonUniformShuffleUp,        &Group, {Plain, Unsigned}},
    {"group_shuffle_down",          Op::GroupNonUniformShuffleDown,      &Group, {Plain, Unsigned}},
    {"group_rotate",                Op::GroupNonUniformRotateKHR,        &Group},
    {"group_clustered_rotate",      Op::GroupNonUniformRotateKHR,        &Group, {Plain, Plain, Unsigned}, TakesClusterSize},

    {"__read_pipe_2",                   Op::ReadPipe,                     &Pipe},
    {"__write_pipe_2",                  Op::WritePipe,                    &Pipe},
    {"__read_pipe_4",                   Op::ReservedReadPipe,             &Pipe},
    {"__write_pipe_4",                  Op::ReservedWritePipe,            &Pipe},
    {"__reserve_read_pipe",             Op::ReserveReadPipePackets,       &Pipe},
    {"__reserve_write_pipe",            Op::ReserveWritePipePackets,      &Pipe},
    {"__commit_read_pipe",              Op::CommitReadPipe,               &Pipe},
    {"__commit_write_pipe",             Op::CommitWritePipe,              &Pipe},
    {"__get_pipe_num_packets_ro",       Op::GetNumPipePackets,            &Pipe},
    {"__get_pipe_num_packets_wo",       Op::GetNumPipePackets,            &Pipe},
    {"__get_pipe_max_packets_ro",       Op::GetMaxPipePackets,            &Pipe},
    {"__get_pipe_max_packets_wo",       Op::GetMaxPipePackets,            &Pipe},
    {"__work_group_reserve_read_pipe",  Op::GroupReserveReadPipePackets,  &Scoped, {}, Workgroup},
    {"__work_group_reserve_write_pipe", Op::GroupReserveWritePipePackets, &Scoped, {}, Workgroup},
    {"__work_group_commit_read_pipe",   Op::GroupCommitReadPipe,          &Scoped, {}, Workgroup},
    {"__work_group_commit_write_pipe",  Op::GroupCommitWritePipe,         &Scoped, {}, Workgroup},
    {"__sub_group_reserve_read_pipe",   Op::GroupReserveReadPipePackets,  &Scoped, {}, Subgroup},
    {"__sub_group_reserve_write_pipe",  Op::GroupReserveWritePipePackets, &Scoped, {}, Subgroup},
    {"__sub_group_commit_read_pipe",    Op::GroupCommitReadPipe,          &Scoped, {}, Subgroup},
    {"__sub_group_commit_write_pipe",   Op::GroupCommitWritePipe,         &Scoped, {}, Subgroup},
    {"is_valid_reserve_id",             Op::IsValidReserveId,             &Direct},

    {"__to_global",  Op::GenericCastToPtrExplicit, &AddressCast, {}, Word(StorageClass::CrossWorkgroup)},
    {"__to_local",   Op::GenericCastToPtrExplicit, &AddressCast, {}, Word(StorageClass::Workgroup)},
    {"__to_private", Op::GenericCastToPtrExplicit, &AddressCast, {}, Word(StorageClass::Function)},

    {"ndrange_1D", Op::BuildNDRange, &NDRange, AllUnsigned, 1},
    {"ndrange_2D", Op::BuildNDRange, &NDRange, AllUnsigned.withFrom(0, Const), 2},
    {"ndrange_3D", Op::BuildNDRange, &NDRange, AllUnsigned.withFrom(0, Const), 3},

    {"__enqueue_kernel_basic",          Op::EnqueueKernel, &Enqueue},
    {"__enqueue_kernel_basic_events",   Op::EnqueueKernel, &Enqueue, {}, WithEvents},
    {"__enqueue_kernel_varargs",        Op::EnqueueKernel, &Enqueue, {}, WithLocalSizes},
    {"__enqueue_kernel_events_varargs", Op::EnqueueKernel, &Enqueue, {}, WithEvents | WithLocalSizes},

    {"__get_kernel_work_group_size_impl",                    Op::GetKernelWorkGroupSize,                  &KernelQuery},
    {"__get_kernel_preferred_work_group_size_multiple_impl", Op::GetKernelPreferredWorkGroupSizeMultiple, &KernelQuery},
    {"__get_kernel_max_sub_group_size_for_ndrange_impl",     Op::GetKernelNDrangeMaxSubGroupSize,         &KernelQuery},
    {"__get_kernel_sub_group_count_for_ndrange_impl",        Op::GetKernelNDrangeSubGroupCount,           &KernelQuery},

    {"enqueue_marker",               Op::EnqueueMarker,             &Direct, {Plain, Unsigned, Const}},
    {"retain_event",                 Op::RetainEvent,               &Direct},
    {"release_event",                Op::ReleaseEvent,              &Direct},
    {"create_user_event",            Op::CreateUserEvent,           &Direct},
    {"is_valid_event",               Op::IsValidEvent,              &Direct},
    {"set_user_event_status",        Op::SetUserEventStatus,        &Direct},
    {"capture_event_profiling_info", Op::CaptureEventProfilingInfo, &Direct, {Plain, Plain, VoidPointee}},
    {"get_default_queue",            Op::GetDefaultQueue,           &Direct},
};
// clang-format on

/// A hash table of the rows, by \p Hash of each. Rows with the same hash are
/// chained in their order.
template <size_t (*Hash)(const BuiltinRow &)> struct RowIndex {
  static constexpr size_t NumRows = std::size(CoreFunctions), NumChains = 512;

  constexpr RowIndex() {
    for (size_t After = NumRows; After; --After) {
      uint16_t &Head = First[Hash(CoreFunctions[After - 1]) % NumChains];
      Next[After - 1] = Head;
      Head = After;
    }
  }

  template <typename FieldT>
  RowList find(const BuiltinRow &Like, FieldT BuiltinRow::*Field) const {
    RowList Found;
    for (size_t After = First[Hash(Like) % NumChains]; After;
         After = Next[After - 1])
      if (CoreFunctions[After - 1].*Field == Like.*Field)
        Found.push_back(CoreFunctions[After - 1]);
    return Found;
  }

  /// One more than the index of a row, or zero at the end of a chain.
  uint16_t First[NumChains] = {}, Next[NumRows] = {};
};

constexpr size_t hashName(const BuiltinRow &Row) {
  size_t Hash = 0;
  for (size_t I = 0; I < Row.Name.size(); ++I)
    Hash = Hash * 33 + Row.Name.data()[I];
  return Hash;
}
constexpr size_t hashOpcode(const BuiltinRow &Row) { return Row.Code.Code; }

constexpr RowIndex<hashName> ByName;
constexpr RowIndex<hashOpcode> ByOpcode;

} // namespace

ArrayRef<BuiltinRow> coreFunctions() { return CoreFunctions; }

RowList findCoreRows(StringRef Name) {
  return ByName.find({Name, {}, nullptr}, &BuiltinRow::Name);
}

RowList findCoreRows(Opcode Code) {
  return ByOpcode.find({"", Code, nullptr}, &BuiltinRow::Code);
}

} // namespace spirv

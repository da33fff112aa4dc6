// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the instructions of SPIR-V and of OpenCL.std give and take, as their
// specifications have it.

#include "Builtins/Rules.h"

#include "llvm/IR/InstrTypes.h"

namespace spirv {
namespace rule {

bool isBitcast(Type *From, Type *To) {
  if (From->isIntOrIntVectorTy(1) || To->isIntOrIntVectorTy(1))
    return false;
  auto IsAddress = [](Type *Pointer, Type *Other) {
    return Pointer->isPointerTy() && Other->isIntOrIntVectorTy();
  };
  return From->isTargetExtTy() || To->isTargetExtTy() || IsAddress(From, To) ||
         IsAddress(To, From) ||
         (!From->isAggregateType() && CastInst::isBitCastable(From, To));
}

unsigned dotComponentWidth(const TypedInstruction &Dot) {
  // A scalar operand is four bytes, packed.
  constexpr unsigned PackedWidth = 8;
  if (Dot.Operands.empty() || !Dot.Operands[0].Ty->isVectorTy())
    return PackedWidth;
  return Dot.Operands[0].Ty->getScalarSizeInBits();
}

using CL = OpenCLStd;

/// Most of OpenCL.std, and so all of it that has no row.
constexpr TypingRow FloatMath = {{}, returns(Floats), {each(SameAsResult)}};

// clang-format off
constexpr TypingRow ExtendedTypings[] = {
    {{CL::fract, CL::modf, CL::sincos, CL::frexp, CL::lgamma_r}, returns(Floats), {SameAsResult, WritablePointer}},
    {{CL::remquo}, returns(Floats), {SameAsResult, SameAsResult, WritablePointer}},
    {{CL::ilogb}, returns(Int32PerLane), {FloatPerLane}},
    {{CL::ldexp, CL::pown, CL::rootn}, returns(Floats), {SameAsResult, Int32PerLane}},
    {{CL::nan}, returns(Floats), {IntegerAsWideAsLane}},
    {{CL::distance, CL::length, CL::fast_distance, CL::fast_length}, returns(Float), {ResultElements, SameAsPrevious}},

    {{CL::s_abs, CL::u_abs, CL::s_abs_diff, CL::u_abs_diff, CL::s_add_sat, CL::u_add_sat, CL::s_sub_sat, CL::u_sub_sat,
      CL::s_hadd, CL::u_hadd, CL::s_rhadd, CL::u_rhadd, CL::s_clamp, CL::u_clamp, CL::s_min, CL::u_min, CL::s_max,
      CL::u_max, CL::s_mul_hi, CL::u_mul_hi, CL::s_mad_hi, CL::u_mad_hi, CL::s_mad_sat, CL::u_mad_sat, CL::clz, CL::ctz,
      CL::rotate, CL::popcount},
     returns(Integers), {each(SameAsResult)}},
    {{CL::s_mad24, CL::u_mad24, CL::s_mul24, CL::u_mul24}, returns(Int32PerLane), {each(SameAsResult)}},
    {{CL::s_upsample, CL::u_upsample}, returns(Integers), {IntegerPerLane, SameAsPrevious}},

    {{CL::vloadn}, returns(Numbers), {SizeT, Pointer, LaneCount}},
    {{CL::vload_half, CL::vload_halfn, CL::vloada_halfn}, returns(Floats), {SizeT, Pointer, LaneCount}},
    {{CL::vstoren}, returns(Void), {Numbers, SizeT, WritablePointer}},
    {{CL::vstore_half, CL::vstore_half_r, CL::vstore_halfn, CL::vstore_halfn_r, CL::vstorea_halfn, CL::vstorea_halfn_r},
     returns(Void), {Floats, SizeT, WritablePointer}},
    {{CL::prefetch}, returns(Void), {Pointer, SizeT}},

    {{CL::shuffle}, returns(Numbers), {ResultElements, IntegerAsWideAsLane}},
    {{CL::shuffle2}, returns(Numbers), {ResultElements, SameAsPrevious, IntegerAsWideAsLane}},
    {{CL::bitselect}, returns(Numbers), {each(SameAsResult)}},
    {{CL::select}, returns(Numbers), {SameAsResult, SameAsResult, IntegerAsWideAsLane}},
    {{CL::printf}, returns(Int32), {Pointer}},
};

constexpr TypingRow CoreTypings[] = {
    {{Op::ImageTexelPointer, Op::ImageFetch, Op::CopyMemory, Op::CopyLogical, Op::PtrAccessChain,
      Op::InBoundsPtrAccessChain, Op::VectorShuffle, Op::CompositeExtract, Op::CompositeInsert,
      Op::CompositeConstructReplicateEXT, Op::Transpose, Op::MatrixTimesScalar, Op::VectorTimesMatrix,
      Op::MatrixTimesVector, Op::MatrixTimesMatrix, Op::OuterProduct, Op::CooperativeMatrixLoadKHR,
      Op::CooperativeMatrixStoreKHR, Op::CooperativeMatrixMulAddKHR, Op::CooperativeMatrixLengthKHR},
     returns(OnlyForMatrices), {}},

    // Memory
    {{Op::Load}, returns(Anything), {Pointer}},
    {{Op::Store}, returns(Anything), {WritablePointer}},
    {{Op::CopyMemorySized}, returns(Anything), {WritablePointer, Pointer, Integer}},
    {{Op::AccessChain, Op::InBoundsAccessChain, Op::UntypedAccessChainKHR}, returns(Pointer), {Pointer, each(Integer)}},
    {{Op::GenericPtrMemSemantics}, returns(Int32), {GenericPointer}},
    {{Op::PtrEqual, Op::PtrNotEqual}, returns(Bool), {Pointer, SameAsPrevious}},
    {{Op::PtrDiff}, returns(Integer), {Pointer, SameAsPrevious}},

    // Composites
    {{Op::VectorExtractDynamic}, returns(Scalar), {VectorOfResultElements, Integer}},
    {{Op::VectorInsertDynamic}, returns(VectorOfResultElements), {SameAsResult, ResultElement, Integer}},
    {{Op::CompositeConstruct}, returns(CompositeOfOperands), {each(ResultMember)}},
    {{Op::CopyObject}, returns(Anything), {SameAsResult}},

    // Images
    {{Op::SampledImage}, returns(SampledImage), {Image, Sampler}},
    {{Op::Image}, returns(Image), {SampledImage}},
    {{Op::ImageSampleExplicitLod}, returns(Numbers), {SampledImage, Numbers}},
    {{Op::ImageRead}, returns(Numbers), {Image, Numbers}},
    {{Op::ImageWrite}, returns(Anything), {Image, Numbers, Numbers}},
    {{Op::ImageQueryFormat, Op::ImageQueryOrder, Op::ImageQuerySizeLod, Op::ImageQuerySize, Op::ImageQueryLevels,
      Op::ImageQuerySamples},
     returns(Integers), {Image, Integer}},

    // Conversions
    {{Op::ConvertFToU, Op::ConvertFToS}, returns(Integers), {FloatPerLane}},
    {{Op::ConvertSToF, Op::ConvertUToF}, returns(Floats), {IntegerPerLane}},
    {{Op::UConvert, Op::SConvert, Op::SatConvertSToU, Op::SatConvertUToS}, returns(Integers), {IntegerPerLane}},
    {{Op::FConvert}, returns(Floats), {FloatPerLane}},
    {{Op::ConvertPtrToU}, returns(Integer), {Pointer}},
    {{Op::ConvertUToPtr}, returns(Pointer), {Integer}},
    {{Op::PtrCastToGeneric}, returns(GenericPointer), {NamedPointer}},
    {{Op::GenericCastToPtr, Op::GenericCastToPtrExplicit}, returns(NamedPointer), {GenericPointer, ResultStorageClass}},
    {{Op::Bitcast}, returns(Anything), {SameSizeAsResult}},

    // Arithmetic
    {{Op::SNegate, Op::IAdd, Op::ISub, Op::IMul, Op::UDiv, Op::SDiv, Op::UMod, Op::SRem, Op::SMod, Op::BitwiseOr,
      Op::BitwiseXor, Op::BitwiseAnd, Op::Not},
     returns(Integers), {each(SameAsResult)}},
    {{Op::FNegate, Op::FAdd, Op::FSub, Op::FMul, Op::FDiv, Op::FRem, Op::FMod, Op::FmaKHR},
     returns(Floats), {each(SameAsResult)}},
    {{Op::VectorTimesScalar}, returns(FloatVector), {SameAsResult, ResultElement}},
    {{Op::Dot}, returns(Float), {VectorOfResultElements, SameAsPrevious}},
    {{Op::SDot, Op::UDot, Op::SUDot}, returns(DotResult), {DotOperand, SameAsPrevious}},
    {{Op::SDotAccSat, Op::UDotAccSat, Op::SUDotAccSat}, returns(DotResult), {DotOperand, SameAsPrevious, SameAsResult}},
    {{Op::IAddCarry, Op::ISubBorrow, Op::UMulExtended, Op::SMulExtended},
     returns(Anything), {HalfOfResultPair, SameAsPrevious}},
    {{Op::ShiftRightLogical, Op::ShiftRightArithmetic, Op::ShiftLeftLogical},
     returns(Integers), {SameAsResult, IntegerPerLane}},
    {{Op::BitFieldInsert}, returns(Integers), {SameAsResult, SameAsResult, Integer, Integer}},
    {{Op::BitFieldSExtract, Op::BitFieldUExtract, Op::BitReverse}, returns(Integers), {SameAsResult, Integer, Integer}},
    {{Op::BitCount}, returns(Integers), {IntegerPerLane}},

    // Tests and comparisons
    {{Op::Any, Op::All}, returns(Truths), {TruthVector}},
    {{Op::IsNan, Op::IsInf, Op::IsFinite, Op::IsNormal, Op::SignBitSet, Op::LessOrGreater, Op::Ordered, Op::Unordered,
      Op::FOrdEqual, Op::FUnordEqual, Op::FOrdNotEqual, Op::FUnordNotEqual, Op::FOrdLessThan, Op::FUnordLessThan,
      Op::FOrdGreaterThan, Op::FUnordGreaterThan, Op::FOrdLessThanEqual, Op::FUnordLessThanEqual,
      Op::FOrdGreaterThanEqual, Op::FUnordGreaterThanEqual},
     returns(Truths), {FloatPerLane, SameAsPrevious}},
    {{Op::IEqual, Op::INotEqual, Op::UGreaterThan, Op::SGreaterThan, Op::UGreaterThanEqual, Op::SGreaterThanEqual,
      Op::ULessThan, Op::SLessThan, Op::ULessThanEqual, Op::SLessThanEqual},
     returns(Truths), {IntegerPerLane, SameAsPrevious}},
    {{Op::LogicalEqual, Op::LogicalNotEqual, Op::LogicalOr, Op::LogicalAnd, Op::LogicalNot},
     returns(Truths), {each(BoolPerLane)}},
    {{Op::Select}, returns(Anything), {Condition, SameAsResult, SameAsResult}},
    {{Op::AssumeTrueKHR}, returns(Anything), {Bool}},
    {{Op::ExpectKHR}, returns(Truths), {SameAsResult, SameAsResult}},

    // Barriers and atomics
    {{Op::ControlBarrier}, returns(Anything), {ScopeId, ScopeId, Semantics}},
    {{Op::MemoryBarrier}, returns(Anything), {ScopeId, Semantics}},
    {{Op::NamedBarrierInitialize}, returns(NamedBarrier), {Int32}},
    {{Op::MemoryNamedBarrier}, returns(Anything), {NamedBarrier, ScopeId, Semantics}},
    {{Op::AtomicLoad}, returns(Numbers), {Pointer, ScopeId, Semantics}},
    {{Op::AtomicStore}, returns(Anything), {WritablePointer, ScopeId, Semantics, Numbers}},
    {{Op::AtomicExchange}, returns(Numbers), {WritablePointer, ScopeId, Semantics, SameAsResult}},
    {{Op::AtomicCompareExchange, Op::AtomicCompareExchangeWeak},
     returns(Numbers), {WritablePointer, ScopeId, Semantics, Semantics, SameAsResult, SameAsResult}},
    {{Op::AtomicIIncrement, Op::AtomicIDecrement, Op::AtomicIAdd, Op::AtomicISub, Op::AtomicSMin, Op::AtomicUMin,
      Op::AtomicSMax, Op::AtomicUMax, Op::AtomicAnd, Op::AtomicOr, Op::AtomicXor},
     returns(Integer), {WritablePointer, ScopeId, Semantics, SameAsResult}},
    {{Op::AtomicFAddEXT, Op::AtomicFMinEXT, Op::AtomicFMaxEXT},
     returns(Floats), {WritablePointer, ScopeId, Semantics, SameAsResult}},
    {{Op::AtomicFlagTestAndSet}, returns(Bool), {WritablePointer, ScopeId, Semantics}},
    {{Op::AtomicFlagClear}, returns(Anything), {WritablePointer, ScopeId, Semantics}},

    // Groups. The operand after the scope of a reduction is its kind.
    {{Op::GroupAsyncCopy}, returns(Event), {ScopeId, WritablePointer, Pointer, SizeT, SizeT, Event}},
    {{Op::GroupWaitEvents}, returns(Anything), {ScopeId, Int32, Pointer}},
    {{Op::GroupAll, Op::GroupAny, Op::GroupNonUniformElect, Op::GroupNonUniformAll, Op::GroupNonUniformAny},
     returns(Bool), {ScopeId, Bool}},
    {{Op::GroupBroadcast}, returns(NumbersOrBools), {ScopeId, SameAsResult, Integers}},
    {{Op::GroupIAdd, Op::GroupUMin, Op::GroupSMin, Op::GroupUMax, Op::GroupSMax, Op::GroupNonUniformIAdd,
      Op::GroupNonUniformIMul, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin, Op::GroupNonUniformSMax,
      Op::GroupNonUniformUMax, Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformBitwiseOr,
      Op::GroupNonUniformBitwiseXor},
     returns(Integers), {ScopeId, Anything, SameAsResult, Integer}},
    {{Op::GroupFAdd, Op::GroupFMin, Op::GroupFMax, Op::GroupNonUniformFAdd, Op::GroupNonUniformFMul,
      Op::GroupNonUniformFMin, Op::GroupNonUniformFMax},
     returns(Floats), {ScopeId, Anything, SameAsResult, Integer}},
    {{Op::GroupNonUniformLogicalAnd, Op::GroupNonUniformLogicalOr, Op::GroupNonUniformLogicalXor},
     returns(Bools), {ScopeId, Anything, SameAsResult, Integer}},
    {{Op::GroupNonUniformAllEqual}, returns(Bool), {ScopeId, NumbersOrBools}},
    {{Op::GroupNonUniformBroadcast, Op::GroupNonUniformBroadcastFirst, Op::GroupNonUniformShuffle,
      Op::GroupNonUniformShuffleXor, Op::GroupNonUniformShuffleUp, Op::GroupNonUniformShuffleDown},
     returns(NumbersOrBools), {ScopeId, SameAsResult, Integer}},
    {{Op::GroupNonUniformQuadBroadcast, Op::GroupNonUniformQuadSwap},
     returns(NumbersOrBools), {ScopeId, SameAsResult, ConstantInteger}},
    {{Op::GroupNonUniformRotateKHR}, returns(NumbersOrBools), {ScopeId, SameAsResult, Integer, ConstantInteger}},
    {{Op::GroupNonUniformBallot}, returns(Ballot), {ScopeId, Bool}},
    {{Op::GroupNonUniformInverseBallot, Op::GroupNonUniformBallotBitExtract},
     returns(Bool), {ScopeId, Ballot, Integer}},
    {{Op::GroupNonUniformBallotBitCount}, returns(Integer), {ScopeId, Anything, Ballot}},
    {{Op::GroupNonUniformBallotFindLSB, Op::GroupNonUniformBallotFindMSB}, returns(Integer), {ScopeId, Ballot}},
    {{Op::ReadClockKHR}, returns(Clock), {ScopeId}},

    // Pipes. The last two operands are a packet's size and alignment.
    {{Op::ReadPipe, Op::WritePipe}, returns(Int32), {Pipe, Pointer, Int32, Int32}},
    {{Op::ReservedReadPipe, Op::ReservedWritePipe}, returns(Int32), {Pipe, Reservation, Int32, Pointer, Int32, Int32}},
    {{Op::ReserveReadPipePackets, Op::ReserveWritePipePackets}, returns(Reservation), {Pipe, Int32, Int32, Int32}},
    {{Op::CommitReadPipe, Op::CommitWritePipe}, returns(Anything), {Pipe, Reservation, Int32, Int32}},
    {{Op::GetNumPipePackets, Op::GetMaxPipePackets}, returns(Int32), {Pipe, Int32, Int32}},
    {{Op::GroupReserveReadPipePackets, Op::GroupReserveWritePipePackets},
     returns(Reservation), {ScopeId, Pipe, Int32, Int32, Int32}},
    {{Op::GroupCommitReadPipe, Op::GroupCommitWritePipe},
     returns(Anything), {ScopeId, Pipe, Reservation, Int32, Int32}},
    {{Op::IsValidReserveId}, returns(Bool), {Reservation}},
    {{Op::CreatePipeFromPipeStorage}, returns(Pipe), {}},

    // Device-side enqueue. A block is a function, a literal, its size and its alignment.
    {{Op::EnqueueMarker}, returns(Int32), {Queue, Int32, Pointer, Pointer}},
    {{Op::EnqueueKernel},
     returns(Int32), {Queue, Int32, Anything, Int32, Pointer, Pointer, FunctionItself, Pointer, Int32, Int32}},
    {{Op::GetKernelNDrangeSubGroupCount, Op::GetKernelNDrangeMaxSubGroupSize},
     returns(Integer), {Anything, FunctionItself, Pointer, Int32, Int32}},
    {{Op::GetKernelWorkGroupSize, Op::GetKernelPreferredWorkGroupSizeMultiple},
     returns(Integer), {FunctionItself, Pointer, Int32, Int32}},
    {{Op::RetainEvent, Op::ReleaseEvent}, returns(Anything), {DeviceEvent}},
    {{Op::CreateUserEvent}, returns(DeviceEvent), {}},
    {{Op::IsValidEvent}, returns(Bool), {DeviceEvent}},
    {{Op::SetUserEventStatus}, returns(Anything), {DeviceEvent, Int32}},
    {{Op::CaptureEventProfilingInfo}, returns(Anything), {DeviceEvent, Int32, WritablePointer}},
    {{Op::GetDefaultQueue}, returns(Queue), {}},
};
// clang-format on

} // namespace rule

const TypingRow *findCoreTyping(Opcode Code) {
  if (Code.Set != Kind::OpenCLStd)
    return findIndexedRow<rule::CoreTypings, &TypingRow::Codes>(Code.op());
  const TypingRow *Row =
      findIndexedRow<rule::ExtendedTypings, &TypingRow::Codes>(Code);
  return Row ? Row : &rule::FloatMath;
}

} // namespace spirv

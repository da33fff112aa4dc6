// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Builtins/Typing.h"
#include "Mapping/Types.h"

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

/// A letter for the result, and one for each operand; see fits(). A final `*`
/// repeats the letter before it. The first row that has an opcode holds.
struct Typing {
  Opcode First, Last;
  StringLiteral Letters;
};

using CL = OpenCLStd;
// clang-format off
constexpr Typing Typings[] = {
    {CL::fract,       CL::frexp,           "f=o"},
    {CL::ilogb,       CL::ilogb,           "kg"},
    {CL::ldexp,       CL::ldexp,           "f=k"},
    {CL::lgamma_r,    CL::lgamma_r,        "f=o"},
    {CL::modf,        CL::modf,            "f=o"},
    {CL::nan,         CL::nan,             "fh"},
    {CL::pown,        CL::pown,            "f=k"},
    {CL::remquo,      CL::remquo,          "f==o"},
    {CL::rootn,       CL::rootn,           "f=k"},
    {CL::sincos,      CL::sincos,          "f=o"},
    {CL::distance,    CL::length,          "Fe-"},
    {CL::fast_distance, CL::fast_length,   "Fe-"},
    {CL::acos,        CL::fast_normalize,  "f=*"},
    {CL::u_upsample,  CL::s_upsample,      "il-"},
    {CL::s_mad24,     CL::u_mul24,         "k=*"},
    {CL::s_abs,       CL::u_mul24,         "i=*"},
    {CL::vloadn,      CL::vloadn,          "nzpN"},
    {CL::vstoren,     CL::vstoren,         "0nzo"},
    {CL::vload_half,  CL::vload_halfn,     "fzpN"},
    {CL::vloada_halfn, CL::vloada_halfn,   "fzpN"},
    {CL::vstore_half, CL::vstorea_halfn_r, "0fzo"},
    {CL::shuffle,     CL::shuffle,         "neh"},
    {CL::shuffle2,    CL::shuffle2,        "ne-h"},
    {CL::printf,      CL::printf,          "wp"},
    {CL::prefetch,    CL::prefetch,        "0pz"},
    {CL::bitselect,   CL::bitselect,       "n=*"},
    {CL::select,      CL::select,          "n==h"},
    {CL::u_abs,       CL::u_mad_hi,        "i=*"},

    {Op::ImageTexelPointer,      Op::ImageTexelPointer,        "!"},
    {Op::Load,                   Op::Load,                     ".p"},
    {Op::Store,                  Op::Store,                    ".o"},
    {Op::CopyMemory,             Op::CopyMemory,               "!"},
    {Op::CopyMemorySized,        Op::CopyMemorySized,          ".ops"},
    {Op::AccessChain,            Op::InBoundsAccessChain,      "pps*"},
    {Op::GenericPtrMemSemantics, Op::GenericPtrMemSemantics,   "wq"},
    {Op::PtrAccessChain,         Op::InBoundsPtrAccessChain,   "!"},
    {Op::VectorExtractDynamic,   Op::VectorExtractDynamic,     "1vs"},
    {Op::VectorInsertDynamic,    Op::VectorInsertDynamic,      "v=Es"},
    {Op::CompositeConstruct,     Op::CompositeConstruct,       "aA*"},
    {Op::CopyObject,             Op::CopyObject,               ".="},
    {Op::VectorShuffle,          Op::Transpose,                "!"},
    {Op::ImageFetch,             Op::ImageFetch,               "!"},
    {Op::SampledImage,           Op::SampledImage,            "JIS"},
    {Op::ImageSampleExplicitLod, Op::ImageSampleExplicitLod,  "nJn"},
    {Op::ImageRead,              Op::ImageRead,               "nIn"},
    {Op::ImageWrite,             Op::ImageWrite,              ".Inn"},
    {Op::Image,                  Op::Image,                   "IJ"},
    {Op::ImageQueryFormat,       Op::ImageQuerySamples,       "iIs"},
    {Op::ConvertFToU,            Op::ConvertFToS,             "ig"},
    {Op::ConvertSToF,            Op::ConvertUToF,             "fl"},
    {Op::UConvert,               Op::SConvert,                "il"},
    {Op::FConvert,               Op::QuantizeToF16,           "fg"},
    {Op::SatConvertSToU,         Op::SatConvertUToS,          "il"},
    {Op::ConvertPtrToU,          Op::ConvertPtrToU,            "sp"},
    {Op::ConvertUToPtr,          Op::ConvertUToPtr,            "ps"},
    {Op::PtrCastToGeneric,       Op::PtrCastToGeneric,         "qr"},
    {Op::GenericCastToPtr,       Op::GenericCastToPtrExplicit, "rqG"},
    {Op::Bitcast,                Op::Bitcast,                  ".y"},
    {Op::SNegate,                Op::FMod,                     "K=*"},
    {Op::VectorTimesScalar,      Op::VectorTimesScalar,        "W=E"},
    {Op::MatrixTimesScalar,      Op::OuterProduct,             "!"},
    {Op::Dot,                    Op::Dot,                      "Fv-"},
    {Op::IAddCarry,              Op::SMulExtended,             ".t-"},
    {Op::Any,                    Op::All,                      "XV"},
    {Op::IsNan,                  Op::Unordered,                "Xg-"},
    {Op::LogicalEqual,           Op::LogicalNot,               "XL*"},
    {Op::Select,                 Op::Select,                   ".C=="},
    {Op::IEqual,                 Op::SLessThanEqual,           "Xl-"},
    {Op::FOrdEqual,              Op::FUnordGreaterThanEqual,   "Xg-"},
    {Op::ShiftRightLogical,      Op::ShiftLeftLogical,         "i=l"},
    {Op::BitwiseOr,              Op::Not,                      "i=*"},
    {Op::BitFieldInsert,         Op::BitFieldInsert,          "i==ss"},
    {Op::BitFieldSExtract,       Op::BitReverse,              "i=ss"},
    {Op::BitCount,               Op::BitCount,                "il"},
    {Op::ControlBarrier,         Op::ControlBarrier,          ".ccm"},
    {Op::MemoryBarrier,          Op::MemoryBarrier,           ".cm"},
    {Op::AtomicLoad,             Op::AtomicLoad,              "npcm"},
    {Op::AtomicStore,            Op::AtomicStore,             ".ocmn"},
    {Op::AtomicExchange,         Op::AtomicExchange,          "nocm="},
    {Op::AtomicCompareExchange,  Op::AtomicCompareExchangeWeak, "nocmm=="},
    {Op::AtomicIIncrement,       Op::AtomicXor,               "socm="},
    {Op::AtomicFlagTestAndSet,   Op::AtomicFlagTestAndSet,    "bocm"},
    {Op::AtomicFlagClear,        Op::AtomicFlagClear,         ".ocm"},
    {Op::AtomicFMinEXT,          Op::AtomicFMaxEXT,           "focm="},
    {Op::AtomicFAddEXT,          Op::AtomicFAddEXT,           "focm="},
    {Op::GroupAsyncCopy,         Op::GroupAsyncCopy,          "YcopzzY"},
    {Op::GroupWaitEvents,        Op::GroupWaitEvents,         ".cwp"},
    {Op::GroupAll,               Op::GroupAny,                "bcb"},
    {Op::GroupBroadcast,         Op::GroupBroadcast,          "xc=i"},
    {Op::GroupIAdd,              Op::GroupSMax,                "Kc.="},
    {Op::ReadPipe,               Op::WritePipe,               "wPpww"},
    {Op::ReservedReadPipe,       Op::ReservedWritePipe,       "wPRwpww"},
    {Op::ReserveReadPipePackets, Op::ReserveWritePipePackets, "RPwww"},
    {Op::CommitReadPipe,         Op::CommitWritePipe,         ".PRww"},
    {Op::IsValidReserveId,       Op::IsValidReserveId,         "bR"},
    {Op::GetNumPipePackets,      Op::GetMaxPipePackets,       "wPww"},
    {Op::GroupReserveReadPipePackets, Op::GroupReserveWritePipePackets, "RcPwww"},
    {Op::GroupCommitReadPipe,    Op::GroupCommitWritePipe,    ".cPRww"},
    {Op::EnqueueMarker,          Op::EnqueueMarker,           "wQwpp"},
    {Op::EnqueueKernel,          Op::EnqueueKernel,           "wQw.wppppww"},
    {Op::GetKernelNDrangeSubGroupCount, Op::GetKernelNDrangeMaxSubGroupSize, "s.ppww"},
    {Op::GetKernelWorkGroupSize, Op::GetKernelPreferredWorkGroupSizeMultiple, "sppww"},
    {Op::RetainEvent,            Op::ReleaseEvent,            ".Z"},
    {Op::CreateUserEvent,        Op::CreateUserEvent,         "Z"},
    {Op::IsValidEvent,           Op::IsValidEvent,            "bZ"},
    {Op::SetUserEventStatus,     Op::SetUserEventStatus,      ".Zw"},
    {Op::CaptureEventProfilingInfo, Op::CaptureEventProfilingInfo, ".Zwo"},
    {Op::GetDefaultQueue,        Op::GetDefaultQueue,         "Q"},
    {Op::CreatePipeFromPipeStorage, Op::CreatePipeFromPipeStorage, "P"},
    {Op::NamedBarrierInitialize, Op::NamedBarrierInitialize,   "Bw"},
    {Op::MemoryNamedBarrier,     Op::MemoryNamedBarrier,       ".Bcm"},
    {Op::GroupNonUniformElect,   Op::GroupNonUniformAny,      "bcb"},
    {Op::GroupNonUniformAllEqual, Op::GroupNonUniformAllEqual, "bcx"},
    {Op::GroupNonUniformBroadcast, Op::GroupNonUniformBroadcastFirst, "xc=s"},
    {Op::GroupNonUniformBallot,  Op::GroupNonUniformBallot,   "ucb"},
    {Op::GroupNonUniformInverseBallot, Op::GroupNonUniformBallotBitExtract, "bcus"},
    {Op::GroupNonUniformBallotBitCount, Op::GroupNonUniformBallotBitCount, "sc.u"},
    {Op::GroupNonUniformBallotFindLSB, Op::GroupNonUniformBallotFindMSB, "scu"},
    {Op::GroupNonUniformShuffle, Op::GroupNonUniformShuffleDown, "xc=s"},
    {Op::GroupNonUniformIAdd,    Op::GroupNonUniformLogicalXor, "Kc.=s"},
    {Op::GroupNonUniformQuadBroadcast, Op::GroupNonUniformQuadSwap,  "xc=j"},
    {Op::CopyLogical,            Op::CopyLogical,              "!"},
    {Op::PtrEqual,               Op::PtrNotEqual,              "bp-"},
    {Op::PtrDiff,                Op::PtrDiff,                  "sp-"},
    {Op::UntypedAccessChainKHR,  Op::UntypedAccessChainKHR,    "pps*"},
    {Op::FmaKHR,                 Op::FmaKHR,                   "f=*"},
    {Op::GroupNonUniformRotateKHR, Op::GroupNonUniformRotateKHR, "xc=sj"},
    {Op::CooperativeMatrixLoadKHR, Op::CooperativeMatrixLengthKHR, "!"},
    {Op::CompositeConstructReplicateEXT, Op::CompositeConstructReplicateEXT, "!"},
    {Op::ReadClockKHR,           Op::ReadClockKHR,             "Uc"},
    {Op::AssumeTrueKHR,          Op::AssumeTrueKHR,            ".b"},
    {Op::ExpectKHR,              Op::ExpectKHR,                "X=="},
    {Op::FDot2MixAcc32VALVE,     Op::FDot4MixAcc32VALVE,       "FW-="},
    {Op::SDot,                   Op::SUDot,                    "sD-"},
    {Op::SDotAccSat,             Op::SUDotAccSat,              "sD-="},
};
// clang-format on

/// The letters that look at more than a type.
constexpr StringLiteral OnConstants = "cjmGN";

/// The result, or an operand, of a call.
struct Place {
  Type *Ty, *Result, *Previous, *Size;
  std::optional<uint64_t> Known;
  /// The result is 0, and the first operand 1.
  size_t Index, NumArgs;
  /// Whether the call has more operands than its row has letters for.
  bool HasMore;
  /// The instruction's, without "Group" and "NonUniform".
  StringRef Name;
};

bool isMatrix(const Type *Ty) {
  return Ty->isTargetExtTy() && Ty->getTargetExtName().contains("Matrix");
}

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

/// Whether \p P is what \p Letter asks for, and the words for that.
std::pair<bool, StringRef> fits(char Letter, const Place &P) {
  Type *Ty = P.Ty;
  bool Float = Ty->isFPOrFPVectorTy(), Word32 = Ty->isIntOrIntVectorTy(32);
  bool Integer = Ty->isIntOrIntVectorTy() && !Ty->isIntOrIntVectorTy(1);
  bool Bool = Ty->isIntOrIntVectorTy(1), Vector = Ty->isVectorTy();
  bool Generic =
      Ty->isPointerTy() && Ty->getPointerAddressSpace() == GenericSpace;
  bool Lanes = vectorLength(Ty) == vectorLength(P.Result);
  constexpr uint64_t Orders =
      MemorySemantics::Acquire | MemorySemantics::Release |
      MemorySemantics::AcquireRelease | MemorySemantics::SequentiallyConsistent;
  // clang-format off
  switch (Letter) {
  case '=': return {Ty == P.Result, "of the result's type"};
  case '-': return {Ty == P.Previous, "of the type of the one before"};
  case 'e': return {Ty->getScalarType() == P.Result->getScalarType(), "of the result's elements"};
  case 'b': return {Ty->isIntegerTy(1), "a bool"};
  case 'f': return {Float, "of floats"};
  case 'F': return {Ty->isFloatingPointTy(), "a float"};
  case 'i': return {Integer, "of integers"};
  case 's': return {Integer && !Ty->isVectorTy(), "an integer"};
  case 'n': return {Integer || Float, "of numbers"};
  case 'x': return {Ty->isIntOrIntVectorTy() || Float, "of numbers or bools"};
  case 'g': return {Float && Lanes, "a float for each lane"};
  case 'l': return {Integer && Lanes, "an integer for each lane"};
  case 'k': return {Word32 && Lanes, "a 32-bit integer for each lane"};
  case 'h': return {(Integer || Ty->getScalarType()->isBFloatTy()) && Lanes && Ty->getScalarSizeInBits() == P.Result->getScalarSizeInBits(),
                    "an integer as wide as each lane"};
  case 'w': return {Ty->isIntegerTy(32), "a 32-bit integer"};
  case 'u': return {Word32 && vectorLength(Ty) == 4, "four 32-bit integers"};
  case 'z': return {Ty == P.Size, "as wide as an address"};
  case 'N': return {P.Known == vectorLength(P.Result), "the number of lanes"};
  case 'p': return {Ty->isPointerTy(), "a pointer"};
  case 'o': return {Ty->isPointerTy() && Ty->getPointerAddressSpace() != ConstantSpace,
                    "a pointer to memory that can be written"};
  case 'c': return {Ty->isIntegerTy(32) && findEntry(Scope(P.Known.value_or(0))), "a scope"};
  case 'm': return {Ty->isIntegerTy(32) && popcount(P.Known.value_or(0) & Orders) <= 1 &&
                    P.Known.value_or(0) < MemorySemantics::OutputMemory,
                    "memory semantics with at most one order, and none of Vulkan's bits"};
  case 'I': return {opaqueOpcode(Ty) == Op::TypeImage, "an image"};
  case 'J': return {opaqueOpcode(Ty) == Op::TypeSampledImage, "a sampled image"};
  case 'S': return {opaqueOpcode(Ty) == Op::TypeSampler, "a sampler"};
  case 'P': return {opaqueOpcode(Ty) == Op::TypePipe, "a pipe"};
  case 'R': return {opaqueOpcode(Ty) == Op::TypeReserveId, "a reservation"};
  case 'Q': return {opaqueOpcode(Ty) == Op::TypeQueue, "a queue"};
  case 'Y': return {opaqueOpcode(Ty) == Op::TypeEvent, "an event"};
  case 'Z': return {opaqueOpcode(Ty) == Op::TypeDeviceEvent, "a device event"};
  
  case '0': return {Ty->isVoidTy(), "void"};
  case 'B': return {opaqueOpcode(Ty) == Op::TypeNamedBarrier, "a named barrier"};
  case 'X': return {Integer || Bool, "of bools or integers"};
  case 'L': return {Bool && Lanes, "a bool for each lane"};
  case 'C': return {Bool && (Lanes || !Vector), "a bool, or one for each lane"};
  case 'K': return {P.Name.starts_with("F") ? Float : P.Name.starts_with("Logical") ? Bool : Integer,
                    "of the kind that the name says"};
  case '1': return {!Vector, "a scalar"};
  case 'E': return {Ty == P.Result->getScalarType(), "an element of the result"};
  case 'v': return {Vector && Ty->getScalarType() == P.Result->getScalarType(), "a vector of the result's elements"};
  case 'V': return {Vector && (Integer || Bool), "a vector of bools or integers"};
  case 'W': return {Vector && Float, "a vector of floats"};
  case 'D': return {Integer && (Vector != P.HasMore), "a vector of integers, or an integer with its format last"};
  case 'U': return {Ty->isIntegerTy(64) || (Word32 && vectorLength(Ty) == 2), "one 64-bit integer or two of 32"};
  case 'j': return {P.Known.has_value(), "a constant integer"};
  case 'q': return {Generic, "a generic pointer"};
  case 'r': return {Ty->isPointerTy() && !Generic && Ty->getPointerAddressSpace() != ConstantSpace,
                    "a pointer to global, local or private memory"};
  case 'G': return {P.Known && storageClassOf(P.Result->getPointerAddressSpace()) == StorageClass(*P.Known),
                    "the result's storage class"};
  case 'y': return {isBitcast(Ty, P.Result), "as large as the result"};
  case 't': return {Integer && P.Result->isStructTy() && P.Result->subtypes() == ArrayRef({Ty, Ty}),
                    "of integers, as both members of the result are"};
  case 'a': return {numMembers(Ty) && numMembers(Ty) == P.NumArgs, "a composite with a member for each operand"};
  case 'A': return {Ty == memberType(P.Result, P.Index - 1), "of its member's type"};
  case '!': return {false, "made by LLVM's own instructions, or from a cooperative matrix"};
  default: return {true, ""};
  }
  // clang-format on
}

} // namespace

TypeChecker::TypeChecker(Opcode Code) : Code(Code) {
  const Typing *Row = find_if(Typings, [&](const Typing &R) {
    return R.First.Set == Code.Set && R.First.Code <= Code.Code &&
           Code.Code <= R.Last.Code;
  });
  if (Row != std::end(Typings))
    Letters = Row->Letters;
}

std::string TypeChecker::fault(Type *Result, ArrayRef<Use> Args,
                               const Module &M, bool Fixed) {
  // Most instructions also work on cooperative matrices, by rules of their own.
  if (Letters.empty() || isMatrix(Result) ||
      any_of(Args, [](const Use &A) { return isMatrix(A->getType()); }))
    return "";
  StringRef Row = Letters, Name = Code.entry().name();
  bool Repeats = Row.consume_back("*");
  Name.consume_front("Group");
  Name.consume_front("NonUniform");
  Place P{Result,       Result,
          nullptr,      M.getDataLayout().getIntPtrType(M.getContext()),
          std::nullopt, 0,
          Args.size(),  Args.size() >= Row.size(),
          Name};
  for (size_t &I = P.Index; I <= Args.size() && (Repeats || I < Row.size());
       ++I) {
    if (I) {
      P.Previous = std::exchange(P.Ty, Args[I - 1]->getType());
      P.Known = constantOf(Args[I - 1]);
    }
    if (auto [Fits, Wanted] = fits(Row[std::min(I, Row.size() - 1)], P); !Fits)
      return ((I ? "operand " + std::to_string(I) : "the result") + " of " +
              Code.entry().name() + " must be " + Wanted)
          .str();
  }
  if (Fixed && Row.find_first_of(OnConstants) == StringRef::npos)
    Letters = "";
  return "";
}

bool isAtomic(Op Code) { return findEntry(Code)->name().starts_with("Atomic"); }

Type *requiredPointee(Opcode Code, Type *Result, ArrayRef<Type *> Args,
                      unsigned Index) {
  LLVMContext &Ctx = Result->getContext();
  Type *Int32 = Type::getInt32Ty(Ctx);
  if (Code.Set == Kind::OpenCLStd) {
    switch (OpenCLStd(Code.Code)) {
    case OpenCLStd::fract:
    case OpenCLStd::modf:
    case OpenCLStd::sincos:
      return Result;
    case OpenCLStd::frexp:
    case OpenCLStd::lgamma_r:
    case OpenCLStd::remquo:
      return Result->getWithNewType(Int32);
    case OpenCLStd::vloadn:
      return Result->getScalarType();
    case OpenCLStd::vstoren:
      return Args[0]->getScalarType();
    case OpenCLStd::printf:
      return Type::getInt8Ty(Ctx);
    default:
      return Code.entry().name().contains("_half") ? Type::getHalfTy(Ctx)
                                                   : nullptr;
    }
  }
  switch (Code.op()) {
  case Op::AtomicFlagTestAndSet:
  case Op::AtomicFlagClear:
    return Int32;
  case Op::AtomicStore:
    return Index ? nullptr : Args.back();
  case Op::Load:
    return Result;
  case Op::Store:
    return Index || Args.size() < 2 ? nullptr : Args[1];
  case Op::SubgroupBlockReadINTEL:
    return Result->getScalarType();
  case Op::SubgroupBlockWriteINTEL:
    return Args.back()->getScalarType();
  case Op::SubgroupBlockPrefetchINTEL:
    return Type::getInt8Ty(Ctx);
  case Op::GroupWaitEvents:
    return opaqueType(Ctx, Op::TypeEvent);
  case Op::GetKernelWorkGroupSize:
  case Op::GetKernelPreferredWorkGroupSizeMultiple:
  case Op::GetKernelNDrangeSubGroupCount:
  case Op::GetKernelNDrangeMaxSubGroupSize:
    return Index + 3 == Args.size() ? Type::getInt8Ty(Ctx) : nullptr;
  case Op::EnqueueKernel:
    if (Index == 7)
      return Type::getInt8Ty(Ctx);
    if (Index != 4 && Index != 5)
      return nullptr;
    [[fallthrough]];
  case Op::EnqueueMarker:
    return opaqueType(Ctx, Op::TypeDeviceEvent);
  default:
    return !Index && isAtomic(Code.op()) ? Result : nullptr;
  }
}

} // namespace spirv

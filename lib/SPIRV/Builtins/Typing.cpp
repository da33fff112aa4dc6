// The types that builtins take. The grammar says only that an operand is an id,
// and IR may declare a builtin with any signature.

#include "Builtins/BuiltinBuilder.h"
#include "Mapping/Types.h"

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
    {CL::vstoren,     CL::vstoren,         ".nzo"},
    {CL::vload_half,  CL::vload_halfn,     "fzpN"},
    {CL::vloada_halfn, CL::vloada_halfn,   "fzpN"},
    {CL::vstore_half, CL::vstorea_halfn_r, ".fzo"},
    {CL::shuffle,     CL::shuffle,         "neh"},
    {CL::shuffle2,    CL::shuffle2,        "ne-h"},
    {CL::printf,      CL::printf,          "wp"},
    {CL::prefetch,    CL::prefetch,        ".pz"},
    {CL::bitselect,   CL::bitselect,       "n=*"},
    {CL::select,      CL::select,          "n==h"},
    {CL::u_abs,       CL::u_mad_hi,        "i=*"},

    {Op::ImageTexelPointer,      Op::ImageTexelPointer,       "pp"},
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
    {Op::GenericCastToPtrExplicit, Op::GenericCastToPtrExplicit, "pp"},
    {Op::SNegate,                Op::FMod,                    "n=*"},
    {Op::Dot,                    Op::Dot,                     "Fe-"},
    {Op::IAddCarry,              Op::SMulExtended,            ".i-"},
    {Op::IsNan,                  Op::Unordered,               "xg-"},
    {Op::IEqual,                 Op::SLessThanEqual,          "xl-"},
    {Op::FOrdEqual,              Op::FUnordGreaterThanEqual,  "xg-"},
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
    {Op::GroupAsyncCopy,         Op::GroupAsyncCopy,          ".copzz"},
    {Op::GroupWaitEvents,        Op::GroupWaitEvents,         ".cwp"},
    {Op::GroupAll,               Op::GroupAny,                "bcb"},
    {Op::GroupBroadcast,         Op::GroupBroadcast,          "xc=i"},
    {Op::GroupIAdd,              Op::GroupSMax,               "nc.="},
    {Op::ReadPipe,               Op::WritePipe,               "wPpww"},
    {Op::ReservedReadPipe,       Op::ReservedWritePipe,       "wPRwpww"},
    {Op::ReserveReadPipePackets, Op::ReserveWritePipePackets, "RPwww"},
    {Op::CommitReadPipe,         Op::CommitWritePipe,         ".PRww"},
    {Op::GetNumPipePackets,      Op::GetMaxPipePackets,       "wPww"},
    {Op::GroupReserveReadPipePackets, Op::GroupReserveWritePipePackets, "RcPwww"},
    {Op::GroupCommitReadPipe,    Op::GroupCommitWritePipe,    ".cPRww"},
    {Op::GetDefaultQueue,        Op::GetDefaultQueue,         "Q"},
    {Op::GroupNonUniformElect,   Op::GroupNonUniformAny,      "bcb"},
    {Op::GroupNonUniformAllEqual, Op::GroupNonUniformAllEqual, "bcx"},
    {Op::GroupNonUniformBroadcast, Op::GroupNonUniformBroadcastFirst, "xc=s"},
    {Op::GroupNonUniformBallot,  Op::GroupNonUniformBallot,   "ucb"},
    {Op::GroupNonUniformInverseBallot, Op::GroupNonUniformBallotBitExtract, "bcus"},
    {Op::GroupNonUniformBallotBitCount, Op::GroupNonUniformBallotBitCount, "sc.u"},
    {Op::GroupNonUniformBallotFindLSB, Op::GroupNonUniformBallotFindMSB, "scu"},
    {Op::GroupNonUniformShuffle, Op::GroupNonUniformShuffleDown, "xc=s"},
    {Op::GroupNonUniformIAdd,    Op::GroupNonUniformLogicalXor, "xc.=s"},
    {Op::SDot,                   Op::SUDotAccSat,             "sii"},
};
// clang-format on

/// The result, or an operand, of a call.
struct Place {
  Type *Ty, *Result, *Previous, *Size;
  std::optional<uint64_t> Known;
};

/// Whether \p P is what \p Letter asks for, and the words for that.
std::pair<bool, StringRef> fits(char Letter, const Place &P) {
  Type *Ty = P.Ty;
  bool Float = Ty->isFPOrFPVectorTy(), Word32 = Ty->isIntOrIntVectorTy(32);
  bool Integer = Ty->isIntOrIntVectorTy() && !Ty->isIntOrIntVectorTy(1);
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
  case 'm': return {Ty->isIntegerTy(32) && popcount(P.Known.value_or(0) & Orders) <= 1,
                    "memory semantics with at most one order"};
  case 'I': return {opaqueOpcode(Ty) == Op::TypeImage, "an image"};
  case 'J': return {opaqueOpcode(Ty) == Op::TypeSampledImage, "a sampled image"};
  case 'S': return {opaqueOpcode(Ty) == Op::TypeSampler, "a sampler"};
  case 'P': return {opaqueOpcode(Ty) == Op::TypePipe, "a pipe"};
  case 'R': return {opaqueOpcode(Ty) == Op::TypeReserveId, "a reservation"};
  case 'Q': return {opaqueOpcode(Ty) == Op::TypeQueue, "a queue"};
  default: return {true, ""};
  }
  // clang-format on
}

} // namespace

std::string typeFault(Opcode Code, Type *Result, ArrayRef<Use> Args,
                      const Module &M) {
  const Typing *Row = find_if(Typings, [&](const Typing &R) {
    return R.First.Set == Code.Set && R.First.Code <= Code.Code &&
           Code.Code <= R.Last.Code;
  });
  // Conversions and arithmetic also work on cooperative matrices.
  if (Row == std::end(Typings) ||
      opaqueOpcode(Result) == Op::TypeCooperativeMatrixKHR)
    return "";
  StringRef Letters = Row->Letters;
  bool Repeats = Letters.consume_back("*");
  Place P{Result, Result, nullptr,
          M.getDataLayout().getIntPtrType(M.getContext()), std::nullopt};
  for (size_t I = 0; I <= Args.size() && (Repeats || I < Letters.size()); ++I) {
    if (I) {
      P.Previous = std::exchange(P.Ty, Args[I - 1]->getType());
      P.Known = constantOf(Args[I - 1]);
    }
    if (auto [Fits, Wanted] = fits(Letters[std::min(I, Letters.size() - 1)], P);
        !Fits)
      return ((I ? "operand " + std::to_string(I) : "the result") + " of " +
              Code.entry().name() + " must be " + Wanted)
          .str();
  }
  return "";
}

} // namespace spirv

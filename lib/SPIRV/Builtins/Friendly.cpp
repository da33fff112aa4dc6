// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The names of builtins in SPIR-V friendly IR.

#include "Builtins/Operation.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/Constants.h"

namespace spirv {

Operand::Operand(Value *V) : V(V), Param{V->getType()} {}
Type *Operand::type() const { return V->getType(); }

SmallVector<Type *, 8> typesOf(ArrayRef<Operand> Args) {
  return to_vector<8>(map_range(Args, [](Operand A) { return A.type(); }));
}

/// By rounding mode.
constexpr StringLiteral RoundingSuffixes[] = {"_rte", "_rtz", "_rtp", "_rtn"};

void Modifiers::consumeSuffixes(StringRef &Name) {
  for (auto [Mode, Suffix] : enumerate(RoundingSuffixes))
    if (Name.consume_back(Suffix))
      Rounding = FPRoundingMode(Mode);
  Saturated |= Name.consume_back("_sat");
}

std::string Modifiers::suffixes() const {
  std::string Text = Saturated ? "_sat" : "";
  if (Rounding && size_t(*Rounding) < std::size(RoundingSuffixes))
    Text += RoundingSuffixes[size_t(*Rounding)];
  return Text;
}

namespace {

/// Whether the name says the result type, because the arguments do not.
enum ResultSuffix : uint8_t { Implied, Named, NamedUnsigned };

/// Builtins that are not listed have plain parameters and no suffix.
struct FriendlyRow {
  Opcode Code;
  StringLiteral Signature;
  ResultSuffix Result = Implied;
};

constexpr FriendlyRow FriendlyRows[] = {
    {OpenCLStd::s_upsample, ".u"},
    {OpenCLStd::nan, "u"},
    {OpenCLStd::shuffle, ".u"},
    {OpenCLStd::shuffle2, "..u"},
    {OpenCLStd::prefetch, "ku"},
    {OpenCLStd::vloadn, "uk", Named},
    {OpenCLStd::vload_half, "uk", Named},
    {OpenCLStd::vload_halfn, "uk", Named},
    {OpenCLStd::vloada_halfn, "uk", Named},
    {OpenCLStd::vstoren, ".u"},
    {OpenCLStd::vstore_half, ".u"},
    {OpenCLStd::vstore_half_r, ".u"},
    {OpenCLStd::vstore_halfn, ".u"},
    {OpenCLStd::vstore_halfn_r, ".u"},
    {OpenCLStd::vstorea_halfn, ".u"},
    {OpenCLStd::vstorea_halfn_r, ".u"},

    {Op::ConvertFToU, "", NamedUnsigned},
    {Op::ConvertFToS, "", Named},
    {Op::ConvertSToF, "", Named},
    {Op::ConvertUToF, "u", Named},
    {Op::UConvert, "u", NamedUnsigned},
    {Op::SConvert, "", Named},
    {Op::FConvert, "", Named},
    {Op::SatConvertSToU, "", NamedUnsigned},
    {Op::SatConvertUToS, "u", Named},
    {Op::ConvertPtrToU, "", Named},

    {Op::ImageRead, "", Named},
    {Op::ImageSampleExplicitLod, "", Named},
    {Op::ImageQuerySize, "", Named},
    {Op::ImageQuerySizeLod, "", Named},

    {Op::AtomicUMin, "u..u"},
    {Op::AtomicUMax, "u..u"},

    {Op::GroupAsyncCopy, "..kuu"},
    {Op::GroupUMin, "..u"},
    {Op::GroupUMax, "..u"},
    {Op::GroupNonUniformBroadcast, "..u"},
    {Op::GroupNonUniformInverseBallot, ".u"},
    {Op::GroupNonUniformBallotBitExtract, ".uu"},
    {Op::GroupNonUniformBallotBitCount, "..u"},
    {Op::GroupNonUniformBallotFindLSB, ".u"},
    {Op::GroupNonUniformBallotFindMSB, ".u"},
    {Op::GroupNonUniformShuffle, "..u"},
    {Op::GroupNonUniformShuffleXor, "..u"},
    {Op::GroupNonUniformShuffleUp, "..u"},
    {Op::GroupNonUniformShuffleDown, "..u"},
    {Op::GroupNonUniformUMin, "..uu"},
    {Op::GroupNonUniformUMax, "..uu"},
    {Op::GroupNonUniformRotateKHR, "..uu"},

    {Op::EnqueueKernel, "..n...b"},
    {Op::EnqueueMarker, ".u"},
    {Op::GetKernelWorkGroupSize, "b"},
    {Op::GetKernelPreferredWorkGroupSizeMultiple, "b"},
    {Op::GetKernelNDrangeSubGroupCount, "nb"},
    {Op::GetKernelNDrangeMaxSubGroupSize, "nb"},

    {Op::BitFieldInsert, "..uu"},
    {Op::BitFieldSExtract, ".uu"},
    {Op::BitFieldUExtract, "uuu"},
    {Op::SDot, "", Named},
    {Op::UDot, "u*", NamedUnsigned},
    {Op::SUDot, ".u", Named},
    {Op::SDotAccSat, "", Named},
    {Op::UDotAccSat, "u*", NamedUnsigned},
    {Op::SUDotAccSat, ".u", Named},
    {Op::ReadClockKHR, "", NamedUnsigned},

    {Op::ConstantComposite, "", Named},
    {Op::CooperativeMatrixLoadKHR, "", Named},
    {Op::CooperativeMatrixLoadCheckedINTEL, "", Named},
    {Op::CooperativeMatrixLoadOffsetINTEL, "", Named},
    {Op::ClampConvertFToFINTEL, "", Named},
    {Op::ClampConvertFToSINTEL, "", Named},
    {Op::StochasticRoundFToFINTEL, "", Named},
    {Op::ClampStochasticRoundFToFINTEL, "", Named},
    {Op::ClampStochasticRoundFToSINTEL, "", Named},
    {Op::ConvertHandleToImageINTEL, "u", Named},
    {Op::ConvertHandleToSamplerINTEL, "u"},
    {Op::ConvertHandleToSampledImageINTEL, "u", Named},
    {Op::TaskSequenceCreateINTEL, "", Named},
    {Op::SubgroupShuffleINTEL, ".u"},
    {Op::SubgroupShuffleXorINTEL, ".u"},
    {Op::SubgroupShuffleUpINTEL, "..u"},
    {Op::SubgroupShuffleDownINTEL, "..u"},
    {Op::SubgroupBlockReadINTEL, "K", Named},
    {Op::SubgroupBlockWriteINTEL, "uu"},
    {Op::SubgroupBlockPrefetchINTEL, "Ku*"},
    {Op::SubgroupImageBlockReadINTEL, "", Named},
    {Op::SubgroupImageBlockWriteINTEL, "..u"},
    {Op::SubgroupImageMediaBlockReadINTEL, "", Named},
};

const FriendlyRow *findFriendlyRow(Opcode Code) {
  return findRow(FriendlyRows, &FriendlyRow::Code, Code);
}

/// The suffix that tells apart overloads whose results differ in more than
/// their element type.
std::string variantSuffix(const Operation &O) {
  switch (O.Code.op()) {
  case Op::GenericCastToPtrExplicit: {
    unsigned Space = O.Result->isPointerTy()
                         ? O.Result->getPointerAddressSpace()
                         : unsigned(PrivateSpace);
    return Space == GlobalSpace  ? "_ToGlobal"
           : Space == LocalSpace ? "_ToLocal"
                                 : "_ToPrivate";
  }
  case Op::BuildNDRange: {
    Type *Size = O.Args[0].type();
    return "_" +
           std::to_string(Size->isArrayTy() ? Size->getArrayNumElements() : 1) +
           "D";
  }
  case Op::CreatePipeFromPipeStorage: {
    auto *Pipe = dyn_cast<TargetExtType>(O.Result);
    return Pipe && is_contained(Pipe->int_params(), 1U) ? "_write" : "_read";
  }
  default:
    // Both 16-bit floats have the same code for a NaN.
    return O.Code == OpenCLStd::nan && O.Result->getScalarType()->isBFloatTy()
               ? resultSuffix(O.Result, false)
               : "";
  }
}

} // namespace

bool hasUnsignedTexel(const Operation &O) {
  bool Reads = O.Code == Op::ImageRead || O.Code == Op::ImageSampleExplicitLod;
  size_t MaskAt = Reads ? 2 : 3;
  return (Reads || O.Code == Op::ImageWrite) && O.Args.size() > MaskAt &&
         constantOf(O.Args[MaskAt].V).value_or(0) & ImageOperands::ZeroExtend;
}

std::string resultSuffix(Type *Ty, bool Unsigned) {
  if (!Ty->isTargetExtTy())
    return "_R" + scalarOrVectorName(Ty, Unsigned);
  // The mangling of a function with no name and one parameter, less "_Z0".
  SmallString<64> Mangled;
  mangle(Mangled, "", {{Ty}}, Dialect::Friendly);
  return ("_R" + Mangled.substr(3)).str();
}

StringRef friendlySignature(Opcode Code) {
  if (const FriendlyRow *Row = findFriendlyRow(Code))
    return Row->Signature;
  if (Code.Set == Kind::OpenCLStd && Code.entry().name().starts_with("u_"))
    return "u*";
  // Motion estimation's only signed operands are reference offsets.
  if (Code == Op::SubgroupAvcImeSetDualReferenceINTEL)
    return "..u*";
  if (Code == Op::SubgroupAvcImeSetSingleReferenceINTEL ||
      Code == Op::SubgroupAvcImeAdjustRefOffsetINTEL)
    return ".u*";
  if (Code.entry().name().starts_with("SubgroupAvc"))
    return "u*";
  // The last operand of a reduction is its cluster size.
  bool Reduces = Code.op() >= Op::GroupNonUniformIAdd &&
                 Code.op() <= Op::GroupNonUniformLogicalXor;
  return Reduces ? "...u" : "";
}

std::string friendlyName(const Operation &O, bool NamesResult) {
  std::string Name = "__spirv_";
  if (O.Code.Set != Kind::Op)
    Name += O.Code.Set == Kind::BuiltIn ? "BuiltIn" : "ocl_";
  Name += O.Code.entry().name();
  const FriendlyRow *Row = findFriendlyRow(O.Code);
  if (Row && Row->Result != Implied && NamesResult)
    Name += resultSuffix(O.Result,
                         Row->Result == NamedUnsigned || hasUnsignedTexel(O));
  return Name + variantSuffix(O) + O.Mods.suffixes();
}

std::optional<FriendlyName> decodeFriendlyName(StringRef Symbol) {
  StringRef Name = baseName(Symbol);
  if (!Name.consume_front("__spirv_"))
    return std::nullopt;
  Kind Set = Name.consume_front("ocl_")      ? Kind::OpenCLStd
             : Name.consume_front("BuiltIn") ? Kind::BuiltIn
                                             : Kind::Op;
  Modifiers Mods;
  const Entry *E = findEntry(Set, Name);
  if (!E) {
    Mods.consumeSuffixes(Name);
    for (StringRef Variant : {"_ToGlobal", "_ToLocal", "_ToPrivate", "_1D",
                              "_2D", "_3D", "_read", "_write"})
      Name.consume_back(Variant);
    E = findEntry(Set, Name.split("_R").first.rtrim('_'));
  }
  if (!E)
    return std::nullopt;
  // The writer has code for these, which are not shaped like calls.
  bool IsSpecial = is_contained({Op::SpecConstant, Op::SpecConstantComposite,
                                 Op::ConstantComposite, Op::ConstantPipeStorage,
                                 Op::AbortKHR},
                                Op(E->Value));
  if (Set == Kind::Op && !E->is(Entry::Callable) && !IsSpecial)
    return std::nullopt;
  return FriendlyName{{Set, E->Value}, Mods};
}

} // namespace spirv

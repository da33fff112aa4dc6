// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The names of builtins in SPIR-V friendly IR.

#include "Builtins/Family.h"
#include "Builtins/Operation.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/GlobalValue.h"

namespace spirv {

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

using namespace param;

/// The builtins with qualifiers that their traits do not give.
constexpr SignatureRow CoreSignatures[] = {
    {OpenCLStd::s_upsample, {Plain, Unsigned}},
    {OpenCLStd::shuffle, {Plain, Unsigned}},
    {OpenCLStd::shuffle2, {Plain, Plain, Unsigned}},
    {OpenCLStd::prefetch, {Const, Unsigned}},
    {OpenCLStd::vloadn, {Unsigned, Const}},
    {OpenCLStd::vload_half, {Unsigned, Const}},
    {OpenCLStd::vload_halfn, {Unsigned, Const}},
    {OpenCLStd::vloada_halfn, {Unsigned, Const}},
    {OpenCLStd::vstoren, {Plain, Unsigned}},
    {OpenCLStd::vstore_half, {Plain, Unsigned}},
    {OpenCLStd::vstore_half_r, {Plain, Unsigned}},
    {OpenCLStd::vstore_halfn, {Plain, Unsigned}},
    {OpenCLStd::vstore_halfn_r, {Plain, Unsigned}},
    {OpenCLStd::vstorea_halfn, {Plain, Unsigned}},
    {OpenCLStd::vstorea_halfn_r, {Plain, Unsigned}},
    {Op::GroupAsyncCopy, {Plain, Plain, Const, Unsigned, Unsigned}},
    {Op::GenericPtrMemSemantics, {Const}},
    {Op::GroupBroadcast, {Plain, Plain, Unsigned}},
    {Op::GroupNonUniformBroadcast, {Plain, Plain, Unsigned}},
    {Op::GroupNonUniformInverseBallot, {Plain, Unsigned}},
    {Op::GroupNonUniformBallotBitExtract, {Plain, Unsigned, Unsigned}},
    {Op::GroupNonUniformBallotBitCount, {Plain, Plain, Unsigned}},
    {Op::GroupNonUniformBallotFindLSB, {Plain, Unsigned}},
    {Op::GroupNonUniformBallotFindMSB, {Plain, Unsigned}},
    {Op::GroupNonUniformShuffle, {Plain, Plain, Unsigned}},
    {Op::GroupNonUniformShuffleXor, {Plain, Plain, Unsigned}},
    {Op::GroupNonUniformShuffleUp, {Plain, Plain, Unsigned}},
    {Op::GroupNonUniformShuffleDown, {Plain, Plain, Unsigned}},
    {Op::GroupNonUniformRotateKHR, {Plain, Plain, Unsigned, Unsigned}},
    {Op::EnqueueKernel,
     {Plain, Plain, RangeStruct, Plain, Plain, Plain, BlockPointer}},
    {Op::EnqueueMarker, {Plain, Unsigned}},
    {Op::GetKernelWorkGroupSize, {BlockPointer}},
    {Op::GetKernelPreferredWorkGroupSizeMultiple, {BlockPointer}},
    {Op::GetKernelNDrangeSubGroupCount, {RangeStruct, BlockPointer}},
    {Op::GetKernelNDrangeMaxSubGroupSize, {RangeStruct, BlockPointer}},
    {Op::BitFieldInsert, {Plain, Plain, Unsigned, Unsigned}},
    {Op::BitFieldSExtract, {Plain, Unsigned, Unsigned}},
    {Op::SUDot, {Plain, Unsigned}},
    {Op::SUDotAccSat, {Plain, Unsigned}},
};

const SignatureRow *findSignatureRow(Opcode Code) {
  if (const auto *Row = findRow(CoreSignatures, &SignatureRow::Code, Code))
    return Row;
  for (const BuiltinFamily *Family : builtinFamilies())
    for (const SignatureRow &Row : Family->Signatures)
      if (Row.Code == Code)
        return &Row;
  return nullptr;
}

/// Every operand is unsigned but those that are enumerations in C++.
Signature makeUnsignedSignature(const Entry &E) {
  Signature Params;
  for (auto [Index, Spec] : enumerate(E.operands()))
    if (!is_contained(
            {Kind::IdScope, Kind::IdMemorySemantics, Kind::GroupOperation},
            Spec.K))
      Params = Params.with(Index, Unsigned);
  return Params;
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

std::string resultSuffix(Type *Ty, bool IsUnsigned) {
  if (!Ty->isTargetExtTy())
    return "_R" + scalarOrVectorName(Ty, IsUnsigned);
  // The mangling of a function with no name and one parameter, less "_Z0".
  SmallString<64> Mangled;
  mangle(Mangled, "", {{Ty}}, Dialect::Friendly);
  return ("_R" + Mangled.substr(3)).str();
}

Signature friendlySignature(Opcode Code) {
  if (const SignatureRow *Row =
          Code.Set == Kind::BuiltIn ? nullptr : findSignatureRow(Code))
    return Row->Params;
  if (Code.has(Trait::OnUnsigned))
    return makeUnsignedSignature(Code.entry());
  // The last operand of a reduction is its cluster size.
  if (Code.has(Trait::NonUniformArithmetic))
    return {Plain, Plain, Plain, Unsigned};
  return {};
}

SmallString<64> friendlyName(const Operation &O, bool NamesResult) {
  SmallString<64> Name("__spirv_");
  if (O.Code.Set != Kind::Op)
    Name += O.Code.Set == Kind::BuiltIn ? StringRef("BuiltIn") : "ocl_";
  Name += O.Code.entry().name();
  if (NamesResult && O.Code.has(Trait::NamesResult))
    Name += resultSuffix(O.Result, O.Code.has(Trait::GivesUnsigned) ||
                                       hasUnsignedTexel(O));
  Name += variantSuffix(O);
  if (O.Mods.Saturated || O.Mods.Rounding)
    Name += O.Mods.suffixes();
  return Name;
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

std::optional<FriendlyName> decodeBuiltin(const GlobalValue &G) {
  return G.isDeclaration() ? decodeFriendlyName(G.getName()) : std::nullopt;
}

} // namespace spirv

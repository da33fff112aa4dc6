// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The builtins of video motion estimation. intel_sub_group_avc_<name> is
// OpSubgroupAvc<Name>INTEL, but for the overloads that have instructions of
// their own.

#include "Builtins/Family.h"
#include "Builtins/Table.h"
#include "Extensions/MotionEstimation/Tables.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {
namespace {

using namespace param;
using Builder = BuiltinBuilder;

const Entry *findAvc(const Twine &Name) {
  return findEntry(Kind::Op, ("SubgroupAvc" + Name + "INTEL").str());
}

/// Pairs: what an instruction's name has, and what the function's has instead.
constexpr std::pair<StringLiteral, StringLiteral> AvcOverloads[] = {
    {"GetStreamoutSingleReferenceMajor", "GetStreamoutMajor"},
    {"GetStreamoutDualReferenceMajor", "GetStreamoutMajor"},
    {"ConfigureIpeLumaChroma", "ConfigureIpe"},
    {"ConfigureIpeLuma", "ConfigureIpe"},
    {"WithMultiReferenceInterlaced", "WithMultiReference"},
};

std::string replaceFirst(StringRef Text, StringRef Old, StringRef New) {
  auto [Before, After] = Text.split(Old);
  return Text.contains(Old) ? (Before + New + After).str() : Text.str();
}

Value *joinImage(Builder &B, const Operand &Image, const Operand &Sampler) {
  auto *Ty = cast<TargetExtType>(Image.type());
  Value *Joined =
      B.friendly({Op::VmeImageINTEL,
                  opaqueType(Ty->getContext(), Op::TypeVmeImageINTEL,
                             Ty->type_params(), Ty->int_params()),
                  {Image, Sampler}});
  Joined->setName("TempSampledImage");
  return Joined;
}

Value *fromAvc(Builder &B, OpenCLCall &C) {
  std::string Name =
      convertToCamelFromSnakeCase(C.Name.drop_front(AvcPrefix.size()), true);
  // The sampler is joined to each image, and is then no operand of its own.
  const auto *Sampler = find_if(C.Args, [](Operand A) {
    return opaqueOpcode(A.type()) == Op::TypeSampler;
  });
  size_t NumOperands = C.Args.size() - (Sampler != C.Args.end());
  const Entry *E = findAvc(Name);
  for (auto [Long, Short] : AvcOverloads)
    if (const Entry *Other = findAvc(replaceFirst(Name, Short, Long));
        Other && Other->operands().size() == NumOperands)
      E = Other;
  // What all three stages share is done on the payload or result of the first.
  StringRef Stage = StringRef(Name).take_front(3);
  bool IsShared = !E;
  if (IsShared)
    E = findAvc("Mce" + StringRef(Name).substr(3));
  if (!E || E->operands().size() != NumOperands ||
      (IsShared && !findAvc(Stage + "ConvertToMceResult")))
    return nullptr;

  LLVMContext &Ctx = C.Result->getContext();
  OperandList Args;
  for (const Operand &A : C.Args) {
    if (opaqueOpcode(A.type()) == Op::TypeImage && Sampler != C.Args.end())
      Args.push_back(joinImage(B, A, *Sampler));
    else if (&A != Sampler)
      Args.push_back(A);
  }
  if (!IsShared)
    return B.friendly({Op(E->Value), C.Result, Args});
  // The last operand is converted to the shared type, and a payload back again.
  bool OnPayload = C.Result->isTargetExtTy();
  Type *Common = opaqueType(Ctx, OnPayload ? Op::TypeAvcMcePayloadINTEL
                                           : Op::TypeAvcMceResultINTEL);
  Args.back() =
      B.friendly({Op(findAvc(Stage + (OnPayload ? "ConvertToMcePayload"
                                                : "ConvertToMceResult"))
                         ->Value),
                  Common,
                  {Args.back()}});
  Value *V = B.friendly({Op(E->Value), OnPayload ? Common : C.Result, Args});
  return OnPayload
             ? B.friendly(
                   {Op(findAvc("MceConvertTo" + Stage + "Payload")->Value),
                    C.Result,
                    {V}})
             : V;
}

Value *toAvc(Builder &B, const BuiltinRow &, const Operation &O) {
  std::string Name =
      O.Code.entry().name().split("Avc").second.rsplit("INTEL").first.str();
  for (auto [Long, Short] : AvcOverloads)
    Name = replaceFirst(Name, Long, Short);
  OperandList Args;
  // The sampler goes after the images, before the payload.
  Value *Sampler = nullptr;
  for (const Operand &A : O.Args) {
    if (CallInst *Joined = findJoiningCall(A.V)) {
      Args.push_back(Joined->getArgOperand(0));
      Sampler = Joined->getArgOperand(1);
      continue;
    }
    if (Sampler && A.Param.Ty->isTargetExtTy())
      Args.push_back(std::exchange(Sampler, nullptr));
    Args.push_back(A);
  }
  return B.callOpenCL(O, AvcPrefix + convertToSnakeFromCamelCase(Name),
                      O.Result, Args, friendlySignature(O.Code));
}

constexpr BuiltinShape Avc{fromAvc, toAvc};

/// One row stands for all the functions.
constexpr BuiltinRow Functions[] = {{AvcPrefix, Op::Nop, &Avc}};

StringRef shortenName(StringRef Name) {
  return Name.starts_with(AvcPrefix) ? StringRef(AvcPrefix) : Name;
}

const BuiltinRow *findSharedRow(Opcode Code) {
  return Code.has(Trait::MotionEstimation) ? Functions : nullptr;
}

/// The only signed operands are reference offsets, which come first.
constexpr SignatureRow Signatures[] = {
    {Op::SubgroupAvcImeSetSingleReferenceINTEL,
     Signature().withFrom(1, Unsigned)},
    {Op::SubgroupAvcImeSetDualReferenceINTEL,
     Signature().withFrom(2, Unsigned)},
    {Op::SubgroupAvcImeRefWindowSizeINTEL, {Unsigned, Plain}},
    {Op::SubgroupAvcImeAdjustRefOffsetINTEL, Signature().withFrom(1, Unsigned)},
};

constexpr HandleRow Handles[] = {
    {Op::TypeAvcImePayloadINTEL, "intel_sub_group_avc_ime_payload_t"},
    {Op::TypeAvcRefPayloadINTEL, "intel_sub_group_avc_ref_payload_t"},
    {Op::TypeAvcSicPayloadINTEL, "intel_sub_group_avc_sic_payload_t"},
    {Op::TypeAvcMcePayloadINTEL, "intel_sub_group_avc_mce_payload_t"},
    {Op::TypeAvcMceResultINTEL, "intel_sub_group_avc_mce_result_t"},
    {Op::TypeAvcImeResultINTEL, "intel_sub_group_avc_ime_result_t"},
    {Op::TypeAvcImeResultSingleReferenceStreamoutINTEL,
     "intel_sub_group_avc_ime_result_single_reference_streamout_t"},
    {Op::TypeAvcImeResultDualReferenceStreamoutINTEL,
     "intel_sub_group_avc_ime_result_dual_reference_streamout_t"},
    {Op::TypeAvcImeSingleReferenceStreaminINTEL,
     "intel_sub_group_avc_ime_single_reference_streamin_t"},
    {Op::TypeAvcImeDualReferenceStreaminINTEL,
     "intel_sub_group_avc_ime_dual_reference_streamin_t"},
    {Op::TypeAvcRefResultINTEL, "intel_sub_group_avc_ref_result_t"},
    {Op::TypeAvcSicResultINTEL, "intel_sub_group_avc_sic_result_t"},
};

} // namespace

extern constexpr BuiltinFamily MotionEstimationBuiltins(Functions, Signatures,
                                                        Handles, shortenName,
                                                        findSharedRow);

} // namespace spirv

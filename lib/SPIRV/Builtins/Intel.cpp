// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The families of builtins of Intel's OpenCL extensions.

#include "Builtins/Table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {

using Builder = BuiltinBuilder;

/// "_us4": the type of a block's elements, and their number.
static std::string blockSuffix(Type *Ty, bool NameInt) {
  unsigned Bits = Ty->getScalarSizeInBits();
  StringRef Element = Bits == 8    ? "_uc"
                      : Bits == 16 ? "_us"
                      : Bits == 64 ? "_ul"
                      : NameInt    ? "_ui"
                                   : "";
  return (Element + lengthSuffix(Ty)).str();
}

// intel_sub_group_block_{read,write}, on a buffer or an image.

static Value *fromBlock(Builder &B, OpenCLCall &C) {
  if (C.Args.empty())
    return nullptr;
  Opcode Code = C.Row.Code;
  if (C.Args[0].type()->isTargetExtTy())
    Code = Code == Op::SubgroupBlockReadINTEL
               ? Op::SubgroupImageBlockReadINTEL
               : Op::SubgroupImageBlockWriteINTEL;
  return B.friendly({Code, C.Result, C.Args});
}

static Value *toBlock(Builder &B, const BuiltinRow &Row, const Operation &O) {
  Type *Data = O.Result->isVoidTy() ? O.Args.back().type() : O.Result;
  return B.openCL(O, Row.Name + blockSuffix(Data, false), O.Result, O.Args,
                  friendlySignature(O.Code));
}

const Family SubgroupBlock{fromBlock, toBlock};

static Value *fromPrefetch(Builder &B, OpenCLCall &C) {
  Type *Element = C.Args.size() == 1 ? C.Args[0].Param.pointee() : nullptr;
  if (!Element)
    return nullptr;
  unsigned Length = 1;
  C.Name.drop_until(isDigit).getAsInteger(10, Length);
  return B.friendly(
      {C.Row.Code,
       C.Result,
       {C.Args[0].V,
        B.IR.getInt32(Length * Element->getScalarSizeInBits() / 8)}});
}

static Value *toNothing(Builder &, const BuiltinRow &, const Operation &) {
  return nullptr;
}

const Family BlockPrefetch{fromPrefetch, toNothing};

// OpenCL C has the image last, and SPIR-V first.

static Value *fromMediaBlock(Builder &B, OpenCLCall &C) {
  if (!C.Args.empty())
    C.Args.insert(C.Args.begin(), C.Args.pop_back_val());
  return Direct.FromOpenCL(B, C);
}

static Value *toMediaBlock(Builder &B, const BuiltinRow &Row,
                           const Operation &O) {
  OperandList Args(drop_begin(O.Args));
  Args.push_back(O.Args[0]);
  Type *Data = O.Result->isVoidTy() ? O.Args.back().type() : O.Result;
  return B.openCL(O, Row.Name + blockSuffix(Data, true), O.Result, Args,
                  Row.Signature);
}

const Family MediaBlock{fromMediaBlock, toMediaBlock};

// intel_convert_bfloat16N_as_ushortN and intel_convert_as_bfloat16N_floatN.

static Value *fromBFloat(Builder &B, OpenCLCall &C) {
  bool Narrows = C.Row.Code == Op::ConvertFToBF16INTEL;
  StringRef Length = C.Name.substr(C.Name.rtrim("0123456789").size());
  auto Shaped = [&](Type *Scalar) -> Type * {
    unsigned N;
    return Length.getAsInteger(10, N) || !N ? Scalar
                                            : FixedVectorType::get(Scalar, N);
  };
  Type *From = B.IR.getFloatTy(), *To = B.IR.getInt16Ty();
  if (!Narrows)
    std::swap(From, To);
  Type *Given = C.Args.size() == 1 ? C.Args[0].type() : B.IR.getVoidTy();
  if (Given == Shaped(From) && C.Result == Shaped(To))
    return Direct.FromOpenCL(B, C);

  // Scripts match these words.
  bool LanesFit =
      Given->getScalarType() == From && C.Result->getScalarType() == To;
  std::string N = (Length.empty() || LanesFit ? Length : "N").str();
  auto Spelled = [&](bool IsFloat) {
    std::string Scalar = IsFloat ? "float" : "i16";
    return N.empty() ? Scalar : "<" + N + " x " + Scalar + ">";
  };
  B.Diags.error(ErrorKind::InvalidInstruction,
                (Narrows ? "OpConvertBFloat16" + N + "AsUShort"
                         : "OpConvertAsBFloat16" + N + "Float") +
                    N + " must be of " + Spelled(!Narrows) + " and take " +
                    Spelled(Narrows));
  return nullptr;
}

static Value *toBFloat(Builder &B, const BuiltinRow &, const Operation &O) {
  if (O.Result->isTargetExtTy())
    return nullptr;
  std::string N = lengthSuffix(O.Result);
  return B.openCL(O,
                  O.Code == Op::ConvertFToBF16INTEL
                      ? "intel_convert_bfloat16" + N + "_as_ushort" + N
                      : "intel_convert_as_bfloat16" + N + "_float" + N,
                  O.Result, O.Args, "u");
}

const Family BFloatConversion{fromBFloat, toBFloat};

// Motion estimation. intel_sub_group_avc_<name> is OpSubgroupAvc<Name>INTEL,
// but for the overloads that have instructions of their own.

static const Entry *findAvc(const Twine &Name) {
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

static std::string replaced(StringRef Text, StringRef Old, StringRef New) {
  auto [Before, After] = Text.split(Old);
  return Text.contains(Old) ? (Before + New + After).str() : Text.str();
}

static Value *fromAvc(Builder &B, OpenCLCall &C) {
  std::string Name =
      convertToCamelFromSnakeCase(C.Name.drop_front(AvcPrefix.size()), true);
  // The sampler is joined to each image, and is then no operand of its own.
  const auto *Sampler = find_if(C.Args, [](Operand A) {
    return opaqueOpcode(A.type()) == Op::TypeSampler;
  });
  size_t NumOperands = C.Args.size() - (Sampler != C.Args.end());
  const Entry *E = findAvc(Name);
  for (auto [Long, Short] : AvcOverloads)
    if (const Entry *Other = findAvc(replaced(Name, Short, Long));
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
    auto *Image = dyn_cast<TargetExtType>(A.type());
    if (opaqueOpcode(A.type()) == Op::TypeImage && Sampler != C.Args.end())
      Args.push_back(
          B.friendly({Op::VmeImageINTEL,
                      opaqueType(Ctx, Op::TypeVmeImageINTEL,
                                 Image->type_params(), Image->int_params()),
                      {A, *Sampler}}));
    else if (&A != Sampler)
      Args.push_back(A);
  }
  for (const Operand &A : Args)
    if (opaqueOpcode(A.type()) == Op::TypeVmeImageINTEL)
      A.V->setName(JoinedImageName);
  if (!IsShared)
    return B.friendly({Op(E->Value), C.Result, Args});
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

static Value *toAvc(Builder &B, const BuiltinRow &, const Operation &O) {
  std::string Name =
      O.Code.entry().name().split("Avc").second.rsplit("INTEL").first.str();
  for (auto [Long, Short] : AvcOverloads)
    Name = replaced(Name, Long, Short);
  OperandList Args;
  Value *Sampler = nullptr;
  for (const Operand &A : O.Args) {
    if (CallInst *Joined = joiningCall(A.V)) {
      Args.push_back(Joined->getArgOperand(0));
      Sampler = Joined->getArgOperand(1);
      continue;
    }
    if (Sampler && A.Param.Ty->isTargetExtTy())
      Args.push_back(std::exchange(Sampler, nullptr));
    Args.push_back(A);
  }
  return B.openCL(O, AvcPrefix + convertToSnakeFromCamelCase(Name), O.Result,
                  Args, friendlySignature(O.Code));
}

const Family MotionEstimation{fromAvc, toAvc};

} // namespace spirv

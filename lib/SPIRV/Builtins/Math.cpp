// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The shapes of builtins that compute: math, relations, conversions, and
// loads and stores of vectors.

#include "Builtins/Table.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

using CL = OpenCLStd;
using namespace param;
using namespace shape;
using Builder = BuiltinBuilder;

std::string lengthSuffix(const Type *Ty) {
  return Ty->isVectorTy() ? std::to_string(vectorLength(Ty)) : "";
}

// The arguments are the operands.

static Value *fromDirect(Builder &B, OpenCLCall &C) {
  if (C.Args.size() != C.Row.Code.entry().operands().size())
    return nullptr;
  return B.friendly({C.Row.Code, C.Result, C.Args});
}

static Value *toDirect(Builder &B, const BuiltinRow &Row, const Operation &O) {
  // SPIR-V lets the count have any width that can hold it.
  if (O.Code == Op::BitCount && O.Result->isIntOrIntVectorTy() &&
      O.Args[0].type()->isIntOrIntVectorTy() &&
      vectorLength(O.Args[0].type()) == vectorLength(O.Result))
    return B.ir().CreateZExtOrTrunc(
        B.callOpenCL(O, Row.Name, O.Args[0].type(), O.Args), O.Result);
  // The same goes for an image's number of levels or of samples.
  if ((O.Code == Op::ImageQueryLevels || O.Code == Op::ImageQuerySamples) &&
      O.Result->isIntegerTy())
    return B.ir().CreateZExtOrTrunc(
        B.callOpenCL(O, Row.Name, B.ir().getInt32Ty(), O.Args), O.Result);
  return B.callOpenCL(O, Row.Name, O.Result, O.Args, Row.signature());
}

const BuiltinShape shape::Direct{fromDirect, toDirect, /*GoesByTypes=*/true};

// OpenCL C takes a scalar where SPIR-V needs it in every lane.

static Value *fromBroadcast(Builder &B, OpenCLCall &C) {
  for (Operand &A : C.Args) {
    Type *Ty = A.type();
    if (!C.Result->isVectorTy() || !VectorType::isValidElementType(Ty))
      continue;
    auto *Wide = FixedVectorType::get(Ty, vectorLength(C.Result));
    Value *One = B.ir().Insert(InsertElementInst::Create(
        PoisonValue::get(Wide), A.V, B.ir().getInt32(0)));
    A = B.ir().CreateShuffleVector(One,
                                   SmallVector<int>(vectorLength(Wide), 0));
  }
  return fromDirect(B, C);
}

const BuiltinShape shape::Broadcast{fromBroadcast, toDirect,
                                    /*GoesByTypes=*/true};

// Detail is the answer for a dimension that is out of range: an id is 0 there,
// and a size 1.

static Value *fromWorkItem(Builder &B, OpenCLCall &C) {
  if (C.Args.empty())
    return B.friendly({C.Row.Code, C.Result, {}});
  Value *Index = C.Args[0].V;
  if (!C.Result->isIntegerTy() || !Index->getType()->isIntegerTy(32))
    return nullptr;
  Constant *Beyond = ConstantInt::get(C.Result, C.Row.Detail);
  if (std::optional<uint64_t> Known = constantOf(Index))
    return *Known < 3 ? cast<Value>(B.friendly({C.Row.Code, C.Result, {Index}}))
                      : Beyond;
  IRBuilderBase &IR = B.ir();
  Value *All = B.friendly({C.Row.Code, FixedVectorType::get(C.Result, 3), {}});
  Value *InRange = IR.CreateICmpULT(Index, IR.getInt32(3));
  Index = IR.CreateSelect(InRange, Index, IR.getInt32(0));
  return IR.CreateSelect(InRange, IR.CreateExtractElement(All, Index), Beyond);
}

static Value *toWorkItem(Builder &B, const BuiltinRow &Row,
                         const Operation &O) {
  return B.callOpenCL(O, Row.Name, O.Result, O.Args, {Unsigned});
}

const BuiltinShape shape::WorkItem{fromWorkItem, toWorkItem};

// True is 1 in a scalar, and -1 in a vector with lanes as wide as the
// operand's.

static Value *fromRelational(Builder &B, OpenCLCall &C) {
  Type *Result = C.Result;
  if (!Result->isIntOrIntVectorTy())
    return nullptr;
  C.Result = Result->getWithNewBitWidth(1);
  Value *Holds = fromDirect(B, C);
  if (!Holds || Result == C.Result)
    return Holds;
  return B.ir().CreateSelect(
      Holds, ConstantInt::getSigned(Result, Result->isVectorTy() ? -1 : 1),
      Constant::getNullValue(Result));
}

static Value *toRelational(Builder &B, const BuiltinRow &Row,
                           const Operation &O) {
  Type *Ty = O.Args[0].type();
  if (!Ty->isFPOrFPVectorTy() || O.Result != CmpInst::makeCmpResultType(Ty))
    return nullptr;
  if (!Ty->isVectorTy())
    return B.ir().CreateTrunc(
        B.callOpenCL(O, Row.Name, B.ir().getInt32Ty(), O.Args), O.Result);
  Value *Lanes = B.callOpenCL(
      O, Row.Name, VectorType::getInteger(cast<VectorType>(Ty)), O.Args);
  return B.ir().CreateTrunc(Lanes, O.Result);
}

const BuiltinShape shape::Relational{fromRelational, toRelational};

// any() and all() test sign bits.

static Value *fromAnyAll(Builder &B, OpenCLCall &C) {
  if (C.Args.size() != 1 || !C.Args[0].type()->isIntOrIntVectorTy() ||
      !C.Result->isIntegerTy())
    return nullptr;
  Value *Holds = B.ir().CreateIsNeg(C.Args[0].V);
  if (Holds->getType()->isVectorTy())
    Holds = B.friendly({C.Row.Code, B.ir().getInt1Ty(), {Holds}});
  return B.ir().CreateZExt(Holds, C.Result);
}

static Value *toAnyAll(Builder &B, const BuiltinRow &Row, const Operation &O) {
  Type *Ty = O.Args[0].type();
  if (!Ty->isIntOrIntVectorTy(1) || !O.Result->isIntegerTy(1))
    return nullptr;
  Value *Signs = B.ir().CreateSExt(O.Args[0].V, Ty->getWithNewBitWidth(8));
  return B.ir().CreateTrunc(
      B.callOpenCL(O, Row.Name, B.ir().getInt32Ty(), {Signs}), O.Result);
}

const BuiltinShape shape::AnyAll{fromAnyAll, toAnyAll};

// Of an integer dot product with mixed signs, SPIR-V has the signed side first.

static Value *fromDot(Builder &B, OpenCLCall &C) {
  if (C.Args.size() < 2 || C.Args[0].type() != C.Args[1].type())
    return nullptr;
  if (C.Row.Code == Op::Dot)
    return C.Args[0].type()->isVectorTy()
               ? fromDirect(B, C)
               : B.ir().Insert(
                     BinaryOperator::CreateFMul(C.Args[0].V, C.Args[1].V));
  if (C.Args[0].Param.isUnsigned())
    std::swap(C.Args[0], C.Args[1]);
  constexpr Op Codes[2][3] = {
      {Op::SDot, Op::SUDot, Op::UDot},
      {Op::SDotAccSat, Op::SUDotAccSat, Op::UDotAccSat}};
  return B.friendly({Codes[C.Mods.Saturated][C.Args[0].Param.isUnsigned() +
                                             C.Args[1].Param.isUnsigned()],
                     C.Result, C.Args});
}

/// OpenCL C's dot() stops at four lanes, so a longer one is a sum of products.
static Value *expandDot(IRBuilderBase &IR, Value *Left, Value *Right) {
  Value *Products = IR.CreateFMul(Left, Right);
  Value *Sum = IR.CreateExtractElement(Products, uint64_t(0));
  for (unsigned Lane = 1; Lane < vectorLength(Left->getType()); ++Lane)
    Sum = IR.CreateFAdd(Sum, IR.CreateExtractElement(Products, Lane));
  return Sum;
}

static Value *toDot(Builder &B, const BuiltinRow &Row, const Operation &O) {
  Type *Ty = O.Args[0].type();
  if (O.Code == Op::Dot && vectorLength(Ty) > 4 && Ty->isFPOrFPVectorTy() &&
      Ty == O.Args[1].type() && Ty->getScalarType() == O.Result)
    return expandDot(B.ir(), O.Args[0].V, O.Args[1].V);
  // OpenCL C has the one on four chars, and the reader defines that on two
  // shorts.
  bool FillsAnInt = Ty->getPrimitiveSizeInBits().getKnownMinValue() == 32 &&
                    O.Result->isIntegerTy(32);
  if (!Ty->isVectorTy() || (O.Code != Op::Dot && !FillsAnInt))
    return nullptr;
  return B.callOpenCL(O, Row.Name + (Row.Name == "dot" ? "" : "_sat"), O.Result,
                      O.Args, friendlySignature(O.Code));
}

const BuiltinShape shape::Dot{fromDot, toDot};

// dot_4x8packed_<signs>_<result> has four bytes in each uint.

static Value *fromPackedDot(Builder &B, OpenCLCall &C) {
  if (C.Args.size() < 2)
    return nullptr;
  if (C.Row.Detail == SwapsOperands)
    std::swap(C.Args[0], C.Args[1]);
  C.Args.push_back(
      B.ir().getInt32(Word(PackedVectorFormat::PackedVectorFormat4x8Bit)));
  return fromDirect(B, C);
}

static Value *toPackedDot(Builder &B, const BuiltinRow &Row,
                          const Operation &O) {
  if (O.Args[0].type()->isVectorTy() || !O.Result->isIntegerTy(32))
    return nullptr;
  return B.callOpenCL(O, Row.Name, O.Result, ArrayRef(O.Args).drop_back(),
                      Row.Params);
}

const BuiltinShape shape::PackedDot{fromPackedDot, toPackedDot};

// convert_<type>[_sat][_<rounding>]. The types choose the instruction.

static Value *fromConversion(Builder &B, OpenCLCall &C) {
  if (C.Args.size() != 1)
    return nullptr;
  Type *From = C.Args[0].type(), *To = C.Result;
  bool FromUnsigned = C.Args[0].Param.isUnsigned();
  bool ToUnsigned = std::exchange(C.Mods.UnsignedResult, false);
  Op Code;
  if (To->isFPOrFPVectorTy()) {
    C.Mods.Saturated = false;
    Code = From->isFPOrFPVectorTy() ? Op::FConvert
           : FromUnsigned           ? Op::ConvertUToF
                                    : Op::ConvertSToF;
  } else if (From->isFPOrFPVectorTy()) {
    Code = ToUnsigned ? Op::ConvertFToU : Op::ConvertFToS;
  } else if (C.Mods.Saturated && FromUnsigned != ToUnsigned) {
    return B.friendly(
        {ToUnsigned ? Op::SatConvertSToU : Op::SatConvertUToS, To, C.Args});
  } else {
    C.Mods.Rounding.reset();
    Code = FromUnsigned ? Op::UConvert : Op::SConvert;
  }
  return From == To ? C.Args[0].V : B.friendly({Code, To, C.Args, C.Mods});
}

static Value *toConversion(Builder &B, const BuiltinRow &Row,
                           const Operation &O) {
  Modifiers Mods = O.Mods;
  Mods.Saturated |=
      O.Code == Op::SatConvertSToU || O.Code == Op::SatConvertUToS;
  Mods.Saturated &= O.Result->isIntOrIntVectorTy();
  if (!isOpenCLNumber(O.Result) || !isOpenCLNumber(O.Args[0].type()))
    return nullptr;
  // Only saturation makes the sign of an integer's new type matter.
  bool ToUnsigned = O.Code.has(Trait::GivesUnsigned) &&
                    (O.Code != Op::UConvert || Mods.Saturated);
  return B.callOpenCL(O,
                      "convert_" + scalarOrVectorName(O.Result, ToUnsigned) +
                          Mods.suffixes(),
                      O.Result, O.Args, Row.signature());
}

const BuiltinShape shape::Conversion{fromConversion, toConversion,
                                     /*GoesByTypes=*/true};

// The vector length and rounding mode are in OpenCL C's names, and in SPIR-V's
// last operand.

static Value *fromVectorLoad(Builder &B, OpenCLCall &C) {
  if (C.Args.size() != 2)
    return nullptr;
  if (!C.Result->isVectorTy())
    return C.Row.Code == CL::vloadn
               ? nullptr
               : B.friendly({CL::vload_half, C.Result, C.Args});
  C.Args.push_back(B.ir().getInt32(vectorLength(C.Result)));
  return fromDirect(B, C);
}

static Value *toVectorLoad(Builder &B, const BuiltinRow &Row,
                           const Operation &O) {
  return B.callOpenCL(O, Row.Name + lengthSuffix(O.Result), O.Result,
                      ArrayRef(O.Args).take_front(2),
                      friendlySignature(O.Code));
}

const BuiltinShape shape::VectorLoad{fromVectorLoad, toVectorLoad};

static Value *fromVectorStore(Builder &B, OpenCLCall &C) {
  if (C.Args.size() != 3)
    return nullptr;
  Opcode Code = C.Row.Code;
  if (!C.Args[0].type()->isVectorTy()) {
    if (Code == CL::vstoren)
      return nullptr;
    Code = CL::vstore_half;
  }
  if (C.Mods.Rounding && Code != CL::vstoren) {
    Code = Code == CL::vstore_half    ? CL::vstore_half_r
           : Code == CL::vstore_halfn ? CL::vstore_halfn_r
                                      : CL::vstorea_halfn_r;
    C.Args.push_back(B.ir().getInt32(Word(*C.Mods.Rounding)));
  }
  return B.friendly({Code, C.Result, C.Args});
}

static Value *toVectorStore(Builder &B, const BuiltinRow &Row,
                            const Operation &O) {
  Modifiers Mods;
  if (O.Args.size() > 3)
    Mods.Rounding = FPRoundingMode(constantOf(O.Args[3].V).value_or(0));
  return B.callOpenCL(
      O, Row.Name + lengthSuffix(O.Args[0].type()) + Mods.suffixes(), O.Result,
      ArrayRef(O.Args).take_front(3), friendlySignature(O.Code));
}

const BuiltinShape shape::VectorStore{fromVectorStore, toVectorStore};

// printf is the one builtin that is variadic, and it is not mangled.

static Value *fromPrintf(Builder &B, OpenCLCall &C) {
  return C.Args.empty() ? nullptr : B.friendly({C.Row.Code, C.Result, C.Args});
}

static Value *toPrintf(Builder &B, const BuiltinRow &Row, const Operation &O) {
  // OpenCL C's takes only a constant format.
  if (O.Args[0].type() != B.ir().getPtrTy(ConstantSpace))
    return nullptr;
  return B.call(O.Code, Row.Name, O.Result, O.Args, /*Variadic=*/true);
}

const BuiltinShape shape::Printf{fromPrintf, toPrintf};

} // namespace spirv

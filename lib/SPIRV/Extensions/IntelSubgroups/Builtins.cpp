// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The builtins of Intel's sub-group extensions: shuffles, and reads, writes and
// prefetches of blocks.

#include "Builtins/Family.h"
#include "Builtins/Rules.h"
#include "Builtins/Table.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"

namespace spirv {
namespace {

using namespace param;
using namespace rule;
using Builder = BuiltinBuilder;

// A shuffle has the same parameters in both spellings.

Value *fromShuffle(Builder &B, OpenCLCall &C) {
  return shape::Direct.FromOpenCL(B, C);
}

Value *toShuffle(Builder &B, const BuiltinRow &Row, const Operation &O) {
  // Of halves and of 64-bit numbers, OpenCL C shuffles only scalars.
  Type *Lane = O.Result->getScalarType();
  if (!isOpenCLNumber(O.Result) ||
      (O.Result->isVectorTy() &&
       (Lane->isHalfTy() || Lane->getScalarSizeInBits() == 64)))
    return nullptr;
  return B.callOpenCL(O, Row.Name, O.Result, O.Args, friendlySignature(O.Code));
}

constexpr BuiltinShape Shuffle{fromShuffle, toShuffle};

/// The block that \p O reads or writes. Null unless OpenCL C has such blocks,
/// which are of integers, and never of three.
Type *findBlockType(const Operation &O) {
  Type *Ty = O.Result->isVoidTy() ? O.Args.back().type() : O.Result;
  return Ty->isIntOrIntVectorTy() && vectorLength(Ty) != 3 ? Ty : nullptr;
}

/// "_us4": the type of a block's elements, and their number.
std::string blockSuffix(Type *Ty, bool NameInt) {
  unsigned Bits = Ty->getScalarSizeInBits();
  StringRef Element = Bits == 8    ? "_uc"
                      : Bits == 16 ? "_us"
                      : Bits == 64 ? "_ul"
                      : NameInt    ? "_ui"
                                   : "";
  return (Element + lengthSuffix(Ty)).str();
}

// intel_sub_group_block_{read,write}, on a buffer or an image.

Value *fromBlock(Builder &B, OpenCLCall &C) {
  if (C.Args.empty())
    return nullptr;
  Opcode Code = C.Row.Code;
  if (C.Args[0].type()->isTargetExtTy())
    Code = Code == Op::SubgroupBlockReadINTEL
               ? Op::SubgroupImageBlockReadINTEL
               : Op::SubgroupImageBlockWriteINTEL;
  return B.friendly({Code, C.Result, C.Args});
}

Value *toBlock(Builder &B, const BuiltinRow &Row, const Operation &O) {
  Type *Data = findBlockType(O);
  if (!Data)
    return nullptr;
  return B.callOpenCL(O, Row.Name + blockSuffix(Data, false), O.Result, O.Args,
                      friendlySignature(O.Code));
}

constexpr BuiltinShape SubgroupBlock{fromBlock, toBlock};

// OpenCL C names a prefetch by a type and a length. SPIR-V keeps only the
// number of bytes, so no name can be read back.

Value *fromPrefetch(Builder &B, OpenCLCall &C) {
  Type *Element = C.Args.size() == 1 ? C.Args[0].Param.pointee() : nullptr;
  if (!Element)
    return nullptr;
  unsigned Length = 1;
  C.Name.drop_until(isDigit).getAsInteger(10, Length);
  return B.friendly(
      {C.Row.Code,
       C.Result,
       {C.Args[0].V,
        B.ir().getInt32(Length * Element->getScalarSizeInBits() / 8)}});
}

constexpr BuiltinShape BlockPrefetch{fromPrefetch, nullptr};

// OpenCL C has the image last, and SPIR-V first.

Value *fromMediaBlock(Builder &B, OpenCLCall &C) {
  if (!C.Args.empty())
    C.Args.insert(C.Args.begin(), C.Args.pop_back_val());
  return shape::Direct.FromOpenCL(B, C);
}

Value *toMediaBlock(Builder &B, const BuiltinRow &Row, const Operation &O) {
  OperandList Args(drop_begin(O.Args));
  Args.push_back(O.Args[0]);
  Type *Data = findBlockType(O);
  if (!Data)
    return nullptr;
  return B.callOpenCL(O, Row.Name + blockSuffix(Data, true), O.Result, Args,
                      Row.Params);
}

constexpr BuiltinShape MediaBlock{fromMediaBlock, toMediaBlock};

// clang-format off
constexpr BuiltinRow Functions[] = {
    {"intel_sub_group_shuffle",           Op::SubgroupShuffleINTEL,              &Shuffle},
    {"intel_sub_group_shuffle_xor",       Op::SubgroupShuffleXorINTEL,           &Shuffle},
    {"intel_sub_group_shuffle_up",        Op::SubgroupShuffleUpINTEL,            &Shuffle},
    {"intel_sub_group_shuffle_down",      Op::SubgroupShuffleDownINTEL,          &Shuffle},
    {"intel_sub_group_block_read",        Op::SubgroupBlockReadINTEL,            &SubgroupBlock},
    {"intel_sub_group_block_read",        Op::SubgroupImageBlockReadINTEL,       &SubgroupBlock},
    {"intel_sub_group_block_write",       Op::SubgroupBlockWriteINTEL,           &SubgroupBlock},
    {"intel_sub_group_block_write",       Op::SubgroupImageBlockWriteINTEL,      &SubgroupBlock},
    {"intel_sub_group_block_prefetch",    Op::SubgroupBlockPrefetchINTEL,        &BlockPrefetch},
    {"intel_sub_group_media_block_read",  Op::SubgroupImageMediaBlockReadINTEL,  &MediaBlock},
    {"intel_sub_group_media_block_write", Op::SubgroupImageMediaBlockWriteINTEL, &MediaBlock, {Plain, Plain, Plain, Unsigned}},
};
// clang-format on

constexpr SignatureRow Signatures[] = {
    {Op::SubgroupShuffleINTEL, {Plain, Unsigned}},
    {Op::SubgroupShuffleXorINTEL, {Plain, Unsigned}},
    {Op::SubgroupShuffleUpINTEL, {Plain, Plain, Unsigned}},
    {Op::SubgroupShuffleDownINTEL, {Plain, Plain, Unsigned}},
    {Op::SubgroupBlockReadINTEL, {Const | Unsigned}},
    {Op::SubgroupBlockWriteINTEL, AllUnsigned},
    {Op::SubgroupBlockPrefetchINTEL, AllUnsigned.with(0, Const)},
    {Op::SubgroupImageBlockWriteINTEL, {Plain, Plain, Unsigned}},
};

constexpr Rule GlobalPointer{"a pointer to global memory",
                             [](S X) { return X.pointsTo(GlobalSpace); }};

constexpr TypingRow Typings[] = {
    {{Op::SubgroupBlockPrefetchINTEL},
     returns(Anything),
     {GlobalPointer, Int32}},
};

StringRef shortenName(StringRef Name) {
  if (!Name.starts_with("intel_sub_group_"))
    return Name;
  // These repeat OpenCL C's own functions for narrower types.
  if (Name.contains("broadcast") || Name.contains("_reduce_") ||
      Name.contains("_scan_"))
    return Name.drop_front(strlen("intel_"));
  if (!Name.contains("_block_"))
    return Name;
  // What blockSuffix() adds.
  Name = Name.rtrim("0123456789");
  return Name.drop_back().ends_with("_u") ? Name.drop_back(3) : Name;
}

Type *findPointee(Op Code, Type *Result, ArrayRef<Type *> Args) {
  switch (Code) {
  case Op::SubgroupBlockReadINTEL:
    return Result->getScalarType();
  case Op::SubgroupBlockWriteINTEL:
    return Args.back()->getScalarType();
  case Op::SubgroupBlockPrefetchINTEL:
    return Type::getInt8Ty(Result->getContext());
  default:
    return nullptr;
  }
}

} // namespace

extern constexpr BuiltinFamily IntelSubgroupsBuiltins(Functions, Signatures,
                                                      Typings, shortenName,
                                                      findPointee);

} // namespace spirv

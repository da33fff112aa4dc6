// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Expands the vector-predicated intrinsics, `llvm.vp.*`, which take a mask and
// an explicit vector length. A lane is active if it is set in the mask and
// below the length. The others may give any value, so most operations simply
// run on all lanes; but an inactive lane must not divide by zero, or access
// memory.
//
//   %r = call <4 x i32> @llvm.vp.udiv(%a, %b, <4 x i1> %mask, i32 %length)
//     =>   %divisor = select <the active lanes>, %b, splat (i32 1)
//          %r = udiv <4 x i32> %a, %divisor

#include "Lowering/Intrinsics/Expander.h"
#include "Lowering/Intrinsics/Passes.h"

namespace spirv {

/// The vector 0, 1, 2 and so on.
static Constant *countLanes(Type *Lane, unsigned Length) {
  SmallVector<Constant *, 16> Lanes;
  for (unsigned I = 0; I < Length; ++I)
    Lanes.push_back(ConstantInt::get(Lane, I));
  return ConstantVector::get(Lanes);
}

static Value *findLanesBelow(IRBuilderBase &IR, Value *Limit, Value *Mask) {
  unsigned Length = vectorLength(Mask->getType());
  assert(Length && isBool(Mask) && "a mask is a fixed vector of i1");
  Value *Below = IR.CreateICmpULT(countLanes(Limit->getType(), Length),
                                  IR.CreateVectorSplat(Length, Limit));
  return IR.CreateSelect(Below, Mask, Constant::getNullValue(Mask->getType()));
}

Value *findActiveLanes(IRBuilderBase &IR, VPIntrinsic &VP) {
  // The condition of a select is its mask.
  return findLanesBelow(IR, VP.getVectorLengthParam(),
                        VP.getMaskParam() ? VP.getMaskParam()
                                          : VP.getArgOperand(0));
}

/// A division or a remainder whose inactive lanes divide by one.
static Value *divideActiveLanes(const Expander &E, unsigned Opcode,
                                Value *Active) {
  return E.IR.CreateBinOp(
      Instruction::BinaryOps(Opcode), E.arg(0),
      E.IR.CreateSelect(Active, E.arg(1), ConstantInt::get(E.Ty, 1)));
}

namespace {

class PredicatedExpander : Expander {
public:
  explicit PredicatedExpander(const Expander &E)
      : Expander(E), VP(cast<VPIntrinsic>(Call)) {}

  Value *expand() {
    switch (ID) {
    case Intrinsic::vp_load:
    case Intrinsic::vp_store:
    case Intrinsic::vp_gather:
    case Intrinsic::vp_scatter:
      return access(Ty, VP.getMemoryPointerParam(), findActiveLanes(IR, VP),
                    VP.getPointerAlignment());
    case Intrinsic::experimental_vp_strided_load:
    case Intrinsic::experimental_vp_strided_store:
      return accessStrided();
    case Intrinsic::vp_load_ff: {
      // A first-faulting load may stop after any lane, and only the first is
      // sure to be readable.
      Value *Count = pick(CmpInst::ICMP_ULT, arg(2), IR.getInt32(1));
      Value *Mask = findLanesBelow(IR, Count, arg(1));
      return makePair(
          access(memberType(Ty, 0), arg(0), Mask, Call.getParamAlign(0)),
          Count);
    }
    case Intrinsic::vp_select:
    case Intrinsic::vp_merge:
      return IR.CreateSelect(findActiveLanes(IR, VP), arg(1), arg(2));
    case Intrinsic::vp_cttz_elts:
      return countZeroLanes();
    case Intrinsic::experimental_vp_reverse:
      return build([&](Value *I) {
        return extractLane(0, IR.CreateAdd(arg(2), IR.CreateNot(I)));
      });
    case Intrinsic::experimental_vp_splice:
      return splice();
    default:
      return computeAllLanes();
    }
  }

private:
  Value *build(function_ref<Value *(Value *)> Lane) {
    return buildVector(IR, vectorLength(Ty),
                       [&](uint64_t I) { return Lane(IR.getInt32(I)); });
  }

  /// A lane of an argument. The index is clamped, because in SPIR-V one past
  /// the end is undefined behaviour, and not just poison.
  Value *extractLane(unsigned Argument, Value *Index) {
    Value *Last = IR.getInt32(vectorLength(Ty) - 1);
    return IR.CreateExtractElement(arg(Argument),
                                   pick(CmpInst::ICMP_ULT, Index, Last));
  }

  Value *splice() {
    Value *FirstLength = arg(4), *Start = arg(2);
    if (cast<ConstantInt>(Start)->isNegative())
      Start = IR.CreateAdd(FirstLength, Start);
    return build([&](Value *I) {
      I = IR.CreateAdd(Start, I);
      Value *InFirst = IR.CreateICmpULT(I, FirstLength);
      Value *OfFirst = extractLane(0, I);
      return IR.CreateSelect(InFirst, OfFirst,
                             extractLane(1, IR.CreateSub(I, FirstLength)));
    });
  }

  Value *countZeroLanes() {
    Value *Active = findActiveLanes(IR, VP);
    Value *Set = IR.CreateSelect(Active, IR.CreateIsNotNull(arg(0)), Active);
    Value *First = callIntrinsic(Intrinsic::experimental_cttz_elts,
                                 IR.getInt32Ty(), {Set, IR.getFalse()});
    return IR.CreateZExtOrTrunc(
        pick(CmpInst::ICMP_ULT, First, VP.getVectorLengthParam()), Ty);
  }

  /// A masked load, store, gather or scatter. \p Loaded is the type that a load
  /// gives.
  Value *access(Type *Loaded, Value *Address, Value *Mask,
                MaybeAlign Alignment) {
    Value *Data = Ty->isVoidTy() ? arg(0) : nullptr;
    Align LaneAlign = Alignment.valueOrOne();
    CallInst *Masked;
    if (Address->getType()->isVectorTy())
      Masked = Data ? IR.CreateMaskedScatter(Data, Address, LaneAlign, Mask)
                    : IR.CreateMaskedGather(Loaded, Address, LaneAlign, Mask);
    else
      Masked = Data ? IR.CreateMaskedStore(Data, Address, LaneAlign, Mask)
                    : IR.CreateMaskedLoad(Loaded, Address, LaneAlign, Mask);
    return lowerIntrinsic(C, *Masked);
  }

  /// The stride is in bytes, and has a sign.
  Value *accessStrided() {
    Value *Mask = findActiveLanes(IR, VP);
    unsigned Stores = Ty->isVoidTy();
    Value *Stride =
        IR.CreateSExtOrTrunc(arg(Stores + 1), C.Builtins.sizeType());
    SmallVector<Value *, 16> Addresses{arg(Stores)};
    while (Addresses.size() < vectorLength(Mask->getType()))
      Addresses.push_back(IR.CreatePtrAdd(Addresses.back(), Stride));
    return access(Ty, buildVector(IR, Addresses), Mask,
                  Call.getParamAlign(Stores));
  }

  /// Does the operation without its mask and length. Null if it has no such
  /// form.
  Value *computeAllLanes() {
    SmallVector<Value *, 4> Args;
    for (auto [I, Arg] : enumerate(Call.args()))
      if (I != VP.getMaskParamPos(ID) && I != VP.getVectorLengthParamPos(ID))
        Args.push_back(Arg);
    unsigned Opcode = VP.getFunctionalOpcode().value_or(0);
    if (auto *Compare = dyn_cast<VPCmpIntrinsic>(&VP))
      return IR.CreateCmp(Compare->getPredicate(), Args[0], Args[1]);
    if (Instruction::isCast(Opcode))
      return IR.CreateCast(Instruction::CastOps(Opcode), Args[0], Ty);
    if (Instruction::isIntDivRem(Opcode))
      return divideActiveLanes(*this, Opcode, findActiveLanes(IR, VP));
    if (Instruction::isBinaryOp(Opcode) || Instruction::isUnaryOp(Opcode))
      return IR.CreateNAryOp(Opcode, Args);
    std::optional<Intrinsic::ID> Plain = VP.getFunctionalIntrinsicID();
    return Plain && !Call.mayReadOrWriteMemory()
               ? callIntrinsic(*Plain, Ty, Args)
               : nullptr;
  }

  VPIntrinsic &VP;
};

} // namespace

/// llvm.experimental.get.vector.length: how many of the remaining elements one
/// iteration of a vector loop takes.
static Value *chooseLength(const Expander &E) {
  IRBuilderBase &IR = E.IR;
  Value *Most = E.arg(1);
  if (constantOf(E.arg(2)) != 0)
    Most = IR.CreateMul(Most, E.callIntrinsic(Intrinsic::vscale, E.Ty, {}));
  Type *Wide =
      IR.getIntNTy(std::max(E.arg(0)->getType()->getIntegerBitWidth(), 32U));
  Value *Left = IR.CreateZExt(E.arg(0), Wide);
  return IR.CreateTrunc(
      E.pick(CmpInst::ICMP_ULT, Left, IR.CreateZExt(Most, Wide)), E.Ty);
}

Value *expandPredicatedIntrinsic(const Expander &E) {
  switch (E.ID) {
  case Intrinsic::experimental_get_vector_length:
    return chooseLength(E);
  case Intrinsic::masked_sdiv:
    return divideActiveLanes(E, Instruction::SDiv, E.arg(2));
  case Intrinsic::masked_srem:
    return divideActiveLanes(E, Instruction::SRem, E.arg(2));
  case Intrinsic::masked_udiv:
    return divideActiveLanes(E, Instruction::UDiv, E.arg(2));
  case Intrinsic::masked_urem:
    return divideActiveLanes(E, Instruction::URem, E.arg(2));
  default:
    // Vectors.cpp expands the reductions, with or without a mask.
    return isa<VPIntrinsic>(E.Call) && !isa<VPReductionIntrinsic>(E.Call)
               ? PredicatedExpander(E).expand()
               : nullptr;
  }
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The intrinsics `vp.*`, which take a mask and a length. The lanes that are not
// active may give anything, but must not divide by zero or reach memory.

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
      // Only the first lane is sure to be there, and it may stop after that.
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
    SmallVector<Value *, 16> Lanes;
    for (unsigned I = 0; I < vectorLength(Ty); ++I)
      Lanes.push_back(Lane(IR.getInt32(I)));
    return buildVector(IR, Lanes);
  }

  /// In SPIR-V an index past the end is undefined behaviour, and not poison.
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

  Value *access(Type *Loaded, Value *Place, Value *Mask, MaybeAlign Alignment) {
    Value *Data = Ty->isVoidTy() ? arg(0) : nullptr;
    Align Each = Alignment.valueOrOne();
    CallInst *Masked;
    if (Place->getType()->isVectorTy())
      Masked = Data ? IR.CreateMaskedScatter(Data, Place, Each, Mask)
                    : IR.CreateMaskedGather(Loaded, Place, Each, Mask);
    else
      Masked = Data ? IR.CreateMaskedStore(Data, Place, Each, Mask)
                    : IR.CreateMaskedLoad(Loaded, Place, Each, Mask);
    return lowerIntrinsic(C, *Masked);
  }

  /// The stride is in bytes, and has a sign.
  Value *accessStrided() {
    Value *Mask = findActiveLanes(IR, VP);
    unsigned Stores = Ty->isVoidTy();
    Value *Stride =
        IR.CreateSExtOrTrunc(arg(Stores + 1), C.Builtins.sizeType());
    SmallVector<Value *, 16> Places{arg(Stores)};
    while (Places.size() < vectorLength(Mask->getType()))
      Places.push_back(IR.CreatePtrAdd(Places.back(), Stride));
    return access(Ty, buildVector(IR, Places), Mask,
                  Call.getParamAlign(Stores));
  }

  /// Those that have a form with no mask.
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
      Args[1] = IR.CreateSelect(findActiveLanes(IR, VP), Args[1],
                                ConstantInt::get(Ty, 1));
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

/// How many of the elements that are left one turn of a loop takes.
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
  if (E.ID == Intrinsic::experimental_get_vector_length)
    return chooseLength(E);
  // A reduction is expanded beside the one that has no mask.
  return isa<VPIntrinsic>(E.Call) && !isa<VPReductionIntrinsic>(E.Call)
             ? PredicatedExpander(E).expand()
             : nullptr;
}

} // namespace spirv

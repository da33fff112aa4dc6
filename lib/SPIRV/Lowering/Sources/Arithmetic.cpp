// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The arithmetic that several sources have, and OpenCL has no instruction for.

#include "Lowering/Sources/Expansions.h"

namespace spirv::sources {

Value *findFirstSet(SourceCall &S) {
  Value *Position =
      S.IR.CreateAdd(count<CL::ctz>(S), ConstantInt::get(S.Ty, 1));
  return S.IR.CreateSelect(S.IR.CreateIsNull(S.Args[0]), getZero(S.Ty),
                           Position);
}

Value *findHighestBit(SourceCall &S, bool IsSigned) {
  Value *&X = S.Args[0];
  unsigned Top = X->getType()->getScalarSizeInBits() - 1;
  if (IsSigned)
    X = S.IR.CreateXor(X, S.IR.CreateAShr(X, Top));
  return S.IR.CreateSub(ConstantInt::get(S.Ty, Top), count<CL::clz>(S));
}

Value *absolute(SourceCall &S) {
  return S.IR.CreateBinaryIntrinsic(Intrinsic::abs, S.Args[0], S.IR.getFalse());
}

Value *reciprocal(SourceCall &S) {
  return S.IR.CreateFDiv(ConstantFP::get(S.Ty, 1), S.Args[0]);
}

Value *clampToUnit(SourceCall &S, Value *X) {
  Constant *Zero = getZero(X->getType()),
           *One = ConstantFP::get(X->getType(), 1);
  X = S.IR.CreateSelect(S.IR.CreateFCmpOGT(X, Zero), X, Zero);
  return S.IR.CreateSelect(S.IR.CreateFCmpOLT(X, One), X, One);
}

/// Shifts do it, and not casts, since few widths of a lane are legal types.
Value *extractLane(IRBuilderBase &IR, Value *Packed, unsigned Index,
                   unsigned Bits, bool IsSigned, Type *Ty) {
  unsigned Width = Packed->getType()->getPrimitiveSizeInBits().getFixedValue();
  Value *Lane = IR.CreateBitCast(Packed, IR.getIntNTy(Width));
  if (unsigned Above = Width - (Index + 1) * Bits)
    Lane = IR.CreateShl(Lane, Above);
  if (unsigned Below = Width - Bits)
    Lane = IsSigned ? IR.CreateAShr(Lane, Below) : IR.CreateLShr(Lane, Below);
  return IR.CreateIntCast(Lane, Ty, IsSigned);
}

Value *joinWords(IRBuilderBase &IR, Value *High, Value *Low) {
  Value *Upper = IR.CreateShl(IR.CreateZExt(High, IR.getInt64Ty()), 32);
  return IR.CreateOr(Upper, IR.CreateZExt(Low, IR.getInt64Ty()));
}

Value *emitDistance(IRBuilderBase &IR, Value *A, Value *B, bool IsSigned) {
  Value *IsLess = IsSigned ? IR.CreateICmpSLT(A, B) : IR.CreateICmpULT(A, B);
  return negateIf(IR, IsLess, IR.CreateSub(A, B));
}

Value *sumDistances(SourceCall &S, unsigned Bits, bool IsSigned) {
  Value *Sum = nullptr;
  for (unsigned Index : seq(32 / Bits)) {
    Value *A = extractLane(S.IR, S.Args[0], Index, Bits, IsSigned, S.Ty);
    Value *B = extractLane(S.IR, S.Args[1], Index, Bits, IsSigned, S.Ty);
    Value *Distance = emitDistance(S.IR, A, B, IsSigned);
    Sum = Sum ? S.IR.CreateAdd(Sum, Distance) : Distance;
  }
  return Sum;
}

Value *emitPackedDot(IRBuilderBase &IR, Value *A, Value *B, unsigned Bits,
                     bool IsSigned, Type *Ty) {
  Value *Sum = nullptr;
  for (unsigned Index : seq(32 / Bits)) {
    Value *Left = extractLane(IR, A, Index, Bits, IsSigned, Ty);
    Value *Product =
        IR.CreateMul(Left, extractLane(IR, B, Index, Bits, IsSigned, Ty));
    Sum = Sum ? IR.CreateAdd(Sum, Product) : Product;
  }
  return Sum;
}

Value *maskLowBits(IRBuilderBase &IR, Value *Number) {
  return IR.CreateNot(
      IR.CreateShl(Constant::getAllOnesValue(Number->getType()), Number));
}

Value *keepLowBits(IRBuilderBase &IR, Value *X, Value *Mask, bool IsSigned) {
  Value *Low = IR.CreateAnd(X, Mask);
  if (!IsSigned)
    return Low;
  Value *Sign = IR.CreateXor(Mask, IR.CreateLShr(Mask, 1));
  return IR.CreateSub(IR.CreateXor(Low, Sign), Sign);
}

} // namespace spirv::sources

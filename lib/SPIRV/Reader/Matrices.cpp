// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Products of matrices and vectors. A matrix is an array of its columns.

#include "Reader/Reader.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

namespace {

/// A float is 0 by 0, and a vector has no columns.
struct Shape {
  Type *Scalar;
  uint64_t Columns, Rows;

  explicit Shape(Type *Ty) : Columns(Ty->isArrayTy() ? numMembers(Ty) : 0) {
    Type *Column = Columns ? Ty->getArrayElementType() : Ty;
    Scalar = Column->getScalarType();
    Rows = Column->isVectorTy() ? numMembers(Column) : 0;
  }
  bool is(uint64_t C, uint64_t R) const {
    return Scalar->isFloatingPointTy() && Columns == C && Rows == R && C <= 16;
  }
};

class MatrixBuilder {
public:
  MatrixBuilder(IRBuilderBase &IR, Type *Result) : IR(IR), Result(Result) {}

  Value *lane(Value *Vector, unsigned I) {
    return IR.CreateExtractElement(Vector, IR.getInt32(I));
  }
  Value *splat(Value *Scalar, Type *Vector) {
    return IR.CreateVectorSplat(numMembers(Vector), Scalar);
  }
  /// Shuffles serve square matrices of two or four columns.
  Value *transpose(Value *Matrix) {
    SmallVector<Value *, 4> Columns;
    for (unsigned C = 0; C < numMembers(Matrix->getType()); ++C)
      Columns.push_back(IR.CreateExtractValue(Matrix, C));
    int Size = Columns.size(), Rows = numMembers(Result);
    return byColumn([&](int I) {
      if (Size != Rows || (Size != 2 && Size != 4))
        return row(
            Result->getArrayElementType(), I,
            [&](unsigned C) { return Columns[C]; }, IR.getInt64Ty());
      Value *Low =
          IR.CreateShuffleVector(Columns[0], Columns[1], {I, I + Size});
      if (Size == 2)
        return Low;
      Value *High =
          IR.CreateShuffleVector(Columns[2], Columns[3], {I, I + Size});
      return IR.CreateShuffleVector(Low, High, {0, 1, 2, 3});
    });
  }

  /// Lane \p I of each column, as a vector of type \p Ty.
  Value *row(Type *Ty, unsigned I, function_ref<Value *(unsigned)> Column,
             Type *Index) {
    Value *Row = PoisonValue::get(Ty);
    for (unsigned C = 0; C < numMembers(Ty); ++C)
      Row = IR.CreateInsertElement(Row, lane(Column(C), I),
                                   ConstantInt::get(Index, C));
    return Row;
  }

  /// The sum of Part(I) times lane I of \p Weights.
  Value *combine(Type *Ty, Value *Weights,
                 function_ref<Value *(unsigned)> Part) {
    Value *Sum = Constant::getNullValue(Ty);
    for (unsigned I = 0; I < numMembers(Weights->getType()); ++I) {
      Value *Weight = splat(lane(Weights, I), Ty);
      Sum = IR.CreateFAdd(Sum, IR.CreateFMul(Weight, Part(I)));
    }
    return Sum;
  }
  Value *timesVector(Value *Matrix, Value *Vector) {
    return combine(
        Matrix->getType()->getArrayElementType(), Vector,
        [&](unsigned I) { return IR.CreateExtractValue(Matrix, I); });
  }
  Value *byColumn(function_ref<Value *(unsigned)> Column) {
    Value *Matrix = PoisonValue::get(Result);
    for (unsigned I = 0; I < numMembers(Result); ++I)
      Matrix = IR.CreateInsertValue(Matrix, Column(I), I);
    return Matrix;
  }

private:
  IRBuilderBase &IR;
  Type *Result;
};

} // namespace

Value *Reader::matrix(const Step &S) {
  Value *A = value(S[0]), *B = S.Code == Op::Transpose ? A : value(S[1]);
  Shape Left(A->getType()), Right(B->getType()), Result(S.Ty);
  uint64_t Columns = Result.Columns, Rows = Result.Rows;
  if (uint64_t Lanes = std::max({Rows, Left.Rows, Right.Rows});
      Lanes > 16 && !spend(Lanes * 16))
    return nullptr;
  auto Takes = [&](bool Fits) {
    bool GivesVector = S.Code == Op::VectorTimesScalar ||
                       S.Code == Op::VectorTimesMatrix ||
                       S.Code == Op::MatrixTimesVector;
    return check(Fits && Rows && !Columns == GivesVector &&
                 Left.Scalar == Result.Scalar && Right.Scalar == Result.Scalar);
  };
  MatrixBuilder Make(*IR, S.Ty);
  Type *Column = Columns ? S.Ty->getArrayElementType() : S.Ty;
  switch (S.Code) {
  case Op::VectorTimesScalar:
    if (!Takes(Left.is(0, Rows) && Right.is(0, 0)))
      return nullptr;
    B = Make.splat(B, Column);
    B->setName("");
    return IR->CreateFMul(A, B, "scale");
  case Op::MatrixTimesScalar:
    if (!Takes(Left.is(Columns, Rows) && Right.is(0, 0)))
      return nullptr;
    B = Make.splat(B, Column);
    B->setName("");
    return Make.byColumn([&](unsigned I) {
      return IR->CreateFMul(IR->CreateExtractValue(A, I), B);
    });
  case Op::VectorTimesMatrix:
    if (!Takes(Left.Rows && Left.is(0, Right.Rows) &&
               Right.is(Rows, Left.Rows)))
      return nullptr;
    return Make.combine(Column, A, [&](unsigned I) {
      return Make.row(
          Column, I, [&](unsigned C) { return IR->CreateExtractValue(B, C); },
          IR->getInt32Ty());
    });
  case Op::MatrixTimesVector:
    if (!Takes(Right.Rows && Left.is(Right.Rows, Rows) &&
               Right.is(0, Left.Columns)))
      return nullptr;
    return Make.timesVector(A, B);
  case Op::MatrixTimesMatrix:
    if (!Takes(Right.Rows && Left.is(Right.Rows, Rows) &&
               Right.is(Columns, Left.Columns)))
      return nullptr;
    return Make.byColumn([&](unsigned I) {
      return Make.timesVector(A, IR->CreateExtractValue(B, I));
    });
  case Op::OuterProduct:
    if (!Takes(Left.is(0, Rows) && Right.is(0, Columns)))
      return nullptr;
    return Make.byColumn([&](unsigned I) {
      return IR->CreateFMul(A, Make.splat(Make.lane(B, I), Column));
    });
  default:
    if (!Takes(Left.is(Rows, Columns)))
      return nullptr;
    return Make.transpose(A);
  }
}

} // namespace spirv

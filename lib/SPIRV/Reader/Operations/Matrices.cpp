// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Products of matrices and vectors. A matrix is an array of its columns.

#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

namespace {

/// The dimensions of an operand. A scalar has 0 rows and 0 columns, and a
/// vector has rows but 0 columns.
struct Shape {
  Type *Scalar;
  uint64_t Columns, Rows;

  explicit Shape(Type *Ty) : Columns(Ty->isArrayTy() ? numMembers(Ty) : 0) {
    Type *Column = Columns ? Ty->getArrayElementType() : Ty;
    Scalar = Column->getScalarType();
    Rows = vectorLength(Column);
  }
  bool is(uint64_t WithColumns, uint64_t WithRows) const {
    return Scalar->isFloatingPointTy() && Columns == WithColumns &&
           Rows == WithRows && Columns <= MaxMatrixColumns;
  }
};

using PartMaker = function_ref<Value *(unsigned)>;

} // namespace

/// Whether the operands and the result have the shapes that \p Code needs.
static bool shapesFit(Op Code, Shape Left, Shape Right, Shape Result) {
  uint64_t Columns = Result.Columns, Rows = Result.Rows;
  bool GivesVector = Code == Op::VectorTimesScalar ||
                     Code == Op::VectorTimesMatrix ||
                     Code == Op::MatrixTimesVector;
  if (!Rows || (Columns == 0) != GivesVector || Left.Scalar != Result.Scalar ||
      Right.Scalar != Result.Scalar)
    return false;
  switch (Code) {
  case Op::VectorTimesScalar:
  case Op::MatrixTimesScalar:
    return Left.is(Columns, Rows) && Right.is(0, 0);
  case Op::VectorTimesMatrix:
    return Left.Rows && Left.is(0, Right.Rows) && Right.is(Rows, Left.Rows);
  case Op::MatrixTimesVector:
  case Op::MatrixTimesMatrix:
    return Right.Rows && Left.is(Right.Rows, Rows) &&
           Right.is(Columns, Left.Columns);
  case Op::OuterProduct:
    return Left.is(0, Rows) && Right.is(0, Columns);
  default:
    assert(Code == Op::Transpose && "not an operation on a matrix");
    return Left.is(Rows, Columns);
  }
}

static Value *extractLane(IRBuilderBase &IR, Value *Vector, unsigned I) {
  return IR.CreateExtractElement(Vector, IR.getInt32(I));
}

static Value *splat(IRBuilderBase &IR, Value *Scalar, Type *Vector) {
  // LLVM would name it ".splat", which says nothing of the source.
  Value *All = IR.CreateVectorSplat(vectorLength(Vector), Scalar);
  All->setName("");
  return All;
}

static Value *buildMatrix(IRBuilderBase &IR, Type *Ty, PartMaker Column) {
  Value *Matrix = PoisonValue::get(Ty);
  assert(Ty->isArrayTy() && "a matrix is an array of its columns");
  for (unsigned I = 0; I < numMembers(Ty); ++I)
    Matrix = IR.CreateInsertValue(Matrix, Column(I), I);
  return Matrix;
}

/// Lane \p I of each column, as a vector of type \p Ty.
static Value *buildRow(IRBuilderBase &IR, Type *Ty, unsigned I,
                       PartMaker Column) {
  Value *Row = PoisonValue::get(Ty);
  for (unsigned C = 0; C < numMembers(Ty); ++C)
    Row = IR.CreateInsertElement(Row, extractLane(IR, Column(C), I), C);
  return Row;
}

/// The sum of each vector Part(I) times lane I of \p Weights.
static Value *sumWeighted(IRBuilderBase &IR, Type *Ty, Value *Weights,
                          PartMaker Part) {
  // Starting from zero would turn a sum of -0 into +0.
  Value *Sum = nullptr;
  for (unsigned I = 0; I < numMembers(Weights->getType()); ++I) {
    Value *Weight = splat(IR, extractLane(IR, Weights, I), Ty);
    Value *Term = IR.CreateFMul(Weight, Part(I));
    Sum = Sum ? IR.CreateFAdd(Sum, Term) : Term;
  }
  assert(Sum && "shapesFit() has seen that the weights are a vector");
  return Sum;
}

static Value *multiplyByVector(IRBuilderBase &IR, Value *Matrix,
                               Value *Vector) {
  return sumWeighted(
      IR, Matrix->getType()->getArrayElementType(), Vector,
      [&](unsigned I) { return IR.CreateExtractValue(Matrix, I); });
}

static Value *transpose(IRBuilderBase &IR, Value *Matrix, Type *Result) {
  SmallVector<Value *, 4> Columns;
  for (unsigned C = 0; C < numMembers(Matrix->getType()); ++C)
    Columns.push_back(IR.CreateExtractValue(Matrix, C));
  // Shuffles serve square matrices of two or four columns.
  int Size = Columns.size();
  bool ByShuffles =
      Columns.size() == numMembers(Result) && (Size == 2 || Size == 4);
  return buildMatrix(IR, Result, [&](int I) {
    if (!ByShuffles)
      return buildRow(IR, Result->getArrayElementType(), I,
                      [&](unsigned C) { return Columns[C]; });
    Value *Low = IR.CreateShuffleVector(Columns[0], Columns[1], {I, I + Size});
    if (Size == 2)
      return Low;
    Value *High = IR.CreateShuffleVector(Columns[2], Columns[3], {I, I + Size});
    return IR.CreateShuffleVector(Low, High, {0, 1, 2, 3});
  });
}

Value *readMatrixOperation(Site &At, const Step &S) {
  Value *A = At.value(S[0]), *B = S.Code == Op::Transpose ? A : At.value(S[1]);
  Shape Left(A->getType()), Right(B->getType()), Result(S.Ty);
  // A product is unrolled. With long vectors that is far more IR than the
  // instruction's size suggests, so it counts against the budget.
  if (uint64_t Lanes = std::max({Result.Rows, Left.Rows, Right.Rows});
      Lanes > MaxMatrixColumns && !At.context().spend(Lanes * MaxMatrixColumns))
    return nullptr;
  if (!shapesFit(S.Code, Left, Right, Result))
    return At.fail(
        "Op" + spell(S.Code) + " cannot make " + describeType(S.Ty) + " of " +
        describeType(A->getType()) +
        (S.Code == Op::Transpose ? "" : " and " + describeType(B->getType())) +
        ": their floats, rows and columns must match");

  IRBuilderBase &IR = At.builder();
  Type *Column = Result.Columns ? S.Ty->getArrayElementType() : S.Ty;
  auto ColumnOfB = [&](unsigned I) { return IR.CreateExtractValue(B, I); };
  switch (S.Code) {
  case Op::VectorTimesScalar:
    return IR.CreateFMul(A, splat(IR, B, Column), "scale");
  case Op::MatrixTimesScalar: {
    Value *Factor = splat(IR, B, Column);
    return buildMatrix(IR, S.Ty, [&](unsigned I) {
      return IR.CreateFMul(IR.CreateExtractValue(A, I), Factor);
    });
  }
  case Op::VectorTimesMatrix:
    return sumWeighted(IR, Column, A, [&](unsigned I) {
      return buildRow(IR, Column, I, ColumnOfB);
    });
  case Op::MatrixTimesVector:
    return multiplyByVector(IR, A, B);
  case Op::MatrixTimesMatrix:
    return buildMatrix(IR, S.Ty, [&](unsigned I) {
      return multiplyByVector(IR, A, ColumnOfB(I));
    });
  case Op::OuterProduct:
    return buildMatrix(IR, S.Ty, [&](unsigned I) {
      return IR.CreateFMul(A, splat(IR, extractLane(IR, B, I), Column));
    });
  default:
    return transpose(IR, A, S.Ty);
  }
}

} // namespace spirv

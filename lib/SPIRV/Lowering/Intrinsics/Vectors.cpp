// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Expands the intrinsics that combine or rearrange the lanes of vectors, one
// lane at a time.
//
//   %r = call i32 @llvm.vector.reduce.add(<4 x i32> %v)
//     =>   %r = (%v[0] + %v[1]) + (%v[2] + %v[3])
//
//   %r = call <2 x i32> @llvm.vector.reverse(<2 x i32> %v)
//     =>   %r = < %v[1], %v[0] >

#include "Lowering/Intrinsics/Expander.h"

namespace spirv {
namespace {

using Lanes = SmallVector<Value *, 16>;

/// How a reduction combines two lanes: by a binary operator, as a minimum or
/// maximum by the predicate Keeps, or by another intrinsic.
struct Reduction {
  Intrinsic::ID ID;
  unsigned Operator = 0;
  CmpInst::Predicate Keeps = CmpInst::BAD_ICMP_PREDICATE;
  Intrinsic::ID Combines = Intrinsic::not_intrinsic;
};

constexpr Reduction Reductions[] = {
    {Intrinsic::vector_reduce_add, Instruction::Add},
    {Intrinsic::vector_reduce_mul, Instruction::Mul},
    {Intrinsic::vector_reduce_and, Instruction::And},
    {Intrinsic::vector_reduce_or, Instruction::Or},
    {Intrinsic::vector_reduce_xor, Instruction::Xor},
    {Intrinsic::vector_reduce_fadd, Instruction::FAdd},
    {Intrinsic::vector_reduce_fmul, Instruction::FMul},
    {Intrinsic::vector_reduce_smax, 0, CmpInst::ICMP_SGT},
    {Intrinsic::vector_reduce_smin, 0, CmpInst::ICMP_SLT},
    {Intrinsic::vector_reduce_umax, 0, CmpInst::ICMP_UGT},
    {Intrinsic::vector_reduce_umin, 0, CmpInst::ICMP_ULT},
    {Intrinsic::vector_reduce_fmax, 0, {}, Intrinsic::maxnum},
    {Intrinsic::vector_reduce_fmin, 0, {}, Intrinsic::minnum},
    {Intrinsic::vector_reduce_fmaximum, 0, {}, Intrinsic::maximum},
    {Intrinsic::vector_reduce_fminimum, 0, {}, Intrinsic::minimum},
};

class VectorExpander : Expander {
public:
  explicit VectorExpander(const Expander &E) : Expander(E) {}

  Value *expand() {
    if (const Reduction *Row = findRow(Reductions, &Reduction::ID, ID))
      return reduce(*Row);
    if (isa<VPReductionIntrinsic>(Call))
      return reduceActiveLanes(cast<VPIntrinsic>(Call));
    uint64_t Length = vectorLength(Ty);
    auto Index = [&](unsigned I) { return constantOf(arg(I)).value_or(0); };
    switch (ID) {
    case Intrinsic::stepvector:
      return build(Ty, [&](uint64_t I) { return getConstant(I, Ty); });
    case Intrinsic::get_active_lane_mask: {
      Value *Left = callIntrinsic(Intrinsic::usub_sat, arg(0)->getType(),
                                  {arg(1), arg(0)});
      return build(Ty, [&](uint64_t I) -> Value * {
        if (!isUIntN(Left->getType()->getIntegerBitWidth(), I))
          return IR.getFalse();
        return IR.CreateICmpUGT(Left, getConstant(I, Left->getType()));
      });
    }
    case Intrinsic::vector_reverse:
      return build(Ty,
                   [&](uint64_t I) { return extractLane(0, Length - 1 - I); });
    case Intrinsic::vector_extract:
      return build(Ty,
                   [&](uint64_t I) { return extractLane(0, Index(1) + I); });
    case Intrinsic::vector_insert:
      return build(Ty, [&](uint64_t I) {
        return I - Index(2) < vectorLength(arg(1)->getType())
                   ? extractLane(1, I - Index(2))
                   : extractLane(0, I);
      });
    case Intrinsic::vector_splice_left:
    case Intrinsic::vector_splice_right:
      return splice();
    case Intrinsic::vector_interleave2:
    case Intrinsic::vector_interleave3:
    case Intrinsic::vector_interleave4:
    case Intrinsic::vector_interleave5:
    case Intrinsic::vector_interleave6:
    case Intrinsic::vector_interleave7:
    case Intrinsic::vector_interleave8:
      return build(Ty, [&](uint64_t I) {
        return extractLane(I % Call.arg_size(), I / Call.arg_size());
      });
    case Intrinsic::vector_deinterleave2:
    case Intrinsic::vector_deinterleave3:
    case Intrinsic::vector_deinterleave4:
    case Intrinsic::vector_deinterleave5:
    case Intrinsic::vector_deinterleave6:
    case Intrinsic::vector_deinterleave7:
    case Intrinsic::vector_deinterleave8:
      return deinterleave();
    case Intrinsic::vector_partial_reduce_add:
    case Intrinsic::vector_partial_reduce_fadd:
      return build(Ty, [&](uint64_t I) {
        Value *Sum = extractLane(0, I);
        for (; I < vectorLength(arg(1)->getType()); I += Length)
          Sum = multiplyAdd(Sum, extractLane(1, I));
        return Sum;
      });
    case Intrinsic::matrix_transpose:
      return build(Ty, [&](uint64_t I) {
        return extractLane(0, I % Index(2) * Index(1) + I / Index(2));
      });
    case Intrinsic::matrix_multiply:
      return build(Ty, [&, Rows = Index(2), Inner = Index(3)](uint64_t I) {
        Value *Sum = nullptr;
        for (uint64_t K = 0; K < Inner; ++K) {
          Value *Left = extractLane(0, K * Rows + I % Rows);
          Sum = multiplyAdd(Sum, Left, extractLane(1, I / Rows * Inner + K));
        }
        return Sum;
      });
    case Intrinsic::experimental_cttz_elts: {
      uint64_t I = vectorLength(arg(0)->getType());
      Value *First = getConstant(I, Ty);
      while (I--)
        First = IR.CreateSelect(IR.CreateIsNull(extractLane(0, I)), First,
                                getConstant(I, Ty));
      return First;
    }
    case Intrinsic::experimental_vector_extract_last_active: {
      Value *Last = arg(2);
      for (uint64_t I = 0; I < vectorLength(arg(0)->getType()); ++I) {
        Value *Active = extractLane(1, I);
        Last = IR.CreateSelect(Active, extractLane(0, I), Last);
      }
      return Last;
    }
    case Intrinsic::experimental_vector_compress:
      return compress();
    case Intrinsic::experimental_vector_match:
      return match();
    default:
      return nullptr;
    }
  }

private:
  Value *extractLane(unsigned Argument, uint64_t I) {
    return IR.CreateExtractElement(arg(Argument), I);
  }
  Value *getConstant(uint64_t N, Type *Like) {
    return IR.getInt(APInt(64, N).zextOrTrunc(Like->getScalarSizeInBits()));
  }
  Value *build(Type *Vector, function_ref<Value *(uint64_t)> Lane) {
    return buildVector(IR, vectorLength(Vector), Lane);
  }

  /// `Sum + V * Factor`, of floats or integers. A null \p Sum or \p Factor is
  /// left out.
  Value *multiplyAdd(Value *Sum, Value *V, Value *Factor = nullptr) {
    bool Float = V->getType()->isFloatingPointTy();
    if (Factor)
      V = Float ? IR.CreateFMul(V, Factor) : IR.CreateMul(V, Factor);
    if (!Sum)
      return V;
    return Float ? IR.CreateFAdd(Sum, V) : IR.CreateAdd(Sum, V);
  }

  Value *combine(const Reduction &How, Value *A, Value *B) {
    assert(A->getType() == Ty && B->getType() == Ty && "both are lanes");
    if (How.Operator)
      return IR.CreateBinOp(Instruction::BinaryOps(How.Operator), A, B);
    return How.Combines ? callIntrinsic(How.Combines, Ty, {A, B})
                        : pick(How.Keeps, A, B);
  }

  Value *reduce(const Reduction &How) {
    Value *Vector = arg(Call.arg_size() - 1);
    bool Dynamic = C.Types.isLegal(Vector->getType()) &&
                   isStandardWidth(Ty->getScalarSizeInBits());
    Lanes All;
    for (unsigned I = 0; I < vectorLength(Vector->getType()); ++I)
      All.push_back(Dynamic ? callBuiltin(Op::VectorExtractDynamic, Ty,
                                          {Vector, IR.getInt32(I)})
                            : IR.CreateExtractElement(Vector, I));
    // fadd and fmul take a start value, and must round in lane order. The
    // others are reduced as a tree.
    if (Call.arg_size() > 1) {
      Value *Result = arg(0);
      for (Value *Lane : All)
        Result = combine(How, Result, Lane);
      return Result;
    }
    while (All.size() > 1) {
      for (size_t I = 0; I < All.size(); I += 2)
        All[I / 2] =
            I + 1 < All.size() ? combine(How, All[I], All[I + 1]) : All[I];
      All.truncate((All.size() + 1) / 2);
    }
    return All[0];
  }

  Value *reduceActiveLanes(VPIntrinsic &VP) {
    const Reduction *How = findRow(Reductions, &Reduction::ID,
                                   VP.getFunctionalIntrinsicID().value_or(0));
    assert(How && "each predicated reduction has a plain one");
    Value *Mask = findActiveLanes(IR, VP), *Result = arg(0);
    for (uint64_t I = 0; I < vectorLength(Mask->getType()); ++I) {
      Value *Combined = combine(*How, Result, extractLane(1, I));
      Result =
          IR.CreateSelect(IR.CreateExtractElement(Mask, I), Combined, Result);
    }
    return Result;
  }

  /// The active lanes of the first vector that are anywhere in the second.
  Value *match() {
    Value *Found = Constant::getNullValue(Ty);
    for (uint64_t I = 0; I < vectorLength(arg(1)->getType()); ++I) {
      Value *Wanted = IR.CreateVectorSplat(vectorLength(Ty), extractLane(1, I));
      Found = IR.CreateOr(IR.CreateICmpEQ(arg(0), Wanted), Found);
    }
    return IR.CreateSelect(arg(2), Found, Constant::getNullValue(Ty));
  }

  /// Takes consecutive lanes of the two vectors, joined. For each bit that is
  /// set in the start, the lanes move down by that bit's value.
  Value *splice() {
    unsigned Length = vectorLength(Ty);
    Value *Start = spliceStart(IR, Call, Length);
    auto JoinedLane = [&](uint64_t I) {
      return I < Length ? extractLane(0, I) : extractLane(1, I - Length);
    };
    if (std::optional<uint64_t> Known = constantOf(Start))
      return build(Ty, [&](uint64_t I) { return JoinedLane(*Known + I); });
    Lanes All;
    for (unsigned I = 0; I < 2 * Length; ++I)
      All.push_back(JoinedLane(I));
    for (unsigned Step = 1; Step <= Length; Step *= 2) {
      Value *Moves = IR.CreateIsNotNull(IR.CreateAnd(Start, Step));
      for (unsigned I = 0; I + Step < All.size(); ++I)
        All[I] = IR.CreateSelect(Moves, All[I + Step], All[I]);
    }
    return buildVector(IR, ArrayRef(All).take_front(Length));
  }

  Value *deinterleave() {
    Lanes Vectors;
    for (unsigned N = 0; N < numMembers(Ty); ++N)
      Vectors.push_back(build(memberType(Ty, N), [&](uint64_t I) {
        return extractLane(0, I * numMembers(Ty) + N);
      }));
    return buildComposite(IR, Ty, Vectors);
  }

  /// vector.compress. It goes through an array in memory, where a variable
  /// index costs the same however long the vector is. Lanes that are masked off
  /// are stored to a spare element at the end.
  Value *compress() {
    unsigned Length = vectorLength(Ty);
    Type *Element = Ty->getScalarType();
    Value *Lanes = C.Builtins.temporary(ArrayType::get(Element, Length + 1));
    auto At = [&](Value *I) { return IR.CreateInBoundsGEP(Element, Lanes, I); };
    for (unsigned I = 0; I < Length; ++I)
      IR.CreateStore(extractLane(2, I), At(IR.getInt32(I)));
    Value *Next = IR.getInt32(0);
    for (unsigned I = 0; I < Length; ++I) {
      Value *Active = extractLane(1, I);
      Value *Place = At(IR.CreateSelect(Active, Next, IR.getInt32(Length)));
      IR.CreateStore(extractLane(0, I), Place);
      Next = IR.CreateAdd(Next, IR.CreateZExt(Active, Next->getType()));
    }
    return build(Ty, [&](uint64_t I) {
      return IR.CreateLoad(Element, At(IR.getInt32(I)));
    });
  }
};

} // namespace

Value *expandVectorIntrinsic(const Expander &E) {
  return VectorExpander(E).expand();
}

} // namespace spirv

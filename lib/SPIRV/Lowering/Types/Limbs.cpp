// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Lowering/Types/Limbs.h"

namespace spirv {

std::optional<APInt> findBits(const Constant *Number) {
  if (const auto *Integer = dyn_cast<ConstantInt>(Number))
    return Integer->getValue();
  if (const auto *Float = dyn_cast<ConstantFP>(Number))
    return Float->getValueAPF().bitcastToAPInt();
  return std::nullopt;
}

static bool isZero(const Value *V) { return constantOf(V) == 0; }

void BitString::append(ArrayRef<Value *> Limbs, unsigned Width) {
  assert(Limbs.size() == divideCeil(Width, C.Types.getLimbWidth(Width)) &&
         "these are not the limbs of such an integer");
  uint64_t At = Pieces.empty() ? 0 : Pieces.back().End, End = At + Width;
  for (Value *Limb : Limbs) {
    uint64_t Next = At + Limb->getType()->getIntegerBitWidth();
    Pieces.push_back({Limb, At, std::min(Next, End)});
    At = Next;
  }
}

Value *BitString::cutLimb(uint64_t From, unsigned Width, Type *Ty) const {
  assert(Width <= Ty->getIntegerBitWidth() && "the bits fit the limb");
  IRBuilderBase &IR = C.IR;
  uint64_t To = From + Width;
  Value *Result = Constant::getNullValue(Ty);
  for (const Piece *P = partition_point(
           Pieces,
           [&](const Piece &Candidate) { return Candidate.End <= From; });
       P != Pieces.end() && P->Begin < To; ++P) {
    Value *V = P->Begin < From ? IR.CreateLShr(P->V, From - P->Begin) : P->V;
    V = IR.CreateZExtOrTrunc(V, Ty);
    if (P->Begin > From)
      V = IR.CreateShl(V, P->Begin - From);
    if (P->End > To && Width < Ty->getIntegerBitWidth())
      V = IR.CreateAnd(V, maskTrailingOnes<uint64_t>(Width));
    Result = isZero(Result) ? V : IR.CreateOr(Result, V);
  }
  return Result;
}

Parts BitString::cut(uint64_t From, unsigned Width) const {
  unsigned Step = C.Types.getLimbWidth(Width);
  Parts Limbs;
  for (unsigned At = 0; At < Width; At += Step)
    Limbs.push_back(
        cutLimb(From + At, std::min(Step, Width - At), C.IR.getIntNTy(Step)));
  return Limbs;
}

LimbArithmetic::LimbArithmetic(LoweringContext &C, unsigned Width)
    : C(C), IR(C.IR), Width(Width), LimbWidth(C.Types.getLimbWidth(Width)),
      Count(divideCeil(Width, LimbWidth)), Limb(IR.getIntNTy(LimbWidth)),
      Zero(Constant::getNullValue(Limb)) {}

Parts LimbArithmetic::splitConstant(const APInt &Number) const {
  assert(Number.getBitWidth() == Width && "the constant has another width");
  APInt Padded = Number.zext(Count * LimbWidth);
  Parts Result;
  for (unsigned I = 0; I < Count; ++I)
    Result.push_back(IR.getInt(Padded.extractBits(LimbWidth, I * LimbWidth)));
  return Result;
}

Parts LimbArithmetic::wrap(Parts A) const {
  assert(A.size() == Count && "the integer has another width");
  if (unsigned Used = Width % LimbWidth)
    A.back() = IR.CreateAnd(A.back(), maskTrailingOnes<uint64_t>(Used));
  return A;
}

Parts LimbArithmetic::extend(Limbs A, bool Signed) const {
  assert(A.size() == Count && "the integer has another width");
  Parts Result(A);
  if (unsigned Spare = Count * LimbWidth - Width; Spare && Signed)
    Result.back() = IR.CreateAShr(IR.CreateShl(A.back(), Spare), Spare);
  return Result;
}

Parts LimbArithmetic::resize(Limbs A, unsigned NewWidth, bool Signed) const {
  LimbArithmetic New(C, NewWidth);
  Parts Result = extend(A, Signed && NewWidth > Width);
  Result[0] = IR.CreateIntCast(Result[0], New.Limb, Signed);
  Result.resize(New.Count, Signed && New.Count > Count
                               ? IR.CreateAShr(Result.back(), New.LimbWidth - 1)
                               : New.Zero);
  return Signed || NewWidth < Width ? New.wrap(Result) : Result;
}

/// One operation on one limb. It folds zeros, since most limbs of a
/// zero-extended number are zero.
Value *LimbArithmetic::apply(Instruction::BinaryOps Opcode, Value *A,
                             Value *B) const {
  if (Instruction::isCommutative(Opcode) && isZero(A))
    std::swap(A, B);
  if (isZero(B) && !Instruction::isIntDivRem(Opcode))
    return Opcode == Instruction::And || Opcode == Instruction::Mul ? B : A;
  return isZero(A) && Instruction::isShift(Opcode)
             ? A
             : IR.CreateBinOp(Opcode, A, B);
}

/// Ripple-carry addition or subtraction.
Parts LimbArithmetic::add(Limbs A, Limbs B, bool Subtracts) const {
  assert(A.size() == Count && B.size() == Count && "both have this width");
  Parts Result;
  Value *Carry = Zero;
  for (unsigned I = 0; I < Count; ++I) {
    Value *Sum = A[I], *Wrapped = IR.getFalse();
    for (Value *Term : {B[I], Carry}) {
      Value *Before = Sum;
      Sum = apply(Subtracts ? Instruction::Sub : Instruction::Add, Sum, Term);
      if (!isZero(Term) && (Subtracts || !isZero(Before)))
        Wrapped = apply(Instruction::Or, Wrapped,
                        IR.CreateICmpULT(Subtracts ? Before : Sum, Term));
    }
    Result.push_back(Sum);
    Carry = IR.CreateZExt(Wrapped, Limb);
  }
  return Result;
}

/// Schoolbook multiplication, without the limbs above the width.
Parts LimbArithmetic::multiply(Limbs A, Limbs B) const {
  Parts Sum(Count, Zero);
  for (unsigned I = 0; I < Count; ++I) {
    Parts Low(Count, Zero), High(Count, Zero);
    for (unsigned J = 0; I + J < Count; ++J) {
      Low[I + J] = apply(Instruction::Mul, A[J], B[I]);
      if (I + J + 1 < Count && !isZero(A[J]) && !isZero(B[I]))
        High[I + J + 1] =
            C.Builtins.friendly({OpenCLStd::u_mul_hi, Limb, {A[J], B[I]}});
    }
    Sum = add(add(Sum, Low, false), High, false);
  }
  return Sum;
}

/// A barrel shifter: moves whole limbs, in one step for each bit of the amount,
/// and then shifts the bits within the limbs.
Parts LimbArithmetic::shift(Instruction::BinaryOps Opcode, Parts A,
                            Value *Amount) const {
  assert(LimbWidth == 64 && Count > 1 && "one limb is shifted directly");
  bool Left = Opcode == Instruction::Shl;
  Value *Fill = Opcode == Instruction::AShr
                    ? IR.CreateAShr(A.back(), LimbWidth - 1)
                    : Zero;
  // Reversed, the limbs of a left shift also move towards index 0.
  if (Left)
    std::reverse(A.begin(), A.end());
  auto At = [&](unsigned I) { return I < Count ? A[I] : Fill; };
  for (unsigned Step = 1; Step < Count; Step *= 2) {
    Value *Moves = IR.CreateIsNotNull(IR.CreateAnd(Amount, Step * LimbWidth));
    for (unsigned I = 0; I < Count; ++I)
      A[I] = foldSelect(IR, Moves, At(I + Step), A[I]);
  }

  auto Forth = Left ? Instruction::Shl : Instruction::LShr;
  auto Back = Left ? Instruction::LShr : Instruction::Shl;
  Value *By = IR.CreateAnd(Amount, LimbWidth - 1);
  // The bits that come from the next limb are shifted back by LimbWidth - By.
  // That would be poison if By is 0, so it is done as 1 and then LimbWidth - 1
  // - By.
  Value *First = ConstantInt::get(Limb, 1);
  Value *Second = IR.CreateXor(By, LimbWidth - 1);
  if (isa<ConstantInt>(By))
    Second = IR.CreateAdd(std::exchange(First, Zero), Second);
  for (unsigned I = 0; I < Count && !isZero(By); ++I) {
    Value *Shifted = apply(Forth, A[I], By);
    A[I] = apply(Instruction::Or, Shifted,
                 apply(Back, apply(Back, At(I + 1), First), Second));
  }
  if (Left)
    std::reverse(A.begin(), A.end());
  return A;
}

Parts LimbArithmetic::compute(Instruction::BinaryOps Opcode, Limbs A,
                              Limbs B) const {
  assert((Count == 1 || !Instruction::isIntDivRem(Opcode)) &&
         "an earlier pass expands wide division");
  bool Divides = Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  bool Signed = Divides || Opcode == Instruction::AShr;
  Parts Result = extend(A, Signed);
  if (Count == 1 || Instruction::isBitwiseLogicOp(Opcode)) {
    for (auto [Into, Right] : zip(Result, extend(B, Divides)))
      Into = apply(Opcode, Into, Right);
  } else if (Instruction::isShift(Opcode)) {
    Result = shift(Opcode, Result, B[0]);
  } else {
    Result = Opcode == Instruction::Mul ? multiply(A, B)
                                        : add(A, B, Opcode == Instruction::Sub);
  }
  bool MayOverflow =
      Signed || is_contained({Instruction::Add, Instruction::Sub,
                              Instruction::Mul, Instruction::Shl},
                             Opcode);
  return MayOverflow ? wrap(Result) : Result;
}

/// A lexicographic comparison: the highest limb that differs decides, and only
/// the top limb has a sign.
Value *LimbArithmetic::compare(CmpInst::Predicate P, Limbs A, Limbs B) const {
  assert(CmpInst::isIntPredicate(P) && "limbs are compared as integers");
  Parts Left = extend(A, CmpInst::isSigned(P));
  Parts Right = extend(B, CmpInst::isSigned(P));
  Value *Result = nullptr;
  for (unsigned I = 0; I < Count; ++I) {
    Value *OfLimb =
        IR.CreateICmp(I + 1 < Count ? ICmpInst::getUnsignedPredicate(P) : P,
                      Left[I], Right[I]);
    if (!I)
      Result = OfLimb;
    else if (ICmpInst::isEquality(P))
      Result = IR.CreateBinOp(P == CmpInst::ICMP_EQ ? Instruction::And
                                                    : Instruction::Or,
                              Result, OfLimb);
    else
      Result =
          foldSelect(IR, IR.CreateICmpEQ(Left[I], Right[I]), Result, OfLimb);
  }
  return Result;
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Vectors, arrays and structs.

#include "Reader/Reader.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <numeric>

namespace spirv {

Value *Reader::construct(const Step &S) {
  Type *Ty = S.Ty;
  if (Ty->isTargetExtTy())
    return builtin(
        S, S.Code == Op::ConstantComposite ? S.Code : Op::CompositeConstruct,
        S.Ops);
  SmallVector<Word, 16> Members = continuedOperands(S);
  if (numMembers(Ty) > Members.size() && !spend(numMembers(Ty)))
    return nullptr;
  if (findEntry(S.Code)->name().ends_with("ReplicateEXT"))
    Members.resize(numMembers(Ty), S[0]);
  SmallVector<Value *, 16> Parts;
  for (Id Member : Members) {
    Value *V = value(Member);
    // A vector may be made of shorter ones.
    if (!Ty->isVectorTy() || !V->getType()->isVectorTy())
      Parts.push_back(V);
    else if (Parts.size() < numMembers(Ty))
      for (unsigned I = 0; I < numMembers(V->getType()); ++I)
        Parts.push_back(IR->CreateExtractElement(V, IR->getInt32(I)));
  }
  if (!check((Ty->isAggregateType() || Ty->isVectorTy()) && Ty->isSized() &&
                 Parts.size() == numMembers(Ty) &&
                 all_of(seq(Parts.size()),
                        [&](size_t I) {
                          return Parts[I]->getType() == memberType(Ty, I);
                        }),
             "the members do not match the type"))
    return nullptr;

  if (all_of(Parts, IsaPred<Constant>))
    return constantComposite(Ty, map_to_vector<16>(Parts, [](Value *V) {
                               return cast<Constant>(V);
                             }));
  if (Ty->isVectorTy())
    return buildVector(*IR, Parts);
  // Drivers handle aggregates better in memory than in registers.
  Value *Slot = IR->GetInsertBlock()->isEntryBlock() ? IR->CreateAlloca(Ty)
                                                     : Builtins.temporary(Ty);
  for (auto [I, Part] : enumerate(Parts))
    IR->CreateStore(Part, IR->CreateConstInBoundsGEP2_32(Ty, Slot, 0, I));
  return IR->CreateLoad(Ty, Slot);
}

/// How many of \p Indices lead through arrays and structs. One more may pick a
/// vector's lane. Null if they lead nowhere.
static Type *follow(Type *Ty, ArrayRef<Word> Indices, size_t &InAggregates) {
  InAggregates = 0;
  for (Word Index : Indices) {
    if (Index >= numMembers(Ty))
      return nullptr;
    InAggregates += Ty->isAggregateType();
    Ty = memberType(Ty, Index);
  }
  return Ty;
}

Value *Reader::extract(Value *Composite, ArrayRef<Word> Indices) {
  size_t N;
  if (!check(follow(Composite->getType(), Indices, N),
             "an index leads nowhere"))
    return nullptr;
  Value *V =
      N ? IR->CreateExtractValue(Composite, Indices.take_front(N)) : Composite;
  return N == Indices.size()
             ? V
             : IR->CreateExtractElement(V, IR->getInt32(Indices[N]));
}

Value *Reader::insert(Value *Composite, Value *Member, ArrayRef<Word> Indices) {
  size_t N;
  if (!check(follow(Composite->getType(), Indices, N) == Member->getType(),
             "the index does not lead to the member's type"))
    return nullptr;
  ArrayRef<Word> Outer = Indices.take_front(N);
  if (N < Indices.size())
    Member = IR->CreateInsertElement(extract(Composite, Outer), Member,
                                     IR->getInt32(Indices[N]));
  if (!N)
    return Member;
  // Folding writes out every member, so only small constants are folded.
  constexpr uint64_t MaxFoldedBytes = 256;
  bool Folds =
      isa<Constant>(Composite) && isa<Constant>(Member) &&
      allocSize(M.getDataLayout(), Composite->getType()) <= MaxFoldedBytes;
  return (Folds ? &Folder : IR)->CreateInsertValue(Composite, Member, Outer);
}

Value *Reader::shuffle(const Step &S) {
  Value *Sides[] = {value(S[0]), value(S[1])};
  Type *Left = Sides[0]->getType(), *Right = Sides[1]->getType();
  if (!check(Left->isVectorTy() && Right->isVectorTy() && S.Ops.size() > 2 &&
             Left->getScalarType() == Right->getScalarType()))
    return nullptr;
  // LLVM needs the two to be as long as each other.
  uint64_t First = numMembers(Left), Second = numMembers(Right);
  uint64_t Length = std::max(First, Second);
  if (First != Second && spend(Length)) {
    Value *&Shorter = Sides[Second < First];
    SmallVector<int, 16> Widen(Length, PoisonMaskElem);
    std::iota(Widen.begin(), Widen.begin() + std::min(First, Second), 0);
    Shorter = IR->CreateShuffleVector(Shorter, Widen);
  }
  if (Diags.failed())
    return nullptr;
  SmallVector<int, 16> Mask;
  for (Word Lane : S.from(2)) {
    if (!check(Lane == UINT32_MAX || Lane < First + Second,
               "a lane is out of range"))
      return nullptr;
    Mask.push_back(Lane == UINT32_MAX ? PoisonMaskElem
                   : Lane < First     ? int(Lane)
                                      : int(Lane - First + Length));
  }
  return IR->CreateShuffleVector(Sides[0], Sides[1], Mask);
}

Value *Reader::composite(const Step &S) {
  if (S.Code == Op::CompositeConstruct ||
      S.Code == Op::CompositeConstructReplicateEXT)
    return construct(S);
  Value *V = value(S[S.Code == Op::CompositeInsert]);
  if (V->getType()->isTargetExtTy())
    return builtin(S, S.Code, S.Ops);
  switch (S.Code) {
  case Op::CompositeExtract:
    return extract(V, S.from(1));
  case Op::CompositeInsert:
    return insert(V, value(S[0]), S.from(2));
  case Op::VectorExtractDynamic:
    if (!check(ExtractElementInst::isValidOperands(V, value(S[1]))))
      return nullptr;
    return IR->CreateExtractElement(V, value(S[1]));
  case Op::VectorInsertDynamic:
    if (!check(InsertElementInst::isValidOperands(V, value(S[1]), value(S[2]))))
      return nullptr;
    return IR->CreateInsertElement(V, value(S[1]), value(S[2]));
  case Op::VectorShuffle:
    return shuffle(S);
  default:
    return spend(Extents[S.TypeId].Size) ? copyLogical(V, S.Ty) : nullptr;
  }
}

/// Whether two types that match member for member also do so in memory.
static bool laidOutAlike(Type *A, Type *B, unsigned Depth) {
  if (A == B || !A->isAggregateType() || A->getTypeID() != B->getTypeID() ||
      numMembers(A) != numMembers(B) || Depth > MaxNesting)
    return A == B;
  if (A->isStructTy() &&
      cast<StructType>(A)->isPacked() != cast<StructType>(B)->isPacked())
    return false;
  return all_of(zip(A->subtypes(), B->subtypes()), [&](auto Members) {
    return laidOutAlike(std::get<0>(Members), std::get<1>(Members), Depth + 1);
  });
}

Value *Reader::copyLogical(Value *V, Type *Ty, unsigned Depth) {
  Type *From = V->getType();
  if (From == Ty)
    return V;
  if (!check(Ty->isAggregateType() && From->getTypeID() == Ty->getTypeID() &&
                 numMembers(From) == numMembers(Ty) && Ty->isSized() &&
                 Depth < MaxNesting,
             "the two types do not match"))
    return PoisonValue::get(Ty);
  if (laidOutAlike(From, Ty, 0)) {
    AllocaInst *Slot = Builtins.temporary(From);
    IR->CreateAlignedStore(V, Slot, Slot->getAlign());
    return IR->CreateAlignedLoad(Ty, Slot, Slot->getAlign());
  }
  Value *Copy = PoisonValue::get(Ty);
  if (spend(numMembers(Ty)))
    for (unsigned I = 0; I < numMembers(Ty) && !Diags.failed(); ++I)
      Copy = IR->CreateInsertValue(Copy,
                                   copyLogical(IR->CreateExtractValue(V, I),
                                               memberType(Ty, I), Depth + 1),
                                   I);
  return Copy;
}

} // namespace spirv

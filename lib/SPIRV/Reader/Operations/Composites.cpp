// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Vectors, arrays and structs.

#include "Reader/Operations/Operations.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/IRBuilder.h"

#include <numeric>

namespace spirv {

/// One value for each member of the composite that \p S makes.
static SmallVector<Value *, 16> readMembers(Site &At, const Step &S) {
  IRBuilderBase &IR = At.builder();
  SmallVector<Word, 16> Operands = At.ids().continuedOperands(S);
  uint64_t Count = numMembers(S.Ty);
  if (Count > Operands.size() && !At.context().spend(Count))
    return {};
  if (hasTrait(S.Code, Trait::Replicates))
    Operands.resize(Count, S[0]);
  SmallVector<Value *, 16> Members;
  for (Id Operand : Operands) {
    Value *V = At.value(Operand);
    // A vector may be made of shorter ones.
    if (!S.Ty->isVectorTy() || !V->getType()->isVectorTy())
      Members.push_back(V);
    else if (Members.size() < Count)
      for (unsigned I = 0; I < numMembers(V->getType()); ++I)
        Members.push_back(IR.CreateExtractElement(V, IR.getInt32(I)));
  }
  return Members;
}

static bool membersFit(Type *Ty, ArrayRef<Value *> Members) {
  return (Ty->isAggregateType() || Ty->isVectorTy()) && Ty->isSized() &&
         Members.size() == numMembers(Ty) &&
         all_of(seq(Members.size()), [&](size_t I) {
           return Members[I]->getType() == memberType(Ty, I);
         });
}

Value *readConstruct(Site &At, const Step &S) {
  // One value fills a cooperative matrix.
  if (S.Ty->isTargetExtTy())
    return callBuiltin(At, S,
                       S.Code == Op::ConstantComposite ? S.Code
                                                       : Op::CompositeConstruct,
                       S.Ops);
  SmallVector<Value *, 16> Members = readMembers(At, S);
  if (!At.check(membersFit(S.Ty, Members), "the members do not match the type"))
    return nullptr;
  if (all_of(Members, IsaPred<Constant>))
    return constantComposite(S.Ty, map_to_vector<16>(Members, [](Value *V) {
                               return cast<Constant>(V);
                             }));
  return buildComposite(At.builder(), S.Ty, Members);
}

namespace {

/// SPIR-V has one list of indices for all composites. LLVM has one instruction
/// for arrays and structs, and another for the lane of a vector at the end.
struct Path {
  /// Null if the indices lead nowhere.
  Type *Target = nullptr;
  ArrayRef<Word> InAggregates;
  std::optional<Word> Lane;
};

} // namespace

static Path followIndices(Type *Ty, ArrayRef<Word> Indices) {
  bool EndsInLane = false;
  for (Word Index : Indices) {
    if (Index >= numMembers(Ty))
      return {};
    EndsInLane = Ty->isVectorTy();
    Ty = memberType(Ty, Index);
  }
  if (EndsInLane)
    return {Ty, Indices.drop_back(), Indices.back()};
  return {Ty, Indices, std::nullopt};
}

static Value *extractFromAggregate(IRBuilderBase &IR, Value *Composite,
                                   ArrayRef<Word> Indices) {
  return Indices.empty() ? Composite
                         : IR.CreateExtractValue(Composite, Indices);
}

static Value *extractMember(Site &At, Value *Composite,
                            ArrayRef<Word> Indices) {
  Path P = followIndices(Composite->getType(), Indices);
  if (!P.Target)
    return At.fail("an index leads nowhere");
  IRBuilderBase &IR = At.builder();
  Value *V = extractFromAggregate(IR, Composite, P.InAggregates);
  return P.Lane ? IR.CreateExtractElement(V, At.context().int32(*P.Lane)) : V;
}

static Value *insertMember(Site &At, Value *Composite, Value *Member,
                           ArrayRef<Word> Indices) {
  Path P = followIndices(Composite->getType(), Indices);
  if (P.Target != Member->getType())
    return At.fail("the index does not lead to the member's type");
  IRBuilderBase &IR = At.builder();
  if (P.Lane)
    Member = IR.CreateInsertElement(
        extractFromAggregate(IR, Composite, P.InAggregates), Member,
        At.context().int32(*P.Lane));
  if (P.InAggregates.empty())
    return Member;
  // Folding writes out every member, so only small constants are folded.
  constexpr uint64_t MaxFoldedBytes = 256;
  if (isa<Constant>(Composite) && isa<Constant>(Member) &&
      allocSize(At.context().layout(), Composite->getType()) <= MaxFoldedBytes)
    if (Constant *Folded = ConstantFoldInsertValueInstruction(
            cast<Constant>(Composite), cast<Constant>(Member), P.InAggregates))
      return Folded;
  return IR.CreateInsertValue(Composite, Member, P.InAggregates);
}

/// Adds lanes to \p Vector until it has \p Length.
static Value *widenVector(Site &At, Value *Vector, uint64_t Length) {
  uint64_t Lanes = numMembers(Vector->getType());
  if (Lanes == Length || !At.context().spend(Length))
    return Vector;
  SmallVector<int, 16> Mask(Length, PoisonMaskElem);
  std::iota(Mask.begin(), Mask.begin() + Lanes, 0);
  return At.builder().CreateShuffleVector(Vector, Mask);
}

static Value *readShuffle(Site &At, const Step &S) {
  Value *Left = At.value(S[0]), *Right = At.value(S[1]);
  Type *LeftTy = Left->getType(), *RightTy = Right->getType();
  if (!At.check(LeftTy->isVectorTy() && RightTy->isVectorTy() &&
                LeftTy->getScalarType() == RightTy->getScalarType() &&
                S.Ops.size() > 2))
    return nullptr;
  // LLVM needs the two to be as long as each other.
  uint64_t InLeft = numMembers(LeftTy), InRight = numMembers(RightTy);
  uint64_t Length = std::max(InLeft, InRight);
  Left = widenVector(At, Left, Length);
  Right = widenVector(At, Right, Length);
  if (At.failed())
    return nullptr;

  constexpr Word UndefinedLane = UINT32_MAX;
  SmallVector<int, 16> Mask;
  for (Word Lane : S.from(2)) {
    // Any value will do for it, but not poison: a bitcast to wider lanes would
    // spread that to its neighbours.
    if (Lane == UndefinedLane)
      Mask.push_back(0);
    else if (Lane < InLeft + InRight)
      Mask.push_back(int(Lane < InLeft ? Lane : Lane - InLeft + Length));
    else
      return At.fail("a lane is out of range");
  }
  return At.builder().CreateShuffleVector(Left, Right, Mask);
}

Value *copyLogically(ReadContext &C, IRBuilderBase &IR, Value *V, Type *Ty) {
  Type *From = V->getType();
  if (From == Ty)
    return V;
  uint64_t Count = numMembers(Ty);
  bool AreComposites = (Ty->isAggregateType() || Ty->isVectorTy()) &&
                       (From->isAggregateType() || From->isVectorTy());
  if (!C.check(AreComposites && From->isStructTy() == Ty->isStructTy() &&
                   numMembers(From) == Count && Ty->isSized(),
               "the two types do not match") ||
      !C.spend(Count))
    return PoisonValue::get(Ty);
  SmallVector<Value *, 16> Members;
  // This recurses on the type, whose depth is limited.
  for (unsigned I = 0; I < Count && !C.failed(); ++I) {
    Value *Member = From->isVectorTy()
                        ? IR.CreateExtractElement(V, IR.getInt32(I))
                        : IR.CreateExtractValue(V, I);
    Members.push_back(copyLogically(C, IR, Member, memberType(Ty, I)));
  }
  return C.failed() ? PoisonValue::get(Ty) : buildComposite(IR, Ty, Members);
}

Value *readCompositeOperation(Site &At, const Step &S) {
  bool Extracts =
      S.Code == Op::CompositeExtract || S.Code == Op::VectorExtractDynamic;
  if (Extracts && !At.ids().findValue(S[0]))
    if (std::optional<BuiltIn> Which = findLoadedBuiltin(At.ids(), S[0]))
      return readBuiltinLane(At, S, *Which);
  IRBuilderBase &IR = At.builder();
  Value *Composite = At.value(S[S.Code == Op::CompositeInsert ? 1 : 0]);
  if (Composite->getType()->isTargetExtTy())
    return callBuiltin(At, S);
  switch (S.Code) {
  case Op::CompositeExtract:
    return extractMember(At, Composite, S.from(1));
  case Op::CompositeInsert:
    return insertMember(At, Composite, At.value(S[0]), S.from(2));
  case Op::VectorExtractDynamic: {
    Value *Index = At.value(S[1]);
    if (!At.check(ExtractElementInst::isValidOperands(Composite, Index)))
      return nullptr;
    return IR.CreateExtractElement(Composite, Index);
  }
  case Op::VectorInsertDynamic: {
    Value *Lane = At.value(S[1]), *Index = At.value(S[2]);
    if (!At.check(InsertElementInst::isValidOperands(Composite, Lane, Index)))
      return nullptr;
    return IR.CreateInsertElement(Composite, Lane, Index);
  }
  case Op::VectorShuffle:
    return readShuffle(At, S);
  default:
    assert(S.Code == Op::CopyLogical && "not an operation on a composite");
    return copyLogically(At.context(), IR, Composite, S.Ty);
  }
}

} // namespace spirv

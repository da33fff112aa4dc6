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
  // A cooperative matrix is made from one value for all its elements, by a
  // builtin.
  if (S.Ty->isTargetExtTy())
    return callBuiltin(At, S,
                       S.Code == Op::ConstantComposite ? S.Code
                                                       : Op::CompositeConstruct,
                       S.Ops);
  SmallVector<Value *, 16> Members = readMembers(At, S);
  if (!membersFit(S.Ty, Members))
    return At.fail("the operands are not the members of " + describeType(S.Ty) +
                   ", in number or in type");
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
  /// The type of the member that the indices name. Null if one is out of range.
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
    return At.fail("the indices name no member of " +
                   describeType(Composite->getType()));
  IRBuilderBase &IR = At.builder();
  Value *V = extractFromAggregate(IR, Composite, P.InAggregates);
  return P.Lane ? IR.CreateExtractElement(V, At.context().int32(*P.Lane)) : V;
}

static Value *insertMember(Site &At, Value *Composite, Value *Member,
                           ArrayRef<Word> Indices) {
  Path P = followIndices(Composite->getType(), Indices);
  if (P.Target != Member->getType())
    return At.fail("the indices name no member of " +
                   describeType(Composite->getType()) + " that is of type " +
                   describeType(Member->getType()));
  IRBuilderBase &IR = At.builder();
  if (P.Lane)
    Member = IR.CreateInsertElement(
        extractFromAggregate(IR, Composite, P.InAggregates), Member,
        At.context().int32(*P.Lane));
  if (P.InAggregates.empty())
    return Member;
  // Folding an insertvalue copies every member, which for a chain of them is
  // quadratic. So only small constants are folded.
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
  assert(Lanes && Lanes <= Length && "a vector is only ever widened");
  if (Lanes == Length || !At.context().spend(Length))
    return Vector;
  SmallVector<int, 16> Mask(Length, PoisonMaskElem);
  std::iota(Mask.begin(), Mask.begin() + Lanes, 0);
  return At.builder().CreateShuffleVector(Vector, Mask);
}

static Value *readShuffle(Site &At, const Step &S) {
  Value *Left = At.value(S[0]), *Right = At.value(S[1]);
  Type *LeftTy = Left->getType(), *RightTy = Right->getType();
  if (!At.checkOperand(LeftTy->isVectorTy(), S[0], "a vector") ||
      !At.checkOperand(RightTy->isVectorTy() &&
                           LeftTy->getScalarType() == RightTy->getScalarType(),
                       S[1],
                       "a vector with lanes of the first vector's type") ||
      !At.check(S.Ops.size() > 2, "the shuffle selects no lanes"))
    return nullptr;
  // shufflevector needs two vectors of one length, and OpVectorShuffle does
  // not.
  uint64_t InLeft = numMembers(LeftTy), InRight = numMembers(RightTy);
  uint64_t Length = std::max(InLeft, InRight);
  Left = widenVector(At, Left, Length);
  Right = widenVector(At, Right, Length);
  if (At.failed())
    return nullptr;

  constexpr Word UndefinedLane = UINT32_MAX;
  SmallVector<int, 16> Mask;
  for (Word Lane : S.from(2)) {
    // An undefined lane may have any value, but not poison, which a bitcast to
    // wider lanes would spread to its neighbours.
    if (Lane == UndefinedLane)
      Mask.push_back(0);
    else if (Lane < InLeft + InRight)
      Mask.push_back(int(Lane < InLeft ? Lane : Lane - InLeft + Length));
    else
      return At.fail("the shuffle selects lane " + Twine(Lane) +
                     ", but the two vectors have " + Twine(InLeft + InRight));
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
               "the operand's type does not match the result's, member for "
               "member") ||
      !C.spend(Count))
    return PoisonValue::get(Ty);
  SmallVector<Value *, 16> Members;
  // This recurses on the type, whose depth is limited.
  for (unsigned I = 0; I < Count && !C.failed(); ++I) {
    Value *Member = From->isVectorTy()
                        ? IR.CreateExtractElement(V, IR.getInt32(I))
                        : IR.CreateExtractValue(V, I);
    Members.push_back(copyLogically(C, IR, Member, memberType(Ty, I)));
    assert(Members.back()->getType() == memberType(Ty, I) &&
           "even an error gives the type that was asked for");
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
  case Op::VectorExtractDynamic:
  case Op::VectorInsertDynamic: {
    if (!At.checkOperand(Composite->getType()->isVectorTy(), S[0], "a vector"))
      return nullptr;
    if (Extracts)
      return IR.CreateExtractElement(Composite, At.integer(S[1]));
    Value *Lane = At.value(S[1], Composite->getType()->getScalarType());
    return IR.CreateInsertElement(Composite, Lane, At.integer(S[2]));
  }
  case Op::VectorShuffle:
    return readShuffle(At, S);
  default:
    assert(S.Code == Op::CopyLogical && "not an operation on a composite");
    return copyLogically(At.context(), IR, Composite, S.Ty);
  }
}

} // namespace spirv

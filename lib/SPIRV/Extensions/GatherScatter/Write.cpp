// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_masked_gather_scatter: vectors of pointers, and access through
// them.

#include "IR/LLVMVersion.h"
#include "Writer/FunctionValues.h"

#include "llvm/IR/Operator.h"

namespace spirv::writer {
namespace {

class GatherScatterWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::Type, Type::FixedVectorTyID);
    Wants.at(Moment::Operation, Instruction::GetElementPtr);
    Wants.at(Moment::Intrinsic, Intrinsic::masked_gather,
             Intrinsic::masked_scatter);
  }

  Id writeType(TypeTable &, Type *Vector) override {
    if (Vector->isPtrOrPtrVectorTy())
      Features.require(Capability::MaskedGatherScatterINTEL);
    return 0;
  }

  /// The extension adds no access chain on vectors, so each lane has its own.
  std::optional<Typed> writeOperation(Emitter &To, const User &U) override {
    Id Vector = To.types().of(U.getType());
    Operands Lanes;
    for (Word I = 0; I < vectorLength(U.getType()); ++I)
      Lanes.push_back(writeLane(To, cast<GEPOperator>(U), I));
    return To.emitTyped(Op::CompositeConstruct, Vector, Lanes);
  }

  std::optional<Typed> writeCall(FunctionValues &Values,
                                 const CallInst &Call) override {
    TypeTable &Types = Values.types();
    MaskedAccess Access(Call);
    Type *Data = Access.Data->getType();
    Id Pointer =
        Types.typedPointer(Access.Place->getType()->getPointerAddressSpace(),
                           Types.of(Data->getScalarType()));
    // The data is what a scatter stores, or what fills a gather's idle lanes.
    Id DataId = Values.id(Access.Data);
    Id Places = castEachLane(Values, Access.Place, Pointer);
    Word Alignment = alignmentLiteral(Access.Alignment.valueOrOne().value());
    Id Mask = Values.id(Access.Mask);
    if (Call.getIntrinsicID() == Intrinsic::masked_scatter)
      return Values.emitTyped(Op::MaskedScatterINTEL, 0,
                              {DataId, Places, Alignment, Mask});
    return Values.emitTyped(Op::MaskedGatherINTEL, Types.of(Data),
                            {Places, Alignment, Mask, DataId});
  }

private:
  /// \p Pointers as a vector of \p Wanted. OpBitcast takes no vector of
  /// pointers.
  Id castEachLane(Emitter &To, const Value *Pointers, Id Wanted) {
    Word Length = vectorLength(Pointers->getType());
    Id Vector = Out.type(Op::TypeVector, {Wanted, Length});
    Typed Given = To.value(Pointers);
    if (Given.Type == Vector || Diags.failed())
      return Given.Value;
    Id Lane = To.types().memberOf(Given.Type, 0);
    Operands Lanes;
    for (Word I = 0; I < Length; ++I)
      Lanes.push_back(To.castTo(
          To.emitTyped(Op::CompositeExtract, Lane, {Given.Value, I}), Wanted));
    return To.emit(Op::CompositeConstruct, Vector, Lanes);
  }

  static Id writeLane(Emitter &To, const GEPOperator &GEP, Word Lane) {
    TypeTable &Types = To.types();
    // An operand that is no vector is the same for each lane.
    auto Take = [&](const Value *V) {
      if (!V->getType()->isVectorTy())
        return To.value(V);
      Id Type = Types.of(V->getType()->getScalarType());
      return To.emitTyped(Op::CompositeExtract, Type, {To.id(V), Lane});
    };
    auto PointerTo = [&](Type *Ty) {
      return Types.typedPointer(GEP.getPointerAddressSpace(), Types.of(Ty));
    };
    Typed Base = Take(GEP.getPointerOperand());
    Operands Ops{To.castTo(Base, PointerTo(GEP.getSourceElementType()))};
    for (const Value *Index : GEP.indices())
      Ops.push_back(Take(Index).Value);
    Typed Address = To.emitTyped(GEP.isInBounds() ? Op::InBoundsPtrAccessChain
                                                  : Op::PtrAccessChain,
                                 PointerTo(GEP.getResultElementType()), Ops);
    return To.castTo(Address, Types.of(GEP.getType()->getScalarType()));
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createGatherScatterWriter(const Context &C) {
  return std::make_unique<GatherScatterWriter>(C);
}

} // namespace spirv::writer

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Memory, comparisons, selects and aggregates.

#include "Writer/Instructions.h"
#include "Mapping/Instructions.h"

#include "llvm/IR/Module.h"

namespace spirv::writer {

/// A length for an array of \p Count elements, if that is a specialization
/// constant. Otherwise zero.
Id InstructionWriter::findSpecializedLength(const Value &Count) {
  Typed Length = Values.lookup(&Count);
  Inst Constant = Length.Value ? Out.declaration(Length.Value) : Inst();
  if (!Constant || Constant.op() != Op::SpecConstant)
    return 0;
  // No array is empty, even before it is specialized. The words after the type
  // and the id are the default.
  if (Constant[2] || (Constant.size() > 3 && Constant[3]))
    return Length.Value;
  Id One = Types.integer(Length.Type, Count.getType()->getIntegerBitWidth(), 1);
  return Out.intern(Op::SpecConstantOp, Length.Type,
                    {Word(Op::IAdd), Length.Value, One});
}

Typed InstructionWriter::writeAlloca(const AllocaInst &Alloca) {
  Id Element = Values.typeAt(&Alloca, Alloca.getAllocatedType());
  if (Alloca.getAddressSpace() != PrivateSpace) {
    Diags.error(ErrorKind::InvalidInstruction,
                "an alloca must be in address space 0");
    return {};
  }
  std::optional<uint64_t> Count = constantOf(Alloca.getArraySize());
  Id Specialized = Count ? 0 : findSpecializedLength(*Alloca.getArraySize());
  if (!Count && !Specialized) {
    if (std::optional<Typed> Result =
            Shared.offerToFamilies(Alloca, Instruction::Alloca))
      return *Result;
    Diags.error(ErrorKind::InvalidInstruction,
                "core SPIR-V has no alloca whose size is not a constant");
    return {};
  }
  if (Count == 1)
    return Values.addVariable(Element);
  const DataLayout &Layout = M.getDataLayout();
  if (Count && SaturatingMultiply(
                   *Count, allocSize(Layout, Alloca.getAllocatedType())) >=
                   maxUIntN(Layout.getPointerSizeInBits()))
    Diags.error(ErrorKind::InvalidInstruction,
                "an alloca is larger than its address space",
                "keep the data in a buffer that the host allocates");
  // The variable is an array, and the alloca points to its first element.
  Id Pointer = Types.pointer(PrivateSpace, Element);
  Typed Array = Values.addVariable(
      Count ? Types.array(Element, *Count)
            : Out.type(Op::TypeArray, {Element, Specialized}));
  Out.decorate(Array.Value, Decoration::Alignment,
               {alignmentLiteral(Alloca.getAlign().value())});
  return {Values.castTo(Array, Pointer), Pointer};
}

Typed InstructionWriter::writeLoad(const LoadInst &Load) {
  Id Type = Values.inferredType(&Load);
  return Values.emitAccess(Op::Load, Type, Load,
                           Values.pointerTo(Load.getPointerOperand(), Type));
}

Typed InstructionWriter::writeStore(const StoreInst &Store) {
  const Value *Stored = Store.getValueOperand();
  const Value *Pointer = Store.getPointerOperand();
  Typed Object;
  // A null pointer can take the type of its place, which saves a cast.
  if (isa<ConstantData>(Stored) && Stored->getType()->isPointerTy()) {
    Object.Type = Values.typeAt(Pointer, Stored->getType());
    Object.Value = Values.idAs(Stored, Object.Type);
  } else {
    Object = Values.value(Stored);
  }
  return Values.emitAccess(Op::Store, 0, Store,
                           Values.pointerTo(Pointer, Object.Type),
                           Object.Value);
}

Typed InstructionWriter::writeCompare(const CmpInst &Compare) {
  const Value *Left = Compare.getOperand(0), *Right = Compare.getOperand(1);
  CmpInst::Predicate P = Compare.getPredicate();
  if (P == CmpInst::FCMP_TRUE || P == CmpInst::FCMP_FALSE)
    return Values.value(
        ConstantInt::getBool(Compare.getType(), P == CmpInst::FCMP_TRUE));

  Op Code = findIndexedRow<Comparisons, &ComparisonRow::Predicate>(P)->Code;
  bool IsEqual = P == CmpInst::ICMP_EQ;
  Word Ops[2];
  if (Left->getType()->isPointerTy() && Compare.isEquality() &&
      Features.allows(Op::PtrEqual)) {
    // Both sides need one type, and a null can have any.
    Code = IsEqual ? Op::PtrEqual : Op::PtrNotEqual;
    Id Pointer = Values.value(isa<ConstantData>(Left) ? Right : Left).Type;
    Ops[0] = Values.idAs(Left, Pointer);
    Ops[1] = Values.idAs(Right, Pointer);
  } else if (Left->getType()->isPtrOrPtrVectorTy()) {
    Id Size = Types.of(M.getDataLayout().getIntPtrType(Left->getType()));
    Ops[0] = Values.emit(Op::ConvertPtrToU, Size, {Values.id(Left)});
    Ops[1] = Values.emit(Op::ConvertPtrToU, Size, {Values.id(Right)});
  } else {
    // Lowering leaves no other comparison of bools than these two.
    if (isBool(Left))
      Code = IsEqual ? Op::LogicalEqual : Op::LogicalNotEqual;
    Ops[0] = Values.id(Left);
    Ops[1] = Values.id(Right);
  }
  return Values.emitTyped(Code, Types.of(Compare.getType()), Ops);
}

/// Before SPIR-V 1.4, a select takes no aggregate, and a vector needs a
/// condition for each lane.
Id InstructionWriter::selectMembers(Id Condition, Type *Ty, Id IfTrue,
                                    Id IfFalse) {
  if (Ty->isVectorTy() && !Features.avoids(Quirk::CompositeConstruct)) {
    Condition = Values.emit(Op::CompositeConstruct,
                            Types.of(CmpInst::makeCmpResultType(Ty)),
                            Operands(vectorLength(Ty), Condition));
  } else if (Ty->isVectorTy()) {
    Type *Conditions = CmpInst::makeCmpResultType(Ty);
    Id Empty = Values.id(Constant::getNullValue(Conditions));
    Id First = Values.emit(Op::CompositeInsert, Types.of(Conditions),
                           {Condition, Empty, 0});
    Operands Spread{First, Empty};
    Spread.append(vectorLength(Ty), 0);
    Condition = Values.emit(Op::VectorShuffle, Types.of(Conditions), Spread);
  }
  if (!Ty->isAggregateType())
    return Values.emit(Op::Select, Types.of(Ty), {Condition, IfTrue, IfFalse});
  Id Whole = IfTrue;
  for (Word I = 0; Type *Member = ExtractValueInst::getIndexedType(Ty, I);
       ++I) {
    Id Type = Types.of(Member);
    Id First = Values.emit(Op::CompositeExtract, Type, {IfTrue, I});
    Id Second = Values.emit(Op::CompositeExtract, Type, {IfFalse, I});
    Id Chosen = selectMembers(Condition, Member, First, Second);
    Whole = Values.emit(Op::CompositeInsert, Types.of(Ty), {Chosen, Whole, I});
  }
  return Whole;
}

Typed InstructionWriter::writeSelect(const Instruction &I) {
  const Value *Condition = I.getOperand(0);
  Id Type = Values.inferredType(&I);
  Word Ops[] = {Values.id(Condition), Values.idAs(I.getOperand(1), Type),
                Values.idAs(I.getOperand(2), Type)};
  bool PicksWhole =
      (I.getType()->isAggregateType() || I.getType()->isVectorTy()) &&
      !Condition->getType()->isVectorTy();
  if (PicksWhole && !Features.prefer(Version::SPIRV_1_4) && !Diags.failed())
    return {selectMembers(Ops[0], I.getType(), Ops[1], Ops[2]), Type};
  return Values.emitTyped(Op::Select, Type, Ops);
}

Typed InstructionWriter::writeFreeze(const Instruction &I) {
  Typed V = Values.value(I.getOperand(0));
  return Values.emitTyped(Op::FreezeKHR, V.Type, {V.Value});
}

Typed InstructionWriter::write(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Alloca:
    return writeAlloca(cast<AllocaInst>(I));
  case Instruction::Load:
    return writeLoad(cast<LoadInst>(I));
  case Instruction::Store:
    return writeStore(cast<StoreInst>(I));
  case Instruction::Call:
    return Calls.write(cast<CallInst>(I));
  case Instruction::ICmp:
  case Instruction::FCmp:
    return writeCompare(cast<CmpInst>(I));
  case Instruction::Select:
    return writeSelect(I);
  case Instruction::Freeze:
    return writeFreeze(I);
  case Instruction::FNeg: {
    Id Operand = Values.id(I.getOperand(0));
    return Values.emitTyped(Op::FNegate, Types.of(I.getType()), {Operand});
  }
  case Instruction::ExtractValue: {
    Operands Ops{Values.id(I.getOperand(0))};
    append_range(Ops, cast<ExtractValueInst>(I).indices());
    return Values.emitTyped(Op::CompositeExtract, Types.of(I.getType()), Ops);
  }
  case Instruction::InsertValue: {
    const Value *Member = I.getOperand(1);
    Operands Ops{Values.idAs(Member, Types.of(Member->getType())),
                 Values.id(I.getOperand(0))};
    append_range(Ops, cast<InsertValueInst>(I).indices());
    return Values.emitTyped(Op::CompositeInsert, Types.of(I.getType()), Ops);
  }
  default:
    return Shared.write(I, I.getOpcode());
  }
}

} // namespace spirv::writer

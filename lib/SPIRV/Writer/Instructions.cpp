// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Every instruction but calls, phis and terminators.

#include "Mapping/Instructions.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace spirv {

void Writer::appendMemoryAccess(Operands &Ops, const Instruction &I,
                                uint64_t Alignment) {
  Word Mask = I.isVolatile() ? Word(MemoryAccess::Volatile) : 0;
  if (Alignment)
    Mask |= MemoryAccess::Aligned;
  if (I.hasMetadata(LLVMContext::MD_nontemporal))
    Mask |= MemoryAccess::Nontemporal;
  size_t MaskAt = Ops.size();
  Ops.push_back(Mask);
  if (Alignment)
    Ops.push_back(std::min<uint64_t>(Alignment, 1U << 31));
  if (I.hasMetadataOtherThanDebugLoc() && !isa<CallInst>(I))
    appendAliasing(*this, I, Ops, MaskAt);
}

Typed Writer::stackVariable(const AllocaInst &Alloca) {
  Id Element = pointee(Pointers.of(&Alloca));
  if (Pointers.resolve(Pointers.root(Pointers.of(&Alloca))).Ty !=
      Alloca.getAllocatedType())
    Element = type(Alloca.getAllocatedType());
  unsigned Space = Alloca.getAddressSpace();
  const auto *Count = dyn_cast<ConstantInt>(Alloca.getArraySize());
  if (Space != PrivateSpace) {
    Diags.error(ErrorKind::InvalidInstruction,
                "an alloca must be in address space 0");
    return {};
  }
  if (!Count && !Features.allows(Op::VariableLengthArrayINTEL)) {
    Diags.error(ErrorKind::InvalidInstruction,
                printed(Alloca) + "\nTranslation of dynamic alloca requires "
                                  "SPV_INTEL_variable_length_array extension.",
                "allow it with --spirv-ext=+SPV_INTEL_variable_length_array");
  }
  if (!Count)
    return typed(Op::VariableLengthArrayINTEL, typedPointerType(Space, Element),
                 {id(Alloca.getArraySize())});
  if (Count->isOne())
    return localVariable(Element);
  Id Pointer = pointerType(Space, Element);
  Id Array = localVariable(arrayType(Element, Count->getLimitedValue())).Value;
  Out.decorate(Array, Decoration::Alignment, {Word(Alloca.getAlign().value())});
  return typed(Op::Bitcast, Pointer, {Array});
}

Typed Writer::compare(const CmpInst &Compare) {
  const Value *Left = Compare.getOperand(0), *Right = Compare.getOperand(1);
  CmpInst::Predicate P = Compare.getPredicate();
  if (P == CmpInst::FCMP_TRUE || P == CmpInst::FCMP_FALSE)
    return constant(
        ConstantInt::getBool(Compare.getType(), P == CmpInst::FCMP_TRUE));
  Op Code = findRow(Comparisons, &ComparisonRow::Predicate, P)->Code;
  bool Equal = P == CmpInst::ICMP_EQ;
  Operands Ops;
  if (Left->getType()->isPointerTy() && Compare.isEquality() &&
      Features.allows(Op::PtrEqual)) {
    Code = Equal ? Op::PtrEqual : Op::PtrNotEqual;
    Id Pointer = value(isa<ConstantData>(Left) ? Right : Left).Type;
    Ops = {idAs(Left, Pointer), idAs(Right, Pointer)};
  } else if (Left->getType()->isPtrOrPtrVectorTy()) {
    Id Size = type(M.getDataLayout().getIntPtrType(Left->getType()));
    for (const Value *Side : {Left, Right})
      Ops.push_back(emit(Op::ConvertPtrToU, Size, {id(Side)}));
  } else {
    if (isBool(Left))
      Code = Equal ? Op::LogicalEqual : Op::LogicalNotEqual;
    Ops = {id(Left), id(Right)};
  }
  return typed(Code, type(Compare.getType()), Ops);
}

Typed Writer::addressSpaceCast(const User &U) {
  const Value *Pointer = U.getOperand(0);
  StorageClass From =
      storageClass(Pointer->getType()->getPointerAddressSpace());
  unsigned Space = U.getType()->getPointerAddressSpace();
  StorageClass To = storageClass(Space);
  auto IsShared = [](StorageClass S) {
    return S == StorageClass::DeviceOnlyINTEL ||
           S == StorageClass::HostOnlyINTEL;
  };
  Op Code = Op::PtrCastToGeneric;
  if (From == To)
    return value(Pointer);
  if (From == StorageClass::Generic)
    Code = Op::GenericCastToPtr;
  else if (IsShared(From) && To == StorageClass::CrossWorkgroup)
    Code = Op::PtrCastToCrossWorkgroupINTEL;
  else if (IsShared(To) && From == StorageClass::CrossWorkgroup)
    Code = Op::CrossWorkgroupCastToPtrINTEL;
  else if (To != StorageClass::Generic)
    Diags.error(ErrorKind::InvalidModule,
                "Casts from private/local/global address space are allowed "
                "only to generic");
  if (From == StorageClass::UniformConstant)
    Diags.error(ErrorKind::InvalidModule,
                "Casts from constant address space to generic are illegal");
  if (To == StorageClass::UniformConstant)
    Diags.error(ErrorKind::InvalidModule,
                "Casts from generic address space to constant are illegal");

  // The cast keeps the pointee.
  Typed Is = value(Pointer);
  Id Pointee = pointeeOf(Is.Type);
  return typed(Code,
               Pointee ? typedPointerType(Space, Pointee) : type(U.getType()),
               {Is.Value});
}

Typed Writer::conversion(const User &U, unsigned Opcode) {
  if (Opcode == Instruction::AddrSpaceCast)
    return addressSpaceCast(U);
  const OperatorRow *Row = findRow(Casts, &OperatorRow::Opcode, Opcode);
  if (isBool(&U) != isBool(U.getOperand(0))) {
    Diags.error(ErrorKind::InvalidInstruction,
                "SPIR-V cannot cast between bools and numbers");
    return {};
  }
  Id Operand = id(U.getOperand(0));
  return typed(Row ? Row->Code : Op::ConvertPtrToU, inferredType(&U),
               {Operand});
}

Typed Writer::accessChain(const User &U) {
  const auto &GEP = cast<GEPOperator>(U);
  const Value *Base = GEP.getPointerOperand();
  Type *Source = GEP.getSourceElementType();
  if (U.getType()->isVectorTy())
    return vectorOfAddresses(*this, U);
  if (!GEP.hasIndices())
    return value(Base);

  // The base may point to the source type with better pointers inside it.
  PointerTypes::Node N = Pointers.root(Pointers.of(Base));
  Id Element = Pointers.resolve(N).Ty == Source ? pointee(N) : type(Source);
  Operands Ops;
  // The base type may not be a pointer, and only its size matters.
  if (Untyped)
    Ops.push_back(Source->isPointerTy()
                      ? type(M.getDataLayout().getIntPtrType(Source))
                      : Element);
  Ops.push_back(pointerTo(Base, Element));
  Id Like = isa<ConstantData>(Base) ? type(Base->getType()) : value(Base).Type;
  for (auto [Position, Index] : enumerate(GEP.indices())) {
    Ops.push_back(id(Index));
    const auto *Known = dyn_cast<ConstantInt>(Index);
    if (Position)
      Element = memberType(Element, Known ? Known->getLimitedValue() : 0);
  }
  constexpr Op Codes[2][2] = {
      {Op::PtrAccessChain, Op::InBoundsPtrAccessChain},
      {Op::UntypedPtrAccessChainKHR, Op::UntypedInBoundsPtrAccessChainKHR}};
  return typed(Codes[Untyped][GEP.isInBounds()],
               pointerLike(Like, Untyped ? 0 : Element), Ops);
}

/// Before SPIR-V 1.4, a select takes no aggregate.
Id Writer::selectMembers(Id Condition, Type *Ty, Id IfTrue, Id IfFalse) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty)) {
    Operands Lanes(Vector->getNumElements(), Condition);
    Condition = emit(Op::CompositeConstruct,
                     type(CmpInst::makeCmpResultType(Ty)), Lanes);
  }
  if (!Ty->isAggregateType())
    return emit(Op::Select, type(Ty), {Condition, IfTrue, IfFalse});
  Operands Members;
  for (Word I = 0; Type *Member = ExtractValueInst::getIndexedType(Ty, I);
       ++I) {
    Id First = emit(Op::CompositeExtract, type(Member), {IfTrue, I});
    Id Second = emit(Op::CompositeExtract, type(Member), {IfFalse, I});
    Members.push_back(selectMembers(Condition, Member, First, Second));
  }
  return emit(Op::CompositeConstruct, type(Ty), Members);
}

Typed Writer::select(const Instruction &I) {
  Id Type = inferredType(&I);
  Operands Ops{id(I.getOperand(0)), idAs(I.getOperand(1), Type),
               idAs(I.getOperand(2), Type)};
  bool IsComposite =
      I.getType()->isAggregateType() || I.getType()->isVectorTy();
  if (IsComposite && !I.getOperand(0)->getType()->isVectorTy() &&
      !Features.prefer(Version::SPIRV_1_4) && !Diags.failed())
    return {selectMembers(Ops[0], I.getType(), Ops[1], Ops[2]), Type};
  return typed(Op::Select, Type, Ops);
}

Typed Writer::operation(const User &U, unsigned Opcode) {
  auto Operand = [&](unsigned I) { return id(U.getOperand(I)); };
  if (Instruction::isBinaryOp(Opcode)) {
    const OperatorRow *Row =
        isBool(&U) ? findRow(LogicalOperators, &OperatorRow::Opcode, Opcode)
                   : findRow(BinaryOperators, &OperatorRow::Opcode, Opcode);
    Operands Ops{Operand(0), Operand(1)};
    // Sums and differences of bools, in constants, are their exclusive or.
    return typed(Row ? Row->Code : Op::LogicalNotEqual, type(U.getType()), Ops);
  }
  if (Instruction::isCast(Opcode))
    return conversion(U, Opcode);

  // Whether operand I is a constant index into a vector of type Ty.
  auto Lane = [&](unsigned I) -> std::optional<Word> {
    const auto *Index = dyn_cast<ConstantInt>(U.getOperand(I));
    const auto *Ty = dyn_cast<FixedVectorType>(U.getOperand(0)->getType());
    if (Index && Ty && Index->getValue().ult(Ty->getNumElements()))
      return Index->getZExtValue();
    return std::nullopt;
  };
  switch (Opcode) {
  case Instruction::GetElementPtr:
    return accessChain(U);
  case Instruction::ExtractElement: {
    Id Vector = Operand(0);
    if (std::optional<Word> Index = Lane(1))
      return typed(Op::CompositeExtract, type(U.getType()), {Vector, *Index});
    return typed(Op::VectorExtractDynamic, type(U.getType()),
                 {Vector, Operand(1)});
  }
  case Instruction::InsertElement: {
    Id Vector = Operand(0);
    Id Element = idAs(U.getOperand(1), type(U.getType()->getScalarType()));
    if (std::optional<Word> Index = Lane(2))
      return typed(Op::CompositeInsert, type(U.getType()),
                   {Element, Vector, *Index});
    return typed(Op::VectorInsertDynamic, type(U.getType()),
                 {Vector, Element, Operand(2)});
  }
  case Instruction::ShuffleVector: {
    Operands Ops{Operand(0), Operand(1)};
    const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&U);
    append_range(Ops, Shuffle ? Shuffle->getShuffleMask()
                              : cast<ConstantExpr>(U).getShuffleMask());
    return typed(Op::VectorShuffle, type(U.getType()), Ops);
  }
  default:
    Diags.error(ErrorKind::InvalidInstruction,
                Twine("SPIR-V has no '") + Instruction::getOpcodeName(Opcode) +
                    "'");
    return {};
  }
}

Typed Writer::instruction(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load: {
    Id Type = inferredType(&I);
    Operands Ops{pointerTo(I.getOperand(0), Type)};
    appendMemoryAccess(Ops, I, cast<LoadInst>(I).getAlign().value());
    return typed(Op::Load, Type, Ops);
  }
  case Instruction::Store: {
    const Value *Stored = I.getOperand(0), *Pointer = I.getOperand(1);
    Typed V;
    if (isa<ConstantData>(Stored) && Stored->getType()->isPointerTy() &&
        Pointers.resolve(Pointers.root(Pointers.of(Pointer))).Ty ==
            Stored->getType())
      V = constant(cast<Constant>(Stored), pointee(Pointers.of(Pointer)));
    else
      V = value(Stored);
    Operands Ops{pointerTo(Pointer, V.Type), V.Value};
    appendMemoryAccess(Ops, I, cast<StoreInst>(I).getAlign().value());
    return typed(Op::Store, 0, Ops);
  }
  case Instruction::Alloca:
    return stackVariable(cast<AllocaInst>(I));
  case Instruction::Call:
    return call(cast<CallInst>(I));
  case Instruction::ICmp:
  case Instruction::FCmp:
    return compare(cast<CmpInst>(I));
  case Instruction::Select:
    return select(I);
  case Instruction::FNeg: {
    Id Operand = id(I.getOperand(0));
    return typed(Op::FNegate, type(I.getType()), {Operand});
  }
  case Instruction::Freeze:
    if (Features.allows(Op::FreezeKHR)) {
      Typed V = value(I.getOperand(0));
      return typed(Op::FreezeKHR, V.Type, {V.Value});
    }
    // SPIR-V has no poison. Only an undefined value may differ between uses.
    if (const auto *C = dyn_cast<Constant>(I.getOperand(0));
        C && isa<UndefValue>(C))
      return constant(Constant::getNullValue(I.getType()));
    return value(I.getOperand(0));
  case Instruction::ExtractValue: {
    Operands Ops{id(I.getOperand(0))};
    append_range(Ops, cast<ExtractValueInst>(I).indices());
    return typed(Op::CompositeExtract, type(I.getType()), Ops);
  }
  case Instruction::InsertValue: {
    const Value *Member = I.getOperand(1);
    Operands Ops{idAs(Member, type(Member->getType())), id(I.getOperand(0))};
    append_range(Ops, cast<InsertValueInst>(I).indices());
    return typed(Op::CompositeInsert, type(I.getType()), Ops);
  }
  default:
    return operation(I, I.getOpcode());
  }
}

} // namespace spirv

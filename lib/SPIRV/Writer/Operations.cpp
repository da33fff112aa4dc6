// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Arithmetic, casts, access chains and the lanes of vectors.

#include "Writer/Operations.h"
#include "Mapping/Instructions.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace spirv::writer {

std::optional<Typed> Operations::offerToFamilies(const User &U,
                                                 unsigned Opcode) {
  for (FamilyWriter *Family :
       To.declarations().families().at(Moment::Operation, Opcode))
    if (std::optional<Typed> Result = Family->writeOperation(To, U))
      return Result;
  return std::nullopt;
}

Typed Operations::refuse(unsigned Opcode) {
  Diags.error(ErrorKind::InvalidInstruction,
              Twine("SPIR-V has no '") + Instruction::getOpcodeName(Opcode) +
                  "'");
  return {};
}

Typed Operations::writeBinary(const User &U, unsigned Opcode) {
  const OperatorRow *Row =
      isBool(&U)
          ? findIndexedRow<LogicalOperators, &OperatorRow::Opcode>(Opcode)
          : findIndexedRow<BinaryOperators, &OperatorRow::Opcode>(Opcode);
  Word Ops[] = {To.id(U.getOperand(0)), To.id(U.getOperand(1))};
  // Lowering leaves a sum or a difference of bools only in a constant. Either
  // is their exclusive or.
  return To.emitTyped(Row ? Row->Code : Op::LogicalNotEqual,
                      Types.of(U.getType()), Ops);
}

Typed emitStorageCast(Emitter &To, Op Code, const User &Cast) {
  TypeTable &Types = To.types();
  Typed Pointer = To.value(Cast.getOperand(0));
  Id Pointee = Types.pointeeOf(Pointer.Type);
  Type *Ty = Cast.getType();
  Id Type = Pointee ? Types.typedPointer(Ty->getPointerAddressSpace(), Pointee)
                    : Types.of(Ty);
  return To.emitTyped(Code, Type, {Pointer.Value});
}

/// Whether a generic pointer can point into \p Class. Besides the three that
/// core SPIR-V names, it can into those that extensions give address spaces to.
static bool isInGeneric(StorageClass Class) {
  return !is_contained({StorageClass::UniformConstant, StorageClass::Input,
                        StorageClass::Output},
                       Class);
}

Typed Operations::writeAddressSpaceCast(const User &U) {
  const Value *Pointer = U.getOperand(0);
  unsigned FromSpace = Pointer->getType()->getPointerAddressSpace();
  unsigned ToSpace = U.getType()->getPointerAddressSpace();
  StorageClass From = Types.storageClass(FromSpace);
  StorageClass Into = Types.storageClass(ToSpace);
  if (From == Into)
    return To.value(Pointer);
  if (Into == StorageClass::Generic && isInGeneric(From))
    return emitStorageCast(To, Op::PtrCastToGeneric, U);
  if (From == StorageClass::Generic && isInGeneric(Into))
    return emitStorageCast(To, Op::GenericCastToPtr, U);
  if (std::optional<Typed> Result =
          offerToFamilies(U, Instruction::AddrSpaceCast))
    return *Result;
  Diags.error(ErrorKind::InvalidModule,
              "SPIR-V cannot cast a pointer from address space " +
                  Twine(FromSpace) + " (" + spell(From) + ") to " +
                  Twine(ToSpace) + " (" + spell(Into) + ")",
              "a cast goes between the generic space (4) and the private (0), "
              "global (1) or local (3) one");
  return {};
}

Typed Operations::writeCast(const User &U, unsigned Opcode) {
  if (Opcode == Instruction::AddrSpaceCast)
    return writeAddressSpaceCast(U);
  if (isBool(&U) != isBool(U.getOperand(0))) {
    Diags.error(ErrorKind::InvalidInstruction,
                "SPIR-V cannot cast between bools and numbers");
    return {};
  }
  // The only cast without a row is `ptrtoaddr`, which older LLVMs do not have.
  const OperatorRow *Row = findIndexedRow<Casts, &OperatorRow::Opcode>(Opcode);
  Typed Operand = To.value(U.getOperand(0));
  Id Type = To.inferredType(&U);
  if (Opcode == Instruction::BitCast)
    return {To.castTo(Operand, Type), Type};
  return To.emitTyped(Row ? Row->Code : Op::ConvertPtrToU, Type,
                      {Operand.Value});
}

static Op accessChainOpcode(bool IsUntyped, bool InBounds) {
  if (IsUntyped)
    return InBounds ? Op::UntypedInBoundsPtrAccessChainKHR
                    : Op::UntypedPtrAccessChainKHR;
  return InBounds ? Op::InBoundsPtrAccessChain : Op::PtrAccessChain;
}

/// Nothing if only a pointer to bytes reaches the place.
std::optional<Typed> Operations::writeOffsetAsIndices(const User &U,
                                                      int64_t Bytes) {
  const Value *Base = U.getOperand(0);
  PointerTypes &Pointers = To.declarations().pointers();
  PointeeNode Start = To.pointeeNode(Base), End = To.pointeeNode(&U);
  Type *BasePointee = Pointers.graph().resolve(Start).Ty,
       *Wanted = Pointers.graph().resolve(End).Ty;
  std::optional<IndexPath> Path;
  if (BasePointee)
    Path = Pointers.offsets().findPath(BasePointee, Bytes, Wanted);
  // Other steps from the same base can then share its cast.
  if (!Path && Wanted && !Pointers.offsets().holdsMatrix(BasePointee) &&
      !Pointers.offsets().holdsMatrix(Wanted)) {
    Start = End;
    Path = Pointers.offsets().findPath(Wanted, Bytes, Wanted);
  }
  if (!Path)
    return std::nullopt;

  Id Element = Types.ofPointee(Start);
  Type *Index = U.getOperand(1)->getType();
  bool IsUntyped = Types.prefersUntyped();
  Operands Ops(IsUntyped, Element);
  Ops.push_back(To.pointerTo(Base, Element));
  unsigned Width = Index->getIntegerBitWidth();
  Ops.push_back(
      Types.integer(Types.of(Index), Width, Path->Element & maxUIntN(Width)));
  for (uint64_t Member : Path->Members) {
    Ops.push_back(Types.int32(Member));
    Element = Types.memberOf(Element, Member);
  }
  return To.emitTyped(
      accessChainOpcode(IsUntyped, cast<GEPOperator>(U).isInBounds()),
      Types.pointerLike(To.value(Base).Type, IsUntyped ? 0 : Element), Ops);
}

/// The type that a getelementptr starts from. If it names only a size, that is
/// a pointee of this size where there is one, which saves a cast.
Type *Operations::findSteppedType(const User &U) {
  PointerTypes &Pointers = To.declarations().pointers();
  if (std::optional<int64_t> Bytes = findByteStride(U))
    for (const Value *Pointer :
         std::array<const Value *, 2>{U.getOperand(0), &U})
      if (Type *Pointee = Pointers.graph().resolve(To.pointeeNode(Pointer)).Ty;
          Pointee && int64_t(Pointers.offsets().strideOf(Pointee)) == *Bytes)
        return Pointee;
  return cast<GEPOperator>(U).getSourceElementType();
}

Typed Operations::writeAccessChain(const User &U) {
  const auto &GEP = cast<GEPOperator>(U);
  if (U.getType()->isVectorTy()) {
    std::optional<Typed> Result =
        offerToFamilies(U, Instruction::GetElementPtr);
    return Result ? *Result : refuse(Instruction::GetElementPtr);
  }
  const Value *Base = GEP.getPointerOperand();
  if (!GEP.hasIndices())
    return To.value(Base);

  bool IsUntyped = Types.prefersUntyped();
  Type *Source = findSteppedType(U);
  bool CountsBytesOfMatrix =
      (To.findMatrixMemory(Base) || To.findMatrixMemory(&U)) &&
      !To.declarations().pointers().offsets().holdsMatrix(Source) &&
      !GEP.hasAllZeroIndices();
  if (std::optional<int64_t> Bytes = findByteOffset(U);
      Bytes && (!IsUntyped || CountsBytesOfMatrix) && !isa<ConstantData>(Base))
    if (std::optional<Typed> Result = writeOffsetAsIndices(U, *Bytes))
      return *Result;
  if (CountsBytesOfMatrix) {
    Diags.error(ErrorKind::InvalidInstruction,
                "a cooperative matrix has no size, so an address beside one "
                "cannot be computed in bytes",
                "index the array or the struct that holds it, by its type");
    return {};
  }
  Id Element = To.typeAt(Base, Source);
  Operands Ops;
  // An untyped chain names the type that it steps over. That may not be a
  // pointer, so an integer of the same size stands in for one.
  if (IsUntyped)
    Ops.push_back(Source->isPointerTy()
                      ? Types.of(M.getDataLayout().getIntPtrType(Source))
                      : Element);
  Ops.push_back(To.pointerTo(Base, Element));
  Id BaseType =
      isa<ConstantData>(Base) ? Types.of(Base->getType()) : To.value(Base).Type;
  // The first index steps over whole elements, and each other goes into one.
  for (auto [Position, Index] : enumerate(GEP.indices())) {
    Ops.push_back(To.id(Index));
    if (Position)
      Element = Types.memberOf(Element, constantOf(Index).value_or(0));
  }
  return To.emitTyped(accessChainOpcode(IsUntyped, GEP.isInBounds()),
                      Types.pointerLike(BaseType, IsUntyped ? 0 : Element),
                      Ops);
}

/// The lane that \p Index names in \p Vector, if it is constant and in range.
static std::optional<Word> constantLane(const Value *Vector,
                                        const Value *Index) {
  const auto *Number = dyn_cast<ConstantInt>(Index);
  if (Number && Number->getValue().ult(vectorLength(Vector->getType())))
    return Number->getZExtValue();
  return std::nullopt;
}

Typed Operations::writeExtractElement(const User &U) {
  const Value *Index = U.getOperand(1);
  Id Vector = To.id(U.getOperand(0));
  Id Type = Types.of(U.getType());
  if (std::optional<Word> Lane = constantLane(U.getOperand(0), Index))
    return To.emitTyped(Op::CompositeExtract, Type, {Vector, *Lane});
  return To.emitTyped(Op::VectorExtractDynamic, Type, {Vector, To.id(Index)});
}

Typed Operations::writeInsertElement(const User &U) {
  const Value *Index = U.getOperand(2);
  Id Vector = To.id(U.getOperand(0));
  Id Element = To.idAs(U.getOperand(1), Types.of(U.getType()->getScalarType()));
  Id Type = Types.of(U.getType());
  if (std::optional<Word> Lane = constantLane(U.getOperand(0), Index))
    return To.emitTyped(Op::CompositeInsert, Type, {Element, Vector, *Lane});
  return To.emitTyped(Op::VectorInsertDynamic, Type,
                      {Vector, Element, To.id(Index)});
}

Typed Operations::writeShuffle(const User &U) {
  Operands Ops{To.id(U.getOperand(0)), To.id(U.getOperand(1))};
  // Both languages say "any lane" with all ones.
  const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&U);
  append_range(Ops, Shuffle ? Shuffle->getShuffleMask()
                            : cast<ConstantExpr>(U).getShuffleMask());
  return To.emitTyped(Op::VectorShuffle, Types.of(U.getType()), Ops);
}

Typed Operations::write(const User &U, unsigned Opcode) {
  if (Instruction::isBinaryOp(Opcode))
    return writeBinary(U, Opcode);
  if (Instruction::isCast(Opcode))
    return writeCast(U, Opcode);
  switch (Opcode) {
  case Instruction::GetElementPtr:
    return writeAccessChain(U);
  case Instruction::ExtractElement:
    return writeExtractElement(U);
  case Instruction::InsertElement:
    return writeInsertElement(U);
  case Instruction::ShuffleVector:
    return writeShuffle(U);
  default:
    return refuse(Opcode);
  }
}

} // namespace spirv::writer

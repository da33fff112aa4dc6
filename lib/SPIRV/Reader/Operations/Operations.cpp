// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// From an opcode to the function that reads it.

#include "Reader/Operations/Operations.h"
#include "Mapping/Instructions.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

Constant *readUndefined(ReadContext &C, const Step &S) {
  assert((S.Code == Op::Undef || S.Code == Op::PoisonKHR) &&
         "the value is undefined");
  if (!S.Ty->isSized())
    return C.fail("an undefined value cannot be of type " + describeType(S.Ty));
  return S.Code == Op::Undef ? UndefValue::get(S.Ty) : PoisonValue::get(S.Ty);
}

/// The operators that compute on numbers, or on the numbers in a vector.
static std::optional<Value *> readOperator(Site &At, const Step &S) {
  if (const auto *Row =
          findIndexedRow<BinaryOperators, &OperatorRow::Code>(S.Code))
    return readBinary(At, S, Row->Opcode);
  if (const auto *Row =
          findIndexedRow<Comparisons, &ComparisonRow::Code>(S.Code))
    return readComparison(At, S, Row->Predicate);
  if (const auto *Row =
          findIndexedRow<LogicalOperators, &OperatorRow::Code>(S.Code))
    return readBinary(At, S, Row->Opcode);
  switch (S.Code) {
  case Op::SNegate:
  case Op::FNegate:
  case Op::Not:
  case Op::LogicalNot:
    return readUnary(At, S);
  case Op::FMod:
    return readFloatModulo(At, S);
  case Op::SMod:
    return readSignedModulo(At, S);
  case Op::IAddCarry:
  case Op::ISubBorrow:
    return readWithCarry(At, S);
  case Op::UMulExtended:
  case Op::SMulExtended:
    return readExtendedMultiply(At, S);
  case Op::BitFieldInsert:
  case Op::BitFieldSExtract:
  case Op::BitFieldUExtract:
    return readBitField(At, S);
  case Op::QuantizeToF16:
    return readQuantize(At, S);
  case Op::VectorTimesScalar:
  case Op::MatrixTimesScalar:
  case Op::VectorTimesMatrix:
  case Op::MatrixTimesVector:
  case Op::MatrixTimesMatrix:
  case Op::OuterProduct:
  case Op::Transpose:
    return readMatrixOperation(At, S);
  default:
    return std::nullopt;
  }
}

Value *readOperation(Site &At, const Step &S) {
  if (std::optional<Value *> Result = At.families().readInstruction(At, S))
    return *Result;
  switch (S.Code) {
  case Op::Variable:
  case Op::UntypedVariableKHR:
    return readLocalVariable(At, S);
  case Op::Load:
    return readLoad(At, S);
  case Op::Store:
    return readStore(At, S);
  case Op::CopyMemory:
  case Op::CopyMemorySized:
    return readCopy(At, S);
  case Op::LifetimeStart:
  case Op::LifetimeStop:
    return readLifetime(At, S);
  case Op::SizeOf:
    return readSizeOf(At, S);
  case Op::PtrDiff:
    return readPointerDifference(At, S);
  case Op::CompositeConstruct:
  case Op::CompositeConstructReplicateEXT:
    return readConstruct(At, S);
  case Op::CompositeExtract:
  case Op::CompositeInsert:
  case Op::VectorExtractDynamic:
  case Op::VectorInsertDynamic:
  case Op::VectorShuffle:
  case Op::CopyLogical:
    return readCompositeOperation(At, S);
  case Op::FunctionCall:
    return readFunctionCall(At, S);
  case Op::ExtInst:
    return readExtendedInstruction(At, S);
  case Op::Undef:
  case Op::PoisonKHR:
    return readUndefined(At.context(), S);
  case Op::FreezeKHR:
    if (!At.checkResult(S.Ty->isSized(), S.Ty, "a value with a size"))
      return nullptr;
    return At.builder().CreateFreeze(At.value(S[0], S.Ty));
  case Op::CopyObject:
    return At.value(S[0], S.Ty);
  case Op::Select:
    return readSelect(At, S);
  case Op::Bitcast:
    return readBitcast(At, S);
  default:
    break;
  }
  // A cooperative matrix is opaque, so LLVM has no operators on it.
  if (!S.Ty->isTargetExtTy())
    if (std::optional<Value *> Result = readOperator(At, S))
      return *Result;
  const Entry &E = *findEntry(S.Code);
  if (E.has(Trait::AccessChain))
    return readAccessChain(At, S);
  if (findIndexedRow<Casts, &OperatorRow::Code>(S.Code) ||
      E.has(Trait::AddressSpaceCast))
    return readConversion(At, S);
  if (E.has(Trait::IntegerDot))
    return readIntegerDot(At, S);
  return readAsCall(At, S);
}

bool isComputedConstant(Op Code) {
  return is_contained({Op::SpecConstantOp, Op::ConstantComposite,
                       Op::SpecConstantComposite,
                       Op::ConstantCompositeReplicateEXT,
                       Op::SpecConstantCompositeReplicateEXT},
                      Code);
}

Value *evaluateConstant(Site &At, const Step &S) {
  assert(isComputedConstant(S.Code) && "this constant has no operands");
  if (S.Code != Op::SpecConstantOp)
    return readConstruct(At, S);
  // The parser has checked the number of operands of each instruction, but not
  // of the operation inside an OpSpecConstantOp.
  const Entry *E = findEntry(Op(S[0]));
  Step Inner{Op(S[0]), S.TypeId, S.Result, S.Ty, S.from(1)};
  if (!E || !E->is(Entry::HasType) || !E->is(Entry::Callable) ||
      Inner.Ops.size() + E->resultWords() < E->RequiredOperands)
    return At.fail("OpSpecConstantOp has an operation that it cannot do, or "
                   "too few operands for it");
  Value *V = readOperation(At, Inner);
  return At.checkResultType(V, S) ? V : nullptr;
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Arithmetic, comparisons and conversions, and the way to all the rest.

#include "Mapping/Instructions.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

Value *Reader::binary(const Step &S, unsigned Opcode) {
  bool OnFloats =
      is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul,
                    Instruction::FDiv, Instruction::FRem},
                   Opcode);
  if (!check(OnFloats ? S.Ty->isFPOrFPVectorTy() : S.Ty->isIntOrIntVectorTy()))
    return nullptr;
  Value *Left = value(S[0], S.Ty), *Right = value(S[1]);
  // A shift's amount may have any width.
  if (Right->getType() != S.Ty && Instruction::isShift(Opcode) &&
      Right->getType()->isIntOrIntVectorTy() &&
      Right->getType()->getWithNewType(S.Ty->getScalarType()) == S.Ty)
    Right = (isa<ConstantData>(Right) ? &Folder : IR)
                ->CreateZExtOrTrunc(Right, S.Ty);
  if (!check(Right->getType() == S.Ty))
    return nullptr;
  return IR->CreateBinOp(Instruction::BinaryOps(Opcode), Left, Right);
}

Value *Reader::compare(const Step &S, unsigned Predicate) {
  auto P = CmpInst::Predicate(Predicate);
  Value *Left = value(S[0]);
  Type *Ty = Left->getType();
  if (!check(CmpInst::isFPPredicate(P)
                 ? Ty->isFPOrFPVectorTy()
                 : Ty->isIntOrIntVectorTy() || Ty->isPtrOrPtrVectorTy()))
    return nullptr;
  return IR->CreateCmp(P, Left, value(S[1], Ty));
}

Value *Reader::bitcast(const Step &S) {
  Value *V = value(S[0]);
  Type *From = V->getType();
  if (From == S.Ty && !From->isPointerTy())
    return V;
  if (From->isTargetExtTy() || S.Ty->isTargetExtTy())
    return builtin(S, S.Code, S.Ops);
  // The cast changes the pointee, which drivers may want to see.
  if (From == S.Ty && From->isPointerTy() && IR == &Emitter)
    return IR->Insert(new BitCastInst(V, S.Ty));
  if (From->isPointerTy() && S.Ty->isPointerTy())
    return IR->CreateAddrSpaceCast(V, S.Ty);
  Type *To = S.Ty->isPointerTy() ? Builtins.sizeType() : S.Ty;
  if (From->isPointerTy())
    V = IR->CreatePtrToInt(V, Builtins.sizeType());
  if (!check(CastInst::isBitCastable(V->getType(), To)))
    return nullptr;
  V = IR->CreateBitCast(V, To);
  return To == S.Ty ? V : IR->CreateIntToPtr(V, S.Ty);
}

/// Whether OpenCL C has a convert_ function to or from \p Ty.
static bool isOpenCLVector(Type *Ty) {
  return isStandardLength(vectorLength(Ty)) &&
         isStandardWidth(Ty->getScalarSizeInBits()) &&
         !Ty->getScalarType()->isBFloatTy();
}

Value *Reader::conversion(const Step &S, unsigned Opcode) {
  if (S.Code == Op::Bitcast)
    return bitcast(S);
  if (HasSmallNumbers)
    if (Value *Converted = smallFloatConversion(*this, S);
        Converted || Diags.failed())
      return Converted;
  Value *V = value(S[0]);
  Type *From = V->getType();
  Modifiers Mods = modifiers(S.Result);
  if (From->isTargetExtTy() || Mods.Saturated || Mods.Rounding ||
      (!isFriendly() && IR == &Emitter && isOpenCLVector(From) &&
       isOpenCLVector(S.Ty)))
    return builtin(S, S.Code, S.Ops);
  if (From == S.Ty)
    return V;
  bool Narrows = S.Ty->getScalarSizeInBits() < From->getScalarSizeInBits();
  if (Narrows && (Opcode == Instruction::ZExt || Opcode == Instruction::SExt))
    Opcode = Instruction::Trunc;
  if (Narrows && Opcode == Instruction::FPExt)
    Opcode = Instruction::FPTrunc;
  auto Cast = Instruction::CastOps(Opcode);
  // Half and bfloat are as wide as each other.
  if (Cast == Instruction::FPExt && From->isFPOrFPVectorTy() &&
      From->getScalarSizeInBits() == 16 && S.Ty->getScalarSizeInBits() == 16) {
    V = IR->CreateFPExt(V, From->getWithNewType(IR->getFloatTy()));
    Cast = Instruction::FPTrunc;
  }
  return check(CastInst::castIsValid(Cast, V, S.Ty))
             ? IR->CreateCast(Cast, V, S.Ty)
             : nullptr;
}

/// A remainder with the divisor's sign.
Value *Reader::modulo(const Step &S) {
  bool OnFloats = S.Code == Op::FMod;
  Value *Remainder =
      binary(S, OnFloats ? Instruction::FRem : Instruction::SRem);
  if (Diags.failed())
    return nullptr;
  Value *Divisor = value(S[1]), *Zero = Constant::getNullValue(S.Ty);
  if (OnFloats) {
    Remainder->setName("frem.res");
    Value *Signed =
        IR->CreateCopySign(Remainder, Divisor, nullptr, "copysign.res");
    Value *Sum = IR->CreateFAdd(Remainder, Divisor, "fadd.res");
    return IR->CreateSelect(IR->CreateFCmpONE(Remainder, Signed, "cmp.res"),
                            Sum, Signed);
  }
  Remainder->setName("srem.res");
  Value *Differ = IR->CreateICmpSLT(
      IR->CreateXor(value(S[0]), Divisor, "xor.res"), Zero, "cmpsign.res");
  Value *Inexact = IR->CreateICmpNE(Remainder, Zero, "cmpsrem.res");
  Value *Sum = IR->CreateNSWAdd(Remainder, Divisor, "add.res");
  return IR->CreateSelect(IR->CreateAnd(Differ, Inexact, "cmp.res"), Sum,
                          Remainder);
}

Value *Reader::carrying(const Step &S) {
  auto *Struct = dyn_cast<StructType>(S.Ty);
  Type *Ty = value(S[0])->getType();
  if (!check(Struct && Ty->isIntOrIntVectorTy() &&
             Struct->elements() == ArrayRef<Type *>({Ty, Ty})))
    return nullptr;
  Value *Both = IR->CreateBinaryIntrinsic(S.Code == Op::IAddCarry
                                              ? Intrinsic::uadd_with_overflow
                                              : Intrinsic::usub_with_overflow,
                                          value(S[0]), value(S[1], Ty));
  Value *Result = IR->CreateExtractValue(Both, 0);
  Value *Carry = IR->CreateZExt(IR->CreateExtractValue(Both, 1), Ty);
  // A pair that is stored at once needs no named type.
  Value *Slot = storeTarget(S);
  if (!Slot || Struct->isPacked())
    return buildComposite(*IR, S.Ty, {Result, Carry});
  Inst Store(S.Ops.end());
  bool Aligned = Store[2] & MemoryAccess::Aligned && isPowerOf2_32(Store[3]);
  IR->CreateAlignedStore(
      buildComposite(*IR, StructType::get(Ty, Ty), {Result, Carry}), Slot,
      MaybeAlign(Aligned ? Store[3] : 0));
  StoreDone = S.Ops.end() + 1;
  auto *Whole = cast<Instruction>(buildComposite(*IR, S.Ty, {Result, Carry}));
  MaybeUnused.append({Whole, cast<Instruction>(Whole->getOperand(0))});
  return Whole;
}

Value *Reader::instruction(const Step &S) {
  switch (S.Code) {
  case Op::Variable:
  case Op::UntypedVariableKHR:
  case Op::Load:
  case Op::Store:
  case Op::CopyMemory:
  case Op::CopyMemorySized:
  case Op::AccessChain:
  case Op::InBoundsAccessChain:
  case Op::PtrAccessChain:
  case Op::InBoundsPtrAccessChain:
  case Op::UntypedAccessChainKHR:
  case Op::UntypedInBoundsAccessChainKHR:
  case Op::UntypedPtrAccessChainKHR:
  case Op::UntypedInBoundsPtrAccessChainKHR:
  case Op::LifetimeStart:
  case Op::LifetimeStop:
  case Op::SizeOf:
  case Op::PtrDiff:
    return memory(S);
  case Op::CompositeConstruct:
  case Op::CompositeConstructReplicateEXT:
  case Op::CompositeExtract:
  case Op::CompositeInsert:
  case Op::VectorExtractDynamic:
  case Op::VectorInsertDynamic:
  case Op::VectorShuffle:
  case Op::CopyLogical:
    return composite(S);
  case Op::VectorTimesScalar:
  case Op::MatrixTimesScalar:
  case Op::VectorTimesMatrix:
  case Op::MatrixTimesVector:
  case Op::MatrixTimesMatrix:
  case Op::OuterProduct:
  case Op::Transpose:
    return S.Ty->isTargetExtTy() ? builtin(S, S.Code, S.Ops) : matrix(S);
  case Op::FunctionCall:
    return functionCall(S);
  case Op::ExtInst:
    return extendedInstruction(S);
  case Op::Undef:
  case Op::PoisonKHR:
    return newConstant(S);
  case Op::CopyObject:
    return value(S[0], S.Ty);
  case Op::Select: {
    Value *Condition = value(S[0]);
    Value *IfTrue = value(S[1], S.Ty), *IfFalse = value(S[2], S.Ty);
    if (!check(!SelectInst::areInvalidOperands(Condition, IfTrue, IfFalse)))
      return nullptr;
    return IR->CreateSelect(Condition, IfTrue, IfFalse);
  }
  default:
    break;
  }
  // Cooperative matrices are opaque, so LLVM has no operators on them.
  if (S.Ty->isTargetExtTy() && !findRow(Casts, &OperatorRow::Code, S.Code))
    return otherInstruction(S);
  if (const auto *Row = findRow(BinaryOperators, &OperatorRow::Code, S.Code))
    return binary(S, Row->Opcode);
  if (const auto *Row = findRow(Casts, &OperatorRow::Code, S.Code))
    return conversion(S, Row->Opcode);
  if (const auto *Row = findRow(Comparisons, &ComparisonRow::Code, S.Code))
    return compare(S, Row->Predicate);
  if (const auto *Row = findRow(LogicalOperators, &OperatorRow::Code, S.Code))
    return binary(S, Row->Opcode);
  switch (S.Code) {
  case Op::SNegate:
    return check(S.Ty->isIntOrIntVectorTy()) ? IR->CreateNeg(value(S[0], S.Ty))
                                             : nullptr;
  case Op::FNegate:
    return check(S.Ty->isFPOrFPVectorTy()) ? IR->CreateFNeg(value(S[0], S.Ty))
                                           : nullptr;
  case Op::Not:
  case Op::LogicalNot:
    return check(S.Ty->isIntOrIntVectorTy()) ? IR->CreateNot(value(S[0], S.Ty))
                                             : nullptr;
  case Op::SMod:
  case Op::FMod:
    return modulo(S);
  case Op::IAddCarry:
  case Op::ISubBorrow:
    return carrying(S);
  case Op::QuantizeToF16:
    if (!check(S.Ty->getScalarType()->isFloatTy()))
      return nullptr;
    return IR->CreateFPExt(
        IR->CreateFPTrunc(value(S[0], S.Ty),
                          S.Ty->getWithNewType(IR->getHalfTy())),
        S.Ty);
  default:
    return otherInstruction(S);
  }
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Conversions of numbers, and casts of bits and pointers.

#include "Builtins/BuiltinBuilder.h"
#include "Mapping/Instructions.h"
#include "Reader/Decorations.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

static std::nullptr_t refuseConversion(Site &At, Op Code, Type *From,
                                       Type *To) {
  return At.fail("Op" + spell(Code) + " cannot convert an operand of type " +
                 describeType(From) + " to " + describeType(To));
}

Value *readBitcast(Site &At, const Step &S) {
  IRBuilderBase &IR = At.builder();
  Value *V = At.value(S[0]);
  Type *From = V->getType(), *To = S.Ty;
  if (From == To) {
    // The cast only changes the pointee, which LLVM's pointers lack. A no-op
    // bitcast is kept only to carry the result's decorations.
    bool Stays = From->isPointerTy() && !At.foldsConstants() &&
                 At.context().annotations().isDecorated(S.Result);
    return Stays ? IR.Insert(new BitCastInst(V, To)) : V;
  }
  if (From->isTargetExtTy() || To->isTargetExtTy())
    return callBuiltin(At, S);
  if (From->isPointerTy() && To->isPointerTy())
    return IR.CreateAddrSpaceCast(V, To);

  // LLVM has no bitcast between a pointer and a number or a vector, so it goes
  // through ptrtoint or inttoptr.
  const DataLayout &Layout = At.context().layout();
  if (From->isPointerTy())
    V = IR.CreatePtrToInt(V, Layout.getIntPtrType(From));
  Type *Bits = To->isPointerTy() ? Layout.getIntPtrType(To) : To;
  if (!At.checkOperand(
          CastInst::isBitCastable(V->getType(), Bits), S[0],
          "a number, a vector or a pointer with as many bits as the result"))
    return nullptr;
  V = IR.CreateBitCast(V, Bits);
  return To->isPointerTy() ? IR.CreateIntToPtr(V, To) : V;
}

/// Whether OpenCL C has a convert_ function to or from \p Ty.
static bool isOpenCLVector(Type *Ty) {
  return isStandardLength(vectorLength(Ty)) &&
         isStandardWidth(Ty->getScalarSizeInBits()) &&
         !Ty->getScalarType()->isBFloatTy();
}

/// Whether the conversion must be a call. LLVM's casts neither saturate nor
/// take a rounding mode, and do not apply to a cooperative matrix.
static bool needsBuiltin(Site &At, Type *From, Type *To, Modifiers Mods) {
  if (From->isTargetExtTy() || Mods.Saturated || Mods.Rounding)
    return true;
  // In OpenCL C, convert_int4 gives some number for a lane that is out of
  // range, and programs convert whole vectors of which they use a few lanes.
  // LLVM's cast would make those lanes poison.
  return !At.context().isFriendly() && !At.foldsConstants() &&
         From->isFPOrFPVectorTy() && To->isIntOrIntVectorTy() &&
         isOpenCLVector(From) && isOpenCLVector(To);
}

/// One SPIR-V opcode both widens and narrows. \p Opcode is LLVM's for widening.
static Instruction::CastOps chooseCast(unsigned Opcode, Type *From, Type *To) {
  assert(Instruction::isCast(Opcode) && "the opcode is LLVM's");
  bool Narrows = To->getScalarSizeInBits() < From->getScalarSizeInBits();
  if (Narrows && (Opcode == Instruction::ZExt || Opcode == Instruction::SExt))
    return Instruction::Trunc;
  if (Narrows && Opcode == Instruction::FPExt)
    return Instruction::FPTrunc;
  return Instruction::CastOps(Opcode);
}

Value *readConversion(Site &At, const Step &S) {
  return convertValue(At, S.Code, At.value(S[0]), S.Ty,
                      modifiersOf(At.context().annotations(), S.Result));
}

Value *convertValue(Site &At, Op Code, Value *V, Type *To, Modifiers Mods) {
  const OperatorRow *Row = findIndexedRow<Casts, &OperatorRow::Code>(Code);
  assert((Row || hasTrait(Code, Trait::AddressSpaceCast)) &&
         "LLVM has no cast for this instruction");
  unsigned Opcode = Row ? Row->Opcode : unsigned(Instruction::AddrSpaceCast);
  IRBuilderBase &IR = At.builder();
  Type *From = V->getType();
  if (!From->isSized() || !To->isSized() || At.failed())
    return refuseConversion(At, Code, From, To);
  // A workaround for producers that have handles as pointers in their IR, and
  // so write OpConvertPtrToU of an image or a sampler.
  bool TakesHandle = Code == Op::ConvertPtrToU && From->isTargetExtTy();
  if (TakesHandle ||
      (hasTrait(Code, Trait::Conversion) && needsBuiltin(At, From, To, Mods))) {
    if (From->isPointerTy() || To->isAggregateType())
      return refuseConversion(At, Code, From, To);
    return At.builtins().spell({Code, To, {V}, Mods});
  }
  if (From == To)
    return V;
  // No cast converts between half and bfloat, so it goes through float, which
  // holds either exactly.
  if (Opcode == Instruction::FPExt && From->isFPOrFPVectorTy() &&
      From->getScalarSizeInBits() == 16 && To->getScalarSizeInBits() == 16)
    V = IR.CreateFPExt(V, From->getWithNewType(IR.getFloatTy()));
  Instruction::CastOps Cast = chooseCast(Opcode, V->getType(), To);
  if (!CastInst::castIsValid(Cast, V, To))
    return refuseConversion(At, Code, From, To);
  return IR.CreateCast(Cast, V, To);
}

Value *readQuantize(Site &At, const Step &S) {
  if (!At.checkResult(S.Ty->getScalarType()->isFloatTy(), S.Ty,
                      "a 32-bit float or a vector of them"))
    return nullptr;
  IRBuilderBase &IR = At.builder();
  Value *V = At.value(S[0], S.Ty);
  Value *Rounded = IR.CreateFPExt(
      IR.CreateFPTrunc(V, S.Ty->getWithNewType(IR.getHalfTy())), S.Ty);
  // What is too small for a normal half must become zero.
  Constant *Least = ConstantFP::get(S.Ty, 0x1p-14);
  Value *NotTooHigh = IR.CreateFCmpOLT(V, Least);
  Value *NotTooLow = IR.CreateFCmpOGT(V, ConstantFP::get(S.Ty, -0x1p-14));
  return IR.CreateSelect(IR.CreateAnd(NotTooHigh, NotTooLow),
                         Constant::getNullValue(S.Ty), Rounded);
}

} // namespace spirv

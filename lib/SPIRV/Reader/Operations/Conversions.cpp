// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Conversions of numbers, and casts of bits and pointers.

#include "Reader/Decorations.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"

namespace spirv {

Value *readBitcast(Site &At, const Step &S) {
  IRBuilderBase &IR = At.builder();
  Value *V = At.value(S[0]);
  Type *From = V->getType(), *To = S.Ty;
  if (From == To) {
    // The cast changes the pointee, which drivers may want to see.
    bool Stays = From->isPointerTy() && !At.foldsConstants();
    return Stays ? IR.Insert(new BitCastInst(V, To)) : V;
  }
  if (From->isTargetExtTy() || To->isTargetExtTy())
    return callBuiltin(At, S);
  if (From->isPointerTy() && To->isPointerTy())
    return IR.CreateAddrSpaceCast(V, To);

  // LLVM gets at a pointer's bits only by way of an integer.
  const DataLayout &Layout = At.context().layout();
  if (From->isPointerTy())
    V = IR.CreatePtrToInt(V, Layout.getIntPtrType(From));
  Type *Bits = To->isPointerTy() ? Layout.getIntPtrType(To) : To;
  if (!At.check(CastInst::isBitCastable(V->getType(), Bits)))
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

/// LLVM's casts neither saturate nor take a rounding mode, and cannot see into
/// a cooperative matrix.
static bool needsBuiltin(Site &At, const Step &S, Type *From) {
  Modifiers Mods = modifiersOf(At.context().annotations(), S.Result);
  if (From->isTargetExtTy() || Mods.Saturated || Mods.Rounding)
    return true;
  // OpenCL C converts vectors with functions.
  return !At.context().isFriendly() && !At.foldsConstants() &&
         isOpenCLVector(From) && isOpenCLVector(S.Ty);
}

/// One SPIR-V opcode both widens and narrows. \p Opcode is LLVM's for widening.
static Instruction::CastOps chooseCast(unsigned Opcode, Type *From, Type *To) {
  bool Narrows = To->getScalarSizeInBits() < From->getScalarSizeInBits();
  if (Narrows && (Opcode == Instruction::ZExt || Opcode == Instruction::SExt))
    return Instruction::Trunc;
  if (Narrows && Opcode == Instruction::FPExt)
    return Instruction::FPTrunc;
  return Instruction::CastOps(Opcode);
}

Value *readConversion(Site &At, const Step &S, unsigned Opcode) {
  IRBuilderBase &IR = At.builder();
  Value *V = At.value(S[0]);
  Type *From = V->getType();
  if (needsBuiltin(At, S, From))
    return callBuiltin(At, S);
  if (From == S.Ty)
    return V;
  // Half and bfloat are as wide as each other, and a float holds either.
  if (Opcode == Instruction::FPExt && From->isFPOrFPVectorTy() &&
      From->getScalarSizeInBits() == 16 && S.Ty->getScalarSizeInBits() == 16)
    V = IR.CreateFPExt(V, From->getWithNewType(IR.getFloatTy()));
  Instruction::CastOps Cast = chooseCast(Opcode, V->getType(), S.Ty);
  if (!At.check(CastInst::castIsValid(Cast, V, S.Ty)))
    return nullptr;
  return IR.CreateCast(Cast, V, S.Ty);
}

Value *readQuantize(Site &At, const Step &S) {
  if (!At.check(S.Ty->getScalarType()->isFloatTy()))
    return nullptr;
  IRBuilderBase &IR = At.builder();
  Value *Half = IR.CreateFPTrunc(At.value(S[0], S.Ty),
                                 S.Ty->getWithNewType(IR.getHalfTy()));
  return IR.CreateFPExt(Half, S.Ty);
}

} // namespace spirv

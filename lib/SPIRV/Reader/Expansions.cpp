// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Each such instruction stays a call under its usual name, which some drivers
// look for, and the module defines the function for those that do not.

#include "Reader/Expansions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

/// Both halves of the product go to the first parameter.
static void defineExtendedMultiply(IRBuilder<> &IR, Function &F, bool Signed) {
  Type *Ty = F.getArg(1)->getType();
  unsigned Width = Ty->getScalarSizeInBits();
  Type *Wide = Ty->getWithNewBitWidth(2 * Width);
  Value *Left = IR.CreateIntCast(F.getArg(1), Wide, Signed);
  Value *Product =
      IR.CreateMul(Left, IR.CreateIntCast(F.getArg(2), Wide, Signed));
  Value *Halves[] = {Product, IR.CreateLShr(Product, Width)};
  // The struct may be packed.
  for (auto [I, Half] : enumerate(Halves)) {
    Value *At = IR.CreateConstInBoundsGEP1_32(Ty, F.getArg(0), I);
    IR.CreateAlignedStore(IR.CreateTrunc(Half, Ty), At, Align(1));
  }
  IR.CreateRetVoid();
}

static void defineBitField(IRBuilder<> &IR, Function &F, Op Code) {
  Type *Ty = F.getReturnType();
  auto Amount = [&](unsigned FromEnd) {
    Value *V = IR.CreateZExtOrTrunc(F.getArg(F.arg_size() - FromEnd),
                                    Ty->getScalarType());
    unsigned Length = vectorLength(Ty);
    return Length ? IR.CreateVectorSplat(Length, V) : V;
  };
  Value *Base = F.getArg(0), *Offset = Amount(2), *Count = Amount(1);
  Value *Spare =
      IR.CreateSub(ConstantInt::get(Ty, Ty->getScalarSizeInBits()), Count);
  Value *Result;
  if (Code == Op::BitFieldInsert) {
    Value *Mask = IR.CreateShl(
        IR.CreateLShr(Constant::getAllOnesValue(Ty), Spare), Offset);
    Value *Field = IR.CreateAnd(IR.CreateShl(F.getArg(1), Offset), Mask);
    Result = IR.CreateOr(IR.CreateAnd(Base, IR.CreateNot(Mask)), Field);
  } else {
    Result = IR.CreateBinOp(
        Code == Op::BitFieldSExtract ? Instruction::AShr : Instruction::LShr,
        IR.CreateShl(Base, IR.CreateSub(Spare, Offset)), Spare);
  }
  // An empty field shifts by the whole width.
  Value *Empty = Code == Op::BitFieldInsert ? Base : Constant::getNullValue(Ty);
  IR.CreateRet(IR.CreateSelect(IR.CreateIsNull(Count), Empty, Result));
}

static bool operandsFit(Reader &R, const Step &S, bool Multiplies) {
  size_t Values = Multiplies || S.Code == Op::BitFieldInsert ? 2 : 1;
  Type *Ty = R.value(S[0])->getType();
  if (!Ty->isIntOrIntVectorTy() || Ty->isIntOrIntVectorTy(1) ||
      R.value(S[Values - 1])->getType() != Ty ||
      S.Ops.size() != Values + (Multiplies ? 0 : 2))
    return false;
  if (Multiplies)
    return S.Ty->isStructTy() && S.Ty->subtypes() == ArrayRef<Type *>({Ty, Ty});
  return S.Ty == Ty && all_of(S.from(Values), [&](Id Amount) {
           return R.value(Amount)->getType()->isIntegerTy();
         });
}

Value *expand(Reader &R, const Step &S) {
  bool Multiplies = S.Code == Op::UMulExtended || S.Code == Op::SMulExtended;
  if (R.isFriendly() ||
      !(Multiplies || S.Code == Op::BitFieldInsert ||
        S.Code == Op::BitFieldSExtract || S.Code == Op::BitFieldUExtract) ||
      !R.check(operandsFit(R, S, Multiplies)))
    return nullptr;
  Value *Result = R.builtin(S, S.Code, S.Ops);
  // A struct is loaded from where the call put it.
  auto *Load = dyn_cast_or_null<LoadInst>(Result);
  auto *Call = dyn_cast_or_null<CallInst>(Load ? Load->getPrevNode() : Result);
  Function *F = Call ? Call->getCalledFunction() : nullptr;
  if (!F || !F->isDeclaration())
    return Result;
  F->setLinkage(GlobalValue::InternalLinkage);
  IRBuilder<> IR(BasicBlock::Create(R.Ctx, "entry", F));
  if (Multiplies)
    defineExtendedMultiply(IR, *F, S.Code == Op::SMulExtended);
  else
    defineBitField(IR, *F, S.Code);
  return Result;
}

} // namespace spirv

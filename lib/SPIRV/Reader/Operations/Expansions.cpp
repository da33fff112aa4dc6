// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Instructions that OpenCL C has no builtin for, as IR that a driver can link.
//
// Each such instruction becomes a call to a function with its usual name, which
// some drivers recognise and replace. For the other drivers the module also
// defines that function, with internal linkage.

#include "IR/LLVMVersion.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

/// Stores the low and the high half of the product through the sret parameter.
static void defineExtendedMultiply(IRBuilder<> &IR, Function &F, bool Signed) {
  assert(F.arg_size() == 3 && F.hasStructRetAttr() &&
         "the pair is returned through memory");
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
  assert(F.getReturnType()->isIntOrIntVectorTy() && F.arg_size() >= 3 &&
         "readBitField() has checked the operands");
  Type *Ty = F.getReturnType();
  // The offset and the count come last, and may have any width.
  auto ReadAmount = [&](unsigned FromEnd) {
    Value *V = IR.CreateZExtOrTrunc(F.getArg(F.arg_size() - FromEnd),
                                    Ty->getScalarType());
    unsigned Length = vectorLength(Ty);
    return Length ? IR.CreateVectorSplat(Length, V) : V;
  };
  Value *Base = F.getArg(0), *Offset = ReadAmount(2), *Count = ReadAmount(1);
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
  // For a field of no bits the shifts above are by the whole width, which is
  // poison.
  Value *Empty = Code == Op::BitFieldInsert ? Base : Constant::getNullValue(Ty);
  IR.CreateRet(IR.CreateSelect(IR.CreateIsNull(Count), Empty, Result));
}

/// The dot product of two pairs, and for some opcodes a saturating addition.
static void defineDotOfPairs(IRBuilder<> &IR, Function &F, Op Code) {
  bool LeftIsSigned = Code != Op::UDot && Code != Op::UDotAccSat;
  bool RightIsSigned = Code == Op::SDot || Code == Op::SDotAccSat;
  Type *Wide = FixedVectorType::get(F.getReturnType(), 2);
  Value *Left = IR.CreateIntCast(F.getArg(0), Wide, LeftIsSigned);
  Value *Products =
      IR.CreateMul(Left, IR.CreateIntCast(F.getArg(1), Wide, RightIsSigned));
  Value *First = IR.CreateExtractElement(Products, uint64_t(0));
  Value *Sum = IR.CreateAdd(First, IR.CreateExtractElement(Products, 1));
  if (F.arg_size() > 2)
    Sum = IR.CreateBinaryIntrinsic(LeftIsSigned ? Intrinsic::sadd_sat
                                                : Intrinsic::uadd_sat,
                                   Sum, F.getArg(2));
  IR.CreateRet(Sum);
}

/// Gives the builtin that \p Call calls a body, unless it has one.
static void defineOnce(Value *Call,
                       function_ref<void(IRBuilder<> &, Function &)> Define) {
  auto *Direct = dyn_cast_or_null<CallInst>(Call);
  Function *F = Direct ? Direct->getCalledFunction() : nullptr;
  if (!F || !F->isDeclaration())
    return;
  F->setLinkage(GlobalValue::InternalLinkage);
  IRBuilder<> IR(BasicBlock::Create(F->getContext(), "entry", F));
  Define(IR, *F);
  assert(hasTerminator(F->back()) && "the definition returns");
}

Value *readExtendedMultiply(Site &At, const Step &S) {
  if (At.context().isFriendly())
    return callBuiltin(At, S);
  if (!checkGivesPair(At, S))
    return nullptr;
  // The result is loaded from where the call has put it.
  Value *Result = callBuiltin(At, S);
  if (auto *Load = dyn_cast_or_null<LoadInst>(Result))
    defineOnce(Load->getPrevNode(), [&](IRBuilder<> &IR, Function &F) {
      defineExtendedMultiply(IR, F, S.Code == Op::SMulExtended);
    });
  return Result;
}

Value *readIntegerDot(Site &At, const Step &S) {
  Value *Result = callBuiltin(At, S);
  auto *Call = dyn_cast_or_null<CallInst>(Result);
  if (!Call || At.context().isFriendly())
    return Result;
  // OpenCL C has the overload for four chars, but none for two shorts.
  Type *Int = At.builder().getInt32Ty(),
       *Pair = FixedVectorType::get(At.builder().getInt16Ty(), 2);
  Type *OnPairs[] = {Int, Pair, Pair, Int};
  if (Call->getFunctionType()->subtypes() ==
      ArrayRef(OnPairs).take_front(findEntry(S.Code)->operands().size()))
    defineOnce(Call, [&](IRBuilder<> &IR, Function &F) {
      defineDotOfPairs(IR, F, S.Code);
    });
  return Result;
}

Value *readBitField(Site &At, const Step &S) {
  if (At.context().isFriendly())
    return callBuiltin(At, S);
  size_t NumValues = S.Code == Op::BitFieldInsert ? 2 : 1;
  if (!At.checkResult(S.Ty->isIntOrIntVectorTy() &&
                          !S.Ty->isIntOrIntVectorTy(1),
                      S.Ty, "an integer or a vector of integers"))
    return nullptr;
  for (Id Operand : S.Ops.take_front(NumValues))
    At.value(Operand, S.Ty);
  for (Id OffsetOrCount : S.from(NumValues))
    At.integer(OffsetOrCount);
  if (At.failed())
    return nullptr;
  Value *Result = callBuiltin(At, S);
  defineOnce(Result, [&](IRBuilder<> &IR, Function &F) {
    defineBitField(IR, F, S.Code);
  });
  return Result;
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Constants, and finding the value of an id.

#include "Reader/Reader.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

Value *Reader::value(Id I, Type *Expected) {
  Value *V = value(I);
  if (V->getType() == Expected)
    return V;
  fail("%" + Twine(I) + " has the wrong type");
  return PoisonValue::get(Expected);
}

Value *Reader::pointer(Id I) {
  Value *V = value(I);
  return V->getType()->isPointerTy() ? V : value(I, IR->getPtrTy());
}

Constant *Reader::constant(Id I) const {
  return I < Values.size() ? dyn_cast_or_null<Constant>(Values[I]) : nullptr;
}

std::optional<uint64_t> Reader::integer(Id I) const {
  Constant *C = constant(I);
  return C ? constantOf(C) : std::nullopt;
}

SmallVector<Word, 16> Reader::continuedOperands(const Step &S) const {
  SmallVector<Word, 16> All(S.Ops);
  for (Inst Next : instructionsIn({S.Ops.end(), In.words().end()})) {
    if (!findEntry(Next.op())->name().ends_with("ContinuedINTEL"))
      break;
    append_range(All,
                 Next.from(findEntry(Next.op())->is(Entry::HasType) ? 2 : 0));
  }
  return All;
}

Value *Reader::evaluate(const Step &S) {
  if (S.Code != Op::SpecConstantOp)
    return construct(S);
  const Entry *E = findEntry(Op(S[0]));
  if (!check(E && E->is(Entry::HasType) && E->is(Entry::Callable) &&
                 S.Ops.size() + 1 >= E->RequiredOperands,
             "OpSpecConstantOp cannot do this operation"))
    return nullptr;
  Value *V = instruction({Op(S[0]), S.TypeId, S.Result, S.Ty, S.from(1)});
  return check(V && V->getType() == S.Ty, "the result has the wrong type")
             ? V
             : nullptr;
}

/// Null if LLVM has no constant for it. It is then worked out in each function
/// that uses it.
Constant *Reader::fold(const Step &S) {
  if (!Scratch) {
    Scratch = Function::Create(FunctionType::get(IR->getVoidTy(), false),
                               GlobalValue::PrivateLinkage, "", M);
    Folder.SetInsertPoint(BasicBlock::Create(Ctx, "", Scratch));
    Emitter.SetInsertPoint(Folder.GetInsertBlock());
  }
  uint64_t Limbs = divideCeil(S.Ty->getScalarSizeInBits(), 64);
  if (S.Code == Op::SpecConstantOp &&
      !spend(std::max(vectorLength(S.Ty), 1U) * Limbs * Limbs))
    return nullptr;
  IR = &Folder;
  Value *V = evaluate(S);
  IR = &Emitter;
  return dyn_cast_or_null<Constant>(V);
}

/// Gives the values that exist only as instructions.
Value *Reader::materialize(Id I) {
  Inst Definition = In.definition(I);
  Op Code = Definition.op();
  Value *V = nullptr;
  if (Code == Op::SpecConstantOp || Code == Op::SpecConstantComposite ||
      Code == Op::ConstantCompositeReplicateEXT ||
      Code == Op::SpecConstantCompositeReplicateEXT ||
      Code == Op::ConstantComposite || Code == Op::ConstantSampler ||
      Code == Op::ConstantPipeStorage) {
    Step S = decode(Definition);
    if (!Current) {
      // Whatever is being folded will not fold either.
      V = Folder.GetInsertBlock() ? Folder.CreateFreeze(PoisonValue::get(S.Ty))
                                  : nullptr;
    } else if (Code == Op::ConstantSampler) {
      CallInst *Call = Builtins.call(Code, SamplerInitializer, S.Ty,
                                     {IR->getInt32(packSampler(S.Ops))});
      // As clang calls it.
      Call->setCallingConv(CallingConv::C);
      Call->getCalledFunction()->setCallingConv(CallingConv::C);
      V = Call;
    } else if (Code == Op::ConstantPipeStorage) {
      V = builtin(S, Code, S.Ops);
    } else if (check(++Nesting <= MaxNesting, "constants nest too deeply")) {
      IRBuilderBase::InsertPointGuard Guard(*IR);
      BasicBlock &Entry = Current->getEntryBlock();
      if (IR->GetInsertBlock() != &Entry)
        IR->SetInsertPoint(Entry.getTerminator());
      define(I, V = evaluate(S));
      --Nesting;
    }
  }
  if (V)
    return V;
  fail("%" + Twine(I) + " is not a value that is defined before its use");
  return PoisonValue::get(IR->getInt1Ty());
}

Constant *Reader::scalar(const Step &S) {
  unsigned Width = S.Ty->getScalarSizeInBits();
  bool IsNumber = S.Code == Op::Constant || S.Code == Op::SpecConstant;
  if (!check(IsNumber ? (S.Ty->isIntegerTy() || S.Ty->isFloatingPointTy()) &&
                            S.Ops.size() * 32 >= Width
                      : S.Ty->isIntegerTy(1),
             "the constant does not fit its type"))
    return nullptr;
  APInt Bits(Width,
             S.Code == Op::ConstantTrue || S.Code == Op::SpecConstantTrue);
  if (IsNumber)
    Bits = literal(Width, S.Ops);
  uint64_t Given;
  if (std::optional<Decorated> SpecId =
          Notes.find(S.Result, Decoration::SpecId);
      SpecId && Opts.getSpecializationConstant((*SpecId)[0], Given))
    Bits = APInt(64, IsNumber ? Given : Given != 0).zextOrTrunc(Width);
  if (S.Ty->isIntegerTy())
    return ConstantInt::get(Ctx, Bits);
  return ConstantFP::get(Ctx, APFloat(S.Ty->getFltSemantics(), Bits));
}

APInt literal(unsigned Width, ArrayRef<Word> Words) {
  APInt Bits(Width, 0);
  for (unsigned At = 0; At < Width; At += 32)
    Bits.insertBits(Words[At / 32], At, std::min(32U, Width - At));
  return Bits;
}

static bool hasNullValue(Type *Ty) {
  if (auto *Target = dyn_cast<TargetExtType>(Ty))
    return Target->hasProperty(TargetExtType::HasZeroInit);
  return Ty->isSized();
}

Constant *Reader::newConstant(const Step &S) {
  switch (S.Code) {
  case Op::Constant:
  case Op::ConstantTrue:
  case Op::ConstantFalse:
  case Op::SpecConstant:
  case Op::SpecConstantTrue:
  case Op::SpecConstantFalse:
    return scalar(S);
  case Op::ConstantNull:
    return check(hasNullValue(S.Ty), "this type has no null value")
               ? Constant::getNullValue(S.Ty)
               : nullptr;
  case Op::PoisonKHR:
    return check(S.Ty->isSized(), "this type has no values")
               ? PoisonValue::get(S.Ty)
               : nullptr;
  case Op::ConstantFunctionPointerINTEL: {
    auto *F = dyn_cast_or_null<Function>(constant(S[0]));
    if (!check(F && S.Ty->isPointerTy(),
               "a function pointer names no function"))
      return nullptr;
    return ConstantExpr::getPointerBitCastOrAddrSpaceCast(F, S.Ty);
  }
  case Op::Undef:
    return check(S.Ty->isSized(), "this type has no values")
               ? UndefValue::get(S.Ty)
               : nullptr;
  case Op::ConstantComposite:
  case Op::SpecConstantComposite:
  case Op::ConstantCompositeReplicateEXT:
  case Op::SpecConstantCompositeReplicateEXT:
  case Op::SpecConstantOp:
    return fold(S);
  case Op::ConstantSampler:
  case Op::ConstantPipeStorage:
    check(S.Ty->isTargetExtTy());
    return nullptr;
  default:
    return fail("Op" + spell(S.Code) + " cannot be outside a function");
  }
}

} // namespace spirv

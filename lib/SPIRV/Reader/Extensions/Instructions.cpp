// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The instructions of extensions that are LLVM instructions or intrinsics.

#include "Mapping/Instructions.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

namespace spirv {

static Value *indirectCall(Reader &R, const Step &S) {
  SmallVector<Value *, 8> Args;
  SmallVector<Type *, 8> Types;
  for (Id Arg : S.from(1))
    R.check(Types.emplace_back(Args.emplace_back(R.value(Arg))->getType())
                ->isSized());
  if (!R.check(S.Ty->isVoidTy() || S.Ty->isSized()) || R.Diags.failed())
    return nullptr;
  auto *Ty = FunctionType::get(S.Ty, Types, /*isVarArg=*/false);
  if (S.Code == Op::AsmCallINTEL) {
    Inst Asm = R.In.definition(S[0]);
    if (!R.check(Asm.op() == Op::AsmINTEL))
      return nullptr;
    R.NeedsVerifier = true;
    StringRef Text = Asm.string(4),
              Constraints = Asm.string(4 + wordsInString(Text));
    if (Error E = InlineAsm::verify(Ty, Constraints))
      return R.fail("inline assembly: " + toString(std::move(E)));
    return R.IR->CreateCall(
        InlineAsm::get(
            Ty, Text, Constraints,
            R.Notes.find(S[0], Decoration::SideEffectsINTEL).has_value()),
        Args);
  }
  CallInst *Call = R.IR->CreateCall(Ty, R.pointer(S[0]), Args);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  SmallVector<Decorated, 4> Decorations = R.Notes.decorations(S.Result);
  for (unsigned I = 0; I < Args.size() && !Decorations.empty(); ++I) {
    AttrBuilder Attrs(R.Ctx);
    for (const Decorated &D : Decorations)
      if (D.Kind == Decoration::ArgumentAttributeINTEL && D[0] == I)
        addParameterAttribute(Attrs, FunctionParameterAttribute(D[1]), Types[I],
                              R.pointee(R.typeIdOf(S[1 + I])));
    Call->setAttributes(
        Call->getAttributes().addParamAttributes(R.Ctx, I, Attrs));
  }
  return Call;
}

static Value *gatherOrScatter(Reader &R, const Step &S) {
  bool Gathers = S.Code == Op::MaskedGatherINTEL;
  Value *Data = R.value(S[Gathers ? 3 : 0]), *Pointers = R.value(S[!Gathers]);
  Type *Ty = Pointers->getType();
  if (!R.check(Ty->isVectorTy() && Ty->isPtrOrPtrVectorTy() &&
               vectorLength(Data->getType()) == vectorLength(Ty)))
    return nullptr;
  Value *Mask = R.value(S[3 - Gathers], CmpInst::makeCmpResultType(Ty));
  Align Alignment(isPowerOf2_32(S[2 - Gathers]) ? S[2 - Gathers] : 1);
  return Gathers ? R.IR->CreateMaskedGather(Data->getType(), Pointers,
                                            Alignment, Mask, Data)
                 : R.IR->CreateMaskedScatter(Data, Pointers, Alignment, Mask);
}

static Value *variableLengthArray(Reader &R, const Step &S) {
  bool Untyped = S.Code == Op::UntypedVariableLengthArrayINTEL;
  Type *Element = Untyped ? R.type(S[0]) : R.pointee(S.TypeId);
  Value *Length = R.value(S[Untyped]);
  if (!R.check(Element && Element->isSized() &&
               Length->getType()->isIntegerTy()))
    return nullptr;
  AllocaInst *Array = R.IR->CreateAlloca(Element, Length);
  Array->setAlignment(R.alignment(S.Result).value_or(Array->getAlign()));
  return Array;
}

/// The FPGA compilers take a struct's place as a generic pointer.
static Value *taskResult(Reader &R, const Step &S) {
  Value *Sequence = R.value(S[0]);
  if (!R.check(S.Ty->isSized() && Sequence->getType()->isTargetExtTy()))
    return nullptr;
  Operation O{S.Code, S.Ty, {Sequence}};
  O.Destination = R.Builtins.generic(R.Builtins.temporary(S.Ty)).V;
  return R.Builtins.spell(O);
}

Value *extensionInstruction(Reader &R, const Step &S) {
  switch (S.Code) {
  case Op::FunctionPointerCallINTEL:
  case Op::AsmCallINTEL:
    return indirectCall(R, S);
  case Op::MaskedGatherINTEL:
  case Op::MaskedScatterINTEL:
    return gatherOrScatter(R, S);
  case Op::VariableLengthArrayINTEL:
  case Op::UntypedVariableLengthArrayINTEL:
    return variableLengthArray(R, S);
  case Op::SaveMemoryINTEL:
    return R.IR->CreateStackSave();
  case Op::RestoreMemoryINTEL:
    return R.IR->CreateStackRestore(R.pointer(S[0]));
  case Op::TaskSequenceGetINTEL:
    return S.Ty->isStructTy() ? taskResult(R, S) : nullptr;
  case Op::FPGARegINTEL:
    return fpgaRegister(R, S);
  case Op::FreezeKHR:
    return R.check(S.Ty->isSized()) ? R.IR->CreateFreeze(R.value(S[0], S.Ty))
                                    : nullptr;
  default:
    if (Value *V = smallFloatConversion(R, S))
      return V;
    return arbitraryPrecision(R, S);
  }
}

} // namespace spirv

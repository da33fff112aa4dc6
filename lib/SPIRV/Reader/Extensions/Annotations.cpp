// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// UserSemantic and the decorations of FPGA memories, as LLVM's annotations.

#include "Mapping/Vendors.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

constexpr StringLiteral MetadataSection = "llvm.metadata";

static Constant *textConstant(Reader &R, StringRef Text) {
  Constant *&Known = R.AnnotationTexts[Text];
  // Each register has a string of its own.
  if (!Known || Text == FPGARegister)
    Known = R.IR->CreateGlobalString(Text, "", PrivateSpace, &R.M);
  return Known;
}

static SmallVector<std::string, 1> annotationsOf(Reader &R, Id Target) {
  SmallVector<DecorationWords, 2> Found;
  for (const Decorated &D : R.Notes.decorations(Target))
    if (D.Member == Decorated::NoMember && isAnnotated(D.Kind))
      Found.push_back({D.Kind, SmallVector<Word, 4>(D.Args)});
  return printAnnotations(Found);
}

static Value *annotate(Reader &R, Intrinsic::ID ID, Value *V, StringRef Text) {
  Type *Pointer = R.IR->getPtrTy();
  SmallVector<Value *, 5> Args{V, textConstant(R, Text),
                               PoisonValue::get(Pointer),
                               PoisonValue::get(R.IR->getInt32Ty())};
  if (ID != Intrinsic::annotation)
    Args.push_back(PoisonValue::get(Pointer));
  return R.IR->CreateIntrinsic(ID, {V->getType(), Pointer}, Args);
}

Value *annotateValue(Reader &R, Value *V, Id Result) {
  auto *Variable = dyn_cast<AllocaInst>(V);
  for (const std::string &Text : annotationsOf(R, Result)) {
    if (Variable ||
        (isa<AddrSpaceCastInst>(V) && isa<AllocaInst>(withoutCasts(V))))
      annotate(R, Intrinsic::var_annotation, V, Text);
    else
      V = annotate(R, Intrinsic::ptr_annotation, V, Text);
  }
  // The decorations of a struct's members apply to each variable of it.
  Inst Type = R.In.definition(R.typeIdOf(Result));
  auto *Struct =
      Variable ? dyn_cast<StructType>(Variable->getAllocatedType()) : nullptr;
  if (!Struct)
    return V;
  Id StructId =
      Type.op() == Op::TypePointer ? Type[2] : R.In.definition(Result)[3];
  SmallMapVector<Word, SmallVector<DecorationWords, 2>, 4> Members;
  for (const Decorated &D : R.Notes.decorations(StructId))
    if (R.spend(1 + D.Args.size(), "annotations of members") &&
        D.Member < Struct->getNumElements() && isAnnotated(D.Kind))
      Members[D.Member].push_back({D.Kind, SmallVector<Word, 4>(D.Args)});
  for (const auto &[Member, Its] : Members)
    for (const std::string &Text : printAnnotations(Its))
      annotate(R, Intrinsic::ptr_annotation,
               R.IR->CreateConstInBoundsGEP2_32(Struct, V, 0, Member), Text);
  return V;
}

/// An annotation takes an integer or a pointer, so a float goes as its bits.
Value *fpgaRegister(Reader &R, const Step &S) {
  Value *V = R.value(S[0], S.Ty);
  if (S.Ty->isPointerTy())
    return annotate(R, Intrinsic::ptr_annotation, V, FPGARegister);
  if (!S.Ty->isIntegerTy() && !S.Ty->isFloatingPointTy())
    return R.builtin(S, S.Code, S.Ops);
  V = R.IR->CreateBitCast(V, R.IR->getIntNTy(S.Ty->getScalarSizeInBits()));
  return R.IR->CreateBitCast(
      annotate(R, Intrinsic::annotation, V, FPGARegister), S.Ty);
}

void annotateGlobals(Reader &R, ArrayRef<Id> Globals) {
  Type *Pointer = R.IR->getPtrTy();
  SmallVector<Constant *> Items;
  for (Id Global : Globals)
    for (const std::string &Text : annotationsOf(R, Global)) {
      auto *String = cast<GlobalVariable>(textConstant(R, Text));
      String->setSection(MetadataSection);
      String->setAlignment(MaybeAlign());
      Items.push_back(ConstantStruct::getAnon(
          {ConstantExpr::getPointerBitCastOrAddrSpaceCast(R.constant(Global),
                                                          Pointer),
           String, PoisonValue::get(Pointer),
           PoisonValue::get(R.IR->getInt32Ty()), PoisonValue::get(Pointer)}));
    }
  if (Items.empty())
    return;
  auto *Ty = ArrayType::get(Items[0]->getType(), Items.size());
  auto *List = new GlobalVariable(
      Ty, /*isConstant=*/false, GlobalValue::AppendingLinkage,
      ConstantArray::get(Ty, Items), "llvm.global.annotations");
  List->setSection(MetadataSection);
  R.M.insertGlobalVariable(List);
}

} // namespace spirv

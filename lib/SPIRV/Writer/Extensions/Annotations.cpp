// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's annotations, as decorations. One that is not understood, or whose
// extension is not allowed, is kept whole as UserSemantic.

#include "Mapping/Vendors.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

namespace spirv {

/// "name: 30, 60", if the annotation has integers for arguments.
static std::string textOf(const Value *Name, const Value *Arguments) {
  StringRef Text;
  getConstantStringInfo(Name->stripPointerCasts(), Text);
  const auto *G = Arguments
                      ? dyn_cast<GlobalVariable>(Arguments->stripPointerCasts())
                      : nullptr;
  SmallVector<std::string> Numbers;
  if (G && G->hasInitializer() && G->getValueType()->isStructTy())
    for (unsigned I = 0; I < G->getValueType()->getStructNumElements(); ++I)
      if (const auto *Number = dyn_cast_or_null<ConstantInt>(
              G->getInitializer()->getAggregateElement(I)))
        Numbers.push_back(
            toString(Number->getValue(), 10, Number->getBitWidth() > 1));
  return Numbers.empty() ? Text.str()
                         : (Text + ": " + join(Numbers, ", ")).str();
}

static void annotate(Writer &W, Id Target, StringRef Text) {
  SmallVector<DecorationWords, 2> Found = parseAnnotation(Text);
  bool Understood = !Found.empty();
  for (const auto &[Kind, Words] : Found) {
    if (W.Features.prefer(Kind))
      W.Out.decorate(Target, Kind, Words);
    else
      Understood = false;
  }
  if (!Understood && !Text.empty())
    W.hint(Target, Decoration::UserSemantic, encodeString(Text));
}

Typed annotation(Writer &W, const CallInst &Call) {
  std::string Text =
      textOf(Call.getArgOperand(1),
             Call.arg_size() > 4 ? Call.getArgOperand(4) : nullptr);
  const Value *Object = Call.getArgOperand(0);
  Typed Result = W.value(Object);
  if (Call.getType()->isPointerTy())
    Result = {W.idAs(Object, W.inferredType(&Call)), W.inferredType(&Call)};
  if (Text == FPGARegister)
    return W.Features.allows(Op::FPGARegINTEL)
               ? W.typed(Op::FPGARegINTEL, Result.Type, {Result.Value})
               : Result;
  // A chain of annotations is all on one pointer.
  while (isa<BitCastInst>(Object) ||
         (isa<IntrinsicInst>(Object) &&
          cast<IntrinsicInst>(Object)->getIntrinsicID() ==
              Intrinsic::ptr_annotation))
    Object = cast<Instruction>(Object)->getOperand(0);
  if (Object->getType()->isPointerTy() && !isa<ConstantData>(Object))
    annotate(W, W.id(Object), Text);
  return Result;
}

void writeGlobalAnnotations(Writer &W) {
  const GlobalVariable *List = W.M.getNamedGlobal("llvm.global.annotations");
  if (!List || !List->hasInitializer())
    return;
  for (const Value *Item : List->getInitializer()->operand_values()) {
    const auto *Fields = dyn_cast<ConstantStruct>(Item);
    if (!Fields || Fields->getNumOperands() < 2)
      continue;
    if (const auto *G =
            dyn_cast<GlobalObject>(Fields->getOperand(0)->stripPointerCasts()))
      if (Id Target = W.idIfWritten(*G))
        annotate(W, Target,
                 textOf(Fields->getOperand(1), Fields->getAggregateElement(4)));
  }
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// NonSemantic.AuxData: the attributes and metadata of functions and variables.

#include "Reader/Extensions/Extensions.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv {

static Attribute attributeFrom(LLVMContext &Ctx, StringRef Name,
                               StringRef Value) {
  Attribute::AttrKind Kind =
      Attribute::getAttrKindFromName(Name.split('(').first);
  if (Kind == Attribute::None)
    return Attribute::get(Ctx, Name, Value);
  // Of LLVM's own attributes, those with arguments are hints, and are dropped.
  return Attribute::isEnumAttrKind(Kind) && Attribute::canUseAsFnAttr(Kind)
             ? Attribute::get(Ctx, Kind)
             : Attribute();
}

void readAuxData(Reader &R, Inst I) {
  auto *G = dyn_cast_or_null<GlobalObject>(R.constant(I[4]));
  auto StringAt = [&](Id Operand) -> std::optional<StringRef> {
    Inst String = R.In.definition(Operand);
    return String.op() == Op::String ? std::optional(String.string(1))
                                     : std::nullopt;
  };
  StringRef Name = StringAt(I[5]).value_or("");
  if (!G || Name.empty())
    return;
  R.NeedsVerifier = true;
  auto Code = AuxDataOp(I[3]);
  if (Code == AuxDataOp::NonSemanticAuxDataFunctionAttribute ||
      Code == AuxDataOp::NonSemanticAuxDataGlobalVariableAttribute) {
    Attribute A = attributeFrom(R.Ctx, Name, StringAt(I[6]).value_or(""));
    auto *F = dyn_cast<Function>(G);
    if (A.isValid() && F)
      F->addFnAttr(A);
    else if (A.isValid() && A.isStringAttribute())
      cast<GlobalVariable>(G)->addAttribute(A.getKindAsString(),
                                            A.getValueAsString());
    return;
  }
  SmallVector<Metadata *> Items;
  for (Id Operand : I.from(6)) {
    if (std::optional<StringRef> Text = StringAt(Operand))
      Items.push_back(MDString::get(R.Ctx, *Text));
    else if (Constant *C = R.constant(Operand))
      Items.push_back(ConstantAsMetadata::get(C));
    else
      return;
  }
  if (Name != "dbg")
    G->setMetadata(Name, MDNode::get(R.Ctx, Items));
}

} // namespace spirv

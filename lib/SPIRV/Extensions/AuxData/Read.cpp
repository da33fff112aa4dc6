// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// NonSemantic.AuxData: the attributes and metadata of functions and variables,
// for a caller that asks to have them back.

#include "IR/LLVMVersion.h"
#include "Reader/Family.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

/// Invalid if it is dropped.
Attribute parseAttribute(LLVMContext &Ctx, StringRef Name, StringRef Value) {
  Attribute::AttrKind Kind =
      Attribute::getAttrKindFromName(Name.split('(').first);
  if (Kind == Attribute::None)
    return Attribute::get(Ctx, Name, Value);
  // Of LLVM's own attributes, those with arguments are hints.
  return Attribute::isEnumAttrKind(Kind) && Attribute::canUseAsFnAttr(Kind)
             ? Attribute::get(Ctx, Kind)
             : Attribute();
}

void addAttribute(GlobalObject &G, Attribute A) {
  if (!A.isValid())
    return;
  auto *F = dyn_cast<Function>(&G);
  if (F && A.isStringAttribute())
    addStringAttribute(*F, A.getKindAsString(), A.getValueAsString());
  else if (F)
    F->addFnAttr(A);
  else if (A.isStringAttribute())
    cast<GlobalVariable>(G).addAttribute(A.getKindAsString(),
                                         A.getValueAsString());
}

class AuxDataReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    if (context().options().preserveAuxData())
      W.anyModuleWith(Op::ExtInstImport);
  }

  void finishModule() override {
    const ParsedModule &In = context().input();
    for (Inst I : In.instructions()) {
      if (I.op() != Op::ExtInst && I.op() != Op::ExtInstWithForwardRefsKHR)
        continue;
      if (Inst Set = In.definition(I[2]); Set && Set.string(1) == AuxDataSet)
        read(AuxDataOp(I[3]), I[4], I[5], I.from(6));
    }
  }

private:
  std::optional<StringRef> findString(Id I) const {
    Inst String = context().input().definition(I);
    if (String.op() != Op::String)
      return std::nullopt;
    return String.string(1);
  }

  /// The set has no semantics, so what makes no sense is ignored.
  void read(AuxDataOp Code, Id Target, Id NameId, ArrayRef<Id> Values) {
    auto *G = dyn_cast_or_null<GlobalObject>(ids().findValue(Target));
    if (G && Code == AuxDataOp::NonSemanticAuxDataLinkage)
      return readLinkage(*G, NameId);
    StringRef Name = findString(NameId).value_or("");
    if (!G || Name.empty())
      return;
    context().requestVerifier();
    if (Code == AuxDataOp::NonSemanticAuxDataFunctionAttribute ||
        Code == AuxDataOp::NonSemanticAuxDataGlobalVariableAttribute) {
      StringRef Value =
          Values.empty() ? "" : findString(Values[0]).value_or("");
      addAttribute(*G, parseAttribute(G->getContext(), Name, Value));
    } else if (Name != "dbg") {
      addMetadata(*G, Name, Values);
    }
  }

  void readLinkage(GlobalObject &G, Id Linkage) const {
    constexpr uint64_t AvailableExternally = 0;
    if (ids().findInteger(Linkage) != AvailableExternally ||
        G.isDeclaration() || !G.hasName())
      return;
    context().requestVerifier();
    G.setLinkage(GlobalValue::AvailableExternallyLinkage);
    G.setDSOLocal(false);
  }

  void addMetadata(GlobalObject &G, StringRef Name, ArrayRef<Id> Values) const {
    SmallVector<Metadata *> Items;
    for (Id Operand : Values) {
      if (std::optional<StringRef> Text = findString(Operand))
        Items.push_back(MDString::get(G.getContext(), *Text));
      else if (Constant *C = ids().findConstant(Operand))
        Items.push_back(ConstantAsMetadata::get(C));
      else
        return;
    }
    G.setMetadata(Name, MDNode::get(G.getContext(), Items));
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createAuxDataReader(IdTable &Ids) {
  return std::make_unique<AuxDataReader>(Ids);
}

} // namespace spirv

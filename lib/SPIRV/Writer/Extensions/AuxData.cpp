// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// NonSemantic.AuxData: the attributes and metadata of functions and variables,
// for a reader that wants them back.

#include "Mapping/Metadata.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv {
namespace {

class AuxDataWriter {
public:
  explicit AuxDataWriter(Writer &W) : W(W) { W.M.getMDKindNames(KindNames); }

  void write(const GlobalObject &G, Id Target) {
    const auto *F = dyn_cast<Function>(&G);
    for (Attribute A : F ? F->getAttributes().getFnAttrs()
                         : cast<GlobalVariable>(G).getAttributes()) {
      Operands Ops{Target,
                   W.Out.string(A.isStringAttribute() ? A.getKindAsString()
                                                      : A.getAsString())};
      if (A.isStringAttribute() && !A.getValueAsString().empty())
        Ops.push_back(W.Out.string(A.getValueAsString()));
      emit(F ? AuxDataOp::NonSemanticAuxDataFunctionAttribute
             : AuxDataOp::NonSemanticAuxDataGlobalVariableAttribute,
           Ops);
    }
    SmallVector<std::pair<unsigned, MDNode *>> All;
    G.getAllMetadata(All);
    for (auto [Kind, Node] : All) {
      // Only flat lists have a form, and other means carry these.
      if (Kind == LLVMContext::MD_dbg ||
          KindNames[Kind].starts_with("spirv.") ||
          !all_of(Node->operands(), [](const MDOperand &Item) {
            return isa_and_nonnull<MDString>(Item) ||
                   mdconst::dyn_extract_or_null<ConstantData>(Item);
          }))
        continue;
      Operands Ops{Target, W.Out.string(KindNames[Kind])};
      for (const MDOperand &Item : Node->operands()) {
        const auto *Text = dyn_cast<MDString>(Item);
        Ops.push_back(Text ? W.Out.string(Text->getString())
                           : W.id(mdconst::extract<Constant>(Item)));
      }
      emit(F ? AuxDataOp::NonSemanticAuxDataFunctionMetadata
             : AuxDataOp::NonSemanticAuxDataGlobalVariableMetadata,
           Ops);
    }
  }

private:
  /// After the functions, because it may name nothing that is still to come.
  void emit(AuxDataOp Code, ArrayRef<Word> Args) {
    if (!W.Features.prefer(Version::SPIRV_1_6))
      W.Features.require(Extension::SPV_KHR_non_semantic_info);
    Operands Ops{W.Out.importSet(AuxDataSet), Word(Code)};
    append_range(Ops, Args);
    W.emit(Op::ExtInst, W.Out.type(Op::TypeVoid), Ops);
  }

  Writer &W;
  SmallVector<StringRef> KindNames;
};

} // namespace

void writeAuxData(Writer &W) {
  AuxDataWriter Aux(W);
  for (const GlobalObject &G : W.M.global_objects())
    if (Id Target = W.idIfWritten(G))
      Aux.write(G, Target);
}

} // namespace spirv

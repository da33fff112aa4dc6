// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// NonSemantic.AuxData: the attributes and metadata of functions and variables,
// for a reader that wants them back.

#include "IR/LLVMVersion.h"
#include "Writer/Declarations.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {
namespace {

class AuxDataWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    if (Opts.preserveAuxData())
      Wants.at(Moment::EndOfModule);
  }

  void finishModule(Declarations &Decls) override {
    M.getMDKindNames(KindNames);
    for (const GlobalObject &G : M.global_objects())
      if (Id Target = Decls.idIfWritten(G)) {
        writeAttributes(G, Target);
        writeMetadata(Decls, G, Target);
        // Zero is the one linkage that the set has.
        if (G.hasAvailableExternallyLinkage())
          emit(AuxDataOp::NonSemanticAuxDataLinkage,
               {Target, Decls.types().int32(0)});
      }
  }

private:
  void writeAttributes(const GlobalObject &G, Id Target) {
    const auto *F = dyn_cast<Function>(&G);
    for (Attribute A :
         F ? portableAttributes(*F) : cast<GlobalVariable>(G).getAttributes()) {
      Operands Ops{Target,
                   Out.string(A.isStringAttribute() ? A.getKindAsString()
                                                    : A.getAsString())};
      if (A.isStringAttribute() && !A.getValueAsString().empty())
        Ops.push_back(Out.string(A.getValueAsString()));
      emit(F ? AuxDataOp::NonSemanticAuxDataFunctionAttribute
             : AuxDataOp::NonSemanticAuxDataGlobalVariableAttribute,
           Ops);
    }
  }

  /// Only a list of strings and numbers has a form in the set.
  static bool isFlat(const MDNode &Node) {
    return all_of(Node.operands(), [](const MDOperand &Item) {
      return isa_and_nonnull<MDString>(Item) ||
             mdconst::dyn_extract_or_null<ConstantData>(Item);
    });
  }

  void writeMetadata(Declarations &Decls, const GlobalObject &G, Id Target) {
    SmallVector<std::pair<unsigned, MDNode *>> All;
    G.getAllMetadata(All);
    for (auto [Kind, Node] : All) {
      // SPIR-V carries the first two by other means.
      if (Kind == LLVMContext::MD_dbg ||
          KindNames[Kind].starts_with("spirv.") || !isFlat(*Node))
        continue;
      Operands Ops{Target, Out.string(KindNames[Kind])};
      for (const MDOperand &Item : Node->operands()) {
        const auto *Text = dyn_cast<MDString>(Item);
        Ops.push_back(Text
                          ? Out.string(Text->getString())
                          : Decls.constantId(mdconst::extract<Constant>(Item)));
      }
      emit(isa<Function>(G)
               ? AuxDataOp::NonSemanticAuxDataFunctionMetadata
               : AuxDataOp::NonSemanticAuxDataGlobalVariableMetadata,
           Ops);
    }
  }

  /// After the functions, because it may name nothing that is still to come.
  void emit(AuxDataOp Code, ArrayRef<Word> Args) {
    if (!Features.prefer(Version::SPIRV_1_6))
      Features.require(Extension::SPV_KHR_non_semantic_info);
    Operands Ops{Out.importSet(AuxDataSet), Word(Code)};
    append_range(Ops, Args);
    Id Void = Out.type(Op::TypeVoid);
    Out.emit(Section::Definitions, Op::ExtInst, Void, Out.newId(), Ops);
  }

  SmallVector<StringRef, 0> KindNames;
};

} // namespace

std::unique_ptr<FamilyWriter> createAuxDataWriter(const Context &C) {
  return std::make_unique<AuxDataWriter>(C);
}

} // namespace spirv::writer

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_memory_access_aliasing, as `!alias.scope` and `!noalias`.

#include "Extensions/Aliasing/Tables.h"
#include "Reader/Family.h"

#include "llvm/IR/Instruction.h"
#include "llvm/IR/MDBuilder.h"

namespace spirv {
namespace {

class AliasingReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes({Op::AliasDomainDeclINTEL, Op::AliasScopeDeclINTEL,
               Op::AliasScopeListDeclINTEL});
    for (const AliasingRow &Row : AliasingRows)
      W.decorations(Row.Kind);
  }

  /// They are read where they are used.
  bool readDeclaration(Declarations &, Inst) override { return true; }

  /// These bits are the highest with parameters, so theirs are the last words.
  void describeAccess(Instruction &Access, ArrayRef<Word> Operands) override {
    for (const AliasingRow &Row : reverse(AliasingRows)) {
      if (Operands.size() < 2 || !(Operands[0] & Row.Bit))
        continue;
      Access.setMetadata(Row.Metadata, readList(Operands.back()));
      Operands = Operands.drop_back();
    }
  }

  void decorateInstruction(Instruction &I, const Decorated &D) override {
    if (I.mayReadOrWriteMemory())
      I.setMetadata(findRow(AliasingRows, &AliasingRow::Kind, D.Kind)->Metadata,
                    readList(D[0]));
  }

private:
  /// The node of \p I, which \p Code must declare. \p Make is called only once.
  MDNode *readOnce(Id I, Op Code, function_ref<MDNode *(Inst)> Make) {
    Inst Declaration = context().input().definition(I);
    if (Declaration.op() != Code)
      return context().fail("an alias scope or domain is not declared");
    if (MDNode *Known = Nodes.lookup(I))
      return Known;
    MDNode *Made = Make(Declaration);
    return Nodes[I] = Made;
  }

  MDNode *readScope(Id I) {
    MDBuilder Builder(context().llvm());
    return readOnce(I, Op::AliasScopeDeclINTEL, [&](Inst Scope) {
      return Builder.createAnonymousAliasScope(
          readOnce(Scope[1], Op::AliasDomainDeclINTEL, [&](Inst) {
            return Builder.createAnonymousAliasScopeDomain();
          }));
    });
  }

  MDNode *readList(Id I) {
    return readOnce(I, Op::AliasScopeListDeclINTEL, [&](Inst List) {
      SmallVector<Metadata *, 4> Scopes;
      for (Id Scope : List.from(1))
        Scopes.push_back(readScope(Scope));
      return MDNode::get(context().llvm(), Scopes);
    });
  }

  DenseMap<Id, MDNode *> Nodes;
};

} // namespace

std::unique_ptr<ReaderFamily> createAliasingReader(IdTable &Ids) {
  return std::make_unique<AliasingReader>(Ids);
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_memory_access_aliasing: `!alias.scope` and `!noalias`. They only
// allow optimisation, so without the extension they are dropped.

#include "Extensions/Aliasing/Tables.h"
#include "Writer/Families.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Metadata.h"

namespace spirv::writer {
namespace {

class AliasingWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    if (Features.allows(Op::AliasScopeListDeclINTEL))
      for (const AliasingRow &Row : AliasingRows)
        Wants.at(Moment::Metadata, Row.Metadata);
  }

  /// Loads and stores carry their scopes as operands.
  Word addMemoryOperand(const Instruction &I, unsigned Kind,
                        Operands &Ops) override {
    Id List = isa<CallInst>(I) ? 0 : declareList(*I.getMetadata(Kind));
    if (!List)
      return 0;
    Ops.push_back(List);
    return rowOf(Kind).Bit;
  }

  /// Calls carry them as decorations.
  void decorateInstruction(const Instruction &I, unsigned Kind,
                           Id Result) override {
    if (Id List = isa<CallInst>(I) ? declareList(*I.getMetadata(Kind)) : 0)
      Out.decorate(Result, rowOf(Kind).Kind, {List});
  }

private:
  static const AliasingRow &rowOf(unsigned Kind) {
    return *findRow(AliasingRows, &AliasingRow::Metadata, Kind);
  }

  Id declareOnce(const MDNode &Node, Op Code, ArrayRef<Word> Ops) {
    Id &Known = Declared[&Node];
    if (!Known) {
      Known = Out.newId();
      Out.emit(Section::Aliasing, Code, 0, Known, Ops);
    }
    return Known;
  }

  /// Zero if \p List is empty or malformed.
  Id declareList(const MDNode &List) {
    if (Id Known = Declared.lookup(&List))
      return Known;
    Operands Scopes;
    for (const MDOperand &Item : List.operands()) {
      // A scope is `!{self, domain, name}`.
      const auto *Scope = dyn_cast_or_null<MDNode>(Item);
      const auto *Domain = Scope && Scope->getNumOperands() > 1
                               ? dyn_cast_or_null<MDNode>(Scope->getOperand(1))
                               : nullptr;
      if (!Domain)
        return 0;
      Id DomainId = declareOnce(*Domain, Op::AliasDomainDeclINTEL, {});
      Scopes.push_back(
          declareOnce(*Scope, Op::AliasScopeDeclINTEL, {DomainId}));
    }
    return Scopes.empty()
               ? 0
               : declareOnce(List, Op::AliasScopeListDeclINTEL, Scopes);
  }

  DenseMap<const MDNode *, Id> Declared;
};

} // namespace

std::unique_ptr<FamilyWriter> createAliasingWriter(const Context &C) {
  return std::make_unique<AliasingWriter>(C);
}

} // namespace spirv::writer

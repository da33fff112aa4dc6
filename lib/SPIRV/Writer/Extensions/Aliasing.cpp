// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_memory_access_aliasing: `!alias.scope` and `!noalias`.

#include "Mapping/Instructions.h"
#include "Mapping/Vendors.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Metadata.h"

namespace spirv {

static Id declareOnce(Writer &W, const MDNode *Node, Op Code,
                      ArrayRef<Word> Ops) {
  Id &Known = W.MetadataIds[Node];
  if (!Known)
    W.Out.emit(Section::Aliasing, Code, 0, Known = W.Out.newId(), Ops);
  return Known;
}

/// Zero if \p I has no such scopes, or they are not allowed.
static Id scopeList(Writer &W, const Instruction &I, unsigned Kind) {
  const MDNode *List = I.getMetadata(Kind);
  if (!List || !W.Features.allows(Op::AliasScopeListDeclINTEL))
    return 0;
  if (Id Known = W.MetadataIds.lookup(List))
    return Known;
  Operands Scopes;
  for (const MDOperand &Item : List->operands()) {
    const auto *Scope = dyn_cast_or_null<MDNode>(Item);
    const auto *Domain = Scope && Scope->getNumOperands() > 1
                             ? dyn_cast_or_null<MDNode>(Scope->getOperand(1))
                             : nullptr;
    if (!Domain)
      return 0;
    Id DomainId = declareOnce(W, Domain, Op::AliasDomainDeclINTEL, {});
    Scopes.push_back(
        declareOnce(W, Scope, Op::AliasScopeDeclINTEL, {DomainId}));
  }
  return Scopes.empty()
             ? 0
             : declareOnce(W, List, Op::AliasScopeListDeclINTEL, Scopes);
}

void appendAliasing(Writer &W, const Instruction &I, Operands &Ops,
                    size_t MaskAt) {
  for (const AliasingRow &Row : AliasingRows)
    if (Id List = scopeList(W, I, Row.Metadata)) {
      Ops[MaskAt] |= Row.Bit;
      Ops.push_back(List);
    }
}

void decorateAliasing(Writer &W, const Instruction &I, Id Result) {
  for (const AliasingRow &Row : AliasingRows)
    if (Id List = isa<CallInst>(I) ? scopeList(W, I, Row.Metadata) : 0)
      W.Out.decorate(Result, Row.Kind, {List});
}

} // namespace spirv

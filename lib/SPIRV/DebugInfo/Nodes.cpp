// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The kinds of debug metadata, and the scopes around a node.

#include "DebugInfo/Nodes.h"
#include "DebugInfo/Vocabulary.h"
#include "llvm/Support/Path.h"

namespace spirv::debug {

bool isAggregate(const Metadata *N) {
  const auto *T = dyn_cast_or_null<DICompositeType>(N);
  return T && is_contained(CompositeTags, T->getTag());
}

bool isMember(const Metadata *N) {
  const auto *T = dyn_cast_or_null<DIDerivedType>(N);
  return T && (T->getTag() == dwarf::DW_TAG_member ||
               T->getTag() == dwarf::DW_TAG_inheritance || T->isStaticMember());
}

const Metadata *scopeFieldOf(const MDNode &N) {
  if (const auto *Type = dyn_cast<DIType>(&N))
    return Type->getRawScope();
  if (const auto *Variable = dyn_cast<DIVariable>(&N))
    return Variable->getRawScope();
  if (const auto *Block = dyn_cast<DILexicalBlockBase>(&N))
    return Block->getRawScope();
  if (const auto *Function = dyn_cast<DISubprogram>(&N))
    return Function->getRawScope();
  if (const auto *Space = dyn_cast<DINamespace>(&N))
    return Space->getRawScope();
  if (const auto *Common = dyn_cast<DICommonBlock>(&N))
    return Common->getRawScope();
  if (const auto *Mod = dyn_cast<DIModule>(&N))
    return Mod->getRawScope();
  return nullptr;
}

Nesting::Place Nesting::find(const Metadata *Scope) {
  // Go outwards to a scope that is known. Each is entered as it is passed, so a
  // cycle ends the walk too.
  SmallVector<const DIScope *, 8> Path;
  Place Found;
  while (const auto *Next = dyn_cast_or_null<DIScope>(Scope)) {
    auto [Known, IsNew] = Places.insert(Next);
    if (!IsNew) {
      Found = Known;
      break;
    }
    Path.push_back(Next);
    Scope = scopeFieldOf(*Next);
  }
  for (const DIScope *Next : reverse(Path)) {
    if (const auto *SP = dyn_cast<DISubprogram>(Next); SP && SP->isDefinition())
      Found = {SP, SP};
    else if (isa<DICompileUnit, DILexicalBlock, DINamespace, DIModule>(Next) ||
             isAggregate(Next))
      Found.Parent = Next;
    Places[Next] = Found;
  }
  return Found;
}

SmallString<128> joinPath(const DIFile *File) {
  using sys::path::Style;
  StringRef Name = File ? File->getFilename() : "";
  SmallString<128> Full;
  if (!Name.empty() && !sys::path::is_absolute(Name, Style::posix) &&
      !sys::path::is_absolute(Name, Style::windows))
    Full = File->getDirectory();
  if (!Full.empty() && !Full.ends_with("/"))
    Full += '/';
  Full += Name;
  return Full;
}

} // namespace spirv::debug

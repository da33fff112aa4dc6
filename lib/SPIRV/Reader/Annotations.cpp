// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Storing and finding the names and decorations of ids.

#include "Reader/Annotations.h"

namespace spirv {

void Annotations::addName(Inst Name) {
  assert(Name.op() == Op::Name && "only an OpName names an id");
  if (Name[0] < ById.size())
    ById[Name[0]].NameAt = Name.data() - In.words().data();
}

bool Annotations::addGroup(Inst I) {
  assert((I.op() == Op::GroupDecorate || I.op() == Op::GroupMemberDecorate) &&
         "the instruction applies a group");
  SmallVector<Decorated, 4> Group = decorations(I[0]);
  // A group of N decorations on M targets takes N + M words but gives N * M
  // entries. The limit keeps memory linear in the size of the module.
  constexpr size_t MaxPerWord = 16;
  if (Links.size() + Group.size() * I.size() > MaxPerWord * In.words().size())
    return false;
  bool OnMembers = I.op() == Op::GroupMemberDecorate;
  for (size_t At = 1; At < I.size(); At += OnMembers ? 2 : 1)
    for (Decorated D : Group)
      add(I[At], {D.Kind, D.Args, OnMembers ? I[At + 1] : D.Member});
  return true;
}

StringRef Annotations::name(Id Target) const {
  if (Target >= ById.size() || !ById[Target].NameAt)
    return "";
  return Inst(&In.words()[ById[Target].NameAt]).string(1);
}

SmallVector<Decorated, 4> Annotations::decorations(Id Target) const {
  SmallVector<Decorated, 4> Found;
  for (Word L = lastLinkOf(Target); L; L = Links[L].Previous)
    Found.push_back(Links[L].Item);
  std::reverse(Found.begin(), Found.end());
  return Found;
}

std::optional<Decorated> Annotations::find(Id Target, Decoration Kind) const {
  for (Word L = lastLinkOf(Target); L; L = Links[L].Previous)
    if (Links[L].Item.Kind == Kind && !Links[L].Item.isOnMember())
      return Links[L].Item;
  return std::nullopt;
}

} // namespace spirv

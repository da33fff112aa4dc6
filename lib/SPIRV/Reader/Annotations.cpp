// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Storing and finding the names and decorations of ids.

#include "Reader/Annotations.h"

namespace spirv {

void Annotations::addName(Inst Name) {
  if (Name[0] < ById.size())
    ById[Name[0]].NameAt = Name.data() - In.words().data();
}

bool Annotations::addGroup(Inst I) {
  SmallVector<Decorated, 4> Group = decorations(I[0]);
  // Groups multiply, so what they expand to is tied to the module's size.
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
    Found.push_back(Links[L].Is);
  std::reverse(Found.begin(), Found.end());
  return Found;
}

std::optional<Decorated> Annotations::find(Id Target, Decoration Kind) const {
  for (Word L = lastLinkOf(Target); L; L = Links[L].Previous)
    if (Links[L].Is.Kind == Kind && !Links[L].Is.isOnMember())
      return Links[L].Is;
  return std::nullopt;
}

} // namespace spirv

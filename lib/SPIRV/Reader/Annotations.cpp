// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reader/Annotations.h"

namespace spirv {

void Annotations::decorate(Id Target, Decorated D) {
  if (Target >= ById.size())
    return;
  AnyMember |= D.Member != Decorated::NoMember;
  AnyVolatile |= D.Kind == Decoration::Volatile;
  Links.push_back({D, ById[Target].First});
  ById[Target].First = Links.size() - 1;
}

bool Annotations::add(Inst I, Diagnostics &Diags) {
  switch (I.op()) {
  case Op::Name:
    if (I[0] < ById.size())
      ById[I[0]].NameAt = I.data() - In.words().data();
    return true;
  case Op::Decorate:
  case Op::DecorateId:
  case Op::DecorateString:
    decorate(I[0], {Decoration(I[1]), I.from(2)});
    return true;
  case Op::MemberDecorate:
  case Op::MemberDecorateString:
    decorate(I[0], {Decoration(I[2]), I.from(3), I[1]});
    return true;
  case Op::GroupDecorate:
  case Op::GroupMemberDecorate: {
    bool OnMembers = I.op() == Op::GroupMemberDecorate;
    SmallVector<Decorated, 4> Group = decorations(I[0]);
    // Groups multiply, so what they expand to is tied to the module's size.
    constexpr size_t MaxExpansion = 16;
    if (Links.size() + Group.size() * I.size() >
        MaxExpansion * In.words().size()) {
      Diags.error(ErrorKind::InvalidModule, "decoration groups expand too far");
      return true;
    }
    for (size_t At = 1; At < I.size(); At += 1 + OnMembers)
      for (Decorated D : Group)
        decorate(I[At], {D.Kind, D.Args, OnMembers ? I[At + 1] : D.Member});
    return true;
  }
  case Op::DecorationGroup:
  case Op::MemberName:
    return true;
  default:
    return false;
  }
}

StringRef Annotations::name(Id Target) const {
  if (Target >= ById.size() || !ById[Target].NameAt)
    return "";
  return Inst(&In.words()[ById[Target].NameAt]).string(1);
}

SmallVector<Decorated, 4> Annotations::decorations(Id Target) const {
  SmallVector<Decorated, 4> Found;
  for (Word L = Target < ById.size() ? ById[Target].First : 0; L;
       L = Links[L].Next)
    Found.push_back(Links[L].Is);
  std::reverse(Found.begin(), Found.end());
  return Found;
}

std::optional<Decorated> Annotations::find(Id Target, Decoration Kind) const {
  for (Word L = Target < ById.size() ? ById[Target].First : 0; L;
       L = Links[L].Next)
    if (Links[L].Is.Kind == Kind && Links[L].Is.Member == Decorated::NoMember)
      return Links[L].Is;
  return std::nullopt;
}

} // namespace spirv

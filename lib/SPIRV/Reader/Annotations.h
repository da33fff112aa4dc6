// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The names and decorations of a module, by the id that they apply to.

#ifndef LLVM_SPIRV_READER_ANNOTATIONS_H
#define LLVM_SPIRV_READER_ANNOTATIONS_H

#include "Module/ParsedModule.h"

namespace spirv {

/// One decoration of an id, or of one of its members.
struct Decorated {
  static constexpr Word NoMember = ~0U;
  Decoration Kind;
  ArrayRef<Word> Args;
  Word Member = NoMember;

  bool isOnMember() const { return Member != NoMember; }
  /// Operand \p I of the decoration, or zero if there is none.
  Word operator[](size_t I) const { return I < Args.size() ? Args[I] : 0; }
};

/// ModuleIndex fills it, and everyone else has it as const. A name or a
/// decoration of an id that nothing defines is ignored.
class Annotations {
public:
  explicit Annotations(const ParsedModule &In)
      : In(In), ById(In.idLimit()), Links(1) {}

  void addName(Inst Name);
  void add(Id Target, Decorated D) {
    if (Target >= ById.size())
      return;
    AnyMember |= D.isOnMember();
    Link &New = Links.emplace_back();
    New.Item = D;
    New.Previous = std::exchange(ById[Target].Last, Links.size() - 1);
  }
  /// Gives a group's decorations to each target of an OpGroupDecorate or
  /// OpGroupMemberDecorate. False if the module would then have more
  /// decorations than its size justifies.
  bool addGroup(Inst I);

  /// Whether \p Target has a name or a decoration.
  bool has(Id Target) const {
    return Target < ById.size() && (ById[Target].NameAt || ById[Target].Last);
  }
  bool isDecorated(Id Target) const { return lastLinkOf(Target); }
  /// Whether any struct has a member that is decorated.
  bool hasMembers() const { return AnyMember; }
  StringRef name(Id Target) const;
  /// The decorations of \p Target and of its members, in the module's order.
  SmallVector<Decorated, 4> decorations(Id Target) const;
  /// The last decoration of this kind on \p Target itself.
  std::optional<Decorated> find(Id Target, Decoration Kind) const;

private:
  struct Entry {
    /// Where the id's OpName is in the module's words, and its newest
    /// decoration in Links. Zero means that it has none.
    Word NameAt = 0, Last = 0;
  };
  struct Link {
    Decorated Item;
    Word Previous;
  };

  Word lastLinkOf(Id Target) const {
    return Target < ById.size() ? ById[Target].Last : 0;
  }

  const ParsedModule &In;
  bool AnyMember = false;
  std::vector<Entry> ById;
  /// The decorations of all ids, as one linked list for each id, newest first.
  /// Sharing one vector saves an allocation for each id.
  std::vector<Link> Links;
};

} // namespace spirv

#endif

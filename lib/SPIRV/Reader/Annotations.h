// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The names and decorations of a module, by the id that they apply to.

#ifndef LLVM_SPIRV_READER_ANNOTATIONS_H
#define LLVM_SPIRV_READER_ANNOTATIONS_H

#include "Module/ParsedModule.h"

namespace spirv {

struct Decorated {
  static constexpr Word NoMember = ~0U;
  Decoration Kind;
  ArrayRef<Word> Args;
  Word Member = NoMember;

  Word operator[](size_t I) const { return I < Args.size() ? Args[I] : 0; }
};

class Annotations {
public:
  explicit Annotations(const ParsedModule &In)
      : In(In), ById(In.idLimit()), Links(1) {}

  /// Takes OpName and the instructions that decorate; false for any other.
  /// Decoration groups are expanded.
  bool add(Inst I, Diagnostics &Diags);

  /// Whether \p Target has a name or a decoration.
  bool has(Id Target) const {
    return Target < ById.size() && (ById[Target].NameAt || ById[Target].First);
  }
  /// Whether any struct has a member that is decorated.
  bool hasMembers() const { return AnyMember; }
  bool isVolatile(Id Target) const {
    return AnyVolatile && find(Target, Decoration::Volatile);
  }
  StringRef name(Id Target) const;
  /// In the order of the module, with those of its members.
  SmallVector<Decorated, 4> decorations(Id Target) const;
  std::optional<Decorated> find(Id Target, Decoration Kind) const;

private:
  struct Entry {
    /// Offsets into the module's words, and into Links.
    Word NameAt = 0, First = 0;
  };
  struct Link {
    Decorated Is;
    Word Next;
  };

  void decorate(Id Target, Decorated D);

  const ParsedModule &In;
  bool AnyMember = false, AnyVolatile = false;
  std::vector<Entry> ById;
  /// Each id's chain runs from its last decoration to its first.
  std::vector<Link> Links;
};

} // namespace spirv

#endif

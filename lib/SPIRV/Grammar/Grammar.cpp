// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Look-ups in the generated tables.

#include "Grammar/Grammar.h"

#include "llvm/ADT/Twine.h"

namespace spirv {
namespace {

struct Spelling {
  Span Name;
  uint16_t EntryIndex;
};

/// Entries are sorted by value, and spellings by name.
struct KindInfo {
  Span Name, Entries, Spellings, Parts;
};

#include "GrammarTables.inc"

template <typename T> ArrayRef<T> run(const T *Table, Span S) {
  return {Table + S.Start, S.Size};
}
StringRef text(Span S) { return {Text + S.Start, S.Size}; }
const KindInfo &info(Kind K) { return Kinds[size_t(K)]; }

} // namespace

ArrayRef<Capability> Requirement::capabilities() const {
  return run(CapabilityLists, Capabilities);
}
ArrayRef<Extension> Requirement::extensions() const {
  return run(ExtensionLists, Extensions);
}

StringRef Entry::name() const { return text(Name); }
ArrayRef<OperandSpec> Entry::operands() const {
  return run(OperandSpecs, Operands);
}
const Requirement &Entry::requirement() const {
  return Requirements[RequirementIndex];
}

size_t numRequirements() { return std::size(Requirements); }
StringRef nameOf(Kind K) { return text(info(K).Name); }
ArrayRef<OperandSpec> partsOf(Kind K) {
  return run(OperandSpecs, info(K).Parts);
}
ArrayRef<Entry> entriesOf(Kind K) { return run(Entries, info(K).Entries); }

const Entry *findEntry(Kind K, Word Value) {
  if (K == Kind::Op)
    return findEntry(Op(Value));
  ArrayRef<Entry> All = entriesOf(K);
  // The common values count from zero, with few gaps.
  for (size_t At = Value, Gaps = 0; At < All.size() && Gaps < 4; --At, ++Gaps)
    if (All[At].Value == Value)
      return &All[At];
  const Entry *E =
      partition_point(All, [&](const Entry &E) { return E.Value < Value; });
  return E != All.end() && E->Value == Value ? E : nullptr;
}

const Entry *findEntry(Kind K, StringRef Name) {
  ArrayRef<Spelling> All = run(Spellings, info(K).Spellings);
  const Spelling *S = partition_point(
      All, [&](const Spelling &S) { return text(S.Name) < Name; });
  return S != All.end() && text(S->Name) == Name ? &Entries[S->EntryIndex]
                                                 : nullptr;
}

const Entry *findEntry(Op Code) {
  if (Word(Code) >= std::size(EntryAfterOpcode))
    return nullptr;
  uint16_t After = EntryAfterOpcode[Word(Code)];
  return After ? &Entries[After - 1] : nullptr;
}

std::string spell(Kind K, Word Value) {
  const Entry *E = findEntry(K, Value);
  return E ? E->name().str() : std::to_string(Value);
}

StringRef nameOf(Extension Ext) { return text(ExtensionNames[Word(Ext) - 1]); }

std::optional<Extension> findExtension(StringRef Name) {
  const Span *S =
      partition_point(ExtensionNames, [&](Span S) { return text(S) < Name; });
  if (S == std::end(ExtensionNames) || text(*S) != Name)
    return std::nullopt;
  return Extension(S - ExtensionNames + 1);
}

std::string describe(Version V) {
  Word Minor = Word(V) >> 8 & 0xFF;
  bool Known = V == versionWithMinor(Minor) && V <= Version::MaximumVersion;
  std::string Name = Known ? "1." + std::to_string(Minor) : "unknown";
  return (Name + " (" + Twine(Word(V)) + ")").str();
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Look-ups in the generated tables.

#include "Grammar/Grammar.h"
#include "Grammar/Dependencies.h"

#include "llvm/ADT/Twine.h"
#include "llvm/Support/DJB.h"

namespace spirv {
namespace tables {

/// A slot that is free has no name.
struct Spelling {
  Span Name;
  uint16_t EntryIndex;
};

#include "GrammarTables.inc"

} // namespace tables

using namespace tables;

namespace {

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
const Requirement &Entry::requirement() const {
  return Requirements[RequirementIndex];
}

size_t numEntries() { return std::size(Entries); }
size_t numRequirements() { return std::size(Requirements); }
StringRef nameOf(Kind K) { return text(info(K).Name); }
ArrayRef<OperandSpec> partsOf(Kind K) {
  return run(OperandSpecs, info(K).Parts);
}
ArrayRef<Entry> entriesOf(Kind K) { return run(Entries, info(K).Entries); }

const Entry *tables::searchEntries(Kind K, Word Value) {
  ArrayRef<Entry> All = entriesOf(K);
  const Entry *E =
      partition_point(All, [&](const Entry &E) { return E.Value < Value; });
  return E != All.end() && E->Value == Value ? E : nullptr;
}

const Entry *findEntry(Kind K, StringRef Name) {
  ArrayRef<Spelling> Slots = run(Spellings, info(K).Spellings);
  for (size_t At = djbHash(Name);; ++At) {
    const Spelling &S = Slots[At & (Slots.size() - 1)];
    if (!S.Name.Size)
      return nullptr;
    if (text(S.Name) == Name)
      return &Entries[S.EntryIndex];
  }
}

std::string spell(Kind K, Word Value) {
  const Entry *E = findEntry(K, Value);
  return E ? E->name().str() : std::to_string(Value);
}

ArrayRef<Dependency> allDependencies() { return Dependencies; }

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

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The SPIR-V grammar, as constant tables generated from SPIRV-Headers and the
// overlay. Opcodes and extended instructions are enumerants like any other.

#ifndef LLVM_SPIRV_GRAMMAR_GRAMMAR_H
#define LLVM_SPIRV_GRAMMAR_GRAMMAR_H

#include "Support/Basics.h"

namespace spirv {

enum class Category : uint8_t { Id, Literal, ValueEnum, BitEnum, Composite };

#include "GrammarEnums.inc"

enum class Count : uint8_t { One, Optional, Many };

struct OperandSpec {
  Kind K;
  Count N;
};

/// A run of one of the tables.
struct Span {
  uint16_t Start, Size;
};

/// What a module must declare to use something: one of the capabilities, and
/// either the version or one of the extensions.
struct Requirement {
  static constexpr uint8_t NotInCore = 0xFF;
  uint8_t MinorVersion;
  Span Capabilities, Extensions;

  ArrayRef<Capability> capabilities() const;
  ArrayRef<Extension> extensions() const;
};

/// An instruction or an enumerant.
struct Entry {
  enum Flag : uint8_t {
    /// It needs no extension that is not supported.
    Supported = 1,
    HasType = 2,
    HasResult = 4,
    /// An operand is an enumerant, which may have requirements of its own.
    HasEnums = 8,
    /// The instruction can be spelled as a call to `__spirv_<Name>`.
    Callable = 16,
    /// It is supported, and does not need the Shader capability.
    ForKernels = 32,
    /// An operand is an id.
    HasIds = 64,
  };

  Word Value;
  Span Name, Operands;
  /// Entries with the same requirement share this. Zero needs nothing.
  uint16_t RequirementIndex;
  /// The operands that must be there, with the result and its type.
  uint8_t RequiredOperands;
  uint8_t Flags;
  /// A bit for each Trait.
  uint64_t Traits;

  bool is(Flag F) const { return Flags & F; }
  bool has(Trait T) const { return Traits >> unsigned(T) & 1; }
  /// How many words the result and its type take.
  unsigned resultWords() const { return is(HasType) + is(HasResult); }
  /// The preferred spelling. Opcodes have no "Op".
  StringRef name() const;
  /// The operands after the result and its type.
  ArrayRef<OperandSpec> operands() const;
  const Requirement &requirement() const;
  /// Below numEntries(), and different for each entry of each kind.
  size_t number() const;
};

/// The generated tables that each instruction needs. They are here only so that
/// the functions below can be inlined.
namespace tables {

struct KindInfo {
  /// Entries are sorted by value. Values is a run of EntryAfterValue, and
  /// Spellings is a hash table.
  Span Name, Entries, Values, Spellings, Parts;
};

extern const KindInfo Kinds[];
extern const Entry Entries[];
extern const OperandSpec OperandSpecs[];
/// One more than the index of a value's entry, or zero if it has none.
extern const uint16_t EntryAfterValue[];

/// The attribute lets the compiler look an entry up once for all its traits.
LLVM_READNONE const Entry *searchEntries(Kind K, Word Value);

} // namespace tables

inline ArrayRef<OperandSpec> Entry::operands() const {
  return {tables::OperandSpecs + Operands.Start, Operands.Size};
}

inline size_t Entry::number() const { return this - tables::Entries; }

size_t numEntries();
size_t numRequirements();
inline Category categoryOf(Kind K) { return Categories[size_t(K)]; }
StringRef nameOf(Kind K);
/// The two halves of a Composite kind.
ArrayRef<OperandSpec> partsOf(Kind K);
ArrayRef<Entry> entriesOf(Kind K);

inline const Entry *findEntry(Kind K, Word Value) {
  Span Values = tables::Kinds[size_t(K)].Values;
  if (LLVM_UNLIKELY(Value >= Values.Size))
    return tables::searchEntries(K, Value);
  uint16_t After = tables::EntryAfterValue[Values.Start + Value];
  return After ? &tables::Entries[After - 1] : nullptr;
}
/// Accepts every alias.
const Entry *findEntry(Kind K, StringRef Name);
template <typename Enum> const Entry *findEntry(Enum Value) {
  return findEntry(kindOf(Value), Word(Value));
}

/// Whether an opcode or another enumerant has a trait: a fact that the grammar
/// cannot say, and that traits.json lists. An unknown value has none.
template <typename Enum> bool hasTrait(Enum Value, Trait T) {
  const Entry *E = findEntry(Value);
  return E && E->has(T);
}

/// The name of an enumerant, or its number if the grammar has none.
std::string spell(Kind K, Word Value);
template <typename Enum> std::string spell(Enum Value) {
  return spell(kindOf(Value), Word(Value));
}

StringRef nameOf(Extension Ext);
std::optional<Extension> findExtension(StringRef Name);

constexpr Version versionWithMinor(unsigned Minor) {
  return Version(Word(Version::SPIRV_1_0) | Minor << 8);
}
/// "1.3 (66304)".
std::string describe(Version V);

} // namespace spirv

#endif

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
};

size_t numRequirements();
inline Category categoryOf(Kind K) { return Categories[size_t(K)]; }
StringRef nameOf(Kind K);
/// The two halves of a Composite kind.
ArrayRef<OperandSpec> partsOf(Kind K);
ArrayRef<Entry> entriesOf(Kind K);

const Entry *findEntry(Kind K, Word Value);
/// Accepts every alias.
const Entry *findEntry(Kind K, StringRef Name);
const Entry *findEntry(Op Code);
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

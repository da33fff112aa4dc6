// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The operands of each debug instruction in each of the four sets. Everything
// else names operands by field, and does not know their order or their form.

#ifndef LLVM_SPIRV_DEBUGINFO_LAYOUT_H
#define LLVM_SPIRV_DEBUGINFO_LAYOUT_H

#include "Module/ParsedModule.h"

#include <array>

namespace spirv::debug {

using Set = SPIRV::DebugInfoEIS;
constexpr Set Shader100 = Set::NonSemantic_Shader_DebugInfo_100;
constexpr Set Shader200 = Set::NonSemantic_Shader_DebugInfo_200;

inline bool isNonSemantic(Set S) { return S >= Shader100; }
StringRef importName(Set S);
std::optional<Set> findSet(StringRef ImportName);

/// What an operand means, whatever its instruction and its position.
enum class Field : uint8_t {
  None,

  // Ids. Zero stands for DebugInfoNone.
  Allocated,
  Arguments,
  Associated,
  Checksum,
  ChecksumKind,
  Child,
  Count,
  DataLocation,
  Declaration,
  Entity,
  Expression,
  Function,
  IncludePath,
  Inlined,
  IsInline,
  Length,
  LinkageName,
  Lower,
  Macros,
  Name,
  Notes,
  Offset,
  Parent,
  Producer,
  Rank,
  Size,
  Source,
  Stride,
  Target,
  Text,
  Type,
  Upper,
  Value,
  Variable,

  // Numbers: literals, or in the non-semantic sets the ids of constants.
  Argument,
  Column,
  ColumnEnd,
  Components,
  Discriminator,
  DwarfVersion,
  Flags,
  Line,
  LineEnd,
  Padding,
  ScopeLine,
  /// Whichever enumerant the instruction has: a tag, a language, an encoding.
  Tag,
  Version,
};

/// The most operands that fit in an instruction after its fields.
constexpr size_t MaxListSize = MaxInstructionWords - 32;

/// A debug instruction of any set.
struct Record {
  Record(DebugOp Code, std::initializer_list<std::pair<Field, Word>> Given = {},
         ArrayRef<Word> Rest = {})
      : Code(Code), Rest(Rest) {
    for (auto [F, W] : Given)
      (*this)[F] = W;
  }
  Word &operator[](Field F) { return Fields[size_t(F)]; }
  Word operator[](Field F) const { return Fields[size_t(F)]; }
  /// The fields that are ids.
  ArrayRef<Id> ids() const { return {Fields.data(), size_t(Field::Argument)}; }

  DebugOp Code;
  std::array<Word, size_t(Field::Version) + 1> Fields{};
  /// The operands after the fields, as they are in the module.
  ArrayRef<Word> Rest;
};

/// Appends the opcode of \p R, and those of its operands that \p S has.
/// \p Constant gives the id of a number, and \p None that of DebugInfoNone.
void pack(const Record &R, Set S, SmallVectorImpl<Word> &Ops,
          function_ref<Id(Word)> Constant, const function_ref<Id()> &None);
/// Takes an OpExtInst apart. What is missing is zero.
Record unpack(Inst I, Set S, const ParsedModule &In);

/// The value of an integer constant of up to 64 bits.
std::optional<uint64_t> integerOf(const ParsedModule &In, Id Constant,
                                  bool IsSigned = false);

} // namespace spirv::debug

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The enumerants of the debug sets and their DWARF twins, in both directions.

#ifndef LLVM_SPIRV_DEBUGINFO_VOCABULARY_H
#define LLVM_SPIRV_DEBUGINFO_VOCABULARY_H

#include "DebugInfo/Layout.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace spirv::debug {

constexpr StringLiteral UnitList = "llvm.dbg.cu";
/// What OpModuleProcessed starts with when it names a unit's producer.
constexpr StringLiteral ProducerPrefix = "Debug info producer: ";
/// The same for a file's checksum. "CSK_MD5:digits path" follows.
constexpr StringLiteral ChecksumPrefix = "Debug info checksum: ";
/// What comes between a pack's name and the position of one of its parameters.
constexpr StringLiteral PackMark = "#";

/// The flags that LLVM keeps elsewhere than in DIFlags.
enum Flag : Word {
  IsLocal = 1 << 2,
  IsDefinition = 1 << 3,
  IsOptimized = 1 << 13,
};

Word encodeFlags(DINode::DIFlags Flags, Set S);
DINode::DIFlags decodeFlags(Word Flags);
/// LLVM leaves out a member's access if it is the default of \p Owner. The sets
/// have no default, so this spells it out.
DINode::DIFlags withAccess(DINode::DIFlags Flags, const Metadata *Owner);

// Each of these lists has an enumerant's DWARF twin at the enumerant's value.

constexpr unsigned CompositeTags[] = {dwarf::DW_TAG_class_type,
                                      dwarf::DW_TAG_structure_type,
                                      dwarf::DW_TAG_union_type};
constexpr unsigned QualifierTags[] = {
    dwarf::DW_TAG_const_type, dwarf::DW_TAG_volatile_type,
    dwarf::DW_TAG_restrict_type, dwarf::DW_TAG_atomic_type};
constexpr unsigned ImportTags[] = {dwarf::DW_TAG_imported_module,
                                   dwarf::DW_TAG_imported_declaration};
constexpr unsigned ChecksumKinds[] = {DIFile::CSK_MD5, DIFile::CSK_SHA1,
                                      DIFile::CSK_SHA256};
constexpr unsigned Encodings[] = {0,
                                  dwarf::DW_ATE_address,
                                  dwarf::DW_ATE_boolean,
                                  dwarf::DW_ATE_float,
                                  dwarf::DW_ATE_signed,
                                  dwarf::DW_ATE_signed_char,
                                  dwarf::DW_ATE_unsigned,
                                  dwarf::DW_ATE_unsigned_char,
                                  dwarf::DW_ATE_complex_float};

/// Nothing if the sets lack \p Dwarf.
inline std::optional<Word> encode(ArrayRef<unsigned> List, unsigned Dwarf) {
  const unsigned *It = find(List, Dwarf);
  return It == List.end() ? std::nullopt
                          : std::optional<Word>(It - List.begin());
}
/// Zero if \p Value is unknown.
inline unsigned decode(ArrayRef<unsigned> List, Word Value) {
  return Value < List.size() ? List[Value] : 0;
}

/// Zero if the module does not say.
Word dwarfVersionOf(const Module &M);
/// As a DW_LANG constant.
unsigned languageOf(const DICompileUnit &CU);
/// The sets before 200 know only the families of languages.
Word encodeLanguage(unsigned Dwarf, Set S);
std::optional<unsigned> decodeLanguage(Word Language);

/// The operations up to this one are in every set.
constexpr Word LastCommonOperation = 9;
std::optional<Word> encodeOperation(uint64_t Dwarf);
std::optional<uint64_t> decodeOperation(Word Operation);
/// Whether operand \p Index of the operation \p Dwarf is a signed number.
bool isSignedOperand(uint64_t Dwarf, unsigned Index);
/// The expression that goes with a value that is optimised out: it covers the
/// same part of the variable as \p E, which may be null.
DIExpression *onlyFragment(LLVMContext &Ctx, const DIExpression *E);

} // namespace spirv::debug

#endif

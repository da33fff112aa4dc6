// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The tables of flags, languages and operations.

#include "DebugInfo/Vocabulary.h"
#include "IR/LLVMVersion.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::debug {
namespace {

using namespace dwarf;

/// Only the 200 set has this flag.
constexpr Word BitField = 1 << 18;

// Public is private and protected together, on both sides.
constexpr std::pair<DINode::DIFlags, Word> FlagTwins[] = {
    {DINode::FlagProtected, 1 << 0},
    {DINode::FlagPrivate, 1 << 1},
    {DINode::FlagFwdDecl, 1 << 4},
    {DINode::FlagArtificial, 1 << 5},
    {DINode::FlagExplicit, 1 << 6},
    {DINode::FlagPrototyped, 1 << 7},
    {DINode::FlagObjectPointer, 1 << 8},
    {DINode::FlagStaticMember, 1 << 9},
    {DINode::FlagLValueReference, 1 << 11},
    {DINode::FlagRValueReference, 1 << 12},
    {DINode::FlagEnumClass, 1 << 14},
    {DINode::FlagTypePassByValue, 1 << 15},
    {DINode::FlagTypePassByReference, 1 << 16},
    {DINode::FlagBitField, BitField},
};

struct Language {
  unsigned Dwarf;
  /// In the 200 set, and in the others.
  Word Exact;
  spirv::SourceLanguage Family;
};

constexpr auto C = spirv::SourceLanguage::OpenCL_C;
constexpr auto Cxx = spirv::SourceLanguage::CPP_for_OpenCL;
constexpr auto Other = spirv::SourceLanguage::Unknown;

// Either direction takes the first row that matches.
constexpr Language Languages[] = {
    {DW_LANG_OpenCL, Word(C), C},
    {DW_LANG_Python, 200, Other},
    {DW_LANG_Julia, 201, Other},
    {DW_LANG_Rust, 202, Other},
    {DW_LANG_D, 203, Other},
    {DW_LANG_Fortran77, 204, Other},
    {DW_LANG_Fortran90, 205, Other},
    {DW_LANG_Fortran95, 206, Other},
    {DW_LANG_Fortran03, 207, Other},
    {DW_LANG_Fortran08, 208, Other},
    {DW_LANG_Fortran18, 209, Other},
    {DW_LANG_C, 210, C},
    {DW_LANG_C89, 210, C},
    {DW_LANG_C99, 211, C},
    {DW_LANG_C11, 212, C},
    {DW_LANG_C17, 213, C},
    {DW_LANG_C_plus_plus, 214, Cxx},
    {DW_LANG_C_plus_plus_03, 215, Cxx},
    {DW_LANG_C_plus_plus_11, 216, Cxx},
    {DW_LANG_C_plus_plus_14, 217, Cxx},
    {DW_LANG_C_plus_plus_17, 218, Cxx},
    {DW_LANG_C_plus_plus_20, 219, Cxx},
    {DW_LANG_C_plus_plus_14, Word(spirv::SourceLanguage::OpenCL_CPP), Cxx},
    {DW_LANG_C_plus_plus_17, Word(Cxx), Cxx},
    {DW_LANG_C_plus_plus_17, Word(spirv::SourceLanguage::SYCL), Cxx},
};

/// Operations that are consecutive on both sides.
struct OperationRun {
  Word First;
  uint64_t Dwarf;
  Word Size = 1;
};

// Left out are those that name an entry or a section of a DWARF file, and those
// that LLVM IR cannot hold.
constexpr OperationRun OperationRuns[] = {
    {0, DW_OP_deref},
    {1, DW_OP_plus},
    {2, DW_OP_minus},
    {3, DW_OP_plus_uconst},
    {5, DW_OP_swap},
    {6, DW_OP_xderef},
    {7, DW_OP_stack_value},
    {8, DW_OP_constu},
    {9, DW_OP_LLVM_fragment},
    {10, DW_OP_LLVM_convert},
    {20, DW_OP_consts},
    {21, DW_OP_dup, 4},
    {25, DW_OP_rot},
    {26, DW_OP_abs, 3},
    {29, DW_OP_mod, 5},
    {34, DW_OP_shl, 4},
    {39, DW_OP_eq, 6},
    {46, DW_OP_lit0, 99},
    {146, DW_OP_deref_size, 4},
    {165, DW_OP_LLVM_arg},
    {166, DW_OP_LLVM_implicit_pointer},
    {167, DW_OP_LLVM_tag_offset},
};

} // namespace

Word encodeFlags(DINode::DIFlags Flags, Set S) {
  Word Result = 0;
  for (auto [Dwarf, Bit] : FlagTwins)
    Result |= Flags & Dwarf ? Bit : 0;
  return S == Shader200 ? Result : Result & ~BitField;
}

DINode::DIFlags decodeFlags(Word Flags) {
  DINode::DIFlags Result = DINode::FlagZero;
  for (auto [Dwarf, Bit] : FlagTwins)
    Result |= Flags & Bit ? Dwarf : DINode::FlagZero;
  // The verifier refuses both of a pair at once.
  if (Result & DINode::FlagTypePassByValue)
    Result &= ~DINode::FlagTypePassByReference;
  if (Result & DINode::FlagLValueReference)
    Result &= ~DINode::FlagRValueReference;
  return Result;
}

DINode::DIFlags withAccess(DINode::DIFlags Flags, const Metadata *Owner) {
  const auto *Type = dyn_cast_or_null<DICompositeType>(Owner);
  if (!Type || Flags & DINode::FlagAccessibility)
    return Flags;
  return Flags | (Type->getTag() == DW_TAG_class_type ? DINode::FlagPrivate
                                                      : DINode::FlagPublic);
}

Word dwarfVersionOf(const Module &M) {
  // Module::getDwarfVersion() assumes that the flag is an integer.
  const auto *Flag = mdconst::dyn_extract_or_null<ConstantInt>(
      M.getModuleFlag("Dwarf Version"));
  return Flag ? Word(Flag->getLimitedValue(UINT32_MAX)) : 0;
}

unsigned languageOf(const DICompileUnit &CU) {
  return dwarfLanguage(CU.getSourceLanguage());
}

Word encodeLanguage(unsigned Dwarf, Set S) {
  const Language *Row = findRow(Languages, &Language::Dwarf, Dwarf);
  return !Row ? Word(Other) : S == Shader200 ? Row->Exact : Word(Row->Family);
}

std::optional<unsigned> decodeLanguage(Word Value) {
  if (const Language *Row = findRow(Languages, &Language::Exact, Value))
    return Row->Dwarf;
  if (findEntry(Kind::SourceLanguage, Value))
    return DW_LANG_OpenCL;
  return std::nullopt;
}

std::optional<Word> encodeOperation(uint64_t Dwarf) {
  for (const OperationRun &Run : OperationRuns)
    if (Dwarf - Run.Dwarf < Run.Size)
      return Run.First + Word(Dwarf - Run.Dwarf);
  return std::nullopt;
}

std::optional<uint64_t> decodeOperation(Word Operation) {
  for (const OperationRun &Run : OperationRuns)
    if (Operation - Run.First < Run.Size)
      return Run.Dwarf + (Operation - Run.First);
  return std::nullopt;
}

bool isSignedOperand(uint64_t Dwarf, unsigned Index) {
  return Dwarf == DW_OP_consts || Dwarf == DW_OP_fbreg ||
         (Dwarf >= DW_OP_breg0 && Dwarf <= DW_OP_breg31) ||
         (Dwarf == DW_OP_bregx && Index == 1);
}

DIExpression *onlyFragment(LLVMContext &Ctx, const DIExpression *E) {
  if (auto Part = E ? E->getFragmentInfo() : std::nullopt)
    return DIExpression::get(
        Ctx, {DW_OP_LLVM_fragment, Part->OffsetInBits, Part->SizeInBits});
  return DIExpression::get(Ctx, {});
}

} // namespace spirv::debug

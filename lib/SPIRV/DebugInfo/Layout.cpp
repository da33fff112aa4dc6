// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The table of operands, and packing and unpacking by it.

#include "DebugInfo/Layout.h"

#include "llvm/Support/MathExtras.h"

namespace spirv::debug {
namespace {

using F = Field;

/// In the order of Set.
constexpr StringLiteral ImportNames[] = {"SPIRV.debug", "OpenCL.DebugInfo.100",
                                         "NonSemantic.Shader.DebugInfo.100",
                                         "NonSemantic.Shader.DebugInfo.200"};

/// The low bits are the sets that have an operand, in the order of Set.
enum Presence : uint8_t {
  InOpenCL = 0b0011,
  In100 = 0b0100,
  In200 = 0b1000,
  InShader = In100 | In200,
  InAll = InOpenCL | InShader,
  /// It is left out if it and all after it are zero.
  Optional = 16,
};

/// One operand of an instruction, and the sets that have it.
struct Slot {
  constexpr Slot(Field Content = F::None, unsigned Where = InAll)
      : Content(Content), Where(Where) {}
  constexpr bool isIn(Set S) const {
    return Content != F::None && Where >> unsigned(S) & 1;
  }

  Field Content;
  uint8_t Where;
};

constexpr Slot optional(Field Content, Presence Where = InAll) {
  return {Content, unsigned(Where | Optional)};
}

struct Layout {
  DebugOp Code;
  Slot Slots[12];
};

// By opcode. An instruction that is not here has no fields.
// clang-format off
constexpr Layout Layouts[] = {
    {DebugOp::DebugCompilationUnit, {F::Version, F::DwarfVersion, F::Source, F::Tag, {F::Producer, In200}}},
    {DebugOp::DebugTypeBasic, {F::Name, F::Size, F::Tag, {F::Flags, InShader}}},
    {DebugOp::DebugTypePointer, {F::Type, F::Tag, F::Flags}},
    {DebugOp::DebugTypeQualifier, {F::Type, F::Tag}},
    {DebugOp::DebugTypeArray, {F::Type}},
    {DebugOp::DebugTypeVector, {F::Type, F::Components}},
    {DebugOp::DebugTypedef, {F::Name, F::Type, F::Source, F::Line, F::Column, F::Parent}},
    {DebugOp::DebugTypeFunction, {F::Flags}},
    {DebugOp::DebugTypeEnum, {F::Name, F::Type, F::Source, F::Line, F::Column, F::Parent, F::Size, F::Flags}},
    {DebugOp::DebugTypeComposite, {F::Name, F::Tag, F::Source, F::Line, F::Column, F::Parent, F::LinkageName,
                                   F::Size, F::Flags}},
    {DebugOp::DebugTypeMember, {F::Name, F::Type, F::Source, F::Line, F::Column, {F::Parent, InOpenCL}, F::Offset,
                                F::Size, F::Flags, optional(F::Value)}},
    {DebugOp::DebugTypeInheritance, {{F::Child, InOpenCL}, F::Type, F::Offset, F::Size, F::Flags}},
    {DebugOp::DebugTypePtrToMember, {F::Type, F::Parent}},
    {DebugOp::DebugTypeTemplate, {F::Target}},
    {DebugOp::DebugTypeTemplateParameter, {F::Name, F::Type, F::Value, F::Source, F::Line, F::Column}},
    {DebugOp::DebugTypeTemplateParameterPack, {F::Name, F::Source, F::Line, F::Column}},
    {DebugOp::DebugTypeTemplateTemplateParameter, {F::Name, F::Value, F::Source, F::Line, F::Column}},
    {DebugOp::DebugGlobalVariable, {F::Name, F::Type, F::Source, F::Line, F::Column, F::Parent, F::LinkageName,
                                    F::Variable, F::Flags, optional(F::Declaration)}},
    {DebugOp::DebugFunctionDeclaration, {F::Name, F::Type, F::Source, F::Line, F::Column, F::Parent, F::LinkageName,
                                         F::Flags}},
    {DebugOp::DebugFunction, {F::Name, F::Type, F::Source, F::Line, F::Column, F::Parent, F::LinkageName, F::Flags,
                              F::ScopeLine, {F::Function, InOpenCL}, optional(F::Declaration), optional(F::Target, In200)}},
    {DebugOp::DebugLexicalBlock, {F::Source, F::Line, F::Column, F::Parent, optional(F::Name), optional(F::IsInline, In200)}},
    {DebugOp::DebugLexicalBlockDiscriminator, {F::Source, F::Discriminator, F::Parent}},
    {DebugOp::DebugScope, {F::Parent, optional(F::Inlined)}},
    {DebugOp::DebugInlinedAt, {F::Line, {F::Column, In200}, F::Parent, optional(F::Inlined)}},
    {DebugOp::DebugLocalVariable, {F::Name, F::Type, F::Source, F::Line, F::Column, F::Parent, F::Flags,
                                   optional(F::Argument)}},
    {DebugOp::DebugInlinedVariable, {F::Variable, F::Inlined}},
    {DebugOp::DebugDeclare, {F::Variable, F::Value, F::Expression}},
    {DebugOp::DebugValue, {F::Variable, F::Value, F::Expression}},
    {DebugOp::DebugOperation, {F::Tag}},
    {DebugOp::DebugMacroDef, {F::Source, F::Line, F::Name, optional(F::Value)}},
    {DebugOp::DebugMacroUndef, {F::Source, F::Line, F::Target}},
    // Only read in the OpenCL sets. The padding is not in the specification, but Khronos's writer and our first release add it.
    {DebugOp::DebugImportedEntity, {F::Name, F::Tag, {F::Padding, InOpenCL}, F::Source, F::Entity, F::Line, F::Column,
                                    F::Parent}},
    {DebugOp::DebugSource, {F::Name, optional(F::ChecksumKind, In200), optional(F::Checksum, In200), optional(F::Text)}},
    {DebugOp::DebugModuleByExtension, {F::Name, F::Source, F::Line, F::Parent, F::Macros, F::IncludePath, F::Notes, F::Flags}},
    {DebugOp::DebugFunctionDefinition, {F::Target, F::Function}},
    {DebugOp::DebugSourceContinued, {F::Text}},
    {DebugOp::DebugLine, {F::Source, F::Line, F::LineEnd, F::Column, F::ColumnEnd}},
    {DebugOp::DebugBuildIdentifier, {F::Name, F::Flags}},
    {DebugOp::DebugStoragePath, {F::Name}},
    {DebugOp::DebugEntryPoint, {F::Target, F::Parent, F::Producer, F::Arguments}},
    {DebugOp::DebugModule, {F::Name, F::Source, F::Line, F::Parent, F::Macros, F::IncludePath, F::Notes, F::Flags}},
    {DebugOp::DebugTypeSubrange, {F::Lower, F::Upper, F::Count, optional(F::Stride)}},
    {DebugOp::DebugTypeArrayDynamic, {F::Type, F::DataLocation, F::Associated, F::Allocated, F::Rank}},
    {DebugOp::DebugTypeString, {F::Name, F::Type, F::DataLocation, F::Size, F::Length}},
};
// clang-format on

/// The fields that an instruction has in one set.
struct FieldList {
  uint8_t Size = 0;
  /// How many of them are not optional. Those come first.
  uint8_t Required = 0;
  Field Fields[std::size(Layouts[0].Slots)] = {};
};

/// Layouts again, by set and opcode.
constexpr auto FieldLists = [] {
  constexpr size_t NumCodes = size_t(std::end(Layouts)[-1].Code) + 1;
  std::array<std::array<FieldList, NumCodes>, std::size(ImportNames)> Lists{};
  for (size_t S = 0; S < Lists.size(); ++S)
    for (const Layout &L : Layouts) {
      FieldList &List = Lists[S][size_t(L.Code)];
      for (Slot Next : L.Slots)
        if (Next.isIn(Set(S))) {
          List.Fields[List.Size++] = Next.Content;
          List.Required += !(Next.Where & Optional);
        }
    }
  return Lists;
}();

const FieldList &findFields(DebugOp Code, Set S) {
  const auto &Lists = FieldLists[size_t(S)];
  return Lists[size_t(Code < DebugOp(Lists.size()) ? Code
                                                   : DebugOp::DebugInfoNone)];
}

bool isNumber(Field Content) { return Content >= F::Argument; }

/// Whether numbers are the ids of constants. The extension's instruction has
/// literals in every set.
bool hasConstants(DebugOp Code, Set S) {
  return isNonSemantic(S) && Code != DebugOp::DebugModuleByExtension;
}

/// The field that \p Ops lack although the table has it.
Field findOmitted(DebugOp Code, ArrayRef<Word> Ops, const ParsedModule &In) {
  if (Code == DebugOp::DebugImportedEntity && Ops.size() < 8)
    return F::Padding;
  // Workaround for Khronos's early writers of the 200 set, which had no column.
  if (Code == DebugOp::DebugInlinedAt && Ops.size() > 1 &&
      In.definition(Ops[1]).op() != Op::Constant)
    return F::Column;
  return F::None;
}

} // namespace

StringRef importName(Set S) { return ImportNames[size_t(S)]; }

std::optional<Set> findSet(StringRef ImportName) {
  const StringLiteral *It = find(ImportNames, ImportName);
  if (It == std::end(ImportNames))
    return std::nullopt;
  return Set(It - ImportNames);
}

void pack(const Record &R, Set S, SmallVectorImpl<Word> &Ops,
          function_ref<Id(Word)> Constant, const function_ref<Id()> &None) {
  assert(R.Rest.size() <= MaxListSize && "the instruction would be too long");
  const FieldList &List = findFields(R.Code, S);
  size_t Size = List.Size, Start = Ops.size();
  while (Size > List.Required && !R[List.Fields[Size - 1]])
    --Size;
  Ops.resize_for_overwrite(Start + 1 + Size + R.Rest.size());
  Word *To = &Ops[Start];
  *To++ = Word(R.Code);
  bool HasConstants = hasConstants(R.Code, S);
  for (Field Next : ArrayRef(List.Fields, Size)) {
    Word W = R[Next];
    if (isNumber(Next))
      *To++ = HasConstants ? Constant(W) : W;
    else
      *To++ = W ? W : None();
  }
  // An operation's list is of numbers, where zero is itself.
  for (Word W : R.Rest)
    *To++ = W || R.Code == DebugOp::DebugOperation ? W : None();
}

Record unpack(Inst I, Set S, const ParsedModule &In) {
  Record R{DebugOp(I[3]), {}, I.from(4)};
  auto SecondIsString = [&] { return In.definition(I[5]).op() == Op::String; };
  // Workaround for Khronos's writer, which swaps these two opcodes. The
  // operands tell which is meant.
  if (R.Code == DebugOp::DebugTypeTemplateParameterPack ||
      R.Code == DebugOp::DebugTypeTemplateTemplateParameter)
    R.Code = SecondIsString() ? DebugOp::DebugTypeTemplateTemplateParameter
                              : DebugOp::DebugTypeTemplateParameterPack;
  // In the 200 set too, a text may come with no checksum before it.
  if (R.Code == DebugOp::DebugSource && SecondIsString())
    S = Shader100;

  Field Omitted = findOmitted(R.Code, R.Rest, In);
  bool HasConstants = hasConstants(R.Code, S);
  const Word *Next = R.Rest.begin(), *End = R.Rest.end();
  const FieldList &List = findFields(R.Code, S);
  for (Field Content : ArrayRef(List.Fields, List.Size)) {
    if (Content == Omitted || Next == End)
      continue;
    Word W = *Next++;
    R[Content] = HasConstants && isNumber(Content)
                     ? Word(integerOf(In, W).value_or(0))
                     : W;
  }
  R.Rest = {Next, End};
  return R;
}

std::optional<uint64_t> integerOf(const ParsedModule &In, Id Constant,
                                  bool IsSigned) {
  Inst I = In.definition(Constant);
  if (I.op() != Op::Constant && I.op() != Op::ConstantNull)
    return std::nullopt;
  Inst Type = In.definition(I[0]);
  if (Type.op() != Op::TypeInt || !Type[1] || Type[1] > 64)
    return std::nullopt;
  uint64_t Bits = Make_64(I[3], I[2]) & maxUIntN(Type[1]);
  return IsSigned ? SignExtend64(Bits, Type[1]) : Bits;
}

} // namespace spirv::debug

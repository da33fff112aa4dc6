// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The walk over the instructions, and the units with their files and macros.

#include "DebugInfo/Decoder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::debug {

using F = Field;

Decoder::Decoder(const ParsedModule &In, Module &M,
                 std::function<Constant *(Id)> ConstantOf)
    : In(In), M(M), Ctx(M.getContext()), ConstantOf(std::move(ConstantOf)) {}

static bool isExtended(Inst I) {
  return I.op() == Op::ExtInst || I.op() == Op::ExtInstWithForwardRefsKHR;
}

std::optional<Record> Decoder::record(Inst I) const {
  if (isExtended(I))
    for (auto [Import, S] : Sets)
      if (I[2] == Import)
        return unpack(I, S, In);
  return std::nullopt;
}

StringRef Decoder::text(Id I) const {
  Inst String = In.definition(I);
  return String.op() == Op::String ? String.string(1) : "";
}

MDString *Decoder::string(Id I) const {
  StringRef Text = text(I);
  return Text.empty() ? nullptr : MDString::get(Ctx, Text);
}

static DIFile *
fileAt(LLVMContext &Ctx, StringRef Path, StringRef Text,
       std::optional<DIFile::ChecksumInfo<StringRef>> Checksum = {}) {
  if (Path.empty())
    return nullptr;
  size_t Slash = Path.drop_back().rfind('/');
  if (Slash == StringRef::npos)
    Slash = Path.drop_back().rfind('\\');
  StringRef Directory = Slash == StringRef::npos
                            ? ""
                            : Path.take_front(std::max<size_t>(Slash, 1));
  return DIFile::get(Ctx, Path.substr(Slash + 1), Directory, Checksum,
                     Text.empty() ? std::nullopt : std::optional(Text));
}

DIFile *Decoder::file(Id I) {
  if (In.definition(I).op() != Op::String)
    return node<DIFile>(I);
  DIFile *&Known = Files[I];
  return Known ? Known : Known = fileAt(Ctx, text(I), Texts[I]);
}

DIFile *Decoder::source(const Record &R, Inst I) {
  std::string Text = text(R[F::Text]).str();
  for (Inst Next : In.after(I)) {
    std::optional<Record> More = record(Next);
    if (More && More->Code == DebugOp::DebugSourceContinued)
      Text += text((*More)[F::Text]);
    else if (Next.op() != Op::String && Next.op() != Op::Constant)
      break;
  }
  unsigned Kind = decode(ChecksumKinds, number(R[F::ChecksumKind]));
  StringRef Digits = text(R[F::Checksum]), Source = Text;
  if (StringRef Comment = Text; Comment.consume_front(ChecksumPrefix))
    if (auto Named = DIFile::getChecksumKind(Comment.split(':').first)) {
      Kind = *Named;
      Digits = Comment.split(':').second;
      Source = "";
    }
  constexpr size_t NumDigits[] = {0, 32, 40, 64};
  if (!Kind || Digits.size() != NumDigits[Kind] || !all_of(Digits, isHexDigit))
    return fileAt(Ctx, text(R[F::Name]), Source);
  return fileAt(Ctx, text(R[F::Name]), Source,
                {{DIFile::ChecksumKind(Kind), Digits}});
}

void Decoder::build(Id Root) {
  for (Stack.push_back(Root); !Stack.empty();) {
    Item *It = item(Stack.back());
    if (!It || It->Done) {
      Stack.pop_back();
      continue;
    }
    Record R = record(*It);
    if (R.Code == DebugOp::DebugTypeMember ||
        R.Code == DebugOp::DebugTypeInheritance)
      R[F::Parent] = It->Owner ? It->Owner : R[F::Parent] | R[F::Child];
    // Every cycle in sound information passes through one of these, so they
    // wait for complete(). In any other cycle, an operand stays null.
    if (R.Code == DebugOp::DebugTypeComposite ||
        R.Code == DebugOp::DebugTypeTemplate)
      R.Rest = {};
    if (!std::exchange(It->Started, true)) {
      size_t Before = Stack.size();
      auto Need = [&](Id I) {
        if (const Item *Operand = I ? item(I) : nullptr;
            Operand && !Operand->Started)
          Stack.push_back(I);
      };
      if (R.Code == DebugOp::DebugFunction)
        R[F::Type] = R[F::Declaration] = 0;
      if (R.Code != DebugOp::DebugOperation)
        for_each(reverse(R.Rest), Need);
      for_each(R.ids(), Need);
      if (Stack.size() != Before)
        continue;
    }
    if (const Item *Parent = item(R[F::Parent])) {
      It->InUnit = Parent->InUnit;
      if (isa_and_nonnull<DILocalScope>(Parent->Node))
        It->Function = Parent->Function;
    }
    It->Node = create(R, *It);
    It->Done = true;
  }
}

void Decoder::index() {
  Id LastPath = 0;
  for (Inst I : In.instructions()) {
    if (I.op() == Op::ExtInstImport) {
      if (std::optional<Set> S = findSet(I.string(1)); S && Sets.size() < 8)
        Sets.push_back({I[0], *S});
    } else if (I.op() == Op::ModuleProcessed) {
      if (StringRef Text = I.string(0); Text.consume_front(ProducerPrefix))
        Producers.push_back(Text);
    } else if (I.op() == Op::Source || I.op() == Op::SourceContinued) {
      if (I.op() == Op::Source)
        LastPath = In.definition(I[2]) ? I[2] : 0;
      Texts[LastPath] += I.string(I.op() == Op::Source ? 3 : 0);
    }
    if (!isExtended(I) ||
        is_contained({DebugOp::DebugInfoNone, DebugOp::DebugScope,
                      DebugOp::DebugNoScope, DebugOp::DebugLine,
                      DebugOp::DebugNoLine, DebugOp::DebugDeclare,
                      DebugOp::DebugValue},
                     DebugOp(I[3])))
      continue;
    for (auto [Import, S] : Sets) {
      if (I[2] != Import)
        continue;
      ItemOf.resize(In.idLimit());
      Items.push_back({I, S});
      ItemOf[I[1]] = Items.size();
    }
  }

  // What one instruction says of another.
  for (const Item &It : Items) {
    auto Code = DebugOp(It.I[3]);
    if (Code != DebugOp::DebugTypeComposite &&
        Code != DebugOp::DebugFunctionDefinition &&
        Code != DebugOp::DebugEntryPoint)
      continue;
    Record R = record(It);
    if (Item *Target = item(R[F::Target])) {
      Target->IsMain |= Code == DebugOp::DebugEntryPoint;
      Target->Owner = R[F::Function] ? R[F::Function] : Target->Owner;
    }
    for (Id Listed : R.Rest)
      if (Item *Member = item(Listed);
          Member && DebugOp(Member->I[3]) != DebugOp::DebugFunction)
        Member->Owner = It.I[1];
  }
}

DICompileUnit *Decoder::addUnit(DIFile *File, Word Language, StringRef Producer,
                                StringRef Arguments, StringRef SplitFile,
                                uint64_t BuildId,
                                DICompileUnit::DebugEmissionKind Emission) {
  if (Units.empty())
    M.addModuleFlag(Module::Warning, "Debug Info Version",
                    DEBUG_METADATA_VERSION);
  auto *CU = DICompileUnit::getDistinct(
      Ctx, uint16_t(decodeLanguage(Language).value_or(dwarf::DW_LANG_OpenCL)),
      File ? File : fileAt(Ctx, "<unknown>", ""), Producer, false, Arguments, 0,
      SplitFile, Emission, nullptr, nullptr, nullptr, nullptr, nullptr, BuildId,
      true, false, DICompileUnit::DebugNameTableKind::Default, false, "", "");
  M.getOrInsertNamedMetadata(UnitList)->addOperand(CU);
  Units.push_back({CU, {}, {}, {}});
  return CU;
}

void Decoder::readUnits() {
  // A unit has the last of these before it, or else the first.
  Id BuildId = 0, SplitFile = 0;
  auto NoteSplit = [&](const Item &It) {
    if (DebugOp(It.I[3]) == DebugOp::DebugBuildIdentifier)
      BuildId = record(It)[F::Name];
    if (DebugOp(It.I[3]) == DebugOp::DebugStoragePath)
      SplitFile = record(It)[F::Name];
  };
  DenseMap<const Item *, const Item *> EntryPointOf;
  for (const Item &It : reverse(Items)) {
    NoteSplit(It);
    if (DebugOp(It.I[3]) == DebugOp::DebugEntryPoint)
      EntryPointOf[item(record(It)[F::Parent])] = &It;
  }

  SmallVector<Metadata *> UnknownLanguages;
  for (Item &It : Items) {
    NoteSplit(It);
    if (DebugOp(It.I[3]) != DebugOp::DebugCompilationUnit)
      continue;
    Record R = record(It), Entry(DebugOp::DebugEntryPoint);
    if (const Item *Found = EntryPointOf.lookup(&It))
      Entry = record(*Found);
    StringRef Producer = "spirv";
    if (Id Named = R[F::Producer] ? R[F::Producer] : Entry[F::Producer])
      Producer = text(Named);
    else if (!Producers.empty())
      Producer = Producers[Units.size() < Producers.size() ? Units.size() : 0];
    if (Word Dwarf = R[F::DwarfVersion]; Units.empty() && Dwarf)
      M.addModuleFlag(Module::Max, "Dwarf Version", Dwarf);
    uint64_t Number = 0;
    if (text(BuildId).getAsInteger(10, Number))
      Number = 0;
    // Not through build(), which could reach a node that needs a unit.
    Item *Source = item(R[F::Source]);
    if (Source && !Source->Done &&
        DebugOp(Source->I[3]) == DebugOp::DebugSource) {
      Source->Node = source(record(*Source), Source->I);
      Source->Started = Source->Done = true;
    }
    It.InUnit = Units.size();
    It.Node = addUnit(file(R[F::Source]), R[F::Tag], Producer,
                      text(Entry[F::Arguments]), text(SplitFile), Number,
                      DICompileUnit::FullDebug);
    It.Started = It.Done = true;
    if (!decodeLanguage(R[F::Tag]))
      UnknownLanguages.push_back(
          MDTuple::get(Ctx, {It.Node, ConstantAsMetadata::get(ConstantInt::get(
                                          Type::getInt32Ty(Ctx), R[F::Tag]))}));
  }
  if (!UnknownLanguages.empty())
    M.addModuleFlag(Module::Warning, "Source Lang Literal",
                    MDTuple::get(Ctx, UnknownLanguages));
}

/// The sets do not say which unit a macro is in, or which file included which.
void Decoder::readMacros() {
  SmallVector<Metadata *> Includes, Macros;
  DIFile *File = nullptr;
  auto EndFile = [&] {
    if (!Macros.empty())
      Includes.push_back(
          DIMacroFile::get(Ctx, dwarf::DW_MACINFO_start_file, 0, File,
                           DIMacroNodeArray(MDTuple::get(Ctx, Macros))));
    Macros.clear();
  };
  for (const Item &It : Items) {
    bool Defines = DebugOp(It.I[3]) == DebugOp::DebugMacroDef;
    if (!Defines && DebugOp(It.I[3]) != DebugOp::DebugMacroUndef)
      continue;
    Record R = record(It);
    StringRef Name = text(R[F::Name]);
    if (const Item *Definition = item(R[F::Target]))
      Name = text(record(*Definition)[F::Name]).split('(').first;
    DIFile *Its = file(R[F::Source]);
    if (!Its || Name.empty())
      continue;
    if (Its != File)
      EndFile();
    File = Its;
    Macros.push_back(DIMacro::get(
        Ctx, Defines ? dwarf::DW_MACINFO_define : dwarf::DW_MACINFO_undef,
        R[F::Line], Name, text(R[F::Value]).ltrim()));
  }
  EndFile();
  if (!Includes.empty())
    Units.front().Node->replaceMacros(MDTuple::get(Ctx, Includes));
}

void Decoder::run() {
  SmallVector<NamedMDNode *> Earlier(make_pointer_range(M.named_metadata()));
  index();
  readUnits();
  if (Units.empty())
    return;
  // As compilers list them, so that the nodes are numbered from the units.
  for (NamedMDNode *Other : Earlier) {
    M.removeNamedMDNode(Other);
    M.insertNamedMDNode(Other);
  }
  for (const Item &It : Items)
    build(It.I[1]);
  for (Item &It : Items)
    complete(It);
  readMacros();

  auto ListOf = [&](ArrayRef<Metadata *> Nodes) {
    return Nodes.empty() ? nullptr : MDTuple::get(Ctx, Nodes);
  };
  for (auto &[SP, Nodes] : Retained)
    SP->replaceRetainedNodes(ListOf(Nodes));
  for (const Unit &U : Units) {
    U.Node->replaceEnumTypes(ListOf(U.Enums));
    U.Node->replaceGlobalVariables(ListOf(U.Globals));
    U.Node->replaceImportedEntities(ListOf(U.Imports));
  }
}

} // namespace spirv::debug

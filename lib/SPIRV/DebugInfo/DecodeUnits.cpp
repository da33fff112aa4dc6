// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Units, files and macros, from instructions to metadata.

#include "DebugInfo/Decoder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::debug {

using F = Field;

/// LLVM keeps a path as a directory and a name.
static DIFile *
makeFile(LLVMContext &Ctx, StringRef Path, StringRef Text,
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

DIFile *Decoder::findFile(Id I) {
  if (In.definition(I).op() != Op::String)
    return findNode<DIFile>(I);
  DIFile *&Known = Files[I];
  return Known ? Known : Known = makeFile(Ctx, textOf(I), Texts[I]);
}

DIFile *Decoder::readSource(const Record &R, Inst I) {
  std::string Text = textOf(R[F::Text]).str();
  for (Inst Next : In.after(I)) {
    std::optional<Record> More = readRecord(Next);
    if (More && More->Code == DebugOp::DebugSourceContinued)
      Text += textOf((*More)[F::Text]);
    else if (Next.op() != Op::String && Next.op() != Op::Constant)
      break;
  }
  unsigned Kind = decode(ChecksumKinds, numberOf(R[F::ChecksumKind]));
  StringRef Digits = textOf(R[F::Checksum]), Source = Text;
  StringRef Checksum = Checksums.lookup(textOf(R[F::Name]));
  // Workaround for Khronos's writer and our first release, which give a
  // checksum in place of the text: "//__CSK_MD5:digits".
  if (Source.starts_with("//__CSK_"))
    Checksum = std::exchange(Source, "").drop_front(strlen("//__"));
  if (auto Named = DIFile::getChecksumKind(Checksum.split(':').first)) {
    Kind = *Named;
    Digits = Checksum.split(':').second;
  }
  // By kind. The verifier refuses any other checksum.
  constexpr size_t NumDigits[] = {0, 32, 40, 64};
  if (!Kind || Digits.size() != NumDigits[Kind] || !all_of(Digits, isHexDigit))
    return makeFile(Ctx, textOf(R[F::Name]), Source);
  return makeFile(Ctx, textOf(R[F::Name]), Source,
                  {{DIFile::ChecksumKind(Kind), Digits}});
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
      File ? File : makeFile(Ctx, "<unknown>", ""), Producer, false, Arguments,
      0, SplitFile, Emission, nullptr, nullptr, nullptr, nullptr, nullptr,
      BuildId, true, false, DICompileUnit::DebugNameTableKind::Default, false,
      "", "");
  M.getOrInsertNamedMetadata(UnitList)->addOperand(CU);
  Units.push_back({CU, {}, {}, {}});
  return CU;
}

void Decoder::readUnits() {
  // A unit has the last of these before it, or else the first.
  Id BuildId = 0, SplitFile = 0;
  auto NoteSplit = [&](const Item &It) {
    if (It.code() == DebugOp::DebugBuildIdentifier)
      BuildId = readRecord(It)[F::Name];
    if (It.code() == DebugOp::DebugStoragePath)
      SplitFile = readRecord(It)[F::Name];
  };
  DenseMap<const Item *, const Item *> EntryPointOf;
  for (const Item &It : reverse(Items)) {
    NoteSplit(It);
    if (It.code() == DebugOp::DebugEntryPoint)
      EntryPointOf[findItem(readRecord(It)[F::Parent])] = &It;
  }

  SmallVector<Metadata *> UnknownLanguages;
  for (Item &It : Items) {
    NoteSplit(It);
    if (It.code() != DebugOp::DebugCompilationUnit)
      continue;
    Record R = readRecord(It), Entry(DebugOp::DebugEntryPoint);
    if (const Item *Found = EntryPointOf.lookup(&It))
      Entry = readRecord(*Found);
    StringRef Producer = "spirv";
    if (Id Named = R[F::Producer] ? R[F::Producer] : Entry[F::Producer])
      Producer = textOf(Named);
    else if (!Producers.empty())
      Producer = Producers[Units.size() < Producers.size() ? Units.size() : 0];
    if (Word Dwarf = R[F::DwarfVersion]; Units.empty() && Dwarf)
      M.addModuleFlag(Module::Max, "Dwarf Version", Dwarf);
    uint64_t Number = 0;
    if (textOf(BuildId).getAsInteger(10, Number))
      Number = 0;
    // Not through build(), which could reach a node that needs a unit.
    Item *Source = findItem(R[F::Source]);
    if (Source && !Source->Done && Source->code() == DebugOp::DebugSource) {
      Source->Node = readSource(readRecord(*Source), Source->I);
      Source->Started = Source->Done = true;
    }
    It.InUnit = Units.size();
    It.Node = addUnit(findFile(R[F::Source]), R[F::Tag], Producer,
                      textOf(Entry[F::Arguments]), textOf(SplitFile), Number,
                      DICompileUnit::FullDebug);
    It.Started = It.Done = true;
    if (!decodeLanguage(R[F::Tag]))
      UnknownLanguages.push_back(
          MDTuple::get(Ctx, {It.Node, ConstantAsMetadata::get(ConstantInt::get(
                                          Type::getInt32Ty(Ctx), R[F::Tag]))}));
  }
  // DWARF has no code for these, so drivers get their numbers from this flag.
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
    bool Defines = It.code() == DebugOp::DebugMacroDef;
    if (!Defines && It.code() != DebugOp::DebugMacroUndef)
      continue;
    Record R = readRecord(It);
    StringRef Name = textOf(R[F::Name]);
    if (const Item *Definition = findItem(R[F::Target]))
      Name = textOf(readRecord(*Definition)[F::Name]).split('(').first;
    DIFile *MacroFile = findFile(R[F::Source]);
    if (!MacroFile || Name.empty())
      continue;
    if (MacroFile != File)
      EndFile();
    File = MacroFile;
    Macros.push_back(DIMacro::get(
        Ctx, Defines ? dwarf::DW_MACINFO_define : dwarf::DW_MACINFO_undef,
        R[F::Line], Name, textOf(R[F::Value]).ltrim()));
  }
  EndFile();
  if (!Includes.empty())
    Units.front().Node->replaceMacros(MDTuple::get(Ctx, Includes));
}

} // namespace spirv::debug

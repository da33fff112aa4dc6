// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The walk over the metadata, and the units with their files and macros.

#include "DebugInfo/Encoder.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

namespace spirv::debug {

using F = Field;

/// The most bytes in one OpString.
constexpr size_t MaxStringSize = (MaxInstructionWords - 2) * 4 - 1;
constexpr Word FormatVersion = 0x10000;

Encoder::Encoder(const Module &M, ModuleBuilder &Out, const Options &Opts,
                 function_ref<Id(const Constant *)> IdOf)
    : TheSet(Opts.getDebugInfoEIS()),
      ExtraOperations(Opts.allowExtraDIExpressions() || TheSet == Shader200),
      M(M), Out(Out), IdOf(IdOf), Import(Out.importSet(importName(TheSet))),
      Void(Out.type(Op::TypeVoid)) {}

Id Encoder::emit(Section S, const Record &R, Id Result) {
  Operands Ops{Import};
  pack(
      R, TheSet, Ops, [&](Word W) { return integer(W); },
      [&] { return none(); });
  Result = Result ? Result : Out.newId();
  Out.emit(S, Op::ExtInst, Void, Result, Ops);
  return Result;
}

Id Encoder::none() {
  return None ? None : None = emit(Section::DebugInfo, DebugOp::DebugInfoNone);
}

Id Encoder::integer(uint64_t Value, unsigned Width) {
  if (Width > 32 || Hi_32(Value))
    return Out.intern(Op::Constant, Out.type(Op::TypeInt, {64, 0}),
                      {Lo_32(Value), Hi_32(Value)});
  if (!Int32)
    Int32 = Out.type(Op::TypeInt, {32, 0});
  return Out.intern(Op::Constant, Int32, {Word(Value)});
}

/// As much of \p Text as an OpString holds, in whole UTF-8 characters.
static StringRef firstPiece(StringRef Text) {
  size_t Size = std::min(Text.size(), MaxStringSize);
  while (Size < Text.size() && Size + 3 > MaxStringSize &&
         (Text[Size] & 0xC0) == 0x80)
    --Size;
  return Text.take_front(Size);
}

Id Encoder::string(StringRef Text) { return Out.string(firstPiece(Text)); }

Id Encoder::path(const DIFile *File) {
  Id &Result = Paths[File];
  if (Result)
    return Result;
  using sys::path::Style;
  StringRef Name = File ? File->getFilename() : "";
  SmallString<128> Full;
  if (!Name.empty() && !sys::path::is_absolute(Name, Style::posix) &&
      !sys::path::is_absolute(Name, Style::windows))
    Full = File->getDirectory();
  if (!Full.empty() && !Full.ends_with("/"))
    Full += '/';
  return Result = string(Full += Name);
}

Id Encoder::source(const DIFile *File) {
  Id &Result = Sources[File];
  if (Result)
    return Result;
  Record R(DebugOp::DebugSource, {{F::Name, path(File)}});
  auto Checksum = File ? File->getChecksum() : std::nullopt;
  StringRef Text = File ? File->getSource().value_or("") : "";
  if (Checksum && TheSet == Shader200) {
    R[F::ChecksumKind] = integer(*encode(ChecksumKinds, Checksum->Kind));
    R[F::Checksum] = string(Checksum->Value);
  } else if (Checksum && !isNonSemantic(TheSet)) {
    R[F::Text] = string(
        (ChecksumPrefix + Checksum->getKindAsString() + ":" + Checksum->Value)
            .str());
  }
  if (R[F::Text] || Text.contains('\0') ||
      (Text.size() > MaxStringSize && !isNonSemantic(TheSet)))
    Text = "";
  auto NextPiece = [&] {
    StringRef Piece = firstPiece(Text);
    Text = Text.drop_front(Piece.size());
    return string(Piece);
  };
  if (!Text.empty())
    R[F::Text] = NextPiece();
  Result = emit(Section::DebugInfo, R);
  while (!Text.empty())
    emit(Section::DebugInfo,
         {DebugOp::DebugSourceContinued, {{F::Text, NextPiece()}}});
  return Result;
}

Encoder::Progress &Encoder::progress(Key K) {
  Progress *&Known = Nodes[K];
  return *(Known ? Known : Known = new (Arena) Progress{K});
}

Id Encoder::need(Key K) {
  if (!K.getPointer())
    return 0;
  Progress &P = progress(K);
  if (!P.Started)
    Missing.push_back(&P);
  else if (!P.Done && !P.Result)
    P.Result = Out.newId(); // A cycle, which takes a forward reference.
  return P.Result;
}

Id Encoder::promise(const MDNode *N) {
  Progress &P = progress({N, false});
  if (!P.Done && !P.Result) {
    P.Result = Out.newId();
    Later.push_back(&P);
  }
  return P.Result;
}

Id Encoder::put(const Record &R) {
  // The longest layout has fewer than 16 fields.
  if (!Missing.empty() || R.Rest.size() + 16 > MaxInstructionWords)
    return 0;
  return emit(Section::DebugInfo, R, Stack.back()->Result);
}

void Encoder::write(Progress &Root) {
  for (Stack.push_back(&Root); !Stack.empty();) {
    Progress &P = *Stack.back();
    if (P.Done) {
      Stack.pop_back();
      continue;
    }
    P.Started = true;
    const MDNode &N = *P.Of.getPointer();
    Id Result = P.Of.getInt() ? describeTemplate(N) : describe(N);
    if (!Missing.empty()) {
      append_range(Stack, reverse(Missing));
      Missing.clear();
      continue;
    }
    // Every id that was handed out must be defined.
    if (P.Result && P.Result != Result)
      emit(Section::DebugInfo, DebugOp::DebugInfoNone, P.Result);
    P.Result = Result;
    P.Done = true;
  }
}

Id Encoder::node(const MDNode *N) {
  if (!N)
    return 0;
  Progress &P = progress({N, false});
  if (P.Done)
    return P.Result;
  Later.push_back(&P);
  for (size_t I = 0; I < Later.size(); ++I)
    write(*Later[I]);
  Later.clear();
  return P.Result;
}

Id Encoder::unit(const DICompileUnit &CU) {
  Id Source = source(CU.getFile());
  if (isNonSemantic(TheSet) &&
      (!Identified || Identified->getDWOId() != CU.getDWOId() ||
       Identified->getSplitDebugFilename() != CU.getSplitDebugFilename())) {
    constexpr Word MayRepeat = 1;
    Identified = &CU;
    emit(Section::DebugInfo, {DebugOp::DebugBuildIdentifier,
                              {{F::Name, string(std::to_string(CU.getDWOId()))},
                               {F::Flags, MayRepeat}}});
    emit(Section::DebugInfo, {DebugOp::DebugStoragePath,
                              {{F::Name, string(CU.getSplitDebugFilename())}}});
  }
  Record R(DebugOp::DebugCompilationUnit,
           {{F::Version, FormatVersion},
            {F::DwarfVersion, M.getDwarfVersion()},
            {F::Source, Source},
            {F::Tag, encodeLanguage(languageOf(CU), TheSet)}});
  if (TheSet == Shader200) {
    R[F::Producer] = string(CU.getProducer());
  } else if (Out.gate().prefer(Version::SPIRV_1_1)) {
    Out.emit(
        Section::Processes, Op::ModuleProcessed,
        encodeString(firstPiece((ProducerPrefix + CU.getProducer()).str())));
  }
  return put(R);
}

void Encoder::writeMacros(const DICompileUnit &CU) {
  SmallVector<std::pair<const DIMacroNode *, const DIFile *>> Work;
  auto Add = [&](DIMacroNodeArray List, const DIFile *File) {
    for (unsigned I = List.size(); I--;)
      Work.push_back({List[I], File});
  };
  SmallPtrSet<const DIMacroFile *, 8> Included;
  StringMap<Id> Defined;
  for (Add(CU.getMacros(), CU.getFile()); !Work.empty();) {
    auto [Next, File] = Work.pop_back_val();
    if (const auto *Include = dyn_cast<DIMacroFile>(Next)) {
      if (Included.insert(Include).second)
        Add(Include->getElements(), Include->getFile());
      continue;
    }
    const auto &Macro = cast<DIMacro>(*Next);
    Id &Definition = Defined[Macro.getName().split('(').first];
    Record R(DebugOp::DebugMacroUndef, {{F::Source, path(File)},
                                        {F::Line, Macro.getLine()},
                                        {F::Target, Definition}});
    if (Macro.getMacinfoType() == dwarf::DW_MACINFO_define) {
      R.Code = DebugOp::DebugMacroDef;
      R[F::Name] = string(Macro.getName());
      R[F::Value] = Macro.getValue().empty() ? 0 : string(Macro.getValue());
      Definition = emit(Section::DebugInfo, R);
    } else if (std::exchange(Definition, 0)) {
      emit(Section::DebugInfo, R);
    }
  }
}

/// Whether \p E says no more than that a variable is at its global's address.
static bool isPlainAddress(const DIExpression &E) {
  unsigned Space;
  const DIExpression *Rest = DIExpression::extractAddressClass(&E, Space);
  return !Rest || !Rest->getNumElements();
}

void Encoder::writeUnits() {
  // Module::debug_compile_units() would skip those that only track locations.
  SmallVector<const DICompileUnit *> Units;
  for (const MDNode *N : M.getNamedMetadata(UnitList)->operands())
    Units.push_back(cast<DICompileUnit>(N));
  Unit = Units.front();
  for (const GlobalVariable &G : M.globals()) {
    SmallVector<DIGlobalVariableExpression *, 1> Attached;
    G.getDebugInfo(Attached);
    for (const DIGlobalVariableExpression *E : Attached)
      if (isPlainAddress(*E->getExpression()))
        Objects.try_emplace(E->getVariable(), &G);
  }
  for (const Function &Fn : M)
    if (const DISubprogram *SP = Fn.getSubprogram())
      Objects.try_emplace(SP, &Fn);
  for (const DICompileUnit *CU : Units) {
    for (const DIGlobalVariableExpression *E : CU->getGlobalVariables())
      if (E->getExpression()->isConstant())
        Computed.try_emplace(E->getVariable(), E->getExpression());
    node(CU);
  }
  none();

  for (const DICompileUnit *CU : Units) {
    Unit = CU;
    for (const DICompositeType *Enum : CU->getEnumTypes())
      node(Enum);
    for (const DIScope *Retained : CU->getRetainedTypes())
      node(Retained);
    for (const DIGlobalVariableExpression *E : CU->getGlobalVariables())
      node(E->getVariable());
    for (const DIImportedEntity *Import : CU->getImportedEntities())
      node(Import);
    // Deployed drivers crash on a macro, and they take the other sets.
    if (TheSet == Shader100)
      writeMacros(*CU);
  }
  for (const Function &Fn : M) {
    const DISubprogram *SP = Fn.getSubprogram();
    if (SP && !Fn.isDeclaration() && SP->getUnit()) {
      Unit = SP->getUnit();
      node(SP);
    }
  }
}

void Encoder::writeEntryPoints() {
  for (const Function &Fn : M) {
    const DISubprogram *SP = Fn.getSubprogram();
    if (!SP || Fn.isDeclaration() || !SP->getUnit() ||
        (Fn.getCallingConv() != CallingConv::SPIR_KERNEL &&
         !SP->isMainSubprogram()))
      continue;
    const DICompileUnit *CU = SP->getUnit();
    emit(Section::DebugInfo, {DebugOp::DebugEntryPoint,
                              {{F::Target, node(SP)},
                               {F::Parent, node(CU)},
                               {F::Producer, string(CU->getProducer())},
                               {F::Arguments, string(CU->getFlags())}}});
  }
}

} // namespace spirv::debug

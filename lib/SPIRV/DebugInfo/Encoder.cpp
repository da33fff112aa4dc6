// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Strings and constants, and the units with their files and macros.

#include "DebugInfo/Encoder.h"
#include "IR/Functions.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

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
  SmallVector<Word, 32> Ops{Import};
  pack(
      R, TheSet, Ops, [&](Word W) { return writeInteger(W); },
      [&] { return writeNone(); });
  Result = Result ? Result : Out.newId();
  Out.emit(S, Op::ExtInst, Void, Result, Ops);
  return Result;
}

Id Encoder::finish(const Record &R) {
  if (Order.isWaiting() || R.Rest.size() > MaxListSize)
    return 0;
  return emit(Section::DebugInfo, R, Order.promisedId());
}

Id Encoder::writeNewNode(const MDNode &N) {
  auto Describe = [&](const MDNode &Next, Form As) {
    Id Result = describe(Next, As);
    // An id that was promised must be defined, even if its node says nothing.
    return Result || !Order.promisedId() ? Result
                                         : finish(DebugOp::DebugInfoNone);
  };
  return Order.write(N, Describe);
}

Id Encoder::writeNone() {
  if (!None)
    None = emit(Section::DebugInfo, DebugOp::DebugInfoNone);
  return None;
}

Id Encoder::writeInteger(uint64_t Value, unsigned Width) {
  if (Width > 32 || Hi_32(Value))
    return Out.intern(Op::Constant, Out.type(Op::TypeInt, {64, 0}),
                      {Lo_32(Value), Hi_32(Value)});
  if (!Int32)
    Int32 = Out.type(Op::TypeInt, {32, 0});
  return Out.intern(Op::Constant, Int32, {Word(Value)});
}

Id Encoder::writeNumber(const Metadata *Value) {
  const auto *C = mdconst::dyn_extract_or_null<ConstantData>(Value);
  if (isa_and_nonnull<ConstantPointerNull>(C))
    return writeInteger(0);
  if (!C || !isa<ConstantInt, ConstantFP>(C) || C->getType()->isVectorTy())
    return 0;
  if (C->getType()->isIntegerTy(1))
    return writeInteger(!C->isNullValue());
  Id Written = IdOf(C);
  return Written && Out.declaration(Written).op() == Op::Constant ? Written : 0;
}

StringRef takeFirstPiece(StringRef Text) {
  size_t Size = std::min(Text.size(), MaxStringSize);
  while (Size < Text.size() && Size + 3 > MaxStringSize &&
         (Text[Size] & 0xC0) == 0x80)
    --Size;
  // A string of SPIR-V ends at its first null character.
  return Text.take_front(std::min(Size, Text.find('\0')));
}

Id Encoder::writeString(StringRef Text) {
  if (!Text.empty())
    return Out.string(takeFirstPiece(Text));
  if (!EmptyText)
    EmptyText = Out.string("");
  return EmptyText;
}

Id Encoder::writeString(const MDString *Text) {
  Id &Known = Texts[Text];
  if (Known)
    return Known;
  StringRef Piece = Text ? takeFirstPiece(Text->getString()) : "";
  return Known = Piece.empty() ? writeString(Piece) : Out.newString(Piece);
}

/// OpModuleProcessed is free text, so it carries what a set has no operand for.
void Encoder::noteProcess(const Twine &Text) {
  if (Out.gate().prefer(Version::SPIRV_1_1))
    Out.emit(Section::Processes, Op::ModuleProcessed,
             encodeString(takeFirstPiece(Text.str())));
}

Id Encoder::writePath(const DIFile *File) {
  Id &Result = Paths[File];
  if (!Result)
    Result = writeString(joinPath(File));
  return Result;
}

Id Encoder::writeSource(const DIFile *File) {
  Id &Result = Sources[File];
  if (Result)
    return Result;
  Record R(DebugOp::DebugSource, {{F::Name, writePath(File)}});
  auto Checksum = File ? File->getChecksum() : std::nullopt;
  if (Checksum && TheSet == Shader200) {
    R[F::ChecksumKind] = writeInteger(*encode(ChecksumKinds, Checksum->Kind));
    R[F::Checksum] = writeString(Checksum->Value);
  } else if (Checksum) {
    noteProcess(ChecksumPrefix + Checksum->getKindAsString() + ":" +
                Checksum->Value + " " + joinPath(File));
  }

  // Part of a text would be worse than none. Only the non-semantic sets can
  // continue one in a further instruction.
  StringRef Text = File ? File->getSource().value_or("") : "";
  if (Text.contains('\0') ||
      (Text.size() > MaxStringSize && !isNonSemantic(TheSet)))
    Text = "";
  auto WriteNextPiece = [&] {
    StringRef Piece = takeFirstPiece(Text);
    Text = Text.drop_front(Piece.size());
    return Out.string(Piece);
  };
  if (!Text.empty() ||
      (!isNonSemantic(TheSet) && Out.gate().avoids(Quirk::EmptySourceText)))
    R[F::Text] = WriteNextPiece();
  Result = emit(Section::DebugInfo, R);
  while (!Text.empty())
    emit(Section::DebugInfo,
         {DebugOp::DebugSourceContinued, {{F::Text, WriteNextPiece()}}});
  return Result;
}

Id Encoder::describeUnit(const DICompileUnit &CU) {
  Id Source = writeSourceOf(CU);
  // These two instructions hold for each unit after them.
  if (isNonSemantic(TheSet) &&
      (!Identified || Identified->getDWOId() != CU.getDWOId() ||
       Identified->getSplitDebugFilename() != CU.getSplitDebugFilename())) {
    constexpr Word MayRepeat = 1;
    Identified = &CU;
    emit(Section::DebugInfo,
         {DebugOp::DebugBuildIdentifier,
          {{F::Name, writeString(std::to_string(CU.getDWOId()))},
           {F::Flags, MayRepeat}}});
    emit(Section::DebugInfo,
         {DebugOp::DebugStoragePath,
          {{F::Name, writeString(CU.getSplitDebugFilename())}}});
  }
  Record R(DebugOp::DebugCompilationUnit,
           {{F::Version, FormatVersion},
            {F::DwarfVersion, dwarfVersionOf(M)},
            {F::Source, Source},
            {F::Tag, encodeLanguage(languageOf(CU), TheSet)}});
  if (TheSet == Shader200)
    R[F::Producer] = writeString(CU.getProducer());
  else
    noteProcess(ProducerPrefix + CU.getProducer());
  return finish(R);
}

void Encoder::writeMacros(const DICompileUnit &CU) {
  SmallVector<std::pair<const DIMacroNode *, const DIFile *>> Work;
  auto Add = [&](const Metadata *List, const DIFile *File) {
    auto Macros = elementsOf<DIMacroNode>(List);
    for (const DIMacroNode *Macro : reverse(Macros))
      Work.push_back({Macro, File});
  };
  SmallPtrSet<const DIMacroFile *, 8> Included;
  StringMap<Id> Defined;
  for (Add(CU.getRawMacros(), fileOf(CU)); !Work.empty();) {
    auto [Next, File] = Work.pop_back_val();
    if (const auto *Include = dyn_cast<DIMacroFile>(Next)) {
      if (Included.insert(Include).second)
        Add(Include->getRawElements(), fileOf(*Include));
      continue;
    }
    const auto &Macro = cast<DIMacro>(*Next);
    // An #undef names the definition that it ends, with no parameters.
    Id &Definition = Defined[Macro.getName().split('(').first];
    Record R(DebugOp::DebugMacroUndef, {{F::Source, writePath(File)},
                                        {F::Line, Macro.getLine()},
                                        {F::Target, Definition}});
    if (Macro.getMacinfoType() == dwarf::DW_MACINFO_define) {
      R.Code = DebugOp::DebugMacroDef;
      R[F::Name] = writeString(Macro.getRawName());
      if (!Macro.getValue().empty())
        R[F::Value] = writeString(Macro.getValue());
      Definition = emit(Section::DebugInfo, R);
    } else if (std::exchange(Definition, 0)) {
      emit(Section::DebugInfo, R);
    }
  }
}

/// Whether \p E says no more than that a variable is at its global's address.
static bool isPlainAddress(const Metadata *E) {
  unsigned Space;
  const auto *Rest = dyn_cast_or_null<DIExpression>(E);
  if (Rest)
    Rest = DIExpression::extractAddressClass(Rest, Space);
  return !Rest || !Rest->getNumElements();
}

/// The code names its metadata, but the sets go the other way.
void Encoder::findObjects(ArrayRef<const DICompileUnit *> Units) {
  for (const GlobalVariable &G : M.globals()) {
    SmallVector<MDNode *, 1> Attached;
    G.getMetadata(LLVMContext::MD_dbg, Attached);
    for (const MDNode *N : Attached)
      if (const auto *E = dyn_cast<DIGlobalVariableExpression>(N);
          E && isPlainAddress(E->getRawExpression()))
        Objects.insert(E->getRawVariable(), &G);
  }
  for (const Function &Fn : M)
    if (const DISubprogram *SP = Fn.getSubprogram())
      Objects.insert(SP, &Fn);
  for (const DICompileUnit *CU : Units)
    noteConstants(CU->getRawGlobalVariables());
}

/// Notes the value of each variable in \p List that is folded to a constant.
void Encoder::noteConstants(const Metadata *List) {
  for (const auto *Global : elementsOf<DIGlobalVariableExpression>(List))
    if (const auto *E =
            dyn_cast_or_null<DIExpression>(Global->getRawExpression());
        E && E->isConstant())
      Computed.insert(Global->getRawVariable(), E);
}

/// The unit that holds the body of \p Fn, if it has both.
static const DICompileUnit *findUnit(const Function &Fn) {
  const DISubprogram *SP = Fn.isDeclaration() ? nullptr : Fn.getSubprogram();
  return SP ? dyn_cast_or_null<DICompileUnit>(SP->getRawUnit()) : nullptr;
}

void Encoder::writeUnits() {
  // Module::debug_compile_units() would skip those that only track locations.
  SmallVector<const DICompileUnit *> Units;
  for (const MDNode *N : M.getNamedMetadata(UnitList)->operands())
    Units.push_back(cast<DICompileUnit>(N));
  assert(!Units.empty() && "a module with no unit has no debug information");
  findObjects(Units);
  for (const DICompileUnit *CU : Units)
    writeNode(CU);
  // An instruction in a function may be the first to need it.
  writeNone();

  for (const DICompileUnit *CU : Units) {
    Unit = CU;
    for (const Metadata *List :
         {CU->getRawEnumTypes(), CU->getRawRetainedTypes()})
      for (const auto *Kept : elementsOf<DIScope>(List))
        writeNode(Kept);
    for (const auto *Global :
         elementsOf<DIGlobalVariableExpression>(CU->getRawGlobalVariables()))
      writeNode(dyn_cast_or_null<DIGlobalVariable>(Global->getRawVariable()));
    for (const auto *Imported :
         elementsOf<DIImportedEntity>(CU->getRawImportedEntities()))
      writeNode(Imported);
    if (TheSet == Shader100 && !Out.gate().avoids(Quirk::DebugMacros))
      writeMacros(*CU);
  }
  for (const Function &Fn : M) {
    if (const DICompileUnit *CU = findUnit(Fn)) {
      Unit = CU;
      writeNode(Fn.getSubprogram());
    }
  }
}

void Encoder::writeEntryPoints() {
  for (const Function &Fn : M) {
    const DICompileUnit *CU = findUnit(Fn);
    if (!CU || (!isKernel(Fn) && !Fn.getSubprogram()->isMainSubprogram()))
      continue;
    emit(Section::DebugInfo, {DebugOp::DebugEntryPoint,
                              {{F::Target, writeNode(Fn.getSubprogram())},
                               {F::Parent, writeNode(CU)},
                               {F::Producer, writeString(CU->getProducer())},
                               {F::Arguments, writeString(CU->getFlags())}}});
  }
}

} // namespace spirv::debug

// The walk over the metadata, and every node that is not a type.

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

Id Encoder::string(StringRef Text) {
  Id &Result = Strings[Text];
  if (!Result) {
    Operands Ops;
    appendString(Ops, firstPiece(Text.split('\0').first));
    Out.emit(Section::Strings, Op::String, 0, Result = Out.newId(), Ops);
  }
  return Result;
}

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

Id Encoder::expression(const DIExpression *E) {
  auto [It, IsNew] = Expressions.try_emplace(E);
  if (!IsNew || !E->isValid())
    return It->second;
  for (DIExpression::ExprOperand Step : E->expr_ops()) {
    std::optional<Word> Code = encodeOperation(Step.getOp());
    if (!Code || (*Code > LastCommonOperation && !ExtraOperations))
      return 0;
    for (unsigned I = 0; I < Step.getNumArgs(); ++I)
      if (isSignedOperand(Step.getOp(), I) ? !isInt<32>(Step.getArg(I))
                                           : !isUInt<32>(Step.getArg(I)))
        return 0;
  }
  Operands Steps;
  for (DIExpression::ExprOperand Step : E->expr_ops()) {
    Operands Args;
    for (unsigned I = 0; I < Step.getNumArgs(); ++I) {
      Word Arg = Word(Step.getArg(I));
      Args.push_back(isNonSemantic(TheSet) ? integer(Arg) : Arg);
    }
    Steps.push_back(
        emit(Section::DebugInfo, {DebugOp::DebugOperation,
                                  {{F::Tag, *encodeOperation(Step.getOp())}},
                                  Args}));
  }
  return It->second =
             emit(Section::DebugInfo, {DebugOp::DebugExpression, {}, Steps});
}

Id Encoder::need(Key K) {
  if (!K.getPointer())
    return 0;
  Progress &P = Nodes[K];
  if (!P.Started)
    Missing.push_back(K);
  else if (!P.Done && !P.Result)
    P.Result = Out.newId(); // A cycle, which takes a forward reference.
  return P.Result;
}

Id Encoder::promise(const MDNode *N) {
  Progress &P = Nodes[{N, false}];
  if (!P.Done && !P.Result) {
    P.Result = Out.newId();
    Later.push_back({N, false});
  }
  return P.Result;
}

Id Encoder::put(const Record &R) {
  // The longest layout has fewer than 16 fields.
  if (!Missing.empty() || R.Rest.size() + 16 > MaxInstructionWords)
    return 0;
  return emit(Section::DebugInfo, R, Nodes[Current].Result);
}

void Encoder::write(Key Root) {
  for (Stack.push_back(Root); !Stack.empty();) {
    Current = Stack.back();
    Progress &Before = Nodes[Current];
    if (Before.Done) {
      Stack.pop_back();
      continue;
    }
    Before.Started = true;
    const MDNode &N = *Current.getPointer();
    Id Result = Current.getInt() ? describeTemplate(N) : describe(N);
    if (!Missing.empty()) {
      append_range(Stack, reverse(Missing));
      Missing.clear();
      continue;
    }
    Progress &After = Nodes[Current];
    // Every id that was handed out must be defined.
    if (After.Result && After.Result != Result)
      emit(Section::DebugInfo, DebugOp::DebugInfoNone, After.Result);
    After = {Result, true, true};
  }
}

Id Encoder::node(const MDNode *N) {
  if (!N)
    return 0;
  if (Progress Known = Nodes.lookup({N, false}); Known.Done)
    return Known.Result;
  Later.push_back({N, false});
  for (size_t I = 0; I < Later.size(); ++I)
    write(Later[I]);
  Later.clear();
  return Nodes[{N, false}].Result;
}

Id Encoder::parent(const DIScope *Scope) {
  Id Result = isa_and_nonnull<DIFile>(Scope) ? 0 : need(Scope);
  return Result ? Result : need(Unit);
}

/// The sets have no default for a member's access, so it is spelled out.
Word Encoder::flags(DINode::DIFlags Flags, const DIScope *Owner) const {
  if (isa_and_nonnull<DICompositeType>(Owner) &&
      !(Flags & DINode::FlagAccessibility))
    Flags |= Owner->getTag() == dwarf::DW_TAG_class_type ? DINode::FlagPrivate
                                                         : DINode::FlagPublic;
  return encodeFlags(Flags, TheSet);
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
    Operands Ops;
    appendString(Ops, firstPiece((ProducerPrefix + CU.getProducer()).str()));
    Out.emit(Section::Processes, Op::ModuleProcessed, Ops);
  }
  return put(R);
}

Id Encoder::subprogram(const DISubprogram &SP) {
  const DICompileUnit *Outer = Unit;
  Unit = SP.getUnit() ? SP.getUnit() : Outer;
  Record R = declared(SP.isDefinition() ? DebugOp::DebugFunction
                                        : DebugOp::DebugFunctionDeclaration,
                      SP);
  Unit = Outer;
  R[F::Type] = need(SP.getRawType());
  R[F::LinkageName] = string(SP.getLinkageName());
  R[F::Flags] = flags(SP.getFlags(), SP.getScope()) |
                (SP.isLocalToUnit() ? IsLocal : Word()) |
                (SP.isDefinition() ? IsDefinition : Word()) |
                (SP.isOptimized() ? IsOptimized : Word());
  R[F::ScopeLine] = SP.getScopeLine();
  R[F::Declaration] = need(SP.getRawDeclaration());
  if (const Constant *Function = Objects.lookup(&SP))
    R[F::Function] = IdOf(Function);
  if (TheSet == Shader200 && !SP.getTargetFuncName().empty())
    R[F::Target] = string(SP.getTargetFuncName());
  if (!Missing.empty())
    return 0;
  // Deployed readers need a type, even where the source gave none.
  if (!R[F::Type])
    R[F::Type] =
        emit(Section::DebugInfo, {DebugOp::DebugTypeFunction, {}, Void});
  if (const MDTuple *Retained = SP.getRetainedNodes().get())
    for (const Metadata *Kept : Retained->operands())
      if (const auto *N = dyn_cast_or_null<MDNode>(Kept))
        Later.push_back({N, false});
  if (SP.getRawTemplateParams())
    Later.push_back({&SP, true});
  return put(R);
}

Id Encoder::globalVariable(const DIGlobalVariable &V) {
  Record R = declared(DebugOp::DebugGlobalVariable, V);
  R[F::Type] = need(V.getRawType());
  R[F::LinkageName] = string(V.getLinkageName());
  R[F::Flags] = (V.isLocalToUnit() ? IsLocal : Word()) |
                (V.isDefinition() ? IsDefinition : Word());
  R[F::Declaration] = need(V.getRawStaticDataMemberDeclaration());
  if (const Constant *Storage = Objects.lookup(&V))
    R[F::Variable] = IdOf(Storage);
  else if (const DIExpression *E = Computed.lookup(&V);
           E && isNonSemantic(TheSet))
    R[F::Variable] = expression(E);
  return put(R);
}

Id Encoder::module(const DIModule &Mod) {
  if (TheSet != Shader200 &&
      !Out.gate().prefer(Capability::DebugInfoModuleINTEL))
    return 0;
  return put(
      {TheSet == Shader200 ? DebugOp::DebugModule : DebugOp::DebugModuleINTEL,
       {{F::Name, string(Mod.getName())},
        {F::Source, source(Mod.getFile())},
        {F::Line, Mod.getLineNo()},
        {F::Parent, parent(Mod.getScope())},
        {F::Macros, string(Mod.getConfigurationMacros())},
        {F::IncludePath, string(Mod.getIncludePath())},
        {F::Notes, string(Mod.getAPINotesFile())},
        {F::Flags, Mod.getIsDecl()}}});
}

Id Encoder::templateParameter(const DITemplateParameter &P) {
  Record R(DebugOp::DebugTypeTemplateParameter,
           {{F::Name, string(P.getName())},
            {F::Type, need(P.getRawType())},
            {F::Source, source(nullptr)}});
  const auto *WithValue = dyn_cast<DITemplateValueParameter>(&P);
  if (!WithValue)
    return put(R);
  const Metadata *Value = WithValue->getValue();
  Operands Members;
  if (const auto *Name = dyn_cast_or_null<MDString>(Value)) {
    R.Code = DebugOp::DebugTypeTemplateTemplateParameter;
    R[F::Value] = string(Name->getString());
  } else if (const auto *Pack = dyn_cast_or_null<MDTuple>(Value)) {
    R.Code = DebugOp::DebugTypeTemplateParameterPack;
    for (const Metadata *Member : Pack->operands())
      if (Id Written = need(Member))
        Members.push_back(Written);
    R.Rest = Members;
  } else {
    if (const auto *C = dyn_cast_or_null<ConstantAsMetadata>(Value))
      R[F::Value] = IdOf(C->getValue());
    // With no value at all it would be a type parameter.
    LLVMContext &Ctx = M.getContext();
    if (!Value && P.getType() &&
        P.getType()->getTag() == dwarf::DW_TAG_pointer_type)
      R[F::Value] = IdOf(Constant::getNullValue(PointerType::get(Ctx, 0)));
    if (!R[F::Value])
      R[F::Value] = IdOf(UndefValue::get(Type::getInt32Ty(Ctx)));
  }
  return put(R);
}

Id Encoder::describeTemplate(const MDNode &N) {
  const auto *SP = dyn_cast<DISubprogram>(&N);
  Operands Parameters;
  for (const DITemplateParameter *P :
       SP ? SP->getTemplateParams()
          : cast<DICompositeType>(N).getTemplateParams())
    if (Id Written = need(P))
      Parameters.push_back(Written);
  return put({DebugOp::DebugTypeTemplate, {{F::Target, need(&N)}}, Parameters});
}

Id Encoder::describe(const MDNode &N) {
  if (const auto *At = dyn_cast<DILocation>(&N))
    return put({DebugOp::DebugInlinedAt,
                {{F::Line, At->getLine()},
                 {F::Column, At->getColumn()},
                 {F::Parent, need(At->getRawScope())},
                 {F::Inlined, need(At->getRawInlinedAt())}}});
  if (const auto *V = dyn_cast<DILocalVariable>(&N)) {
    Id Type = need(V->getRawType());
    Record R = declared(DebugOp::DebugLocalVariable, *V);
    R[F::Type] = Type;
    R[F::Flags] = flags(V->getFlags());
    R[F::Argument] = V->getArg();
    return put(R);
  }
  if (const auto *Block = dyn_cast<DILexicalBlock>(&N))
    return put({DebugOp::DebugLexicalBlock,
                {{F::Source, source(Block->getFile())},
                 {F::Line, Block->getLine()},
                 {F::Column, Block->getColumn()},
                 {F::Parent, parent(Block->getScope())}}});
  if (const auto *Block = dyn_cast<DILexicalBlockFile>(&N))
    return put({DebugOp::DebugLexicalBlockDiscriminator,
                {{F::Source, source(Block->getFile())},
                 {F::Discriminator, Block->getDiscriminator()},
                 {F::Parent, parent(Block->getScope())}}});
  if (const auto *T = dyn_cast<DIType>(&N))
    return type(*T);
  if (const auto *SP = dyn_cast<DISubprogram>(&N))
    return subprogram(*SP);
  if (const auto *P = dyn_cast<DITemplateParameter>(&N))
    return templateParameter(*P);
  if (const auto *Range = dyn_cast<DISubrange>(&N))
    return subrange(*Range);
  if (const auto *V = dyn_cast<DIGlobalVariable>(&N))
    return globalVariable(*V);
  if (const auto *Space = dyn_cast<DINamespace>(&N)) {
    Record R(
        DebugOp::DebugLexicalBlock,
        {{F::Source, source(nullptr)}, {F::Parent, parent(Space->getScope())}});
    if (!Missing.empty())
      return 0;
    R[F::Name] = string(Space->getName());
    if (TheSet == Shader200)
      R[F::IsInline] =
          IdOf(ConstantInt::getBool(M.getContext(), Space->getExportSymbols()));
    return put(R);
  }
  if (const auto *Import = dyn_cast<DIImportedEntity>(&N)) {
    Record R = declared(DebugOp::DebugImportedEntity, *Import);
    R[F::Tag] = encode(ImportTags, Import->getTag()).value_or(0);
    R[F::Entity] = need(Import->getRawEntity());
    return R[F::Entity] ? put(R) : 0;
  }
  if (const auto *Mod = dyn_cast<DIModule>(&N))
    return module(*Mod);
  if (const auto *Common = dyn_cast<DICommonBlock>(&N))
    return parent(Common->getScope());
  if (const auto *CU = dyn_cast<DICompileUnit>(&N))
    return unit(*CU);
  return 0;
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

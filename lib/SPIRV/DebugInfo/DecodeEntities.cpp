// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Functions, scopes, variables and imports, from instructions to metadata.

#include "DebugInfo/Decoder.h"
#include "IR/Functions.h"
#include "IR/LLVMVersion.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::debug {

using F = Field;

bool fits(const DIExpression &E, const DIVariable &V) {
  std::optional<DIExpression::FragmentInfo> Part = E.getFragmentInfo();
  std::optional<uint64_t> Size = Part ? V.getSizeInBits() : std::nullopt;
  return !Size || (Part->endInBits() <= *Size && Part->SizeInBits != *Size);
}

DIScope *Decoder::findScope(Id I) const {
  auto *Scope = findNode<DIScope>(I);
  return isa_and_nonnull<DICompileUnit>(Scope) ? nullptr : Scope;
}

DILocalScope *Decoder::findLocalScope(Id I) const {
  return functionOf(I) ? findNode<DILocalScope>(I) : nullptr;
}

DIExpression *Decoder::readExpression(const Record &R) {
  SmallVector<uint64_t> Elements;
  for (Id Operation : R.Rest) {
    const Item *It = findItem(Operation);
    if (!It || It->code() != DebugOp::DebugOperation)
      return nullptr;
    Record Step = readRecord(*It);
    std::optional<uint64_t> Code = decodeOperation(Step[F::Tag]);
    if (!Code ||
        DIExpression::ExprOperand(&*Code).getNumArgs() != Step.Rest.size())
      return nullptr;
    Elements.push_back(*Code);
    for (auto [Index, W] : enumerate(Step.Rest)) {
      bool IsSigned = isSignedOperand(*Code, Index);
      std::optional<uint64_t> Arg = IsSigned ? SignExtend64<32>(W) : W;
      if (isNonSemantic(It->In))
        Arg = integerOf(In, W, IsSigned);
      if (!Arg)
        return nullptr;
      Elements.push_back(*Arg);
    }
  }
  DIExpression *E = DIExpression::get(Ctx, Elements);
  return E->isValid() ? E : nullptr;
}

MDNode *Decoder::readFunction(const Record &R, Item &It) {
  bool Defines = R.Code == DebugOp::DebugFunction;
  auto *Code = dyn_cast_or_null<Function>(
      ConstantOf(It.Owner ? It.Owner : R[F::Function]));
  bool IsKernel = Code && isKernel(*Code);
  DIFile *File = findFile(R[F::Source]);
  Word Flags = R[F::Flags];
  // LLVM's code generator needs a type, even where the module gives none.
  DISubroutineType *Type = findNode<DISubroutineType>(R[F::Type]);
  auto Operands = std::tuple(
      std::ref(Ctx), findScope(R[F::Parent]), makeString(R[F::Name]),
      makeString(R[F::LinkageName]), File, File ? R[F::Line] : 0,
      Type ? Type : EmptySignature, R[F::ScopeLine], nullptr, 0, 0,
      decodeFlags(Flags),
      DISubprogram::toSPFlags(Flags & IsLocal, Defines, Flags & IsOptimized, 0,
                              Defines && (It.IsMain || IsKernel)),
      Defines ? Units[It.InUnit].Node : nullptr, EmptyList, nullptr, nullptr,
      nullptr, nullptr, makeString(R[F::Target]));
  DISubprogram *SP = std::apply(
      [&](auto &...Arguments) {
        return Defines ? DISubprogram::getDistinct(Arguments...)
                       : DISubprogram::get(Arguments...);
      },
      Operands);
  It.Function = Defines ? SP : nullptr;
  if (Defines && Code && !Code->getSubprogram())
    Code->setSubprogram(SP);
  return SP;
}

DISubprogram *Decoder::inventSubprogram(Function &Fn, Id Path, Word Line) {
  DIFile *File = findFile(Path);
  if (!File)
    return nullptr;
  if (Units.empty())
    addUnit(File, Word(SourceLanguage::OpenCL_C), "spirv", "", "", 0,
            DICompileUnit::LineTablesOnly);
  Fn.setSubprogram(DISubprogram::getDistinct(
      Ctx, nullptr, Fn.getName(), "", File, Line, EmptySignature, Line, nullptr,
      0, 0, DINode::FlagZero, DISubprogram::SPFlagDefinition,
      Units.front().Node));
  return Fn.getSubprogram();
}

MDNode *Decoder::readBlock(const Record &R) {
  // A block with a name, even an empty one, is a namespace.
  if (In.definition(R[F::Name]).op() == Op::String)
    return DINamespace::get(
        Ctx, findScope(R[F::Parent]), makeString(R[F::Name]),
        In.definition(R[F::IsInline]).op() == Op::ConstantTrue);
  DILocalScope *Parent = findLocalScope(R[F::Parent]);
  if (!Parent)
    return nullptr;
  DIFile *File = findFile(R[F::Source]);
  if (R.Code == DebugOp::DebugLexicalBlockDiscriminator)
    return DILexicalBlockFile::get(Ctx, Parent, File ? File : Parent->getFile(),
                                   R[F::Discriminator]);
  return DILexicalBlock::getDistinct(Ctx, Parent, File, R[F::Line],
                                     R[F::Line] ? R[F::Column] : 0);
}

MDNode *Decoder::readLocal(const Record &R, Item &It) {
  DILocalScope *Scope = findLocalScope(R[F::Parent]);
  DIType *Type = findTypeOrUnknown(R[F::Type]);
  if (!Scope || isa<DISubroutineType>(Type))
    return nullptr;
  auto Make = [&](Word Argument) {
    return DILocalVariable::get(Ctx, Scope, makeString(R[F::Name]),
                                findFile(R[F::Source]), R[F::Line], Type,
                                Argument, decodeFlags(R[F::Flags]), 0, nullptr);
  };
  Word Argument = isUInt<16>(R[F::Argument]) ? R[F::Argument] : 0;
  MDNode *V = Make(Argument);
  // Only one variable may claim an argument.
  if (Argument &&
      Arguments.try_emplace({It.Function, Argument}, V).first->second != V)
    V = Make(0);
  if (Listed.insert(V).second)
    Retained[It.Function].push_back(V);
  return V;
}

MDNode *Decoder::readGlobal(const Record &R, Item &It) {
  auto *Member = findNode<DIDerivedType>(R[F::Declaration]);
  auto *V = DIGlobalVariable::getDistinct(
      Ctx, findNode<DIScope>(R[F::Parent]), makeString(R[F::Name]),
      makeString(R[F::LinkageName]), findFile(R[F::Source]), R[F::Line],
      findTypeOrUnknown(R[F::Type]), R[F::Flags] & IsLocal,
      R[F::Flags] & IsDefinition,
      Member && Member->isStaticMember() ? Member : nullptr, nullptr, 0,
      nullptr);
  // The variable is an expression, a constant or a global.
  auto *E = findNode<DIExpression>(R[F::Variable]);
  if (std::optional<uint64_t> Value = integerOf(In, R[F::Variable]))
    E = DIExpression::get(
        Ctx, {dwarf::DW_OP_constu, *Value, dwarf::DW_OP_stack_value});
  auto *Located = DIGlobalVariableExpression::get(
      Ctx, V, E && fits(*E, *V) ? E : DIExpression::get(Ctx, {}));
  if (!FunctionsRetainStatics || !findNode<DILocalScope>(R[F::Parent]))
    Units[It.InUnit].Globals.push_back(Located);
  else if (It.Function)
    Retained[It.Function].push_back(Located);
  if (auto *G = dyn_cast_or_null<GlobalVariable>(ConstantOf(R[F::Variable])))
    G->addDebugInfo(Located);
  return V;
}

MDNode *Decoder::readImport(const Record &R, Item &It) {
  unsigned Tag = decode(ImportTags, R[F::Tag]);
  auto *Entity = findNode<DINode>(R[F::Entity]);
  auto *Scope = findNode<DIScope>(R[F::Parent]);
  bool IsLocal = isa_and_nonnull<DILocalScope>(Scope);
  if (!Tag || !Entity || !Scope || (IsLocal && !It.Function))
    return nullptr;
  DIFile *File = findFile(R[F::Source]);
  MDNode *Import =
      DIImportedEntity::get(Ctx, Tag, Scope, Entity, File,
                            File ? R[F::Line] : 0, makeString(R[F::Name]));
  if (Listed.insert(Import).second)
    (IsLocal ? Retained[It.Function] : Units[It.InUnit].Imports)
        .push_back(Import);
  return Import;
}

MDNode *Decoder::readParameter(const Record &R) {
  // The name of a pack's parameter is only that of the pack.
  MDString *Name =
      textOf(R[F::Name]).contains(PackMark) ? nullptr : makeString(R[F::Name]);
  auto *Type = findNode<DIType>(R[F::Type]);
  unsigned Tag = dwarf::DW_TAG_template_value_parameter;
  Metadata *Value = nullptr;
  if (R.Code == DebugOp::DebugTypeTemplateParameterPack) {
    Tag = dwarf::DW_TAG_GNU_template_parameter_pack;
    Value = MDTuple::get(Ctx, findNodes<DITemplateParameter>(R.Rest));
  } else if (R.Code == DebugOp::DebugTypeTemplateTemplateParameter) {
    Tag = dwarf::DW_TAG_GNU_template_template_param;
    Value = MDString::get(Ctx, textOf(R[F::Value]));
  } else if (Constant *C = ConstantOf(R[F::Value])) {
    Type = findTypeOrUnknown(R[F::Type]);
    Value = isa<UndefValue>(C) ? nullptr : ConstantAsMetadata::get(C);
  } else {
    return DITemplateTypeParameter::get(Ctx, Name, Type, false);
  }
  return DITemplateValueParameter::get(Ctx, Tag, Name, Type, false, Value);
}

MDNode *Decoder::readNode(const Record &R, Item &It) {
  switch (R.Code) {
  case DebugOp::DebugSource:
    return readSource(R, It.I);
  case DebugOp::DebugExpression:
    return readExpression(R);
  case DebugOp::DebugFunction:
  case DebugOp::DebugFunctionDeclaration:
    return readFunction(R, It);
  case DebugOp::DebugLexicalBlock:
  case DebugOp::DebugLexicalBlockDiscriminator:
    return readBlock(R);
  case DebugOp::DebugInlinedAt: {
    DILocalScope *Scope = findLocalScope(R[F::Parent]);
    auto *Outer = findNode<DILocation>(R[F::Inlined]);
    if (Outer)
      It.Function = functionOf(R[F::Inlined]);
    return Scope ? DILocation::getDistinct(Ctx, R[F::Line], R[F::Column], Scope,
                                           Outer)
                 : nullptr;
  }
  case DebugOp::DebugLocalVariable:
    return readLocal(R, It);
  case DebugOp::DebugGlobalVariable:
    return readGlobal(R, It);
  case DebugOp::DebugImportedEntity:
    return readImport(R, It);
  case DebugOp::DebugTypeTemplate:
  case DebugOp::DebugInlinedVariable: {
    // Both stand for what they wrap.
    const Item *Inner = findItem(R[F::Target] | R[F::Variable]);
    if (!Inner)
      return nullptr;
    It.Function = Inner->Function;
    It.InUnit = Inner->InUnit;
    It.Size = Inner->Size;
    return Inner->Node;
  }
  case DebugOp::DebugTypeTemplateParameter:
  case DebugOp::DebugTypeTemplateParameterPack:
  case DebugOp::DebugTypeTemplateTemplateParameter:
    return readParameter(R);
  case DebugOp::DebugModule:
  case DebugOp::DebugModuleByExtension:
    if (!makeString(R[F::Name]))
      return nullptr;
    return DIModule::get(Ctx, findFile(R[F::Source]), findScope(R[F::Parent]),
                         makeString(R[F::Name]), makeString(R[F::Macros]),
                         makeString(R[F::IncludePath]), makeString(R[F::Notes]),
                         R[F::Line], R[F::Flags]);
  default:
    return readType(R, It);
  }
}

/// The parameters of a template, with those of each pack together again.
MDTuple *Decoder::gatherParameters(ArrayRef<Word> Ids) {
  SmallVector<Metadata *> Parameters, Members;
  StringRef Pack;
  auto EndPack = [&] {
    if (!Members.empty())
      Parameters.push_back(DITemplateValueParameter::get(
          Ctx, dwarf::DW_TAG_GNU_template_parameter_pack, Pack, nullptr, false,
          MDTuple::get(Ctx, Members)));
    Members.clear();
  };
  for (Id I : Ids) {
    auto *Parameter = findNode<DITemplateParameter>(I);
    if (!Parameter)
      continue;
    auto [Name, Position] =
        textOf(readRecord(*findItem(I))[F::Name]).split(PackMark);
    if (Position.empty() || Position == "0")
      EndPack();
    Pack = Name;
    (Position.empty() ? Parameters : Members).push_back(Parameter);
  }
  EndPack();
  return MDTuple::get(Ctx, Parameters);
}

void Decoder::completeFunction(const Item &It) {
  Record R = readRecord(It);
  auto *SP = cast<DISubprogram>(It.Node);
  if (auto *Type = findNode<DISubroutineType>(R[F::Type]))
    SP->replaceType(Type);
  auto *Declaration = findNode<DISubprogram>(R[F::Declaration]);
  auto *Owner = findNode<DICompositeType>(R[F::Parent]);
  if (Declaration && !Declaration->isDefinition())
    SP->replaceDeclaration(Declaration);
  // The verifier wants one for a method of a type with a unique name.
  else if (Owner && Owner->getRawIdentifier())
    SP->replaceDeclaration(DISubprogram::get(
        Ctx, Owner, SP->getName(), SP->getLinkageName(), SP->getFile(),
        SP->getLine(), SP->getType(), 0, nullptr, 0, 0, SP->getFlags(),
        DISubprogram::SPFlagZero, nullptr));
}

void Decoder::completeAggregate(const Item &It) {
  auto *T = cast<DICompositeType>(It.Node);
  SmallVector<Metadata *> Elements =
      findNodes<DIDerivedType, DISubprogram>(readRecord(It).Rest);
  // The sets do not let the list hold a method's declaration, though Khronos's
  // writer puts it there.
  if (none_of(Elements, IsaPred<DISubprogram>) && !T->isForwardDecl())
    append_range(Elements, findNodes<DISubprogram>(Methods.lookup(&It)));
  T->replaceElements(MDTuple::get(Ctx, Elements));
}

void Decoder::complete(Item &It) {
  if (!It.Node)
    return;
  if (It.code() == DebugOp::DebugFunction) {
    completeFunction(It);
  } else if (It.code() == DebugOp::DebugTypeComposite) {
    completeAggregate(It);
  } else if (It.code() == DebugOp::DebugTypeTemplate) {
    MDTuple *Parameters = gatherParameters(readRecord(It).Rest);
    // DISubprogram has no function that replaces this operand.
    constexpr unsigned TemplateParamsAt = 9;
    if (auto *T = dyn_cast<DICompositeType>(It.Node))
      T->replaceTemplateParams(Parameters);
    else if (isa<DISubprogram>(It.Node))
      It.Node->replaceOperandWith(TemplateParamsAt, Parameters);
  }
}

} // namespace spirv::debug

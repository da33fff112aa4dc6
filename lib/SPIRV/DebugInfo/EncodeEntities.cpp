// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Functions, scopes, variables and imports, from metadata to instructions.

#include "DebugInfo/Encoder.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::debug {

using F = Field;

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
        Later.push_back(&progress({N, false}));
  if (SP.getRawTemplateParams())
    Later.push_back(&progress({&SP, true}));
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

} // namespace spirv::debug

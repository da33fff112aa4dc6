// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Functions, scopes, variables and imports, from metadata to instructions.

#include "DebugInfo/Encoder.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::debug {

using F = Field;

/// Whether each operation of \p E is in the set, with operands of 32 bits.
static bool canEncode(const DIExpression &E, bool ExtraOperations) {
  if (!E.isValid() || E.getNumElements() > MaxListSize)
    return false;
  for (DIExpression::ExprOperand Step : E.expr_ops()) {
    std::optional<Word> Code = encodeOperation(Step.getOp());
    if (!Code || (*Code > LastCommonOperation && !ExtraOperations))
      return false;
    for (unsigned I = 0; I < Step.getNumArgs(); ++I)
      if (isSignedOperand(Step.getOp(), I) ? !isInt<32>(Step.getArg(I))
                                           : !isUInt<32>(Step.getArg(I)))
        return false;
  }
  return true;
}

Id Encoder::writeExpression(const DIExpression *E) {
  auto [Known, IsNew] = Expressions.insert(E);
  if (!IsNew || !canEncode(*E, ExtraOperations))
    return Known;
  Operands Steps;
  for (DIExpression::ExprOperand Step : E->expr_ops()) {
    Operands Args;
    for (unsigned I = 0; I < Step.getNumArgs(); ++I) {
      Word Arg = Word(Step.getArg(I));
      Args.push_back(isNonSemantic(TheSet) ? writeInteger(Arg) : Arg);
    }
    Steps.push_back(
        emit(Section::DebugInfo, {DebugOp::DebugOperation,
                                  {{F::Tag, *encodeOperation(Step.getOp())}},
                                  Args}));
  }
  return Known =
             emit(Section::DebugInfo, {DebugOp::DebugExpression, {}, Steps});
}

Id Encoder::needParent(const Metadata *Scope, const DICompileUnit *Adopter) {
  if (Id Parent = Order.need(Scopes.findParent(Scope)))
    return Parent;
  return Order.need(Adopter ? Adopter : Unit);
}

Id Encoder::describeFunction(const DISubprogram &SP) {
  Record R = declare(SP.isDefinition() ? DebugOp::DebugFunction
                                       : DebugOp::DebugFunctionDeclaration,
                     SP, dyn_cast_or_null<DICompileUnit>(SP.getRawUnit()));
  R[F::Type] = Order.need(dyn_cast_or_null<DISubroutineType>(SP.getRawType()));
  if (const auto *Declaration =
          dyn_cast_or_null<DISubprogram>(SP.getRawDeclaration());
      Declaration && !Declaration->isDefinition())
    R[F::Declaration] = Order.need(Declaration);
  if (Order.isWaiting())
    return 0;

  R[F::LinkageName] = writeString(SP.getRawLinkageName());
  R[F::Flags] =
      encodeFlags(withAccess(SP.getFlags(), SP.getRawScope()), TheSet) |
      (SP.isLocalToUnit() ? IsLocal : Word()) |
      (SP.isDefinition() ? IsDefinition : Word()) |
      (SP.isOptimized() ? IsOptimized : Word());
  R[F::ScopeLine] = SP.getScopeLine();
  if (const Constant *Function = Objects.lookup(&SP))
    R[F::Function] = IdOf(Function);
  if (TheSet == Shader200 && !SP.getTargetFuncName().empty())
    R[F::Target] = writeString(SP.getTargetFuncName());
  // The sets demand a type, even where the source gave none.
  if (!R[F::Type])
    R[F::Type] =
        emit(Section::DebugInfo, {DebugOp::DebugTypeFunction, {}, Void});
  for (const auto *Kept : elementsOf<DINode>(SP.getRawRetainedNodes()))
    Order.writeLater(*Kept);
  noteConstants(SP.getRawRetainedNodes());
  for (const auto *Static :
       elementsOf<DIGlobalVariableExpression>(SP.getRawRetainedNodes()))
    if (const auto *V =
            dyn_cast_or_null<DIGlobalVariable>(Static->getRawVariable());
        V && hasValidStrings(*V))
      Order.writeLater(*V);
  noteTemplate(SP);
  return finish(R);
}

Id Encoder::describeBlock(const DILexicalBlockBase &Block) {
  const DIFile *File = fileOf(Block);
  Record R(DebugOp::DebugLexicalBlock,
           {{F::Parent, needParent(Block.getRawScope())}});
  if (const auto *Real = dyn_cast<DILexicalBlock>(&Block)) {
    R[F::Line] = Real->getLine();
    R[F::Column] = Real->getColumn();
  } else if (Word Number = cast<DILexicalBlockFile>(Block).getDiscriminator();
             Number || TheSet == Shader200) {
    R.Code = DebugOp::DebugLexicalBlockDiscriminator;
    R[F::Discriminator] = Number;
  } else {
    // It only names a file. spirv-val takes no discriminator as a scope, so it
    // is a plain block, or nothing new if its parent has that file too.
    const DIScope *Outer = Scopes.findParent(Block.getRawScope());
    if (!File || (Outer && writePath(fileOf(*Outer)) == writePath(File)))
      return R[F::Parent];
    R[F::Line] = 1;
  }
  R[F::Source] = writeSource(File);
  return finish(R);
}

/// A namespace is a lexical block with a name.
Id Encoder::describeNamespace(const DINamespace &Space) {
  Record R(DebugOp::DebugLexicalBlock,
           {{F::Source, writeSource(nullptr)},
            {F::Parent, needParent(Space.getRawScope())}});
  if (Order.isWaiting())
    return 0;
  R[F::Name] = writeString(Space.getRawName());
  if (TheSet == Shader200)
    R[F::IsInline] =
        IdOf(ConstantInt::getBool(M.getContext(), Space.getExportSymbols()));
  return finish(R);
}

Id Encoder::describeModule(const DIModule &Mod) {
  DebugOp Code = TheSet == Shader200 ? DebugOp::DebugModule
                                     : DebugOp::DebugModuleByExtension;
  if (!Out.gate().prefer(Code))
    return 0;
  return finish({Code,
                 {{F::Name, writeString(Mod.getRawName())},
                  {F::Source, writeSourceOf(Mod)},
                  {F::Line, Mod.getLineNo()},
                  {F::Parent, needParent(Mod.getRawScope())},
                  {F::Macros, writeString(Mod.getConfigurationMacros())},
                  {F::IncludePath, writeString(Mod.getIncludePath())},
                  {F::Notes, writeString(Mod.getAPINotesFile())},
                  {F::Flags, Mod.getIsDecl()}}});
}

Id Encoder::describeImport(const DIImportedEntity &Import) {
  // In the OpenCL sets no form serves everyone: Khronos's reader crashes on the
  // specified one, and no other tool can parse the one that it wants.
  if (!isNonSemantic(TheSet))
    return 0;
  Record R = declare(DebugOp::DebugImportedEntity, Import);
  R[F::Tag] = encode(ImportTags, Import.getTag()).value_or(0);
  R[F::Entity] = Order.need(Import.getRawEntity());
  return R[F::Entity] ? finish(R) : 0;
}

Id Encoder::describeLocal(const DILocalVariable &V) {
  Id Type = needType(V.getRawType());
  Record R = declare(DebugOp::DebugLocalVariable, V);
  R[F::Type] = Type;
  R[F::Flags] = encodeFlags(V.getFlags(), TheSet);
  R[F::Argument] = V.getArg();
  return finish(R);
}

Id Encoder::describeGlobal(const DIGlobalVariable &V) {
  Record R = declare(DebugOp::DebugGlobalVariable, V);
  R[F::Type] = needType(V.getRawType());
  if (const auto *Member = dyn_cast_or_null<DIDerivedType>(
          V.getRawStaticDataMemberDeclaration());
      isMember(Member) && Member->getTag() != dwarf::DW_TAG_inheritance) {
    // The class goes first, so that this is the very member that it lists.
    needParent(Member->getRawScope());
    if (!Order.isWaiting())
      R[F::Declaration] = Order.need(Member);
  }
  R[F::LinkageName] = writeString(V.getRawLinkageName());
  R[F::Flags] = (V.isLocalToUnit() ? IsLocal : Word()) |
                (V.isDefinition() ? IsDefinition : Word());
  if (const Constant *Storage = Objects.lookup(&V)) {
    R[F::Variable] = IdOf(Storage);
  } else if (const DIExpression *E = Computed.lookup(&V)) {
    // A constant's expression is its value, and then perhaps a fragment. Only
    // the 200 set takes an expression here.
    if (TheSet == Shader200)
      R[F::Variable] = writeExpression(E);
    else if (!E->isFragment())
      R[F::Variable] = writeInteger(E->getElement(1));
  }
  return finish(R);
}

Id Encoder::describe(const MDNode &N, Form As) {
  if (!hasValidStrings(N))
    return 0;
  if (As == Form::Template)
    return describeTemplate(N);
  // A location is described only as the place of an inlined call.
  if (const auto *At = dyn_cast<DILocation>(&N))
    return finish({DebugOp::DebugInlinedAt,
                   {{F::Line, At->getLine()},
                    {F::Column, At->getColumn()},
                    {F::Parent, Order.need(At->getRawScope())},
                    {F::Inlined, Order.need(At->getRawInlinedAt())}}});
  if (const auto *V = dyn_cast<DILocalVariable>(&N))
    return describeLocal(*V);
  if (const auto *Block = dyn_cast<DILexicalBlockBase>(&N))
    return describeBlock(*Block);
  if (const auto *T = dyn_cast<DIType>(&N))
    return describeType(*T, As);
  if (const auto *SP = dyn_cast<DISubprogram>(&N))
    return describeFunction(*SP);
  if (const auto *P = dyn_cast<DITemplateParameter>(&N))
    return describeParameter(*P);
  if (const auto *Range = dyn_cast<DISubrange>(&N))
    return describeSubrange(*Range);
  if (const auto *V = dyn_cast<DIGlobalVariable>(&N))
    return describeGlobal(*V);
  if (const auto *Space = dyn_cast<DINamespace>(&N))
    return describeNamespace(*Space);
  if (const auto *Imported = dyn_cast<DIImportedEntity>(&N))
    return describeImport(*Imported);
  if (const auto *Mod = dyn_cast<DIModule>(&N))
    return describeModule(*Mod);
  if (const auto *CU = dyn_cast<DICompileUnit>(&N))
    return describeUnit(*CU);
  return 0;
}

} // namespace spirv::debug

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Names and decorations, from flags, attributes and metadata.

#include "Writer/Decorations.h"
#include "IR/Functions.h"
#include "Mapping/Instructions.h"
#include "Mapping/Metadata.h"
#include "Writer/Declarations.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace spirv::writer {

Decorator::Decorator(const Context &C, Declarations &Decls)
    : Context(C), Decls(Decls), ListKind(Decls.kinds().find(DecorationsMD)) {}

/// Whether \p V is a pointer, or a handle such as an image.
static bool namesMemory(const Value &V) {
  return V.getType()->isPointerTy() || V.getType()->isTargetExtTy();
}

/// " on 'name'", for a message. A parameter goes by its function's name.
static std::string describeOwner(const Value &Owner) {
  const auto *Parameter = dyn_cast<Argument>(&Owner);
  StringRef Name = (Parameter ? Parameter->getParent() : &Owner)->getName();
  return Name.empty() ? "" : (" on '" + Name + "'").str();
}

/// \p Node is `!{decoration, operands...}`.
void Decorator::addListedEntry(Id Target, const MDNode *Node,
                               const Value &Owner) {
  std::optional<uint64_t> Number = integerAt(Node, 0);
  const Entry *E = Number ? findEntry(Kind::Decoration, *Number) : nullptr;
  if (!E)
    return Diags.error(ErrorKind::InvalidLlvmModule,
                       "an entry of !spirv.Decorations" + describeOwner(Owner) +
                           " does not start with a known decoration");
  if (StringRef Wanted = findWantedTarget(*E, Owner); !Wanted.empty())
    return Diags.error(ErrorKind::InvalidLlvmModule,
                       "the decoration " + E->name() + describeOwner(Owner) +
                           " belongs on " + Wanted,
                       "remove it from !spirv.Decorations");
  Operands Ops;
  auto IdOf = [&](const Constant *C) { return Decls.constantId(C); };
  if (!operandsFromMetadata(*E, Node->operands().drop_front(), Ops, IdOf))
    return Diags.error(ErrorKind::InvalidLlvmModule,
                       "the decoration " + E->name() + " (" + Twine(E->Value) +
                           ")" + describeOwner(Owner) + " takes " +
                           describeOperands(*E));

  auto D = Decoration(E->Value);
  // A parameter that is a plain value has no memory to say anything of.
  if (E->has(Trait::OnMemoryObjects) && !namesMemory(Owner))
    return;
  // The global's own linkage is written instead.
  if (D != Decoration::LinkageAttributes)
    Out.decorate(Target, D, Ops);
}

void Decorator::addListed(Id Target, const MDNode *List, const Value &Owner) {
  if (List)
    for (const MDOperand &Item : List->operands())
      addListedEntry(Target, dyn_cast_or_null<MDNode>(Item), Owner);
}

void Decorator::decorateInstruction(const Instruction &I, Id Result, Op Code) {
  if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    Out.decorate(Result, Decoration::Alignment,
                 {alignmentLiteral(Alloca->getAlign().value())});
  } else if (isa<BinaryOperator>(I) && isa<OverflowingBinaryOperator>(I)) {
    if (I.hasNoSignedWrap())
      Out.hint(Result, Decoration::NoSignedWrap);
    if (I.hasNoUnsignedWrap())
      Out.hint(Result, Decoration::NoUnsignedWrap);
  }
  if (!I.hasMetadataOtherThanDebugLoc())
    return;
  if (const MDNode *List = ListKind ? I.getMetadata(*ListKind) : nullptr) {
    addListed(Result, List, I);
    for (const MDOperand &Item : List->operands())
      if (auto D = integerAt(dyn_cast_or_null<MDNode>(Item), 0))
        for (FamilyWriter *Family : Decls.families().at(Moment::Decoration, *D))
          Family->noteDecoration(Decoration(*D), Code);
  }
  for (auto [Kind, Family] : Decls.families().all(Moment::Metadata))
    if (I.hasMetadata(Kind))
      Family->decorateInstruction(I, Kind, Result);
}

void Decorator::addLinkage(Id Target, StringRef Name, LinkageType Linkage) {
  SmallVector<Word, 128> Ops;
  appendString(Ops, Name);
  Ops.push_back(Word(Linkage));
  Out.decorate(Target, Decoration::LinkageAttributes, Ops);
}

/// A definition that LLVM would let another replace is exported if nothing
/// better is allowed. Linking two of them is then an error, not a wrong choice.
LinkageType Decorator::chooseLinkage(const GlobalValue &G) {
  if (G.isDeclaration())
    return LinkageType::Import;
  if ((G.hasLinkOnceODRLinkage() || G.hasWeakODRLinkage()) &&
      Features.allows(LinkageType::LinkOnceODR))
    return LinkageType::LinkOnceODR;
  for (FamilyWriter *Family :
       Decls.families().at(Moment::Linkage, G.getLinkage()))
    if (std::optional<LinkageType> Linkage = Family->chooseLinkage(G))
      return *Linkage;
  return LinkageType::Export;
}

void Decorator::decorateVariable(const GlobalVariable &G, Id Result) {
  if (!G.hasLocalLinkage() &&
      !(G.hasAvailableExternallyLinkage() && G.isConstant()))
    addLinkage(Result, G.getName(), chooseLinkage(G));
  // The host may write a variable that is constant to the device.
  if (G.isConstant() && !G.isExternallyInitialized())
    Out.decorate(Result, Decoration::Constant);
  if (MaybeAlign Alignment = G.getAlign())
    Out.decorate(Result, Decoration::Alignment,
                 {alignmentLiteral(Alignment->value())});
  if (ListKind)
    addListed(Result, G.getMetadata(*ListKind), G);
  for (FamilyWriter *Family : Decls.families().at(Moment::Variable))
    Family->describeVariable(Decls, G, Result);
}

/// \p Qualifiers are those of a kernel's argument in OpenCL C.
void Decorator::decorateParameter(const Argument &A, Id Result,
                                  StringRef Qualifiers) {
  AttributeSet Attrs =
      A.getParent()->getAttributes().getParamAttrs(A.getArgNo());
  for (FunctionParameterAttribute Attr :
       parameterAttributes(Attrs, !Features.avoids(Quirk::NoReadWrite)))
    Out.decorate(Result, Decoration::FuncParamAttr, {Word(Attr)});
  if (A.getType()->isPointerTy()) {
    if (MaybeAlign Alignment = Attrs.getAlignment())
      Out.decorate(Result, Decoration::Alignment,
                   {alignmentLiteral(Alignment->value())});
    if (mentions(Qualifiers, "restrict"))
      Out.decorate(Result, Decoration::FuncParamAttr,
                   {Word(FunctionParameterAttribute::NoAlias)});
  }
  if (mentions(Qualifiers, "volatile") && namesMemory(A))
    Out.decorate(Result, Decoration::Volatile);
}

void Decorator::decorateFunction(const Function &F, Id Result) {
  // An entry point may not also be exported, nor a copy of another module's
  // function.
  if (!isEntryPoint(F) && !F.hasLocalLinkage() &&
      !F.hasAvailableExternallyLinkage())
    addLinkage(Result, F.getName(), chooseLinkage(F));

  // Each of these two has an operand for each parameter.
  const MDNode *Lists = nullptr, *Qualifiers = nullptr;
  if (F.hasMetadata()) {
    Lists = Decls.kinds().findOn(F, ParameterDecorationsMD);
    if (isKernel(F))
      Qualifiers = Decls.kinds().findOn(F, "kernel_arg_type_qual");
  }
  for (const Argument &A : F.args()) {
    unsigned I = A.getArgNo();
    Id Parameter = parameterId(Result, I);
    decorateParameter(A, Parameter, stringAt(Qualifiers, I));
    if (Lists && I < Lists->getNumOperands())
      addListed(Parameter, dyn_cast_or_null<MDNode>(Lists->getOperand(I)), A);
  }

  // On the function itself, these say how its result is extended.
  if (F.getReturnType()->isIntegerTy())
    for (FunctionParameterAttribute Attr :
         parameterAttributes(F.getAttributes().getRetAttrs()))
      Out.decorate(Result, Decoration::FuncParamAttr, {Word(Attr)});
  if (ListKind)
    addListed(Result, F.getMetadata(*ListKind), F);
  for (FamilyWriter *Family : Decls.families().at(Moment::Function))
    Family->describeFunction(Decls, F, Result);
}

} // namespace spirv::writer

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Names and decorations, from flags, attributes and metadata.

#include "Mapping/Instructions.h"
#include "Mapping/Metadata.h"
#include "Writer/Extensions/Extensions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace spirv {

void Writer::hint(Id Target, Decoration D, ArrayRef<Word> Args) {
  if (Features.prefer(D))
    Out.decorate(Target, D, Args);
  else if (Opts.getWarningHandler() && DroppedHints.insert(Word(D)).second)
    warn(Opts, "the hint " + spell(D) + " was dropped",
         "allow it with --spirv-ext or --spirv-max-version");
}

/// What \p D belongs on, if \p Target is no such thing.
static StringRef wantedTarget(Decoration D, const Value &Target) {
  auto Unless = [](bool Suits, StringRef Wanted) {
    return Suits ? "" : Wanted;
  };
  if (D == Decoration::SpecId ||
      (D >= Decoration::Block && D <= Decoration::CPacked))
    return "a type, a member or a specialization constant";
  if (is_contained(
          {Decoration::BuiltIn, Decoration::Invariant, Decoration::Constant,
           Decoration::Location, Decoration::Index, Decoration::Binding,
           Decoration::DescriptorSet, Decoration::InputAttachmentIndex},
          D))
    return Unless(isa<GlobalVariable, AllocaInst>(Target), "a variable");
  if ((D >= Decoration::NoPerspective && D <= Decoration::NonReadable) ||
      is_contained({Decoration::Stream, Decoration::Component,
                    Decoration::XfbBuffer, Decoration::XfbStride,
                    Decoration::RestrictPointer, Decoration::AliasedPointer},
                   D))
    return Unless(isa<GlobalVariable, AllocaInst, Argument>(Target),
                  "a variable or a parameter");
  if (D == Decoration::NoSignedWrap || D == Decoration::NoUnsignedWrap)
    return Unless(isa<OverflowingBinaryOperator, CallInst>(Target),
                  "integer arithmetic");
  if (D == Decoration::FPRoundingMode)
    return Unless(isa<CastInst, CallInst>(Target) ||
                      Target.getType()->isFPOrFPVectorTy(),
                  "a conversion or a floating-point value");
  return "";
}

void Writer::decorateFromMetadata(Id Target, const MDNode *List,
                                  const Value &Owner) {
  if (!List)
    return;
  for (const MDOperand &Item : List->operands()) {
    const auto *Node = dyn_cast_or_null<MDNode>(Item);
    std::optional<uint64_t> Number = integerAt(Node, 0);
    const Entry *E = Number ? findEntry(Kind::Decoration, *Number) : nullptr;
    const auto *Parameter = dyn_cast<Argument>(&Owner);
    StringRef Name = (Parameter ? Parameter->getParent() : &Owner)->getName();
    std::string On = Name.empty() ? "" : (" on '" + Name + "'").str();
    if (!E)
      return Diags.error(ErrorKind::InvalidLlvmModule,
                         "an entry of !spirv.Decorations" + On +
                             " does not start with a known decoration");
    if (StringRef Wanted = wantedTarget(Decoration(E->Value), Owner);
        !Wanted.empty())
      return Diags.error(ErrorKind::InvalidLlvmModule,
                         "the decoration " + E->name() + On + " belongs on " +
                             Wanted,
                         "remove it from !spirv.Decorations");
    Operands Ops;
    if (!operandsFromMetadata(*E, Node->operands().drop_front(), Ops,
                              [&](const Constant *C) { return id(C); }))
      return Diags.error(ErrorKind::InvalidLlvmModule,
                         "the decoration " + E->name() + " (" +
                             Twine(E->Value) + ")" + On + " takes " +
                             describeOperands(*E));
    if (const auto *I = dyn_cast<Instruction>(&Owner);
        I && Decoration(E->Value) == Decoration::FPRoundingMode &&
        !isa<CastInst>(I))
      Features.require(Capability::RoundedDivideSqrtINTEL);
    // The global's own linkage is written instead.
    if (Decoration(E->Value) != Decoration::LinkageAttributes)
      Out.decorate(Target, Decoration(E->Value), Ops);
  }
}

void Writer::decorateInstruction(const Instruction &I, Id Result) {
  if (I.hasName())
    Out.name(Result, I.getName());
  if (I.getType()->getScalarType()->isHalfTy())
    Features.require(Capability::Float16);
  if (I.getType()->getScalarType()->isBFloatTy() ||
      (isa<FCmpInst>(I) &&
       I.getOperand(0)->getType()->getScalarType()->isBFloatTy()))
    requireForBFloat(*this, I);

  if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    Out.decorate(
        Result, Decoration::Alignment,
        {Word(std::min<uint64_t>(Alloca->getAlign().value(), 1U << 31))});
  } else if (isa<BinaryOperator>(I) && isa<OverflowingBinaryOperator>(I)) {
    if (I.hasNoSignedWrap())
      hint(Result, Decoration::NoSignedWrap);
    if (I.hasNoUnsignedWrap())
      hint(Result, Decoration::NoUnsignedWrap);
  } else if (isa<BinaryOperator, UnaryOperator, FCmpInst>(I) &&
             isa<FPMathOperator>(I)) {
    bool Adds = I.getOpcode() == Instruction::FAdd ||
                I.getOpcode() == Instruction::FSub;
    Current->ForbidsContraction |= Adds && !I.hasAllowContract();
    // Before SPIR-V 1.6, only binary operators take the decoration.
    Word Mode = fastMathMode(I.getFastMathFlags());
    if (Mode && (isa<BinaryOperator>(I) || Features.allows(Version::SPIRV_1_6)))
      Mode = Features.preferBits(Kind::FPFastMathMode, Mode);
    else
      Mode = 0;
    if (Mode && (isa<BinaryOperator>(I) || Features.prefer(Version::SPIRV_1_6)))
      Out.decorate(Result, Decoration::FPFastMathMode, {Mode});
  }
  if (!I.hasMetadataOtherThanDebugLoc())
    return;
  decorateFromMetadata(Result, I.getMetadata(DecorationsKind), I);
  decorateAliasing(*this, I, Result);
  decorateMaxError(*this, I, Result);
}

static void decorateLinkage(Writer &W, const GlobalValue &G, Id Result) {
  if (G.hasLocalLinkage())
    return;
  LinkageType Linkage = LinkageType::Export;
  if (G.isDeclaration())
    Linkage = LinkageType::Import;
  else if ((G.hasLinkOnceODRLinkage() || G.hasWeakODRLinkage()) &&
           W.Features.allows(LinkageType::LinkOnceODR))
    Linkage = LinkageType::LinkOnceODR;
  else if (G.hasWeakAnyLinkage() && W.Features.allows(LinkageType::WeakAMD))
    Linkage = LinkageType::WeakAMD;
  Operands Ops = encodeString(G.getName());
  Ops.push_back(Word(Linkage));
  W.Out.decorate(Result, Decoration::LinkageAttributes, Ops);
}

void Writer::decorateVariable(const GlobalVariable &G, Id Result) {
  decorateLinkage(*this, G, Result);
  if (G.isConstant())
    Out.decorate(Result, Decoration::Constant);
  if (MaybeAlign Alignment = G.getAlign())
    Out.decorate(Result, Decoration::Alignment, {Word(Alignment->value())});
  decorateFromMetadata(Result, G.getMetadata(DecorationsKind), G);
  decorateForExtensions(*this, G, Result);
}

void Writer::decorateFunction(const Function &F, Id Result) {
  bool IsKernel = F.getCallingConv() == CallingConv::SPIR_KERNEL;
  if (!IsKernel || F.isDeclaration())
    decorateLinkage(*this, F, Result);
  const MDNode *Listed = nullptr, *Qualifiers = nullptr;
  if (F.hasMetadata()) {
    Listed = F.getMetadata(ParameterDecorationsMD);
    Qualifiers = IsKernel ? F.getMetadata("kernel_arg_type_qual") : nullptr;
  }
  AttributeList Attrs = F.getAttributes();
  for (const Argument &A : F.args()) {
    unsigned I = A.getArgNo();
    Id Parameter = Result + 1 + I;
    AttributeSet Set = Attrs.getParamAttrs(I);
    for (FunctionParameterAttribute Attr : parameterAttributes(Set))
      Out.decorate(Parameter, Decoration::FuncParamAttr, {Word(Attr)});
    if (A.getType()->isPointerTy()) {
      if (MaybeAlign Alignment = Set.getAlignment())
        Out.decorate(Parameter, Decoration::Alignment,
                     {Word(Alignment->value())});
      if (uint64_t Bytes = Set.getDereferenceableBytes();
          Bytes && isUInt<32>(Bytes))
        hint(Parameter, Decoration::MaxByteOffset, {Word(Bytes)});
      if (stringAt(Qualifiers, I).contains("restrict"))
        Out.decorate(Parameter, Decoration::FuncParamAttr,
                     {Word(FunctionParameterAttribute::NoAlias)});
    }
    if (stringAt(Qualifiers, I).contains("volatile"))
      Out.decorate(Parameter, Decoration::Volatile);
    if (Listed && I < Listed->getNumOperands())
      decorateFromMetadata(Parameter,
                           dyn_cast_or_null<MDNode>(Listed->getOperand(I)), A);
  }
  for (FunctionParameterAttribute Attr :
       parameterAttributes(Attrs.getRetAttrs()))
    if (F.getReturnType()->isIntegerTy())
      Out.decorate(Result, Decoration::FuncParamAttr, {Word(Attr)});
  decorateFromMetadata(Result, F.getMetadata(DecorationsKind), F);
  decorateForExtensions(*this, F, Result);
}

} // namespace spirv

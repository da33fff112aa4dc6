// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Decorations, as flags, attributes and metadata.

#include "Mapping/Instructions.h"
#include "Mapping/Metadata.h"
#include "Mapping/Vendors.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace spirv {

Modifiers Reader::modifiers(Id Result) const {
  Modifiers Mods;
  if (!Notes.has(Result))
    return Mods;
  Mods.Saturated =
      Notes.find(Result, Decoration::SaturatedConversion).has_value();
  if (auto Mode = Notes.find(Result, Decoration::FPRoundingMode))
    Mods.Rounding = FPRoundingMode((*Mode)[0]);
  return Mods;
}

/// The operand of a decoration that has a twin that takes an id.
std::optional<uint64_t> Reader::decoratedNumber(Id Target, Decoration ByLiteral,
                                                Decoration ById) const {
  if (std::optional<Decorated> D = Notes.find(Target, ByLiteral))
    return (*D)[0];
  std::optional<Decorated> D = Notes.find(Target, ById);
  return D ? integer((*D)[0]) : std::nullopt;
}

MaybeAlign Reader::alignment(Id Target) const {
  uint64_t Bytes =
      decoratedNumber(Target, Decoration::Alignment, Decoration::AlignmentId)
          .value_or(0);
  return isPowerOf2_64(Bytes) && isUInt<32>(Bytes) ? MaybeAlign(Bytes)
                                                   : MaybeAlign();
}

MDNode *Reader::decorationList(Id Target, function_ref<bool(Decoration)> Keep) {
  SmallVector<Metadata *, 4> List;
  SmallVector<Decorated, 4> All = Notes.decorations(Target);
  sort(All, [](const Decorated &A, const Decorated &B) {
    return std::pair(A.Kind, A.Args.data()) < std::pair(B.Kind, B.Args.data());
  });
  for (const Decorated &D : All) {
    const Entry *E = findEntry(D.Kind);
    if (!E || D.Member != Decorated::NoMember || !Keep(D.Kind))
      continue;
    SmallVector<Metadata *, 4> Nodes{integerMD(Ctx, Word(D.Kind))};
    if (operandsToMetadata(Ctx, *E, D.Args, Nodes,
                           [&](Id I) { return constant(I); }))
      List.push_back(MDNode::get(Ctx, Nodes));
  }
  return MDNode::get(Ctx, List);
}

/// Whether LLVM IR has no other way to say it.
static bool needsMetadata(Decoration D) {
  return !hasVendorForm(D) &&
         !is_contained({Decoration::Alignment, Decoration::AlignmentId,
                        Decoration::FPFastMathMode, Decoration::FuncParamAttr,
                        Decoration::LinkageAttributes, Decoration::NoSignedWrap,
                        Decoration::NoUnsignedWrap,
                        Decoration::SaturatedConversion},
                       D);
}

Value *Reader::decorate(Instruction &I, const Step &S) {
  Id Result = S.Result;
  // A conversion's name says how it rounds.
  auto IsLeft = [&](Decoration D) {
    return needsMetadata(D) &&
           (D != Decoration::FPRoundingMode ||
            (isFriendly() && (S.Code == Op::FDiv || S.Code == Op::ExtInst)));
  };
  if (StringRef Name = Notes.name(Result);
      !Name.empty() && !I.getType()->isVoidTy())
    I.setName(Name);
  bool AnyLeft = false, Annotated = Notes.hasMembers();
  for (const Decorated &D : Notes.decorations(Result)) {
    bool Wraps = isa<BinaryOperator>(I) && isa<OverflowingBinaryOperator>(I);
    if (D.Kind == Decoration::NoSignedWrap && Wraps)
      I.setHasNoSignedWrap();
    else if (D.Kind == Decoration::NoUnsignedWrap && Wraps)
      I.setHasNoUnsignedWrap();
    else if (D.Kind == Decoration::FPFastMathMode && isa<FPMathOperator>(I))
      I.setFastMathFlags(fastMathFlags(D[0]));
    else if (D.Kind != Decoration::Alignment)
      decorateForVendors(*this, I, D);
    AnyLeft |= D.Kind != Decoration::Alignment && IsLeft(D.Kind);
    Annotated |= D.Kind != Decoration::Alignment && isAnnotated(D.Kind);
  }
  if (AnyLeft)
    I.setMetadata(DecorationsMD, decorationList(Result, IsLeft));
  return Annotated && I.getType()->isPointerTy() && !isa<PHINode>(I)
             ? annotateValue(*this, &I, Result)
             : &I;
}

void Reader::decorateFunction(Function &F, Inst Definition) {
  SmallVector<Inst, 8> Parameters = In.parametersOf(Definition);
  if (!check(Parameters.size() == F.arg_size(),
             "the parameters do not match the function's type") ||
      F.isIntrinsic())
    return;
  auto AttributesOf = [&](Id Target, Id TypeId) {
    AttrBuilder Attrs(Ctx);
    if (!Notes.has(Target))
      return AttributeSet();
    Type *Ty = type(TypeId);
    for (const Decorated &D : Notes.decorations(Target))
      if (D.Kind == Decoration::FuncParamAttr)
        addParameterAttribute(Attrs, FunctionParameterAttribute(D[0]), Ty,
                              pointee(TypeId));
    if (Type *Copied = Attrs.getByValType())
      check(isUInt<32>(bytesOf(Copied)), "a parameter is too large to copy");
    if (Ty->isPointerTy()) {
      Attrs.addAlignmentAttr(alignment(Target));
      Attrs.addDereferenceableAttr(decoratedNumber(Target,
                                                   Decoration::MaxByteOffset,
                                                   Decoration::MaxByteOffsetId)
                                       .value_or(0));
    }
    return AttributeSet::get(Ctx, Attrs);
  };

  SmallVector<AttributeSet, 8> Sets;
  for (auto [A, Param] : zip(F.args(), Parameters)) {
    if (!check(type(Param[0]) == A.getType(), "a parameter has the wrong type"))
      return;
    AttributeSet Set = AttributesOf(Param[1], Param[0]);
    // LLVM allows sret only here.
    if (A.getArgNo() || !F.getReturnType()->isVoidTy() ||
        F.getCallingConv() == CallingConv::SPIR_KERNEL)
      Set = Set.removeAttribute(Ctx, Attribute::StructRet);
    Sets.push_back(Set);
    A.setName(Notes.name(Param[1]));
  }
  AttrBuilder Attrs(Ctx);
  Attrs.addAttribute(Attribute::NoUnwind);
  addFunctionControl(Attrs, Definition[2]);
  F.setAttributes(
      AttributeList::get(Ctx, AttributeSet::get(Ctx, Attrs),
                         F.getReturnType()->isIntegerTy()
                             ? AttributesOf(Definition[1], Definition[0])
                             : AttributeSet(),
                         Sets));
  if (MDNode *List = decorationList(Definition[1], needsMetadata);
      List->getNumOperands())
    F.setMetadata(DecorationsMD, List);
  describeForVendors(*this, F, Definition[1]);
}

} // namespace spirv

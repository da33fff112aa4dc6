// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A decoration becomes a flag or an attribute where LLVM has one. The rest are
// listed in `!spirv.Decorations`, for the driver.

#include "Reader/Decorations.h"
#include "IR/Functions.h"
#include "Mapping/Instructions.h"
#include "Mapping/Metadata.h"
#include "Reader/Operations/Site.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace spirv {

Modifiers modifiersOf(const Annotations &Notes, Id Result) {
  Modifiers Mods;
  if (!Notes.has(Result))
    return Mods;
  Mods.Saturated =
      Notes.find(Result, Decoration::SaturatedConversion).has_value();
  if (auto Mode = Notes.find(Result, Decoration::FPRoundingMode))
    Mods.Rounding = FPRoundingMode((*Mode)[0]);
  return Mods;
}

MaybeAlign alignmentOf(const IdTable &Ids, Id Target) {
  const Annotations &Notes = Ids.context().annotations();
  uint64_t Bytes = 0;
  if (auto Literal = Notes.find(Target, Decoration::Alignment))
    Bytes = (*Literal)[0];
  else if (auto ById = Notes.find(Target, Decoration::AlignmentId))
    Bytes = Ids.findInteger((*ById)[0]).value_or(0);
  return isPowerOf2_64(Bytes) && isUInt<32>(Bytes) ? MaybeAlign(Bytes)
                                                   : MaybeAlign();
}

/// Whether the decoration \p E would be valid on \p V if the IR were written
/// again. A decoration group can put one anywhere, since no validator looks.
static bool fitsValue(const Entry &E, const Value &V) {
  switch (Decoration(E.Value)) {
  // These are valid only on a function's variable, whose initializer has become
  // a store that they would forbid.
  case Decoration::NonWritable:
  case Decoration::NonReadable:
    return false;
  case Decoration::Constant:
    return isa<GlobalVariable>(V);
  default:
    return findWantedTarget(E, V).empty();
  }
}

MDNode *listDecorations(const IdTable &Ids, Id Target, const Value &V,
                        function_ref<bool(Decoration)> Keep) {
  if (!Ids.context().annotations().isDecorated(Target))
    return nullptr;
  LLVMContext &Ctx = Ids.context().llvm();
  SmallVector<Decorated, 4> All =
      Ids.context().annotations().decorations(Target);
  // By kind, and then by place in the module.
  sort(All, [](const Decorated &A, const Decorated &B) {
    return std::pair(A.Kind, A.Args.data()) < std::pair(B.Kind, B.Args.data());
  });
  SmallVector<Metadata *, 4> List;
  for (const Decorated &D : All) {
    const Entry *E = findEntry(D.Kind);
    if (!E || D.isOnMember() || !Keep(D.Kind) || !fitsValue(*E, V))
      continue;
    SmallVector<Metadata *, 4> Nodes{integerMD(Ctx, Word(D.Kind))};
    if (operandsToMetadata(Ctx, *E, D.Args, Nodes,
                           [&](Id I) { return Ids.findConstant(I); }))
      List.push_back(MDNode::get(Ctx, Nodes));
  }
  return List.empty() ? nullptr : MDNode::get(Ctx, List);
}

/// Whether \p D must go into `!spirv.Decorations`, because it becomes no flag,
/// attribute or other metadata.
static bool needsMetadata(const Families &Extensions, Decoration D) {
  switch (D) {
  case Decoration::Alignment:
  case Decoration::AlignmentId:
  case Decoration::FPFastMathMode:
  case Decoration::FuncParamAttr:
  case Decoration::LinkageAttributes:
  case Decoration::NoSignedWrap:
  case Decoration::NoUnsignedWrap:
  case Decoration::SaturatedConversion:
    return false;
  default:
    return !Extensions.hasOwnForm(D);
  }
}

/// Sets `nsw`, `nuw` or fast-math flags. They only permit optimisation, so it
/// is safe to drop one that \p I cannot carry.
static void setFlag(Instruction &I, const Decorated &D) {
  bool CanWrap = isa<BinaryOperator>(I) && isa<OverflowingBinaryOperator>(I);
  if (D.Kind == Decoration::NoSignedWrap && CanWrap)
    I.setHasNoSignedWrap();
  else if (D.Kind == Decoration::NoUnsignedWrap && CanWrap)
    I.setHasNoUnsignedWrap();
  else if (D.Kind == Decoration::FPFastMathMode && isa<FPMathOperator>(I))
    I.setFastMathFlags(fastMathFlags(D[0]));
}

Value *decorateInstruction(Site &At, Instruction &I, const Step &S) {
  assert(S.Result && "only a result can have a name or a decoration");
  const Annotations &Notes = At.context().annotations();
  const Families &Extensions = At.families();
  if (StringRef Name = Notes.name(S.Result);
      !Name.empty() && !I.getType()->isVoidTy())
    I.setName(Name);

  // A conversion's builtin has a name that says how it rounds.
  bool ListsRounding = !hasTrait(S.Code, Trait::Conversion);
  auto IsListed = [&](Decoration D) {
    return D == Decoration::FPRoundingMode ? ListsRounding
                                           : needsMetadata(Extensions, D);
  };
  bool AnyListed = false;
  for (const Decorated &D : Notes.decorations(S.Result)) {
    setFlag(I, D);
    Extensions.decorateInstruction(I, D);
    AnyListed |= IsListed(D.Kind);
  }
  if (AnyListed)
    I.setMetadata(DecorationsMD,
                  listDecorations(At.ids(), S.Result, I, IsListed));
  // A family may wrap the pointer in a call, which cannot stand among the phis.
  if (!I.getType()->isPointerTy() || isa<PHINode>(I))
    return &I;
  return Extensions.finishPointer(At, &I, S.Result);
}

/// The attributes of a parameter, or of a function's result.
static AttributeSet readAttributes(const IdTable &Ids, Id Target, Id TypeId) {
  ReadContext &C = Ids.context();
  if (!C.annotations().isDecorated(Target))
    return {};
  AttrBuilder Attrs(C.llvm());
  Type *Ty = Ids.type(TypeId);
  for (const Decorated &D : C.annotations().decorations(Target))
    if (D.Kind == Decoration::FuncParamAttr)
      addParameterAttribute(Attrs, FunctionParameterAttribute(D[0]), Ty,
                            Ids.pointee(TypeId));
    else if (D.Kind == Decoration::Restrict && Ty->isPointerTy())
      Attrs.addAttribute(Attribute::NoAlias);
  if (Type *Copied = Attrs.getByValType())
    C.check(isUInt<32>(allocSize(C.layout(), Copied)),
            "a parameter is too large to copy");
  // MaxByteOffset has no attribute. It bounds what is added to the pointer, and
  // unlike `dereferenceable` does not say that there is memory there.
  if (Ty->isPointerTy())
    Attrs.addAlignmentAttr(alignmentOf(Ids, Target));
  return AttributeSet::get(C.llvm(), Attrs);
}

static bool allowsStructRet(const Argument &A) {
  const Function &F = *A.getParent();
  return A.getArgNo() == 0 && F.getReturnType()->isVoidTy() && !isKernel(F);
}

void decorateFunction(const IdTable &Ids, const Families &Extensions,
                      Function &F, Inst Definition) {
  ReadContext &C = Ids.context();
  LLVMContext &Ctx = C.llvm();
  Id Result = Definition[1];
  SmallVector<Inst, 8> Parameters = C.input().parametersOf(Definition);
  if (!C.check(Parameters.size() == F.arg_size(),
               "the function has more or fewer parameters than its type"))
    return;
  // LLVM gives an intrinsic its attributes.
  if (F.isIntrinsic())
    return;

  SmallVector<AttributeSet, 8> OfParameters;
  for (auto [A, Parameter] : zip(F.args(), Parameters)) {
    if (Type *Ty = Ids.type(Parameter[0]); Ty != A.getType())
      return void(C.fail("the parameter %" + Twine(Parameter[1]) +
                         " is of type " + describeType(Ty) +
                         ", but the function's type has " +
                         describeType(A.getType()) + " there"));
    AttributeSet Set = readAttributes(Ids, Parameter[1], Parameter[0]);
    OfParameters.push_back(
        allowsStructRet(A) ? Set
                           : Set.removeAttribute(Ctx, Attribute::StructRet));
    if (StringRef Name = C.annotations().name(Parameter[1]); !Name.empty())
      A.setName(Name);
  }
  // The only attributes that SPIR-V has for a result are Zext and Sext.
  AttributeSet OfResult = F.getReturnType()->isIntegerTy()
                              ? readAttributes(Ids, Result, Definition[0])
                              : AttributeSet();
  AttrBuilder OfFunction(Ctx);
  OfFunction.addAttribute(Attribute::NoUnwind);
  addFunctionControl(OfFunction, Definition[2]);
  F.setAttributes(AttributeList::get(Ctx, AttributeSet::get(Ctx, OfFunction),
                                     OfResult, OfParameters));

  if (MDNode *List = listDecorations(Ids, Result, F, [&](Decoration D) {
        return needsMetadata(Extensions, D);
      }))
    F.setMetadata(DecorationsMD, List);
  Extensions.describeFunction(F, Result);
}

} // namespace spirv

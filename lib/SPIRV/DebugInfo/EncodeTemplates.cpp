// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The parameters of templates, from metadata to instructions.
//
// Khronos's reader and the grammars swap the opcodes of a parameter pack and of
// a template template parameter, so each crashes or stops on the other's form.
// Only the 200 set, which has no grammar, gets them. In the other sets, a pack
// is spread out as plain parameters that are named "Args#0", "Args#1" and so
// on.

#include "DebugInfo/Encoder.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::debug {

using F = Field;

static auto parametersOf(const MDNode &Target) {
  const auto *SP = dyn_cast<DISubprogram>(&Target);
  return elementsOf<DITemplateParameter>(
      SP ? SP->getRawTemplateParams()
         : cast<DICompositeType>(Target).getRawTemplateParams());
}

/// What a parameter that is not a type stands for: a constant, a template's
/// name, or the list of a pack.
static const Metadata *valueOf(const DITemplateParameter &P) {
  const auto *WithValue = dyn_cast<DITemplateValueParameter>(&P);
  return WithValue ? WithValue->getValue() : nullptr;
}

void Encoder::noteTemplate(const MDNode &Target) {
  // spirv-val takes no declaration as a target. The definition has the same
  // parameters.
  const auto *SP = dyn_cast<DISubprogram>(&Target);
  if ((!SP || SP->isDefinition() || TheSet == Shader200) &&
      !parametersOf(Target).empty())
    Order.writeLater(Target, Form::Template);
}

/// A parameter that is a type or a value. Nothing if the set cannot say it.
std::optional<Record> Encoder::makeParameter(const DITemplateParameter &P) {
  Record R(DebugOp::DebugTypeTemplateParameter,
           {{F::Name, writeString(P.getRawName())},
            {F::Type, needType(P.getRawType())},
            {F::Source, writeSource(nullptr)}});
  if (isa<DITemplateTypeParameter>(P))
    return R;
  // The 200 set also takes the address of a variable, and an unknown value.
  // That of a function would be a forward reference.
  const auto *C = mdconst::dyn_extract_or_null<Constant>(valueOf(P));
  if (TheSet != Shader200)
    R[F::Value] = writeNumber(valueOf(P));
  else if (C && isa<ConstantData, GlobalVariable>(C))
    R[F::Value] = IdOf(C);
  if (TheSet == Shader200 && !R[F::Value])
    R[F::Value] = IdOf(UndefValue::get(Type::getInt32Ty(M.getContext())));
  // With no value it would pass for a type.
  return R[F::Value] ? std::optional(R) : std::nullopt;
}

Id Encoder::describeParameter(const DITemplateParameter &P) {
  const Metadata *Value = valueOf(P);
  if (!isa_and_nonnull<MDString, MDTuple>(Value)) {
    std::optional<Record> Plain = makeParameter(P);
    return Plain ? finish(*Plain) : 0;
  }
  if (TheSet != Shader200)
    return 0;
  Record R(DebugOp::DebugTypeTemplateParameterPack,
           {{F::Name, writeString(P.getRawName())},
            {F::Source, writeSource(nullptr)}});
  if (const auto *Name = dyn_cast<MDString>(Value)) {
    R.Code = DebugOp::DebugTypeTemplateTemplateParameter;
    R[F::Value] = writeString(Name->getString());
  }
  Operands Members;
  for (const auto *Member : elementsOf<DITemplateParameter>(Value))
    if (Id Written = Order.need(Member))
      Members.push_back(Written);
  R.Rest = Members;
  return finish(R);
}

Id Encoder::describeTemplate(const MDNode &Target) {
  Id Described = Order.need(&Target);
  Operands Parameters;
  // The members of packs, each with its place among the parameters.
  SmallVector<std::pair<size_t, Record>, 0> Spread;
  for (const DITemplateParameter *P : parametersOf(Target)) {
    if (Id Written = Order.need(P))
      Parameters.push_back(Written);
    if (TheSet == Shader200)
      continue;
    unsigned Position = 0;
    for (const auto *Member : elementsOf<DITemplateParameter>(valueOf(*P))) {
      std::optional<Record> R = makeParameter(*Member);
      if (!R || Parameters.size() >= MaxListSize)
        continue;
      (*R)[F::Name] =
          writeString((P->getName() + PackMark + Twine(Position++)).str());
      Spread.push_back({Parameters.size(), *R});
      Parameters.push_back(0);
    }
  }
  if (Order.isWaiting() || Parameters.empty())
    return 0;
  for (auto &[At, R] : Spread)
    Parameters[At] = emit(Section::DebugInfo, R);
  return finish(
      {DebugOp::DebugTypeTemplate, {{F::Target, Described}}, Parameters});
}

} // namespace spirv::debug

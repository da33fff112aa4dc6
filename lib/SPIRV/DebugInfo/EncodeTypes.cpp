// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Types, from metadata to instructions.

#include "DebugInfo/Encoder.h"
#include "Mapping/Types.h"

#include "llvm/IR/Constants.h"

namespace spirv::debug {

using F = Field;

constexpr uint64_t UnknownCount = UINT64_MAX;

static std::optional<int64_t> constantOf(const Metadata *Bound) {
  const auto *C = mdconst::dyn_extract_or_null<ConstantInt>(Bound);
  return C ? C->getValue().trySExtValue() : std::nullopt;
}

Id Encoder::bound(const Metadata *Bound) {
  if (std::optional<int64_t> Value = constantOf(Bound))
    return integer(*Value, 64);
  if (const auto *E = dyn_cast_or_null<DIExpression>(Bound))
    return expression(E);
  Id Result = isa_and_nonnull<DIVariable>(Bound) ? need(Bound) : 0;
  // The function that holds a bound is finished before the array begins.
  if (const auto *V = dyn_cast_or_null<DILocalVariable>(Bound))
    if (const auto *SP = dyn_cast<DISubprogram>(V->getScope());
        SP && SP->getRawTemplateParams() && SP->getTemplateParams().empty())
      need(Key(SP, true));
  return Result;
}

Id Encoder::subrange(const DISubrange &Range) {
  return put({DebugOp::DebugTypeSubrange,
              {{F::Lower, bound(Range.getRawLowerBound())},
               {F::Upper, bound(Range.getRawUpperBound())},
               {F::Count, bound(Range.getRawCountNode())},
               {F::Stride, bound(Range.getRawStride())}}});
}

/// The specification has one count for each dimension. Deployed readers take
/// the second half of the operands as lower bounds, and a count that is no
/// constant as an upper bound. An array of arrays means the same to both.
Id Encoder::arrayOfCounts(const DICompositeType &T) {
  SmallVector<const DISubrange *, 4> Ranges;
  bool HasBounds = dwarf::isFortran(dwarf::SourceLanguage(languageOf(*Unit)));
  for (const DINode *Element : T.getElements()) {
    const auto *Range = dyn_cast_or_null<DISubrange>(Element);
    if (!Range || Range->getRawStride())
      return 0;
    HasBounds |= Range->getRawLowerBound() || Range->getRawUpperBound();
    Ranges.push_back(Range);
  }
  Id Element = need(T.getRawBaseType());
  Operands Counts, Lowers;
  for (const DISubrange *Range : Ranges) {
    const Metadata *Count = Range->getRawCountNode();
    const Metadata *Upper = Range->getRawUpperBound();
    std::optional<int64_t> First = constantOf(Range->getRawLowerBound());
    Id Written = 0;
    if (constantOf(Count) || !HasBounds)
      Written = bound(Count);
    else if (std::optional<int64_t> Last = constantOf(Upper); !Last)
      Written = bound(Upper);
    else if (First && *Last >= *First)
      Written = integer(uint64_t(*Last) - uint64_t(*First) + 1, 64);
    Counts.push_back(Written);
    Lowers.push_back(bound(Range->getRawLowerBound()));
  }
  if (!Missing.empty())
    return 0;
  Counts.resize(std::max<size_t>(Counts.size(), 1));
  for (Id &Count : Counts)
    Count = Count ? Count : integer(UnknownCount);
  Lowers.resize(HasBounds ? Counts.size() : 0);
  append_range(Counts, Lowers);
  while (!HasBounds && Counts.size() > 1)
    Element = emit(
        Section::DebugInfo,
        {DebugOp::DebugTypeArray, {{F::Type, Element}}, Counts.pop_back_val()});
  return put({DebugOp::DebugTypeArray, {{F::Type, Element}}, Counts});
}

Id Encoder::array(const DICompositeType &T) {
  if (T.isVector() && T.getElements().size() == 1)
    if (const auto *Range = dyn_cast<DISubrange>(T.getElements()[0]))
      if (std::optional<int64_t> Count = constantOf(Range->getRawCountNode()))
        return put({DebugOp::DebugTypeVector,
                    {{F::Type, need(T.getRawBaseType())},
                     {F::Components, Word(*Count)}}});
  if (TheSet != Shader200)
    return T.getRawDataLocation() ? 0 : arrayOfCounts(T);

  Record R(DebugOp::DebugTypeArray,
           {{F::Type, need(T.getRawBaseType())},
            {F::DataLocation, bound(T.getRawDataLocation())},
            {F::Associated, bound(T.getRawAssociated())},
            {F::Allocated, bound(T.getRawAllocated())},
            {F::Rank, bound(T.getRawRank())}});
  if (R[F::DataLocation] || R[F::Associated] || R[F::Allocated] || R[F::Rank])
    R.Code = DebugOp::DebugTypeArrayDynamic;
  Operands Ranges;
  for (const DINode *Range : T.getElements())
    Ranges.push_back(need(Range));
  R.Rest = Ranges;
  // Without these, the array would seem to be where its descriptor is.
  if (is_contained(Ranges, 0) ||
      (T.getRawDataLocation() && !R[F::DataLocation]))
    return 0;
  return put(R);
}

Id Encoder::enumeration(const DICompositeType &T) {
  Record R = declared(DebugOp::DebugTypeEnum, T);
  R[F::Type] = need(T.getRawBaseType());
  R[F::Size] = integer(T.getSizeInBits());
  R[F::Flags] = flags(T.getFlags());
  if (!Missing.empty())
    return 0;
  Operands Pairs;
  for (const DINode *Element : T.getElements()) {
    const auto *E = dyn_cast_or_null<DIEnumerator>(Element);
    if (!E)
      continue;
    const APInt &Value = E->getValue();
    if (E->isUnsigned() ? Value.isIntN(64) : Value.isSignedIntN(64))
      Pairs.append({integer(E->isUnsigned() ? Value.getZExtValue()
                                            : Value.getSExtValue(),
                            64),
                    string(E->getName())});
  }
  R.Rest = Pairs;
  return put(R);
}

/// No set can say where a virtual base is.
static bool isMember(const DINode &N) {
  const auto *T = dyn_cast<DIDerivedType>(&N);
  return T && (T->getTag() == dwarf::DW_TAG_member || T->isStaticMember() ||
               (T->getTag() == dwarf::DW_TAG_inheritance && !T->isVirtual()));
}

Id Encoder::composite(const DICompositeType &T) {
  if (T.getTag() == dwarf::DW_TAG_array_type)
    return array(T);
  if (T.getTag() == dwarf::DW_TAG_enumeration_type)
    return enumeration(T);
  std::optional<Word> Tag = encode(CompositeTags, T.getTag());
  if (!Tag)
    return 0;
  Record R = declared(DebugOp::DebugTypeComposite, T);
  R[F::Tag] = *Tag;
  R[F::LinkageName] = string(T.getIdentifier());
  R[F::Size] = integer(T.getSizeInBits());
  R[F::Flags] = flags(T.getFlags());
  // In the OpenCL sets a member names its parent, and so must follow it.
  Operands Members;
  for (const DINode *Element : T.getElements()) {
    if (!Element || (!isMember(*Element) && !isa<DISubprogram>(Element)))
      continue;
    bool Precedes = isNonSemantic(TheSet) && isMember(*Element);
    if (Id Member = Precedes ? need(Element) : promise(Element))
      Members.push_back(Member);
  }
  R.Rest = Members;
  if (T.getRawTemplateParams())
    Later.push_back(&progress({&T, true}));
  return put(R);
}

Id Encoder::member(const DIDerivedType &T) {
  Record R(DebugOp::DebugTypeInheritance,
           {{F::Type, need(T.getRawBaseType())},
            {F::Offset, integer(T.getOffsetInBits())},
            {F::Size, integer(T.getSizeInBits())},
            {F::Flags, flags(T.getFlags(), T.getScope())}});
  if (!isNonSemantic(TheSet))
    R[F::Parent] = R[F::Child] = parent(T.getScope());
  else if (const DIScope *Owner = T.getScope())
    Later.push_back(&progress({Owner, false}));
  if (T.getTag() == dwarf::DW_TAG_inheritance)
    return put(R);
  R.Code = DebugOp::DebugTypeMember;
  R[F::Name] = string(T.getName());
  R[F::Source] = source(T.getFile());
  R[F::Line] = T.getLine();
  if (T.isStaticMember())
    if (const auto *C = dyn_cast_or_null<ConstantAsMetadata>(T.getExtraData()))
      R[F::Value] = IdOf(C->getValue());
  return put(R);
}

Id Encoder::derived(const DIDerivedType &T) {
  if (isMember(T))
    return member(T);
  Id Base = need(T.getRawBaseType());
  if (std::optional<Word> Qualifier = encode(QualifierTags, T.getTag()))
    return put(
        {DebugOp::DebugTypeQualifier, {{F::Type, Base}, {F::Tag, *Qualifier}}});
  DINode::DIFlags Flags = T.getFlags();
  switch (T.getTag()) {
  case dwarf::DW_TAG_reference_type:
    Flags |= DINode::FlagLValueReference;
    break;
  case dwarf::DW_TAG_rvalue_reference_type:
    Flags |= DINode::FlagRValueReference;
    break;
  case dwarf::DW_TAG_pointer_type:
    break;
  case dwarf::DW_TAG_template_alias:
  case dwarf::DW_TAG_typedef: {
    Record R = declared(DebugOp::DebugTypedef, T);
    R[F::Type] = Base;
    return put(R);
  }
  case dwarf::DW_TAG_ptr_to_member_type:
    return put({DebugOp::DebugTypePtrToMember,
                {{F::Type, Base}, {F::Parent, need(T.getExtraData())}}});
  case dwarf::DW_TAG_immutable_type:
    return Base;
  default:
    return 0;
  }
  // To DWARF, no address space and the first one are the same.
  StorageClass Class =
      storageClassOf(T.getDWARFAddressSpace().value_or(PrivateSpace))
          .value_or(StorageClass::Generic);
  if (!Out.gate().allows(Class))
    Class = StorageClass::CrossWorkgroup;
  // The other sets have it in a constant, which needs no capability.
  if (!isNonSemantic(TheSet))
    Out.gate().require(*findEntry(Class));
  return put(
      {DebugOp::DebugTypePointer,
       {{F::Type, Base}, {F::Tag, Word(Class)}, {F::Flags, flags(Flags)}}});
}

Id Encoder::type(const DIType &T) {
  if (const auto *Derived = dyn_cast<DIDerivedType>(&T))
    return derived(*Derived);
  if (const auto *Composite = dyn_cast<DICompositeType>(&T))
    return composite(*Composite);
  if (const auto *Function = dyn_cast<DISubroutineType>(&T)) {
    Operands Types;
    for (const DIType *Part : Function->getTypeArray())
      Types.push_back(!Part && Types.empty() ? Void : need(Part));
    if (Types.empty())
      Types.push_back(Void);
    return put(
        {DebugOp::DebugTypeFunction, {{F::Flags, flags(T.getFlags())}}, Types});
  }
  Record R(DebugOp::DebugTypeBasic, {{F::Name, string(T.getName())},
                                     {F::Size, integer(T.getSizeInBits())}});
  if (const auto *Basic = dyn_cast<DIBasicType>(&T)) {
    unsigned Encoding = Basic->getEncoding();
    if (Encoding == dwarf::DW_ATE_UTF)
      Encoding = dwarf::DW_ATE_unsigned;
    if (Encoding != dwarf::DW_ATE_complex_float || TheSet == Shader200)
      R[F::Tag] = encode(Encodings, Encoding).value_or(0);
  } else if (const auto *String = dyn_cast<DIStringType>(&T);
             String && TheSet == Shader200) {
    R.Code = DebugOp::DebugTypeString;
    R[F::DataLocation] = bound(String->getRawStringLocationExp());
    R[F::Length] =
        bound(String->getRawStringLengthExp() ? String->getRawStringLengthExp()
                                              : String->getRawStringLength());
  }
  return put(R);
}

} // namespace spirv::debug

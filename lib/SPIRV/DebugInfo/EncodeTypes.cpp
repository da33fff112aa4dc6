// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Types, from metadata to instructions.

#include "DebugInfo/Encoder.h"
#include "Mapping/Types.h"

#include "llvm/IR/Constants.h"

namespace spirv::debug {

using F = Field;

/// The count of an array of unknown length: minus one, as in LLVM.
constexpr uint64_t UnknownCount = UINT64_MAX;

static std::optional<int64_t> constantOf(const Metadata *Bound) {
  const auto *C = mdconst::dyn_extract_or_null<ConstantInt>(Bound);
  return C ? C->getValue().trySExtValue() : std::nullopt;
}

Id Encoder::needType(const Metadata *Type) {
  return isa_and_nonnull<DIType>(Type) && !isMember(Type) ? Order.need(Type)
                                                          : 0;
}

Id Encoder::needBound(const Metadata *Bound) {
  if (std::optional<int64_t> Value = constantOf(Bound))
    return writeInteger(*Value, 64);
  if (const auto *E = dyn_cast_or_null<DIExpression>(Bound))
    return writeExpression(E);
  return Order.need(dyn_cast_or_null<DIVariable>(Bound));
}

Id Encoder::describeSubrange(const DISubrange &Range) {
  if (TheSet != Shader200)
    return 0;
  return finish({DebugOp::DebugTypeSubrange,
                 {{F::Lower, needBound(Range.getRawLowerBound())},
                  {F::Upper, needBound(Range.getRawUpperBound())},
                  {F::Count, needBound(Range.getRawCountNode())},
                  {F::Stride, needBound(Range.getRawStride())}}});
}

/// The sets before 200 give an array one count for each dimension.
///
/// Workaround for Khronos's reader, which takes the second half of the operands
/// as lower bounds, and a count that is no constant as an upper bound. An array
/// of arrays means the same to it as to the specification, so that is written
/// unless the array does have bounds.
Id Encoder::describeCountedArray(const DICompositeType &T) {
  auto Ranges = elementsOf<DISubrange>(T.getRawElements());
  bool HasBounds = dwarf::isFortran(dwarf::SourceLanguage(languageOf(*Unit)));
  for (const DISubrange *Range : Ranges) {
    if (Range->getRawStride())
      return 0;
    HasBounds |= Range->getRawLowerBound() || Range->getRawUpperBound();
  }
  Id Element = needType(T.getRawBaseType());
  Operands Counts, Lowers;
  for (const DISubrange *Range : Ranges) {
    const Metadata *Count = Range->getRawCountNode();
    const Metadata *Upper = Range->getRawUpperBound();
    std::optional<int64_t> First = constantOf(Range->getRawLowerBound());
    Id Written = 0;
    if (constantOf(Count) || !HasBounds)
      Written = needBound(Count);
    else if (std::optional<int64_t> Last = constantOf(Upper); !Last)
      Written = needBound(Upper);
    else if (First && *Last >= *First)
      Written = writeInteger(uint64_t(*Last) - uint64_t(*First) + 1, 64);
    Counts.push_back(Written);
    Lowers.push_back(needBound(Range->getRawLowerBound()));
  }
  if (Order.isWaiting())
    return 0;
  Counts.resize(std::max<size_t>(Counts.size(), 1));
  for (Id &Count : Counts)
    Count = Count ? Count : writeInteger(UnknownCount);
  Lowers.resize(HasBounds ? Counts.size() : 0);
  append_range(Counts, Lowers);
  while (!HasBounds && Counts.size() > 1)
    Element = emit(
        Section::DebugInfo,
        {DebugOp::DebugTypeArray, {{F::Type, Element}}, Counts.pop_back_val()});
  return finish({DebugOp::DebugTypeArray, {{F::Type, Element}}, Counts});
}

Id Encoder::describeArray(const DICompositeType &T) {
  auto Dimensions = elementsOf<DINode>(T.getRawElements());
  // No set has the subrange of an array whose rank is known only at run time.
  if (!all_of(Dimensions, IsaPred<DISubrange>))
    return 0;
  if (T.isVector() && Dimensions.size() == 1)
    if (std::optional<int64_t> Count =
            constantOf(cast<DISubrange>(Dimensions[0])->getRawCountNode()))
      return finish({DebugOp::DebugTypeVector,
                     {{F::Type, needType(T.getRawBaseType())},
                      {F::Components, Word(*Count)}}});
  if (TheSet != Shader200)
    return T.getRawDataLocation() ? 0 : describeCountedArray(T);

  Record R(DebugOp::DebugTypeArray,
           {{F::Type, needType(T.getRawBaseType())},
            {F::DataLocation, needBound(T.getRawDataLocation())},
            {F::Associated, needBound(T.getRawAssociated())},
            {F::Allocated, needBound(T.getRawAllocated())},
            {F::Rank, needBound(T.getRawRank())}});
  if (R[F::DataLocation] || R[F::Associated] || R[F::Allocated] || R[F::Rank])
    R.Code = DebugOp::DebugTypeArrayDynamic;
  Operands Ranges;
  for (const DINode *Range : Dimensions)
    Ranges.push_back(Order.need(Range));
  R.Rest = Ranges;
  // Without these, the array would seem to be where its descriptor is.
  if (is_contained(Ranges, 0) ||
      (T.getRawDataLocation() && !R[F::DataLocation]))
    return 0;
  return finish(R);
}

Id Encoder::describeEnum(const DICompositeType &T) {
  Record R = declare(DebugOp::DebugTypeEnum, T);
  R[F::Type] = needType(T.getRawBaseType());
  if (Order.isWaiting())
    return 0;
  // The sets demand a size, which a mere declaration lacks. It is an int's,
  // unless the base says otherwise.
  uint64_t Size = T.getSizeInBits();
  if (const auto *Base = dyn_cast_or_null<DIType>(T.getRawBaseType());
      Base && !Size)
    Size = Base->getSizeInBits();
  R[F::Size] = writeInteger(Size ? Size : 32);
  R[F::Flags] = encodeFlags(T.getFlags(), TheSet);
  Operands Pairs;
  for (const auto *E : elementsOf<DIEnumerator>(T.getRawElements())) {
    // The sets ask for 32 bits, which would lose large values.
    const APInt &Value = E->getValue();
    if (E->isUnsigned() ? Value.isIntN(64) : Value.isSignedIntN(64))
      Pairs.append({writeInteger(E->isUnsigned() ? Value.getZExtValue()
                                                 : Value.getSExtValue(),
                                 64),
                    writeString(E->getRawName())});
  }
  R.Rest = Pairs;
  return finish(R);
}

/// The class that \p Inheritance names, through any typedefs. Null if it is
/// virtual, since no set can say where such a base is.
static const Metadata *findBaseClass(const DIDerivedType &Inheritance) {
  const Metadata *Base = Inheritance.getRawBaseType();
  // The limit also ends a cycle.
  constexpr unsigned MaxTypedefs = 64;
  for (unsigned I = 0; I < MaxTypedefs && isa_and_nonnull<DIDerivedType>(Base);
       ++I)
    Base = cast<DIDerivedType>(Base)->getRawBaseType();
  return isAggregate(Base) && !Inheritance.isVirtual() ? Base : nullptr;
}

Id Encoder::describeAggregate(const DICompositeType &T, Form As) {
  Record R = declare(DebugOp::DebugTypeComposite, T);
  R[F::Tag] = *encode(CompositeTags, T.getTag());
  R[F::LinkageName] = writeString(T.getRawIdentifier());
  R[F::Size] = writeInteger(T.getSizeInBits());
  R[F::Flags] = encodeFlags(T.getFlags(), TheSet);
  if (As == Form::StandIn) {
    R[F::Flags] |= encodeFlags(DINode::FlagFwdDecl, TheSet);
    return finish(R);
  }
  Operands Members;
  for (const auto *Element : elementsOf<DINode>(T.getRawElements())) {
    // The list may hold no method's declaration. A reader finds it by its
    // parent.
    if (isa<DISubprogram>(Element))
      Order.writeLater(*Element);
    if (!isMember(Element) || Members.size() == MaxListSize ||
        (Element->getTag() == dwarf::DW_TAG_inheritance &&
         !findBaseClass(cast<DIDerivedType>(*Element))))
      continue;
    Owners.insert(Element, &T);
    // In the OpenCL sets a member names its parent, and so must follow it.
    if (Id Member = isNonSemantic(TheSet)
                        ? Order.need(Element)
                        : Order.promise(*Element, [&] { return Out.newId(); }))
      Members.push_back(Member);
  }
  R.Rest = Members;
  if (!Order.isWaiting())
    noteTemplate(T);
  return finish(R);
}

Id Encoder::describeMember(const DIDerivedType &T) {
  const Metadata *Owner = Owners.lookup(&T);
  if (!Owner)
    Owner = T.getRawScope();
  if (!isAggregate(Owner))
    return 0;
  Record R(DebugOp::DebugTypeInheritance,
           {{F::Offset, writeInteger(T.getOffsetInBits())},
            {F::Size, writeInteger(T.getSizeInBits())},
            {F::Flags, encodeFlags(withAccess(T.getFlags(), Owner), TheSet)}});
  if (isNonSemantic(TheSet))
    Order.writeLater(*cast<MDNode>(Owner));
  else
    R[F::Parent] = R[F::Child] = Order.need(Owner);
  if (T.getTag() == dwarf::DW_TAG_inheritance) {
    R[F::Type] = Order.need(findBaseClass(T));
    return R[F::Type] ? finish(R) : 0;
  }
  R.Code = DebugOp::DebugTypeMember;
  R[F::Type] = needType(T.getRawBaseType());
  R[F::Name] = writeString(T.getRawName());
  R[F::Source] = writeSourceOf(T);
  R[F::Line] = T.getLine();
  if (T.isStaticMember())
    R[F::Value] = writeNumber(T.getExtraData());
  return finish(R);
}

Id Encoder::describeDerived(const DIDerivedType &T) {
  if (isMember(&T))
    return describeMember(T);
  Id Base = needType(T.getRawBaseType());
  if (std::optional<Word> Qualifier = encode(QualifierTags, T.getTag()))
    return finish(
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
    Record R = declare(DebugOp::DebugTypedef, T);
    R[F::Type] = Base;
    return finish(R);
  }
  case dwarf::DW_TAG_ptr_to_member_type:
    return finish({DebugOp::DebugTypePtrToMember,
                   {{F::Type, Base}, {F::Parent, needType(T.getExtraData())}}});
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
  return finish({DebugOp::DebugTypePointer,
                 {{F::Type, Base},
                  {F::Tag, Word(Class)},
                  {F::Flags, encodeFlags(Flags, TheSet)}}});
}

Id Encoder::describeSignature(const DISubroutineType &T) {
  // The result comes first. Null is void there, and an ellipsis elsewhere.
  Operands Types;
  if (const auto *List = dyn_cast_or_null<MDTuple>(T.getRawTypeArray()))
    for (const Metadata *Part : List->operands())
      Types.push_back(!Part && Types.empty() ? Void : needType(Part));
  if (Types.empty())
    Types.push_back(Void);
  return finish({DebugOp::DebugTypeFunction,
                 {{F::Flags, encodeFlags(T.getFlags(), TheSet)}},
                 Types});
}

Id Encoder::describeType(const DIType &T, Form As) {
  if (const auto *Derived = dyn_cast<DIDerivedType>(&T))
    return describeDerived(*Derived);
  if (const auto *Function = dyn_cast<DISubroutineType>(&T))
    return describeSignature(*Function);
  if (const auto *Composite = dyn_cast<DICompositeType>(&T)) {
    if (T.getTag() == dwarf::DW_TAG_array_type)
      return describeArray(*Composite);
    if (T.getTag() == dwarf::DW_TAG_enumeration_type)
      return describeEnum(*Composite);
    return isAggregate(&T) ? describeAggregate(*Composite, As) : 0;
  }
  // Any other type is at least a name and a size.
  Record R(DebugOp::DebugTypeBasic,
           {{F::Name, writeString(T.getRawName())},
            {F::Size, writeInteger(T.getSizeInBits())}});
  if (const auto *Basic = dyn_cast<DIBasicType>(&T)) {
    unsigned Encoding = Basic->getEncoding();
    if (Encoding == dwarf::DW_ATE_UTF)
      Encoding = dwarf::DW_ATE_unsigned;
    if (Encoding != dwarf::DW_ATE_complex_float || TheSet == Shader200)
      R[F::Tag] = encode(Encodings, Encoding).value_or(0);
  } else if (const auto *String = dyn_cast<DIStringType>(&T);
             String && TheSet == Shader200) {
    R.Code = DebugOp::DebugTypeString;
    R[F::DataLocation] = needBound(String->getRawStringLocationExp());
    R[F::Length] = needBound(String->getRawStringLengthExp()
                                 ? String->getRawStringLengthExp()
                                 : String->getRawStringLength());
  }
  return finish(R);
}

} // namespace spirv::debug

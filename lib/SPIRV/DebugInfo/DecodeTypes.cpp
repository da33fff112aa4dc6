// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Types, from instructions to metadata.

#include "DebugInfo/Decoder.h"
#include "IR/LLVMVersion.h"
#include "Mapping/Types.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::debug {

using F = Field;

/// The tool number of Khronos's writer and of ours, which give an array's lower
/// bounds after its counts.
constexpr Word LLVMTranslator = 6;
/// An array of arrays becomes one array, up to this many dimensions.
constexpr unsigned MaxMergedDimensions = 32;

static Metadata *makeBound(LLVMContext &Ctx, int64_t Value) {
  return ConstantAsMetadata::get(
      ConstantInt::getSigned(Type::getInt64Ty(Ctx), Value));
}

DIType *Decoder::findTypeOrUnknown(Id I) const {
  if (auto *T = findNode<DIType>(I))
    return T;
  return DIBasicType::get(Ctx, dwarf::DW_TAG_unspecified_type,
                          "SPIRV unknown type");
}

Metadata *Decoder::findBound(Id I) const {
  if (std::optional<uint64_t> Value = integerOf(In, I, /*IsSigned=*/true))
    return makeBound(Ctx, *Value);
  MDNode *N = findNode<MDNode>(I);
  return N && isa<DIVariable, DIExpression>(N) ? N : nullptr;
}

DISubrange *Decoder::makeSubrange(Metadata *Count, Metadata *Lower,
                                  Metadata *Upper, Metadata *Stride) {
  auto *Known = mdconst::dyn_extract_or_null<ConstantInt>(Count);
  if (Known && Known->isNegative())
    Count = makeBound(Ctx, -1);
  return DISubrange::get(Ctx, Count, Lower, Count ? nullptr : Upper, Stride);
}

DIType *Decoder::makeDerived(const Record &R, unsigned Tag, DIType *Base,
                             uint64_t Size, std::optional<unsigned> Space,
                             Metadata *Extra) {
  DIFile *File = findFile(R[F::Source]);
  return DIDerivedType::get(Ctx, Tag, makeString(R[F::Name]), File,
                            File ? R[F::Line] : 0, findScope(R[F::Parent]),
                            Base, Size, 0, numberOf(R[F::Offset]), Space,
                            std::nullopt, decodeFlags(R[F::Flags]), Extra);
}

DIType *Decoder::readMember(const Record &Given, const Item &It) {
  Record R = Given;
  DIType *Base = findTypeOrUnknown(R[F::Type]);
  if (!findNode<DICompositeType>(R[F::Parent]))
    return nullptr;
  if (R.Code == DebugOp::DebugTypeInheritance)
    return makeDerived(
        R, dwarf::DW_TAG_inheritance, Base, 0, {},
        ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(Ctx), 0)));
  DINode::DIFlags Flags = decodeFlags(R[F::Flags]);
  if (Flags & DINode::FlagStaticMember) {
    Constant *Value = ConstantOf(R[F::Value]);
    R[F::Flags] = encodeFlags(Flags & ~DINode::FlagBitField, It.In);
    return makeDerived(
        R,
        M.getDwarfVersion() < 5 ? dwarf::DW_TAG_member : dwarf::DW_TAG_variable,
        Base, 0, {}, Value ? ConstantAsMetadata::get(Value) : nullptr);
  }
  // Only the 200 set has a flag for a bit field. In the others it shows as a
  // member that is smaller than its integer type.
  uint64_t Size = numberOf(R[F::Size]), Offset = numberOf(R[F::Offset]);
  const Item *Type = findItem(R[F::Type]);
  uint64_t Storage = Type && Type->IsScalar ? Type->Size : 0;
  if (!Storage ||
      (!(Flags & DINode::FlagBitField) && (!Size || Size >= Storage))) {
    R[F::Flags] = encodeFlags(Flags & ~DINode::FlagBitField, It.In);
    return makeDerived(R, dwarf::DW_TAG_member, Base, Size);
  }
  R[F::Flags] = encodeFlags(Flags | DINode::FlagBitField, Shader200);
  return makeDerived(R, dwarf::DW_TAG_member, Base, Size, {},
                     makeBound(Ctx, Offset - Offset % Storage));
}

DIType *Decoder::makeComposite(const Record &R, unsigned Tag, DIType *Base,
                               uint64_t Size, MDTuple *Elements) {
  // Of a dynamic array's properties, LLVM lets only the rank be a constant.
  auto Dynamic = [&](Field Which) {
    return Which == F::Rank || !integerOf(In, R[Which]) ? findBound(R[Which])
                                                        : nullptr;
  };
  Metadata *Rank = Dynamic(F::Rank);
  DINode::DIFlags Flags = decodeFlags(R[F::Flags]);
  if (R.Code == DebugOp::DebugTypeVector)
    Flags |= DINode::FlagVector;
  DIFile *File = findFile(R[F::Source]);
  auto Operands = std::tuple_cat(
      std::tuple(std::ref(Ctx), Tag, makeString(R[F::Name]), File,
                 File ? R[F::Line] : 0, findScope(R[F::Parent]), Base, Size, 0,
                 0, Flags, Elements, 0),
      NoEnumKind,
      std::tuple(nullptr, nullptr, makeString(R[F::LinkageName]), nullptr,
                 Dynamic(F::DataLocation), Dynamic(F::Associated),
                 Dynamic(F::Allocated),
                 isa_and_nonnull<DIVariable>(Rank) ? nullptr : Rank));
  return std::apply(
      [&](auto &...Arguments) {
        return Tag == dwarf::DW_TAG_class_type
                   ? DICompositeType::getDistinct(Arguments...)
                   : DICompositeType::get(Arguments...);
      },
      Operands);
}

DIType *Decoder::readEnum(const Record &R, Item &It) {
  SmallVector<Metadata *> Enumerators;
  for (size_t I = 0; I + 1 < R.Rest.size(); I += 2)
    if (std::optional<uint64_t> Value =
            integerOf(In, R.Rest[I], !It.IsUnsigned))
      Enumerators.push_back(DIEnumerator::get(
          Ctx, APInt(64, *Value), It.IsUnsigned, textOf(R.Rest[I + 1])));
  It.Size = numberOf(R[F::Size]);
  It.IsScalar = true;
  bool IsDeclaration = decodeFlags(R[F::Flags]) & DINode::FlagFwdDecl;
  DIType *T = makeComposite(
      R, dwarf::DW_TAG_enumeration_type, findNode<DIType>(R[F::Type]), It.Size,
      IsDeclaration ? nullptr : MDTuple::get(Ctx, Enumerators));
  if (!IsDeclaration && !findNode<DILocalScope>(R[F::Parent]) &&
      Listed.insert(T).second)
    Units[It.InUnit].Enums.push_back(T);
  return T;
}

DIType *Decoder::readArray(const Record &R, Item &It) {
  DIType *Base = findTypeOrUnknown(R[F::Type]);
  SmallVector<Metadata *, 4> Ranges;
  size_t Half = R.Rest.size() / 2;
  bool HasSubranges = !R.Rest.empty() && findNode<DISubrange>(R.Rest[0]);
  if (R.Code == DebugOp::DebugTypeVector) {
    Ranges.push_back(makeSubrange(makeBound(Ctx, R[F::Components]), nullptr,
                                  nullptr, nullptr));
  } else if (!HasSubranges && R.Rest.size() % 2 == 0 &&
             In.generator() >> 16 == LLVMTranslator) {
    // Constant counts or other upper bounds, and then the lower bounds.
    for (size_t I = 0; I < Half; ++I) {
      Metadata *End = findBound(R.Rest[I]);
      Ranges.push_back(makeSubrange(dyn_cast_or_null<ConstantAsMetadata>(End),
                                    findBound(R.Rest[Half + I]), End, nullptr));
    }
  } else {
    for (Id Dimension : R.Rest) {
      auto *Range = findNode<DISubrange>(Dimension);
      Ranges.push_back(Range ? Range
                             : makeSubrange(findBound(Dimension), nullptr,
                                            nullptr, nullptr));
    }
  }

  for (Metadata *Range : Ranges)
    if (auto *Count = dyn_cast_if_present<ConstantInt *>(
            cast<DISubrange>(Range)->getCount()))
      It.Size *= std::max<int64_t>(Count->getSExtValue(), 0);
  // A vector is padded to a power of two: three lanes take the room of four,
  // and six that of eight.
  if (Word Lanes = R[F::Components])
    It.Size = It.Size / Lanes * PowerOf2Ceil(Lanes);
  It.IsScalar = false;

  // LLVM has one array with several dimensions, where we write one for each.
  auto *Inner = dyn_cast<DICompositeType>(Base);
  if (R.Code == DebugOp::DebugTypeArray && R.Rest.size() == 1 &&
      It.In != Shader200 && Inner &&
      Inner->getTag() == dwarf::DW_TAG_array_type && !Inner->isVector() &&
      Inner->getElements().size() < MaxMergedDimensions) {
    append_range(Ranges, Inner->getElements());
    Base = Inner->getBaseType();
  }
  return makeComposite(R, dwarf::DW_TAG_array_type, Base, It.Size,
                       MDTuple::get(Ctx, Ranges));
}

MDNode *Decoder::readType(const Record &R, Item &It) {
  auto *Base = findNode<DIType>(R[F::Type]);
  if (Base) {
    const Item &Inner = *findItem(R[F::Type]);
    It.Size = Inner.Size;
    It.IsUnsigned = Inner.IsUnsigned;
    It.IsScalar = Inner.IsScalar;
  }
  switch (R.Code) {
  case DebugOp::DebugTypeBasic: {
    unsigned Encoding = decode(Encodings, R[F::Tag]);
    if (!Encoding)
      return DIBasicType::get(Ctx, dwarf::DW_TAG_unspecified_type,
                              textOf(R[F::Name]));
    It.Size = numberOf(R[F::Size]);
    It.IsScalar = true;
    It.IsUnsigned = Encoding == dwarf::DW_ATE_unsigned ||
                    Encoding == dwarf::DW_ATE_unsigned_char ||
                    Encoding == dwarf::DW_ATE_boolean;
    return DIBasicType::get(Ctx, dwarf::DW_TAG_base_type,
                            makeString(R[F::Name]), It.Size, 0, Encoding,
                            DINode::FlagZero);
  }
  case DebugOp::DebugTypePointer: {
    DINode::DIFlags Flags = decodeFlags(R[F::Flags]);
    unsigned Tag = Flags & DINode::FlagLValueReference
                       ? dwarf::DW_TAG_reference_type
                   : Flags & DINode::FlagRValueReference
                       ? dwarf::DW_TAG_rvalue_reference_type
                       : dwarf::DW_TAG_pointer_type;
    Flags &= DINode::FlagArtificial | DINode::FlagObjectPointer;
    // To DWARF, no address space and the first one are the same.
    std::optional<unsigned> Space = addressSpaceOf(StorageClass(R[F::Tag]));
    It.Size = M.getDataLayout().getPointerSizeInBits();
    It.IsScalar = false;
    return makeDerived({R.Code, {{F::Flags, encodeFlags(Flags, It.In)}}}, Tag,
                       Base, It.Size,
                       Space == PrivateSpace ? std::nullopt : Space);
  }
  case DebugOp::DebugTypeQualifier: {
    unsigned Tag = decode(QualifierTags, R[F::Tag]);
    return Tag ? makeDerived(R, Tag, Base) : Base;
  }
  case DebugOp::DebugTypedef:
    return makeDerived(R, dwarf::DW_TAG_typedef, Base);
  case DebugOp::DebugTypePtrToMember:
    It.IsScalar = false;
    // A pointer to a method holds an adjustment too.
    It.Size = M.getDataLayout().getPointerSizeInBits() *
              (isa_and_nonnull<DISubroutineType>(Base) ? 2 : 1);
    return makeDerived(R.Code, dwarf::DW_TAG_ptr_to_member_type,
                       findTypeOrUnknown(R[F::Type]), It.Size, {},
                       findTypeOrUnknown(R[F::Parent]));
  case DebugOp::DebugTypeMember:
  case DebugOp::DebugTypeInheritance:
    return readMember(R, It);
  case DebugOp::DebugTypeComposite: {
    unsigned Tag = decode(CompositeTags, R[F::Tag]);
    It.Size = numberOf(R[F::Size]);
    // Until it has its members, this keeps it apart from types that look alike.
    return Tag ? makeComposite(R, Tag, nullptr, It.Size,
                               MDTuple::getDistinct(Ctx, {}))
               : nullptr;
  }
  case DebugOp::DebugTypeEnum:
    return readEnum(R, It);
  case DebugOp::DebugTypeArray:
  case DebugOp::DebugTypeArrayDynamic:
  case DebugOp::DebugTypeVector:
    return readArray(R, It);
  case DebugOp::DebugTypeSubrange:
    return makeSubrange(findBound(R[F::Count]), findBound(R[F::Lower]),
                        findBound(R[F::Upper]), findBound(R[F::Stride]));
  case DebugOp::DebugTypeString:
    It.Size = numberOf(R[F::Size]);
    It.IsScalar = false;
    return DIStringType::get(
        Ctx, dwarf::DW_TAG_string_type, makeString(R[F::Name]),
        findNode<DIVariable>(R[F::Length]),
        findNode<DIExpression>(R[F::Length]),
        findNode<DIExpression>(R[F::DataLocation]), It.Size, 0, 0);
  case DebugOp::DebugTypeFunction: {
    SmallVector<Metadata *> Types;
    // Null is void as the result, and an ellipsis as the last parameter.
    for (auto [Index, Part] : enumerate(R.Rest))
      Types.push_back(Index && Index + 1 < R.Rest.size()
                          ? findTypeOrUnknown(Part)
                          : findNode<DIType>(Part));
    return DISubroutineType::get(Ctx, decodeFlags(R[F::Flags]), 0,
                                 MDTuple::get(Ctx, Types));
  }
  default:
    return nullptr;
  }
}

} // namespace spirv::debug

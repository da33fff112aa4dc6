// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Writes types.

#include "Writer/Types.h"
#include "Builtins/Typing.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"
#include "llvm/Support/SaveAndRestore.h"

namespace spirv::writer {

TypeTable::TypeTable(const Context &C, const Families &Hooks,
                     PointeeGraph &Pointees)
    : Context(C), Hooks(Hooks), Pointees(Pointees),
      PrefersUntyped(Features.allows(Extension::SPV_KHR_untyped_pointers)) {}

Id TypeTable::integer(Id Type, unsigned Width, uint64_t Value) {
  assert(Width <= 64 && "a wider constant has more words");
  Word Words[] = {Lo_32(Value), Hi_32(Value)};
  return Out.intern(Op::Constant, Type, ArrayRef(Words, Width > 32 ? 2 : 1));
}

Id TypeTable::int32(Word Value) {
  return integer(of(Type::getInt32Ty(M.getContext())), 32, Value);
}

StorageClass TypeTable::storageClass(unsigned Space) {
  return LLVM_LIKELY(Space <= GenericSpace) ? *storageClassOf(Space)
                                            : findUnusualClass(Space);
}

StorageClass TypeTable::findUnusualClass(unsigned Space) {
  if (Space == CodeSpace && !Opts.shouldEmitFunctionPtrAddrSpace())
    return StorageClass::Function;
  std::optional<StorageClass> Class = storageClassOf(Space);
  if (!Class) {
    Diags.error(ErrorKind::InvalidLlvmModule,
                "address space " + Twine(Space) +
                    " has no storage class in SPIR-V",
                "use SPIR's address spaces: 0 private, 1 global, 2 constant, "
                "3 local and 4 generic");
    return StorageClass::Function;
  }
  // Both are parts of global memory, so it is safe to say no more than that.
  if ((Space == DeviceSpace || Space == HostSpace) && !Features.allows(*Class))
    return StorageClass::CrossWorkgroup;
  return *Class;
}

Id TypeTable::writePointer(Word Class, Id Pointee) {
  RecentPointer &Recent = findRecent(TypedPointers, Class, Pointee);
  if (!Recent.isFor(Class, Pointee))
    Recent = {Class, Pointee, Out.type(Op::TypePointer, {Class, Pointee})};
  return Recent.Result;
}

Id TypeTable::typedPointer(unsigned Space, Id Pointee) {
  if (Opts.shouldEmitFunctionPtrAddrSpace() && Space == PrivateSpace &&
      Out.declaration(Pointee).op() == Op::TypeFunction)
    Space = CodeSpace;
  return writePointer(Word(storageClass(Space)), Pointee);
}

Id TypeTable::untypedPointer(unsigned Space) {
  return Out.type(Op::TypeUntypedPointerKHR, {Word(storageClass(Space))});
}

Id TypeTable::writeUsualPointer(unsigned Space, Id Pointee) {
  // Drivers take an untyped pointer to these, and want to see what any other
  // pointer points to.
  constexpr Op Plain[] = {Op::TypeBool,    Op::TypeInt,
                          Op::TypeFloat,   Op::TypeStruct,
                          Op::TypePointer, Op::TypeUntypedPointerKHR};
  if (PrefersUntyped && is_contained(Plain, Out.declaration(Pointee).op()))
    return untypedPointer(Space);
  return typedPointer(Space, Pointee);
}

Id TypeTable::pointerLike(Id Like, Id Pointee) {
  Inst Type = Out.declaration(Like);
  Word Class = Type ? Type[1] : 0;
  return Pointee ? writePointer(Class, Pointee)
                 : Out.type(Op::TypeUntypedPointerKHR, {Class});
}

Id TypeTable::writePointee(PointeeNode N, unsigned Depth) {
  N = Pointees.root(N);
  if (N < NodeTypes.size() && NodeTypes[N])
    return NodeTypes[N];
  auto [Ty, Inner] = Pointees.resolve(N);
  if (!Ty || Depth > MaxPointerDepth)
    return ofPointee(BytePointee);
  if (Inner == BytePointee)
    return of(Ty);

  // A pointer, or arrays of them, with a pointee of its own.
  SmallVector<uint64_t, 2> Lengths;
  for (; Ty->isArrayTy(); Ty = Ty->getArrayElementType())
    Lengths.push_back(Ty->getArrayNumElements());
  Id Result =
      pointer(Ty->getPointerAddressSpace(), writePointee(Inner, Depth + 1));
  for (uint64_t Length : reverse(Lengths))
    Result = array(Result, Length);
  NodeTypes.resize(Pointees.size());
  return NodeTypes[N] = Result;
}

Id TypeTable::memberOf(Id Composite, uint64_t Index) const {
  Inst I = Out.declaration(Composite);
  if (I.op() != Op::TypeStruct)
    return I ? I[1] : 0;
  // A struct that fills its instruction goes on in the ones that follow it.
  for (++Index; Index >= I.size() && I.size() + 1 == MaxInstructionWords;) {
    Index -= I.size();
    I = Inst(I.data() + MaxInstructionWords);
  }
  return I[Index];
}

Id TypeTable::declare(Op Code, ArrayRef<Word> Ops) {
  Id Result = Out.type(Code, Ops);
  for (FamilyWriter *Family : Hooks.at(Moment::DeclaredType, Code))
    Family->noteType(Out.declaration(Result));
  return Result;
}

Id TypeTable::array(Id Element, uint64_t Length) {
  Type *Size = M.getDataLayout().getIntPtrType(M.getContext());
  unsigned Width = Size->getIntegerBitWidth();
  if (Length)
    return Out.type(Op::TypeArray, {Element, integer(of(Size), Width, Length)});
  if (!NoLength) {
    constexpr Word One[] = {1, 0};
    NoLength = Out.declare(Op::Constant, of(Size), ArrayRef(One, Width / 32));
    Out.name(NoLength, NoLengthName);
  }
  return Out.type(Op::TypeArray, {Element, NoLength});
}

Id TypeTable::writeInteger(unsigned Width) {
  if (Width == 1)
    return Out.type(Op::TypeBool);
  if (!isStandardWidth(Width) &&
      !(Width == 4 && Features.prefer(Capability::Int4TypeINTEL)) &&
      !Features.prefer(Capability::ArbitraryPrecisionIntegersINTEL))
    Diags.error(ErrorKind::InvalidBitWidth,
                Extension::SPV_INTEL_arbitrary_precision_integers,
                "core SPIR-V has no integer of " + Twine(Width) + " bits");
  return Out.type(Op::TypeInt, {Width, 0});
}

Id TypeTable::writeVector(Type *Ty) {
  Word Length = vectorLength(Ty);
  // Two extensions allow other lengths. Either will do, and one is enough.
  // Few drivers know the newer, so it comes first only if it is named.
  bool PrefersLong = Features.isNamed(Extension::SPV_EXT_long_vector) &&
                     !Features.uses(Capability::VectorAnyINTEL);
  if (!isStandardLength(Length) &&
      (PrefersLong || !Features.prefer(Capability::VectorAnyINTEL)))
    Features.require(Capability::LongVectorEXT);
  return Out.type(Op::TypeVector, {of(Ty->getScalarType()), Length});
}

Id TypeTable::writeStruct(Type *Ty) {
  auto *Struct = cast<StructType>(Ty);
  StringRef Name = Struct->hasName() ? Struct->getName() : "";
  if (Struct->isOpaque())
    return Out.type(Op::TypeOpaque, encodeString(Name));
  Operands Members;
  for (Type *Member : Struct->elements())
    Members.push_back(of(Member));
  // Two structs with the same members may differ in name or packing.
  Id Result = Out.declareComposite(Op::TypeStruct, 0, Members);
  Out.name(Result, Name);
  if (Struct->isPacked())
    Out.decorate(Result, Decoration::CPacked);
  return Result;
}

static bool isSoundImage(const TargetExtType &Ty) {
  // The highest Depth, Arrayed, MS and Sampled, which follow the dimensions.
  constexpr unsigned Most[] = {2, 1, 1, 2};
  if (Ty.getNumTypeParameters() != 1 || Ty.getNumIntParameters() < 5)
    return false;
  const Type *Texel = Ty.getTypeParameter(0);
  return (Texel->isVoidTy() || Texel->isFloatingPointTy() ||
          (Texel->isIntegerTy() && !Texel->isIntegerTy(1))) &&
         std::equal(std::begin(Most), std::end(Most),
                    Ty.int_params().begin() + 1, std::greater_equal<>());
}

/// The parameters of `target("spirv.Name", types..., integers...)` are the
/// operands of OpTypeName. An integer becomes a constant where an id is due.
Id TypeTable::writeOpaque(TargetExtType *Ty) {
  Op Code = opaqueOpcode(Ty);
  // An image that is joined to a sampler has the parameters of that image.
  if (Code != Op::TypeImage && hasTrait(Code, Trait::ImageType))
    return Out.type(Code,
                    {of(opaqueType(Ty->getContext(), Op::TypeImage,
                                   Ty->type_params(), Ty->int_params()))});

  Operands Ops;
  OperandCursor Cursor(findEntry(Code)->operands());
  bool Fits = Code != Op::Nop && !hasTrait(Code, Trait::NativeType) &&
              (Code != Op::TypeImage || isSoundImage(*Ty));
  auto Add = [&](Word W) {
    Ops.push_back(W);
    Fits &= !Cursor.atEnd() && Cursor.advance(W);
  };
  auto WantsId = [&] {
    return !Cursor.atEnd() && categoryOf(Cursor.kind()) == Category::Id;
  };
  for (Type *Param : Ty->type_params()) {
    Fits &= WantsId();
    Add(of(Param));
  }
  for (unsigned Param : Ty->int_params())
    Add(WantsId() ? int32(Param) : Param);
  if (!Fits || !Cursor.complete())
    Diags.error(ErrorKind::InvalidLlvmModule,
                printed(*Ty) + " is not a SPIR-V type");
  else if (std::string Fault = findFaultInType(*Ty); !Fault.empty())
    Diags.error(ErrorKind::InvalidInstruction,
                "in " + printed(*Ty) + ", " + Fault);
  else
    return declare(Code, Ops);
  return Out.type(Op::TypeVoid);
}

Id TypeTable::write(Type *Ty) {
  for (FamilyWriter *Family : Hooks.at(Moment::Type, Ty->getTypeID()))
    if (Id Result = Family->writeType(*this, Ty))
      return Result;
  switch (Ty->getTypeID()) {
  case Type::VoidTyID:
    return Out.type(Op::TypeVoid);
  case Type::HalfTyID:
  case Type::FloatTyID:
  case Type::DoubleTyID:
    return Out.type(Op::TypeFloat, {Ty->getScalarSizeInBits()});
  case Type::BFloatTyID:
    return Out.type(Op::TypeFloat, {16, Word(FPEncoding::BFloat16KHR)});
  case Type::IntegerTyID:
    return writeInteger(Ty->getIntegerBitWidth());
  case Type::FixedVectorTyID:
    return writeVector(Ty);
  case Type::ArrayTyID:
    return array(of(Ty->getArrayElementType()), Ty->getArrayNumElements());
  case Type::PointerTyID:
    return pointer(Ty->getPointerAddressSpace(), ofPointee(BytePointee));
  case Type::TypedPointerTyID: {
    auto *Pointer = cast<TypedPointerType>(Ty);
    return pointer(Pointer->getAddressSpace(), of(Pointer->getElementType()));
  }
  case Type::StructTyID:
    return writeStruct(Ty);
  case Type::FunctionTyID: {
    // The result comes first, then the parameters.
    Operands Ops;
    for (Type *Part : Ty->subtypes())
      Ops.push_back(of(Part));
    if (Ty->isFunctionVarArg())
      Diags.error(ErrorKind::UnsupportedVarArgFunction,
                  "the type " + printed(*Ty) +
                      " is variadic, which in SPIR-V only printf can be");
    return Out.type(Op::TypeFunction, Ops);
  }
  case Type::TargetExtTyID:
    return writeOpaque(cast<TargetExtType>(Ty));
  default:
    Diags.error(ErrorKind::InvalidModule,
                "SPIR-V has no type like " + printed(*Ty));
    return Out.type(Op::TypeVoid);
  }
}

Id TypeTable::add(Type *Ty) {
  SaveAndRestore Deeper(Nesting, Nesting + 1);
  KnownType New{Nesting > MaxNesting ? Out.type(Op::TypeVoid) : write(Ty)};
  // The recursion does not see the depth of parts that were written before.
  // This also keeps an access chain within SPIR-V's limit on indexes.
  if (Ty->isAggregateType() || Ty->isVectorTy())
    for (Type *Part : Ty->subtypes())
      New.Depth = std::max(New.Depth, Known.lookup(Part).Depth + 1);
  if (std::max(Nesting, New.Depth) > MaxNesting)
    Diags.error(ErrorKind::InvalidLlvmModule,
                "a type nests more than " + Twine(MaxNesting) + " deep");
  return (Known[Ty] = New).Result;
}

} // namespace spirv::writer

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Writer/Extensions/Extensions.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

StorageClass Writer::storageClass(unsigned Space) {
  // Both are parts of global memory.
  if ((Space == DeviceSpace || Space == HostSpace) &&
      !Features.allows(StorageClass::DeviceOnlyINTEL))
    Space = GlobalSpace;
  if (Space == CodeSpace && !Opts.shouldEmitFunctionPtrAddrSpace())
    Space = PrivateSpace;
  std::optional<StorageClass> Class = storageClassOf(Space);
  if (!Class)
    Diags.error(ErrorKind::InvalidLlvmModule,
                "address space " + Twine(Space) + " has no storage class");
  return Class.value_or(StorageClass::Function);
}

Id Writer::typedPointerType(unsigned Space, Id Pointee) {
  if (Opts.shouldEmitFunctionPtrAddrSpace() && Space == PrivateSpace &&
      Out.declaration(Pointee).op() == Op::TypeFunction)
    Space = CodeSpace;
  return Out.type(Op::TypePointer, {Word(storageClass(Space)), Pointee});
}

Id Writer::pointerLike(Id Pointer, Id Pointee) {
  Inst Type = Out.declaration(Pointer);
  Word Class = Type ? Type[1] : 0;
  return Pointee ? Out.type(Op::TypePointer, {Class, Pointee})
                 : Out.type(Op::TypeUntypedPointerKHR, {Class});
}

Id Writer::pointerType(unsigned Space, Id Pointee) {
  // Drivers' support for the extension stops at these, and at functions.
  Op Code = Out.declaration(Pointee).op();
  bool IsPlain =
      is_contained({Op::TypeBool, Op::TypeInt, Op::TypeFloat, Op::TypeStruct,
                    Op::TypePointer, Op::TypeUntypedPointerKHR},
                   Code);
  return Untyped && IsPlain ? untypedPointerType(Space)
                            : typedPointerType(Space, Pointee);
}

Id Writer::untypedPointerType(unsigned Space) {
  return Out.type(Op::TypeUntypedPointerKHR, {Word(storageClass(Space))});
}

Id Writer::pointeeOf(Id Pointer) const {
  Inst I = Out.declaration(Pointer);
  return I.op() == Op::TypePointer ? I[2] : 0;
}

Id Writer::memberType(Id Composite, uint64_t Index) const {
  Inst I = Out.declaration(Composite);
  if (I.op() != Op::TypeStruct)
    return I ? I[1] : 0;
  // The rest of a long struct follows it.
  for (; Index + 1 >= I.size() && I.size() + 1 == MaxInstructionWords;) {
    Index -= I.size() - 1;
    I = Inst(I.data() + MaxInstructionWords);
    if (Index < I.size())
      return I[Index];
    ++Index;
  }
  return I[Index + 1];
}

/// SPIR-V has no array without elements.
Id Writer::arrayType(Id Element, uint64_t Length) {
  Type *Size = M.getDataLayout().getIntPtrType(M.getContext());
  Id Count = integer(type(Size), Size->getIntegerBitWidth(),
                     std::max<uint64_t>(Length, 1));
  return Out.type(Op::TypeArray, {Element, Count});
}

Id Writer::pointee(PointerTypes::Node N, unsigned Depth) {
  N = Pointers.root(N);
  if (N >= NodeTypes.size())
    NodeTypes.resize(Pointers.size());
  if (Id Known = NodeTypes[N].Pointee)
    return Known;
  auto [Ty, Inner] = Pointers.resolve(N);
  if (!Ty || Depth > PointerTypes::MaxDepth)
    return pointee(0);
  if (!Inner)
    return NodeTypes[N].Pointee = type(Ty);

  SmallVector<uint64_t, 2> Lengths;
  for (; Ty->isArrayTy(); Ty = Ty->getArrayElementType())
    Lengths.push_back(Ty->getArrayNumElements());
  Id Result =
      pointerType(Ty->getPointerAddressSpace(), pointee(Inner, Depth + 1));
  for (uint64_t Length : reverse(Lengths))
    Result = arrayType(Result, Length);
  return NodeTypes[N].Pointee = Result;
}

Id Writer::inferredType(const Value *V) {
  Type *Ty = V->getType();
  if (!Ty->isPointerTy())
    return type(Ty);
  PointerTypes::Node N = Pointers.root(Pointers.of(V));
  Id Pointee = pointee(N);
  NodeType &Known = NodeTypes[N];
  unsigned Space = Ty->getPointerAddressSpace();
  if (!Known.Pointer || Known.Space != Space) {
    Known.Pointer = pointerType(Space, Pointee);
    Known.Space = Space;
  }
  return Known.Pointer;
}

/// Whether LLVM has a type of its own for this.
static bool isNative(Op Code) {
  return (Code >= Op::TypeVoid && Code <= Op::TypeMatrix) ||
         (Code >= Op::TypeArray && Code <= Op::TypeFunction) ||
         Code == Op::TypeForwardPointer || Code == Op::TypeUntypedPointerKHR;
}

static bool isSoundImage(const TargetExtType &Ty) {
  // Depth, Arrayed, MS and Sampled follow the dimensions.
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
Id Writer::opaque(TargetExtType *Ty) {
  Op Code = opaqueOpcode(Ty);
  Operands Ops;
  if (Code == Op::TypeSampledImage || Code == Op::TypeVmeImageINTEL)
    return Out.type(Code,
                    {type(opaqueType(Ty->getContext(), Op::TypeImage,
                                     Ty->type_params(), Ty->int_params()))});
  OperandCursor Cursor(findEntry(Code)->operands());
  bool Fits = Code != Op::Nop && !isNative(Code) &&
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
    Add(type(Param));
  }
  for (unsigned Param : Ty->int_params())
    Add(WantsId() ? int32(Param) : Param);
  if (Fits && Code == Op::TypeCooperativeMatrixKHR && !Ops.empty())
    requireForMatrix(*this, Ops[0]);
  if (Fits && Cursor.complete())
    return Out.type(Code, Ops);
  Diags.error(ErrorKind::InvalidLlvmModule,
              printed(*Ty) + " is not a SPIR-V type");
  return Out.type(Op::TypeVoid);
}

Id Writer::newType(Type *Ty) {
  switch (Ty->getTypeID()) {
  case Type::VoidTyID:
    return Out.type(Op::TypeVoid);
  case Type::HalfTyID:
  case Type::FloatTyID:
  case Type::DoubleTyID:
    return Out.type(Op::TypeFloat, {Ty->getScalarSizeInBits()});
  case Type::BFloatTyID:
    return Out.type(Op::TypeFloat, {16, Word(FPEncoding::BFloat16KHR)});
  case Type::IntegerTyID: {
    Word Width = Ty->getIntegerBitWidth();
    if (Width == 1)
      return Out.type(Op::TypeBool);
    if (!isStandardWidth(Width) &&
        !(Width == 4 && Features.prefer(Capability::Int4TypeINTEL)) &&
        !Features.prefer(Capability::ArbitraryPrecisionIntegersINTEL))
      Diags.error(ErrorKind::InvalidBitWidth, Twine(Width),
                  "allow --spirv-ext=+SPV_INTEL_arbitrary_precision_integers");
    return Out.type(Op::TypeInt, {Width, 0});
  }
  case Type::FixedVectorTyID: {
    Word Length = cast<FixedVectorType>(Ty)->getNumElements();
    if (Ty->isPtrOrPtrVectorTy())
      Features.require(Capability::MaskedGatherScatterINTEL);
    if (!isStandardLength(Length))
      requireForVectorLength(*this);
    return Out.type(Op::TypeVector, {type(Ty->getScalarType()), Length});
  }
  case Type::ArrayTyID:
    return arrayType(type(Ty->getArrayElementType()),
                     Ty->getArrayNumElements());
  case Type::PointerTyID:
    return pointerType(Ty->getPointerAddressSpace(), pointee(0));
  case Type::TypedPointerTyID: {
    auto *Pointer = cast<TypedPointerType>(Ty);
    return pointerType(Pointer->getAddressSpace(),
                       type(Pointer->getElementType()));
  }
  case Type::StructTyID: {
    auto *Struct = cast<StructType>(Ty);
    StringRef Name = Struct->hasName() ? Struct->getName() : "";
    if (Struct->isOpaque())
      return Out.type(Op::TypeOpaque, encodeString(Name));
    Operands Ops;
    for (Type *Member : Struct->elements())
      Ops.push_back(type(Member));
    Id Result = declareLong(Op::TypeStruct, 0, Ops, /*Shared=*/false);
    Out.name(Result, Name);
    if (Struct->isPacked())
      Out.decorate(Result, Decoration::CPacked);
    return Result;
  }
  case Type::FunctionTyID: {
    Operands Ops;
    for (Type *Part : Ty->subtypes())
      Ops.push_back(type(Part));
    if (Ty->isFunctionVarArg())
      Diags.error(ErrorKind::UnsupportedVarArgFunction, "");
    return Out.type(Op::TypeFunction, Ops);
  }
  case Type::TargetExtTyID:
    return opaque(cast<TargetExtType>(Ty));
  default:
    if (Ty->isTokenTy() && Features.allows(Op::TypeTokenINTEL))
      return Out.type(Op::TypeTokenINTEL);
    Diags.error(ErrorKind::InvalidModule,
                "LLVM module contains " + printed(*Ty) +
                    " type, which doesn't have a counterpart in SPIR-V");
    return Out.type(Op::TypeVoid);
  }
}

Id Writer::type(Type *Ty) {
  if (Id Known = Types.lookup(Ty))
    return Known;
  Nested Level(*this);
  Id Result = Level ? newType(Ty) : Out.type(Op::TypeVoid);
  return Types[Ty] = Result;
}

} // namespace spirv

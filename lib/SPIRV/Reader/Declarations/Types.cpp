// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// One function for each kind of type.

#include "Reader/Declarations/Types.h"

#include "llvm/IR/DerivedTypes.h"

namespace spirv {

/// Low enough that no offset within a type overflows.
constexpr uint64_t MaxTypeBytes = uint64_t(1) << 48;
constexpr const char *TooLarge = "a type has more than 2^48 bytes";

/// A type that can be a member of another, or a parameter.
static Type *sizedType(const IdTable &Ids, Id I) {
  Type *Ty = Ids.type(I);
  return Ids.context().check(
             Ty->isSized(),
             "a member or a parameter must be of a type with a size")
             ? Ty
             : Type::getInt8Ty(Ty->getContext());
}

static Type *readInteger(ReadContext &C, Word Width) {
  if (!Width || Width > MaxIntegerWidth)
    return C.fail("an integer cannot have " + Twine(Width) + " bits");
  return IntegerType::get(C.llvm(), Width);
}

/// Extensions/SmallFloats has taken the floats of 8 and 4 bits before this.
static Type *readFloat(ReadContext &C, const Step &S) {
  LLVMContext &Ctx = C.llvm();
  bool HasEncoding = S.Ops.size() > 1;
  if (HasEncoding && FPEncoding(S[1]) == FPEncoding::BFloat16KHR)
    return Type::getBFloatTy(Ctx);
  for (Type *Ty :
       {Type::getHalfTy(Ctx), Type::getFloatTy(Ctx), Type::getDoubleTy(Ctx)})
    if (!HasEncoding && Ty->getScalarSizeInBits() == S[0])
      return Ty;
  return C.fail("there is no such floating-point type of " + Twine(S[0]) +
                " bits");
}

static Type *readVector(ReadContext &C, Type *Lane, uint64_t Length) {
  if (!Lane->isIntegerTy() && !Lane->isFloatingPointTy() &&
      !Lane->isPointerTy())
    return C.fail("a vector's lanes must be numbers, booleans or pointers");
  if (!Length || Length > MaxVectorLength)
    return C.fail("a vector cannot have " + Twine(Length) + " lanes");
  return FixedVectorType::get(Lane, Length);
}

/// A matrix is an array of its columns.
static Type *readMatrix(ReadContext &C, Type *Column, Word Columns) {
  if (!Column->isVectorTy())
    return C.fail("a matrix's columns must be vectors");
  if (!Columns || Columns > MaxMatrixColumns)
    return C.fail("a matrix cannot have " + Twine(Columns) + " columns");
  return ArrayType::get(Column, Columns);
}

static Type *readArray(const IdTable &Ids, const Step &S) {
  ReadContext &C = Ids.context();
  std::optional<uint64_t> Length = Ids.findInteger(S[1]);
  if (!Length)
    return C.fail("an array's length must be a constant");
  Type *Element = sizedType(Ids, S[0]);
  if (SaturatingMultiply(*Length, allocSize(C.layout(), Element)) >
      MaxTypeBytes)
    return C.fail(TooLarge);
  return ArrayType::get(Element, *Length);
}

static Type *readStruct(const IdTable &Ids, const Step &S) {
  ReadContext &C = Ids.context();
  SmallVector<Type *, 16> Members;
  uint64_t Bytes = 0;
  for (Id Member : Ids.continuedOperands(S)) {
    Members.push_back(sizedType(Ids, Member));
    Bytes = SaturatingAdd(Bytes, allocSize(C.layout(), Members.back()));
  }
  if (Bytes > MaxTypeBytes)
    return C.fail(TooLarge);
  StringRef Name = C.annotations().name(S.Result);
  bool Packed = C.annotations().find(S.Result, Decoration::CPacked).has_value();
  return StructType::create(C.llvm(), Members,
                            Name.empty() ? "structtype" : Name, Packed);
}

static Type *readPointer(ReadContext &C, const Step &S) {
  std::optional<unsigned> Space = addressSpaceOf(StorageClass(S[0]));
  if (!Space)
    return C.fail("kernels have no storage class " + spell(StorageClass(S[0])));
  // A producer that has no storage class for code puts a pointer to
  // a function in the class Function.
  bool PointsToCode = *Space == PrivateSpace && S.Code == Op::TypePointer &&
                      C.input().definition(S[1]).op() == Op::TypeFunction;
  return C.pointerType(PointsToCode ? CodeSpace : AddressSpace(*Space));
}

static Type *readFunctionType(const IdTable &Ids, const Step &S) {
  // A token has no size, but can be passed and returned.
  auto PassedType = [&](Id I) {
    return Ids.type(I)->isTokenTy() ? Ids.type(I) : sizedType(Ids, I);
  };
  SmallVector<Type *, 8> Parameters;
  for (Id Parameter : S.from(1))
    Parameters.push_back(PassedType(Parameter));
  Type *Result = Ids.type(S[0]);
  return FunctionType::get(Result->isVoidTy() ? Result : PassedType(S[0]),
                           Parameters, /*isVarArg=*/false);
}

Type *readImageWrapper(const IdTable &Ids, const Step &S) {
  auto *Image = dyn_cast<TargetExtType>(Ids.type(S[0]));
  if (!Image)
    return Ids.context().fail("the type must be made from an image type");
  return opaqueType(Image->getContext(), S.Code, Image->type_params(),
                    Image->int_params());
}

/// Any other type is `target("spirv.Name")`, with its operands for parameters.
static Type *readOpaque(const IdTable &Ids, const Step &S) {
  ReadContext &C = Ids.context();
  const Entry &E = *findEntry(S.Code);
  if (!E.has(Trait::DeclaresType) || !S.Result || !E.is(Entry::ForKernels))
    return C.fail("Op" + E.name() +
                  " cannot be among the declarations of an OpenCL module");
  SmallVector<Type *, 1> Types;
  SmallVector<unsigned, 8> Literals;
  auto AddOperand = [&](Kind K, ArrayRef<Word> W) {
    if (categoryOf(K) != Category::Id)
      return Literals.push_back(W[0]);
    if (std::optional<uint64_t> Known = Ids.findInteger(W[0]))
      return Literals.push_back(*Known);
    Types.push_back(Ids.type(W[0]));
    C.check(!Types.back()->getNumContainedTypes(),
            "an opaque type's parameter must be a scalar type or an integer "
            "constant");
  };
  C.check(walkOperands(E.operands(), S.Ops, AddOperand),
          "the type has too few operands or too many");
  // An image's access is optional, and comes last.
  constexpr size_t ImageLiterals = 7;
  if (S.Code == Op::TypeImage)
    Literals.resize(ImageLiterals, unsigned(AccessQualifier::ReadOnly));
  return opaqueType(C.llvm(), S.Code, Types, Literals);
}

Type *readType(const IdTable &Ids, const Step &S) {
  ReadContext &C = Ids.context();
  switch (S.Code) {
  case Op::TypeVoid:
    return Type::getVoidTy(C.llvm());
  case Op::TypeBool:
    return Type::getInt1Ty(C.llvm());
  case Op::TypeInt:
    return readInteger(C, S[0]);
  case Op::TypeFloat:
    return readFloat(C, S);
  case Op::TypeVector:
    return readVector(C, Ids.type(S[0]), S[1]);
  case Op::TypeVectorIdEXT:
    if (std::optional<uint64_t> Length = Ids.findInteger(S[1]))
      return readVector(C, Ids.type(S[0]), *Length);
    return C.fail("a vector's length must be a constant");
  case Op::TypeMatrix:
    return readMatrix(C, Ids.type(S[0]), S[1]);
  case Op::TypeArray:
    return readArray(Ids, S);
  case Op::TypeRuntimeArray:
    return ArrayType::get(sizedType(Ids, S[0]), 0);
  case Op::TypeStruct:
    return readStruct(Ids, S);
  case Op::TypeOpaque:
    return StructType::create(C.llvm(), decodeString(S.Ops));
  case Op::TypePointer:
  case Op::TypeUntypedPointerKHR:
    return readPointer(C, S);
  case Op::TypeFunction:
    return readFunctionType(Ids, S);
  case Op::TypeSampledImage:
    return readImageWrapper(Ids, S);
  default:
    return readOpaque(Ids, S);
  }
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Reader/Reader.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

Type *Reader::type(Id I) {
  if (I < Types.size() && Types[I])
    return Types[I];
  fail("%" + Twine(I) + " is not a type");
  return IR->getInt8Ty();
}

/// A type that can be a member of another.
Type *Reader::sizedType(Id I) {
  Type *Ty = type(I);
  return check(Ty->isSized(), "a type with no size cannot be a member")
             ? Ty
             : IR->getInt8Ty();
}

uint64_t Reader::bytesOf(Type *Ty) const {
  return allocSize(M.getDataLayout(), Ty);
}

Id Reader::typeIdOf(Id I) const {
  Inst Definition = In.definition(I);
  return Definition && findEntry(Definition.op())->is(Entry::HasType)
             ? Definition[0]
             : 0;
}

Type *Reader::pointee(Id Pointer) {
  Inst Definition = In.definition(Pointer);
  return Definition.op() == Op::TypePointer ? type(Definition[2]) : nullptr;
}

/// OpenCL's drivers have these as pointers.
static bool isMotionEstimationType(Op Code) {
  return Code >= Op::TypeAvcImePayloadINTEL &&
         Code <= Op::TypeAvcSicResultINTEL;
}

Type *Reader::typeWithPointee(Id I, unsigned Depth) {
  constexpr unsigned MaxDepth = 8;
  Inst Definition = In.definition(I);
  Type *Ty = type(I);
  if (Ty->isPointerTy() && isMotionEstimationType(Definition.op()))
    return opaqueType(Ctx, Definition.op());
  if (Definition.op() != Op::TypePointer || Depth == MaxDepth || Diags.failed())
    return Ty;
  Type *Pointee = typeWithPointee(Definition[2], Depth + 1);
  return TypedPointerType::get(Pointee->isVoidTy() ? IR->getInt8Ty() : Pointee,
                               Ty->getPointerAddressSpace());
}

/// The operands become the parameters of `target("spirv.Name")`.
Type *Reader::opaque(const Step &S) {
  const Entry &E = *findEntry(S.Code);
  if (!E.name().starts_with("Type") || !S.Result || !E.is(Entry::ForKernels))
    return fail("Op" + E.name() + " has no place here in an OpenCL module");
  if (isMotionEstimationType(S.Code) && !isFriendly())
    return IR->getPtrTy();
  if (S.Code == Op::TypeSampledImage || S.Code == Op::TypeVmeImageINTEL) {
    auto *Image = dyn_cast<TargetExtType>(type(S[0]));
    return check(Image) ? opaqueType(Ctx, S.Code, Image->type_params(),
                                     Image->int_params())
                        : nullptr;
  }
  SmallVector<Type *, 1> Params;
  SmallVector<unsigned, 8> Literals;
  check(walkOperands(
            E.operands(), S.Ops,
            [&](Kind K, ArrayRef<Word> W) {
              if (categoryOf(K) != Category::Id)
                Literals.push_back(W[0]);
              else if (std::optional<uint64_t> Known = integer(W[0]))
                Literals.push_back(*Known);
              else
                check(!Params.emplace_back(type(W[0]))->getNumContainedTypes(),
                      "a type cannot have this parameter");
            }),
        "the operands do not fit the type");
  if (S.Code == Op::TypeImage)
    Literals.resize(7, unsigned(AccessQualifier::ReadOnly));
  return opaqueType(Ctx, S.Code, Params, Literals);
}

Type *Reader::newType(const Step &S) {
  constexpr const char *TooLarge = "a type has more than 2^48 bytes";
  switch (S.Code) {
  case Op::TypeVoid:
    return IR->getVoidTy();
  case Op::TypeBool:
    return IR->getInt1Ty();
  case Op::TypeInt:
    if (!S[0] || S[0] > MaxIntegerWidth)
      return fail("an integer cannot have " + Twine(S[0]) + " bits");
    HasSmallNumbers |= S[0] == 4;
    return IR->getIntNTy(S[0]);
  case Op::TypeTokenINTEL:
    NeedsVerifier = true;
    return Type::getTokenTy(Ctx);
  case Op::TypeFloat:
    if (S.Ops.size() > 1 && FPEncoding(S[1]) == FPEncoding::BFloat16KHR)
      return IR->getBFloatTy();
    // LLVM holds the bits of these in integers.
    if (S.Ops.size() > 1 && (S[0] == 8 || S[0] == 4) &&
        findEntry(FPEncoding(S[1]))) {
      HasSmallNumbers = true;
      return IR->getIntNTy(S[0]);
    }
    for (Type *Ty : {IR->getHalfTy(), IR->getFloatTy(), IR->getDoubleTy()})
      if (S.Ops.size() == 1 && Ty->getScalarSizeInBits() == S[0])
        return Ty;
    return fail("there is no such floating-point type of " + Twine(S[0]) +
                " bits");
  case Op::TypeVector: {
    Type *Lane = type(S[0]);
    bool IsScalar =
        Lane->isIntegerTy() || Lane->isFloatingPointTy() || Lane->isPointerTy();
    if (!check(IsScalar && S[1] && S[1] <= MaxVectorLength,
               "a vector cannot be this"))
      return nullptr;
    return FixedVectorType::get(Lane, S[1]);
  }
  case Op::TypeMatrix:
    if (!check(type(S[0])->isVectorTy() && S[1] && S[1] <= 16,
               "a matrix cannot be this"))
      return nullptr;
    return ArrayType::get(type(S[0]), S[1]);
  case Op::TypeArray: {
    std::optional<uint64_t> Length = integer(S[1]);
    if (!check(Length.has_value(), "an array's length must be a constant"))
      return nullptr;
    Type *Element = sizedType(S[0]);
    if (!check(SaturatingMultiply(*Length, bytesOf(Element)) <= MaxTypeBytes,
               TooLarge))
      return nullptr;
    return ArrayType::get(Element, *Length);
  }
  case Op::TypeRuntimeArray:
    return ArrayType::get(sizedType(S[0]), 0);
  case Op::TypeStruct: {
    SmallVector<Type *, 16> Members;
    uint64_t Bytes = 0;
    for (Id Member : continuedOperands(S))
      Bytes = SaturatingAdd(Bytes,
                            bytesOf(Members.emplace_back(sizedType(Member))));
    if (!check(Bytes <= MaxTypeBytes, TooLarge))
      return nullptr;
    StringRef Name = Notes.name(S.Result);
    return StructType::create(
        Ctx, Members, Name.empty() ? "structtype" : Name,
        Notes.find(S.Result, Decoration::CPacked).has_value());
  }
  case Op::TypeOpaque:
    return StructType::create(Ctx, decodeString(S.Ops));
  case Op::TypePointer:
  case Op::TypeUntypedPointerKHR: {
    std::optional<unsigned> Space = addressSpaceOf(StorageClass(S[0]));
    if (!Space)
      return fail("kernels have no storage class " + spell(StorageClass(S[0])));
    if (*Space == CodeSpace ||
        (*Space == PrivateSpace && S.Code == Op::TypePointer &&
         In.definition(S[1]).op() == Op::TypeFunction))
      Space = Opts.shouldEmitFunctionPtrAddrSpace() ? CodeSpace : PrivateSpace;
    return IR->getPtrTy(*Space);
  }
  case Op::TypeFunction: {
    SmallVector<Type *, 8> Params;
    for (Id Param : S.from(1))
      Params.push_back(type(Param)->isTokenTy() ? type(Param)
                                                : sizedType(Param));
    Type *Result = type(S[0]);
    return FunctionType::get(
        Result->isVoidTy() || Result->isTokenTy() ? Result : sizedType(S[0]),
        Params,
        /*isVarArg=*/false);
  }
  default:
    return opaque(S);
  }
}

} // namespace spirv

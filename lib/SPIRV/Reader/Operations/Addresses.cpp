// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Access chains, and the other arithmetic on pointers.

#include "Builtins/BuiltinBuilder.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/TypedPointerType.h"

namespace spirv {

Type *findPointee(Site &At, Id Pointer) {
  const IdTable &Ids = At.ids();
  Inst Definition = At.context().input().definition(Pointer);
  if (Definition.op() == Op::UntypedVariableKHR && Definition[3])
    return Ids.inMemory(Ids.type(Definition[3]));
  if (Type *Known = Ids.pointee(Ids.typeIdOf(Pointer)))
    return Known;
  Value *V = At.value(Pointer);
  if (auto *Cast = dyn_cast<AddrSpaceCastInst>(V))
    V = Cast->getPointerOperand();
  if (auto *Variable = dyn_cast<AllocaInst>(V))
    return Variable->getAllocatedType();
  auto *GEP = dyn_cast<GEPOperator>(V);
  return GEP ? GEP->getResultElementType() : nullptr;
}

/// A cooperative matrix is a target extension type, which getelementptr cannot
/// index. So the access chain becomes a call to `__spirv_AccessChain`.
static Value *addressInMatrix(Site &At, const Step &S, Value *Base,
                              Type *Matrix, ArrayRef<Id> Indices) {
  Type *Pointer =
      TypedPointerType::get(Matrix, Base->getType()->getPointerAddressSpace());
  Operation O{S.Code, S.Ty, {{Base, {Pointer}}}};
  append_range(O.Args, readArguments(At, Indices));
  if (!At.checkResult(S.Ty->isPointerTy(), S.Ty, "a pointer") || At.failed())
    return nullptr;
  return At.builtins().friendly(O);
}

/// The type of the member of \p Ty at \p Index. For a struct, \p Index is
/// changed to the i32 that getelementptr needs. Null after an error.
static Type *stepInto(Site &At, Type *Ty, Value *&Index) {
  // LLVM takes only 32 bits for the index of a struct's member.
  if (std::optional<uint64_t> Member = constantOf(Index);
      Member && Ty->isStructTy())
    Index = At.context().int32(std::min<uint64_t>(*Member, UINT32_MAX));
  // LLVM packs such lanes into bits.
  if (Ty->isVectorTy() && Ty->getScalarSizeInBits() % 8)
    return At.fail(
        "a lane of " + describeType(Ty) +
        " has no address, because it is not a whole number of bytes");
  Type *Member = GetElementPtrInst::getTypeAtIndex(Ty, Index);
  return Member ? Member
                : At.fail("an index of the access chain names no member of " +
                          describeType(Ty));
}

Value *readAccessChain(Site &At, const Step &S) {
  const IdTable &Ids = At.ids();
  const Entry &E = *findEntry(S.Code);
  bool Untyped = E.has(Trait::NamesBaseType);
  bool HasElement = E.has(Trait::IndexesBase);
  assert(E.has(Trait::AccessChain) && "the instruction is an access chain");
  Value *Base = At.pointer(S[Untyped ? 1 : 0]);
  ArrayRef<Id> Operands = S.from(Untyped ? 2 : 1);
  Type *Source =
      Untyped ? Ids.inMemory(Ids.type(S[0])) : Ids.pointee(Ids.typeIdOf(S[0]));
  if (!Source || !Source->isSized())
    return At.fail(
        "the base of an access chain must point to a type with a size");
  if (Source->isTargetExtTy() && !HasElement && !Operands.empty())
    return addressInMatrix(At, S, Base, Source, Operands);

  // The first index of a getelementptr steps over whole objects. Only
  // OpPtrAccessChain and its kin have such an index, so the others get a zero.
  SmallVector<Value *, 4> Indices;
  if (!HasElement)
    Indices.push_back(At.context().int32(0));
  Type *Ty = Source;
  for (Id Operand : Operands) {
    Value *Index = At.integer(Operand);
    if (At.failed())
      return nullptr;
    if (!Indices.empty())
      Ty = stepInto(At, Ty, Index);
    if (!Ty)
      return nullptr;
    Indices.push_back(Index);
  }
  return At.builder().CreateGEP(Source, Base, Indices, "",
                                E.has(Trait::InBounds));
}

Value *readSizeOf(Site &At, const Step &S) {
  // A workaround for modules that give OpSizeOf the pointer's type in place of
  // a pointer, which the Khronos translator's reader takes.
  Type *Ty = At.ids().pointee(S[0]);
  if (!Ty)
    Ty = findPointee(At, S[0]);
  if (!At.checkOperand(Ty && Ty->isSized(), S[0],
                       "a pointer to a type with a size") ||
      !At.checkResult(S.Ty->isIntegerTy(), S.Ty, "an integer"))
    return nullptr;
  APInt Bytes(64, allocSize(At.context().layout(), Ty));
  return At.builder().getInt(Bytes.zextOrTrunc(S.Ty->getIntegerBitWidth()));
}

Value *readPointerDifference(Site &At, const Step &S) {
  IRBuilderBase &IR = At.builder();
  // The difference of untyped pointers is in bytes.
  Type *Unit = At.ids().pointee(At.ids().typeIdOf(S[0]));
  if (!Unit)
    Unit = IR.getInt8Ty();
  if (!At.checkOperand(Unit->isSized(), S[0],
                       "a pointer to a type with a size") ||
      !At.checkResult(S.Ty->isIntegerTy(), S.Ty, "an integer"))
    return nullptr;
  Value *Left = At.pointer(S[0]), *Right = At.value(S[1], Left->getType());
  return IR.CreateSExtOrTrunc(IR.CreatePtrDiff(Unit, Left, Right), S.Ty);
}

} // namespace spirv

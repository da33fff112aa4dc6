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

/// LLVM cannot see into a cooperative matrix, so a builtin finds its element.
static Value *addressInMatrix(Site &At, const Step &S, Value *Base,
                              Type *Matrix, ArrayRef<Id> Indices) {
  Type *Pointer =
      TypedPointerType::get(Matrix, Base->getType()->getPointerAddressSpace());
  Operation O{S.Code, S.Ty, {{Base, {Pointer}}}};
  append_range(O.Args, readArguments(At, Indices));
  if (!At.check(S.Ty->isPointerTy()) || At.failed())
    return nullptr;
  return At.builtins().friendly(O);
}

/// Steps from \p Ty into its member at \p Index, which becomes what LLVM takes
/// there. Null after an error.
static Type *stepInto(Site &At, Type *Ty, Value *&Index) {
  // LLVM takes only 32 bits for the index of a struct's member.
  if (std::optional<uint64_t> Member = constantOf(Index);
      Member && Ty->isStructTy())
    Index = At.context().int32(std::min<uint64_t>(*Member, UINT32_MAX));
  // LLVM packs such lanes into bits.
  if (Ty->isVectorTy() && Ty->getScalarSizeInBits() % 8)
    return At.fail("a lane that is not whole bytes has no address");
  Type *Member = GetElementPtrInst::getTypeAtIndex(Ty, Index);
  return Member ? Member : At.fail("an index leads nowhere");
}

Value *readAccessChain(Site &At, const Step &S) {
  const IdTable &Ids = At.ids();
  const Entry &E = *findEntry(S.Code);
  bool Untyped = E.has(Trait::NamesBaseType);
  bool HasElement = E.has(Trait::IndexesBase);
  Value *Base = At.pointer(S[Untyped ? 1 : 0]);
  ArrayRef<Id> Operands = S.from(Untyped ? 2 : 1);
  Type *Source =
      Untyped ? Ids.inMemory(Ids.type(S[0])) : Ids.pointee(Ids.typeIdOf(S[0]));
  if (!Source || !Source->isSized())
    return At.fail("the base points to no type with a size");
  if (Source->isTargetExtTy() && !HasElement && !Operands.empty())
    return addressInMatrix(At, S, Base, Source, Operands);

  // LLVM's first index is always the element.
  SmallVector<Value *, 4> Indices;
  if (!HasElement)
    Indices.push_back(At.context().int32(0));
  Type *Ty = Source;
  for (Id Operand : Operands) {
    Value *Index = At.value(Operand);
    if (!Index->getType()->isIntegerTy())
      return At.fail("an index must be an integer");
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
  if (!At.check(Ty && Ty->isSized() && S.Ty->isIntegerTy()))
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
  if (!At.check(Unit->isSized() && S.Ty->isIntegerTy()))
    return nullptr;
  Value *Left = At.pointer(S[0]), *Right = At.value(S[1], Left->getType());
  return IR.CreateSExtOrTrunc(IR.CreatePtrDiff(Unit, Left, Right), S.Ty);
}

} // namespace spirv

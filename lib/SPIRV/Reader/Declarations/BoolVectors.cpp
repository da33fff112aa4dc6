// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finds out whether a module points into a vector of bools, and chooses the
// types that its memory then has.

#include "Reader/Declarations/BoolVectors.h"
#include "IR/Values.h"

#include "llvm/IR/DerivedTypes.h"

namespace spirv {

/// Whether \p Code is an access chain whose operands \p Ops lead to a bool in a
/// vector. No type need have been read yet.
static bool pointsToBoolLane(const IdTable &Ids, Op Code, ArrayRef<Word> Ops) {
  const ParsedModule &In = Ids.context().input();
  const Entry *E = findEntry(Code);
  if (!E || !E->has(Trait::AccessChain))
    return false;
  bool Untyped = E->has(Trait::NamesBaseType);
  size_t FirstIndex = 1 + Untyped + E->has(Trait::IndexesBase);
  if (Ops.size() <= FirstIndex)
    return false;
  Inst Part = In.definition(Untyped ? Ops[0] : Ids.typeIdOf(Ops[0]));
  if (Part.op() == Op::TypePointer && !Untyped)
    Part = In.definition(Part[2]);
  bool IsLane = false;
  for (Id Index : Ops.drop_front(FirstIndex)) {
    Inst Number = In.definition(Index);
    if (!Part || !Number)
      return false;
    IsLane = Part.op() == Op::TypeVector || Part.op() == Op::TypeVectorIdEXT;
    size_t Member = Part.op() == Op::TypeStruct ? Number[2] : 0;
    Part = In.definition(Part[1 + Member]);
  }
  return IsLane && Part.op() == Op::TypeBool;
}

static bool anyPointsToBoolLane(const IdTable &Ids) {
  const ParsedModule &In = Ids.context().input();
  // Few modules have a type for such a pointer, and the rest need no search.
  if (none_of(Ids.context().index().declarations(), [&](Inst I) {
        return I.op() == Op::TypeUntypedPointerKHR ||
               (I.op() == Op::TypePointer &&
                In.definition(I[2]).op() == Op::TypeBool);
      }))
    return false;
  return any_of(In.instructions(), [&](Inst I) {
    return I.op() == Op::SpecConstantOp
               ? pointsToBoolLane(Ids, Op(I[2]), I.from(3))
               : pointsToBoolLane(Ids, I.op(), I.from(2));
  });
}

void BoolVectors::noteType(Type *Ty) {

  bool IsBoolVector = Ty->isVectorTy() && Ty->isIntOrIntVectorTy(1);
  if (IsBoolVector && !AreArrays)
    AreArrays = anyPointsToBoolLane(Ids);
  if (!AreArrays.value_or(false) || !(IsBoolVector || Ty->isAggregateType()))
    return;
  // A type's parts are declared before it, so they have their forms already.
  SmallVector<Type *, 8> Parts;
  for (Type *Part : Ty->subtypes())
    Parts.push_back(Ids.inMemory(Part));
  if (!IsBoolVector && ArrayRef(Parts) == Ty->subtypes())
    return;
  if (auto *Struct = dyn_cast<StructType>(Ty))
    Ids.setMemoryType(
        Ty, StructType::create(Parts, (Struct->getName() + ".unpacked").str(),
                               Struct->isPacked()));
  else
    Ids.setMemoryType(Ty, ArrayType::get(Parts[0], numMembers(Ty)));
}

void BoolVectors::refuseSharing() const {
  if (!AreArrays.value_or(false))
    return;
  ReadContext &C = Ids.context();
  auto IsShared = [&](Id Symbol, Id TypeId) {
    Inst Pointer = C.input().definition(TypeId);
    return Pointer.op() == Op::TypePointer &&
           Ids.pointee(TypeId) != Ids.type(Pointer[2]) &&
           C.annotations().find(Symbol, Decoration::LinkageAttributes);
  };
  for (Inst I : C.input().instructions()) {
    bool Shares = I.op() == Op::Variable && IsShared(I[1], I[0]);
    if (I.op() == Op::Function)
      Shares = any_of(C.input().definition(I[3]).from(1),
                      [&](Id TypeId) { return IsShared(I[1], TypeId); });
    if (Shares)
      C.fail("a module that points to a lane of a vector of bools cannot share "
             "such a vector with other modules",
             "link the modules before reading them, or use an array of bools");
    if (C.failedAt(I))
      return;
  }
}

} // namespace spirv

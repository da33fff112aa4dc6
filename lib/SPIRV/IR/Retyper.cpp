// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/Retyper.h"
#include "IR/Functions.h"
#include "IR/LLVMVersion.h"
#include "IR/Values.h"

#include "llvm/IR/InlineAsm.h"

namespace spirv {

Type *Retyper::rebuildType(Type *Like, ArrayRef<Type *> Parts) const {
  if (auto *Vector = dyn_cast<VectorType>(Like))
    return VectorType::get(Parts[0], Vector);
  if (Like->isArrayTy())
    return ArrayType::get(Parts[0], Like->getArrayNumElements());
  if (Like->isFunctionTy())
    return FunctionType::get(Parts[0], Parts.drop_front(),
                             Like->isFunctionVarArg());
  auto *Struct = cast<StructType>(Like);
  if (Struct->isLiteral())
    return StructType::get(Like->getContext(), Parts, Struct->isPacked());
  std::string Name = Struct->getName().str();
  if (TakesNames)
    Struct->setName("");
  return StructType::create(Parts, Name, Struct->isPacked());
}

Type *Retyper::mapType(Type *Ty, unsigned Depth) {
  if (!isa<StructType, ArrayType, VectorType, FunctionType>(Ty))
    return mapScalarType(Ty);
  if (Type *Known = Types.lookup(Ty))
    return Known;
  HasMetDeepType |= Depth > MaxNesting;
  if (HasMetDeepType)
    return Ty;
  SmallVector<Type *, 8> Parts;
  for (Type *Part : Ty->subtypes()) {
    Type *Mapped = mapType(Part, Depth + 1);
    Parts.push_back(Ty->isAggregateType() ? getStorageType(Mapped) : Mapped);
  }
  Type *New = ArrayRef(Parts) == Ty->subtypes() ? Ty : rebuildType(Ty, Parts);
  if (Ty->isAggregateType())
    noteAggregate(Ty, New);
  return Types[Ty] = New;
}

Value *Retyper::materialize(Value *V) {
  auto *C = cast<Constant>(V);
  if (Constant *Special = mapSpecialConstant(C))
    return Special;
  if (!isa<ConstantStruct, ConstantArray>(C))
    return nullptr;
  Type *Ty = mapType(C->getType());
  SmallVector<Constant *> Members;
  for (Value *Member : C->operand_values())
    Members.push_back(mapStoredConstant(cast<Constant>(Member)));
  return HasMetDeepType ? PoisonValue::get(Ty) : constantComposite(Ty, Members);
}

Constant *Retyper::mapConstant(Constant *C) {
  const auto *Table = dyn_cast<ConstantDataSequential>(C);
  if (isa<ConstantInt, ConstantFP>(C) ||
      (Table && !isByte(Table->getElementType())))
    return C;
  if (Value *Known = Constants.lookup(C))
    return cast<Constant>(Known);
  return ValueMapper(Constants, RF_NoModuleLevelChanges, this, this)
      .mapConstant(*C);
}

AttributeList Retyper::mapAttributes(AttributeList Attrs) {
  for (unsigned Index : Attrs.indexes())
    for (Attribute A : Attrs.getAttributes(Index))
      if (Type *Old = A.isTypeAttribute() ? A.getValueAsType() : nullptr)
        if (Type *New = mapStoredType(Old); New != Old)
          Attrs = Attrs.replaceAttributeTypeAtIndex(New->getContext(), Index,
                                                    A.getKindAsEnum(), New);
  return Attrs;
}

void Retyper::retypeVariable(GlobalVariable &G) {
  bool IsDefined = G.hasInitializer();
  replaceInitializer(
      G, IsDefined ? mapStoredConstant(G.getInitializer())
                   : PoisonValue::get(mapStoredType(G.getValueType())));
  if (!IsDefined)
    G.setInitializer(nullptr);
}

void Retyper::retypeDeclaration(Function &F) {
  F.setAttributes(mapAttributes(F.getAttributes()));
  auto *Ty = cast<FunctionType>(mapType(F.getFunctionType()));
  if (Ty != F.getFunctionType())
    changeSignature(F, Ty);
}

void Retyper::retypeInstruction(Instruction &I) {
  for (Use &U : I.operands()) {
    bool Stays = isa<Function>(U) && (isa<AddrSpaceCastInst>(I) || isCallee(U));
    if (auto *C = dyn_cast<Constant>(U); C && !Stays)
      U.set(mapConstant(C));
  }
  I.mutateType(mapType(I.getType()));
  if (auto *Variable = dyn_cast<AllocaInst>(&I)) {
    Variable->setAllocatedType(mapStoredType(Variable->getAllocatedType()));
  } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    GEP->setSourceElementType(mapStoredType(GEP->getSourceElementType()));
    GEP->setResultElementType(mapStoredType(GEP->getResultElementType()));
  } else if (auto *Call = dyn_cast<CallBase>(&I)) {
    auto *Ty = cast<FunctionType>(mapType(Call->getFunctionType()));
    Call->mutateFunctionType(Ty);
    Call->setAttributes(mapAttributes(Call->getAttributes()));
    if (auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
      Call->setCalledOperand(InlineAsm::get(Ty, Asm->getAsmString(),
                                            Asm->getConstraintString(),
                                            Asm->hasSideEffects()));
  }
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Maps types and constants. The reader has limited how deeply both nest.

#include "Reader/Passes/TargetTypes.h"
#include "IR/Values.h"
#include "Reader/Passes/Passes.h"
#include "Support/Diagnostics.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

namespace spirv {

static std::optional<unsigned> spaceOfHandle(Op Code,
                                             const TargetRules &Rules) {
  if (Code == Op::TypeImage || Code == Op::TypeSampledImage)
    return Rules.Images;
  const OpaqueType *Row = findOpaqueType(Code);
  if (!Row)
    return std::nullopt;
  if (Row->Space != PrivateSpace)
    return Row->Space;
  return Code == Op::TypeEvent ? Rules.Events : Rules.DeviceEvents;
}

bool isHandleType(Op Code) { return spaceOfHandle(Code, {}).has_value(); }

TargetTypes::TargetTypes(const Module &M, const Target &For)
    : Retyper(/*TakesNames=*/true), Ctx(M.getContext()), For(For),
      Before(M.getDataLayout()), After(For.Layout) {}

Type *TargetTypes::pointerInto(unsigned Space) const {
  return PointerType::get(Ctx,
                          SPIRV::lookUpAddrSpace(&For.Rules.Spaces, Space));
}

Type *TargetTypes::getStorageType(Type *Mapped) const {
  bool IsNarrow = Mapped->isPtrOrPtrVectorTy() &&
                  After.getPointerTypeSize(Mapped) < Before.getPointerSize();
  return IsNarrow ? Mapped->getWithNewType(pointerInto(GenericSpace)) : Mapped;
}

Type *TargetTypes::mapScalarType(Type *Ty) {
  if (Ty->isPointerTy())
    return pointerInto(Ty->getPointerAddressSpace());
  if (!Ty->isTargetExtTy())
    return Ty;
  std::optional<unsigned> Space = spaceOfHandle(opaqueOpcode(Ty), For.Rules);
  return Space && For.HandlesArePointers ? pointerInto(*Space) : Ty;
}

static bool haveSameLayout(const DataLayout &Before, Type *Old,
                           const DataLayout &After, Type *New) {
  if (!Old->isSized())
    return true;
  if (auto *Struct = dyn_cast<StructType>(Old);
      Struct &&
      Before.getStructLayout(Struct)->getMemberOffsets() !=
          After.getStructLayout(cast<StructType>(New))->getMemberOffsets())
    return false;
  return allocSize(Before, Old) == allocSize(After, New);
}

void TargetTypes::noteAggregate(Type *Old, Type *New) {
  // A number that is wider than any of OpenCL's may be aligned otherwise.
  if (For.IsMachine && !Misfit && !haveSameLayout(Before, Old, After, New))
    Misfit = New;
}

void TargetTypes::checkHoldsCode(Type *Mapped) {
  CutsCodeAddress |= getStorageType(Mapped) != Mapped;
}

Error TargetTypes::takeError() const {
  if (Misfit)
    return makeError(ErrorKind::InvalidTargetTriple,
                     "'" + For.Triple + "' lays out " + printed(*Misfit) +
                         " otherwise than OpenCL does",
                     "make it a packed struct, or read it for SPIR");
  if (CutsCodeAddress)
    return makeError(ErrorKind::FunctionPointers,
                     "the address of a function is held in a private pointer, "
                     "which is too narrow for it on '" +
                         For.Triple + "'",
                     "write the module without function pointers");
  return Error::success();
}

void TargetTypes::moveGlobal(GlobalObject &G) {
  Type *Address = mapType(G.getType());
  bool IsInProgram = isa<Function>(G) && G.getAddressSpace() == PrivateSpace;
  G.mutateType(IsInProgram
                   ? PointerType::get(Ctx, After.getProgramAddressSpace())
                   : Address);
  AddressTypes[&G] = Address;
}

static Constant *castPointer(Constant *C, Type *Ty) {
  return C->getType() == Ty ? C : ConstantExpr::getAddrSpaceCast(C, Ty);
}

/// Null for an expression that has no pointer of its own to mend.
Constant *TargetTypes::mapExpression(ConstantExpr &E) {
  Constant *First = E.getOperand(0);
  Type *Ty = mapType(E.getType());
  switch (E.getOpcode()) {
  case Instruction::AddrSpaceCast:
    if (!isa<Function>(First))
      return castPointer(mapConstant(First), Ty);
    checkHoldsCode(Ty);
    return castPointer(First, Ty);
  case Instruction::PtrToInt:
    return ConstantExpr::getPtrToInt(mapStoredConstant(First), Ty);
  case Instruction::IntToPtr:
    return castPointer(
        ConstantExpr::getIntToPtr(mapConstant(First), getStorageType(Ty)), Ty);
  case Instruction::GetElementPtr: {
    auto &GEP = cast<GEPOperator>(E);
    SmallVector<Constant *> Indices;
    for (Value *Index : GEP.indices())
      Indices.push_back(mapConstant(cast<Constant>(Index)));
    return ConstantExpr::getGetElementPtr(
        mapStoredType(GEP.getSourceElementType()), mapConstant(First), Indices,
        GEP.getNoWrapFlags());
  }
  default:
    return nullptr;
  }
}

Constant *TargetTypes::mapSpecialConstant(Constant *C) {
  if (Type *Address = AddressTypes.lookup(C)) {
    if (isa<Function>(C))
      checkHoldsCode(Address);
    return castPointer(C, Address);
  }
  if (auto *E = dyn_cast<ConstantExpr>(C))
    return mapExpression(*E);
  if (!C->isNullValue())
    return nullptr;
  Type *Ty = mapType(C->getType());
  return castPointer(Constant::getNullValue(getStorageType(Ty)), Ty);
}

Constant *TargetTypes::mapStoredConstant(Constant *C) {
  // A function's address goes there without passing through a narrow pointer.
  Constant *Source =
      isa<AddrSpaceCastOperator>(C) ? cast<Constant>(C->getOperand(0)) : C;
  if (isa<Function>(Source))
    return castPointer(Source, Source == C
                                   ? getStorageType(AddressTypes.lookup(C))
                                   : mapStoredType(C->getType()));
  Constant *New = mapConstant(C);
  return castPointer(New, getStorageType(New->getType()));
}

} // namespace spirv

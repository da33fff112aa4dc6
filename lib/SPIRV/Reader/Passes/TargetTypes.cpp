// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Maps types and constants. The reader has limited how deeply both nest.

#include "Reader/Passes/TargetTypes.h"
#include "IR/Values.h"
#include "Reader/Passes/Passes.h"
#include "Support/Diagnostics.h"

#include "llvm/ADT/SmallVectorExtras.h"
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
    : Ctx(M.getContext()), For(For), Before(M.getDataLayout()),
      After(For.Layout) {}

Type *TargetTypes::pointerInto(unsigned Space) const {
  const SPIRV::AddrSpaceMap &Spaces = For.Rules.Spaces;
  return PointerType::get(Ctx, Space < Spaces.size() ? Spaces[Space] : Space);
}

Type *TargetTypes::widen(Type *Mapped) const {
  bool IsNarrow = Mapped->isPtrOrPtrVectorTy() &&
                  After.getPointerTypeSize(Mapped) < Before.getPointerSize();
  return IsNarrow ? Mapped->getWithNewType(pointerInto(GenericSpace)) : Mapped;
}

Type *TargetTypes::makeAggregate(Type *Ty) {
  SmallVector<Type *> Parts =
      map_to_vector(Ty->subtypes(), [&](Type *Part) { return inMemory(Part); });
  if (Ty->subtypes() == ArrayRef(Parts))
    return Ty;
  if (Ty->isArrayTy())
    return ArrayType::get(Parts[0], Ty->getArrayNumElements());
  auto *Struct = cast<StructType>(Ty);
  if (Struct->isLiteral())
    return StructType::get(Ctx, Parts, Struct->isPacked());
  std::string Name = Struct->getName().str();
  Struct->setName("");
  return StructType::create(Parts, Name, Struct->isPacked());
}

Type *TargetTypes::makeType(Type *Ty) {
  if (Ty->isPtrOrPtrVectorTy())
    return Ty->getWithNewType(pointerInto(Ty->getPointerAddressSpace()));
  if (Ty->isAggregateType())
    return makeAggregate(Ty);
  if (Ty->isFunctionTy()) {
    SmallVector<Type *> Parts = map_to_vector(
        Ty->subtypes(), [&](Type *Part) { return ofValue(Part); });
    return FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                             Ty->isFunctionVarArg());
  }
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

Type *TargetTypes::ofValue(Type *Ty) {
  if (Type *Known = Types.lookup(Ty))
    return Known;
  Type *New = makeType(Ty);
  // A number that is wider than any of OpenCL's may be aligned otherwise.
  if (For.IsMachine && !Misfit && Ty->isAggregateType() &&
      !haveSameLayout(Before, Ty, After, New))
    Misfit = New;
  return Types[Ty] = New;
}

void TargetTypes::checkHoldsCode(Type *Mapped) {
  CutsCodeAddress |= widen(Mapped) != Mapped;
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
  Type *Address = ofValue(G.getType());
  bool IsInProgram = isa<Function>(G) && G.getAddressSpace() == PrivateSpace;
  G.mutateType(IsInProgram
                   ? PointerType::get(Ctx, After.getProgramAddressSpace())
                   : Address);
  // What uses it as a value expects the type that all such pointers now have.
  Constants[&G] = ConstantExpr::getPointerBitCastOrAddrSpaceCast(&G, Address);
}

static Constant *castPointer(Constant *C, Type *Ty) {
  return C->getType() == Ty ? C : ConstantExpr::getAddrSpaceCast(C, Ty);
}

Constant *TargetTypes::makeExpression(Constant *C, Type *Ty) {
  auto *E = cast<ConstantExpr>(C);
  Constant *First = E->getOperand(0);
  switch (E->getOpcode()) {
  case Instruction::AddrSpaceCast:
    if (!isa<Function>(First))
      return castPointer(mapConstant(First), Ty);
    checkHoldsCode(Ty);
    return castPointer(First, Ty);
  case Instruction::PtrToInt:
    return ConstantExpr::getPtrToInt(mapConstantInMemory(First), Ty);
  case Instruction::IntToPtr:
    return castPointer(ConstantExpr::getIntToPtr(mapConstant(First), widen(Ty)),
                       Ty);
  default:
    break;
  }
  SmallVector<Constant *> Operands;
  for (Value *Operand : E->operand_values())
    Operands.push_back(mapConstant(cast<Constant>(Operand)));
  auto *GEP = dyn_cast<GEPOperator>(E);
  if (!GEP)
    return E->getWithOperands(Operands, Ty);
  return ConstantExpr::getGetElementPtr(
      inMemory(GEP->getSourceElementType()), Operands[0],
      ArrayRef(Operands).drop_front(), GEP->getNoWrapFlags());
}

Constant *TargetTypes::makeConstant(Constant *C) {
  Type *Ty = ofValue(C->getType());
  if (isa<ConstantExpr>(C))
    return makeExpression(C, Ty);
  if (isa<ConstantAggregate>(C)) {
    SmallVector<Constant *> Members;
    for (Value *Member : C->operand_values())
      Members.push_back(Ty->isVectorTy()
                            ? mapConstant(cast<Constant>(Member))
                            : mapConstantInMemory(cast<Constant>(Member)));
    return constantComposite(Ty, Members);
  }
  if (isa<UndefValue>(C))
    return isa<PoisonValue>(C) ? PoisonValue::get(Ty) : UndefValue::get(Ty);
  return C->isNullValue() ? castPointer(Constant::getNullValue(widen(Ty)), Ty)
                          : C;
}

Constant *TargetTypes::mapConstant(Constant *C) {
  if (isa<ConstantInt, ConstantFP>(C))
    return C;
  Constant *New = Constants.lookup(C);
  if (!New) {
    New = makeConstant(C);
    Constants[C] = New;
  }
  if (isa<Function>(C))
    checkHoldsCode(New->getType());
  return New;
}

Constant *TargetTypes::mapConstantInMemory(Constant *C) {
  // A function's address goes there without passing through a narrow pointer.
  Constant *Source =
      isa<AddrSpaceCastOperator>(C) ? cast<Constant>(C->getOperand(0)) : C;
  if (isa<Function>(Source))
    return castPointer(Source, Source == C
                                   ? widen(Constants.lookup(C)->getType())
                                   : inMemory(C->getType()));
  Constant *New = mapConstant(C);
  return castPointer(New, widen(New->getType()));
}

} // namespace spirv

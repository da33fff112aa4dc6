// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Adapts finished IR to its target: every value gets its new type in place, and
// then whatever the new types call for.

#include "IR/Functions.h"
#include "IR/LLVMVersion.h"
#include "IR/Values.h"
#include "Reader/Passes/Passes.h"
#include "Reader/Passes/TargetTypes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {
namespace {

class Retargeter {
public:
  Retargeter(Module &M, const Target &For) : M(M), For(For), Types(M, For) {}
  Error run();

private:
  CallingConv::ID mapConvention(CallingConv::ID Old) const;
  AttributeList mapAttributes(AttributeList Attrs);
  void retypeSignature(Function &Old);
  void retypeVariable(GlobalVariable &G);
  void retypeCall(CallInst &Call);
  void retypeInstruction(Instruction &I);
  void widenOperand(Use &U);
  void narrowResult(Instruction &I);
  void adaptToNewTypes(Instruction &I);

  Module &M;
  const Target &For;
  TargetTypes Types;
};

} // namespace

CallingConv::ID Retargeter::mapConvention(CallingConv::ID Old) const {
  if (Old == CallingConv::SPIR_KERNEL)
    return For.Rules.OfKernels;
  return Old == CallingConv::SPIR_FUNC ? For.Rules.OfFunctions : Old;
}

AttributeList Retargeter::mapAttributes(AttributeList Attrs) {
  for (Attribute::AttrKind Kind : {Attribute::ByVal, Attribute::StructRet}) {
    if (!Attrs.hasAttrSomewhere(Kind))
      continue;
    for (unsigned Index : Attrs.indexes())
      if (Attribute A = Attrs.getAttributeAtIndex(Index, Kind); A.isValid())
        Attrs = Attrs.replaceAttributeTypeAtIndex(
            M.getContext(), Index, Kind, Types.inMemory(A.getValueAsType()));
  }
  return Attrs;
}

void Retargeter::retypeSignature(Function &Old) {
  Old.setAttributes(mapAttributes(Old.getAttributes()));
  Old.setCallingConv(mapConvention(Old.getCallingConv()));
  auto *Ty = cast<FunctionType>(Types.ofValue(Old.getFunctionType()));
  if (Ty == Old.getFunctionType())
    return;
  Function &New = moveToSignature(Old, Ty);
  // Taking an intrinsic's name does not by itself make a function one.
  New.updateAfterNameChange();
  for (auto [From, To] : zip(Old.args(), New.args())) {
    // A value can only be replaced by one of its own type.
    From.mutateType(To.getType());
    From.replaceAllUsesWith(&To);
  }
  Old.eraseFromParent();
}

void Retargeter::retypeVariable(GlobalVariable &G) {
  bool IsDefined = G.hasInitializer();
  replaceInitializer(G, Types.mapConstantInMemory(
                            IsDefined ? G.getInitializer()
                                      : PoisonValue::get(G.getValueType())));
  if (!IsDefined)
    G.setInitializer(nullptr);
}

void Retargeter::retypeCall(CallInst &Call) {
  auto *Ty = cast<FunctionType>(Types.ofValue(Call.getFunctionType()));
  Call.mutateFunctionType(Ty);
  Call.setAttributes(mapAttributes(Call.getAttributes()));
  Call.setCallingConv(mapConvention(Call.getCallingConv()));
  if (auto *Text = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    Call.setCalledOperand(InlineAsm::get(Ty, Text->getAsmString(),
                                         Text->getConstraintString(),
                                         Text->hasSideEffects()));
}

void Retargeter::retypeInstruction(Instruction &I) {
  auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
  for (Use &U : I.operands()) {
    // A function is called, and cast, where it is.
    bool Stays = isa<Function>(U) && (Cast || isCallee(U));
    if (auto *C = dyn_cast<Constant>(U); C && !Stays)
      U.set(Types.mapConstant(C));
  }
  if (auto *Call = dyn_cast<CallInst>(&I))
    return retypeCall(*Call);
  I.mutateType(Types.ofValue(I.getType()));
  if (auto *Slot = dyn_cast<AllocaInst>(&I)) {
    Slot->setAllocatedType(Types.inMemory(Slot->getAllocatedType()));
  } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    GEP->setSourceElementType(Types.inMemory(GEP->getSourceElementType()));
    GEP->setResultElementType(Types.inMemory(GEP->getResultElementType()));
  }
}

void Retargeter::widenOperand(Use &U) {
  if (Type *Wide = Types.widen(U->getType()); Wide != U->getType())
    U.set(IRBuilder<>(cast<Instruction>(U.getUser()))
              .CreateAddrSpaceCast(U, Wide));
}

void Retargeter::narrowResult(Instruction &I) {
  Type *Narrow = I.getType(), *Wide = Types.widen(Narrow);
  if (Wide == Narrow)
    return;
  auto *Cast = new AddrSpaceCastInst(PoisonValue::get(Wide), Narrow, "",
                                     std::next(I.getIterator()));
  Cast->setDebugLoc(I.getDebugLoc());
  I.replaceAllUsesWith(Cast);
  I.mutateType(Wide);
  Cast->setOperand(0, &I);
}

void Retargeter::adaptToNewTypes(Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load:
  case Instruction::ExtractValue:
  case Instruction::IntToPtr:
    return narrowResult(I);
  case Instruction::Store:
  case Instruction::PtrToInt:
    return widenOperand(I.getOperandUse(0));
  case Instruction::InsertValue:
    return widenOperand(I.getOperandUse(1));
  case Instruction::AddrSpaceCast:
    if (I.getOperand(0)->getType() == I.getType()) {
      I.replaceAllUsesWith(I.getOperand(0));
      I.eraseFromParent();
    }
    return;
  default:
    return;
  }
}

/// An intrinsic's name has its pointers' spaces. And two overloads of a builtin
/// are one if their spaces now are.
static void mergeDeclaration(Function &F) {
  Function *Same =
      F.isIntrinsic()
          ? Intrinsic::remangleIntrinsicFunction(&F).value_or(nullptr)
          : F.getParent()->getFunction(F.getName().rsplit('.').first);
  if (!Same || Same == &F || Same->getFunctionType() != F.getFunctionType() ||
      !(F.isIntrinsic() ||
        (Same->isDeclaration() && F.getName().starts_with("_Z"))))
    return;
  F.replaceAllUsesWith(Same);
  F.eraseFromParent();
}

/// LLVM wants these lists to point into the address space of the program.
static void pointListAtProgram(Module &M, StringRef Name) {
  GlobalVariable *List = M.getNamedGlobal(Name);
  auto *Items = List && List->hasInitializer()
                    ? dyn_cast<ConstantArray>(List->getInitializer())
                    : nullptr;
  if (!Items)
    return;
  Type *Code = PointerType::get(M.getContext(),
                                M.getDataLayout().getProgramAddressSpace());
  SmallVector<Constant *> Mapped;
  for (Value *Item : Items->operand_values()) {
    auto *Fields = dyn_cast<ConstantStruct>(Item);
    if (!Fields || Fields->getNumOperands() != 3 ||
        !Fields->getOperand(1)->getType()->isPointerTy())
      return;
    Constant *F = ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        Fields->getOperand(1)->stripPointerCasts(), Code);
    Mapped.push_back(ConstantStruct::getAnon(
        {Fields->getOperand(0), F, Fields->getOperand(2)}));
  }
  replaceInitializer(
      *List, ConstantArray::get(
                 ArrayType::get(Mapped[0]->getType(), Mapped.size()), Mapped));
}

/// A kernel of amdgcn finds a struct that is passed by value among its
/// arguments, in constant memory, and must make its own copy.
static void passArgumentsByReference(Function &Old, unsigned ArgumentSpace) {
  if (none_of(Old.args(), [](Argument &A) { return A.hasByValAttr(); }))
    return;
  LLVMContext &Ctx = Old.getContext();
  const DataLayout &Layout = Old.getParent()->getDataLayout();
  SmallVector<Type *> Params;
  for (Argument &A : Old.args())
    Params.push_back(A.hasByValAttr() ? PointerType::get(Ctx, ArgumentSpace)
                                      : A.getType());
  Function &New = moveToSignature(
      Old, FunctionType::get(Old.getReturnType(), Params, /*isVarArg=*/false));
  IRBuilder<> IR(&New.front(), New.front().begin());
  for (auto [From, To] : zip(Old.args(), New.args())) {
    Value *Replacement = &To;
    if (Type *Ty = From.hasByValAttr() ? From.getParamByValType() : nullptr) {
      Align Alignment =
          From.getParamAlign().value_or(Layout.getABITypeAlign(Ty));
      To.removeAttr(Attribute::ByVal);
      To.addAttr(Attribute::getWithByRefType(Ctx, Ty));
      AllocaInst *Copy = IR.CreateAlloca(Ty);
      Copy->setAlignment(Alignment);
      IR.CreateMemCpy(Copy, Alignment, &To, Alignment, allocSize(Layout, Ty));
      Replacement =
          IR.CreatePointerBitCastOrAddrSpaceCast(Copy, From.getType());
    }
    From.replaceAllUsesWith(Replacement);
  }
  Old.eraseFromParent();
}

Error Retargeter::run() {
  // These are found while code still has an address space of its own.
  if (For.IsMachine)
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
            Cast && (Cast->getSrcAddressSpace() == CodeSpace ||
                     isa<Function>(Cast->getPointerOperand())))
          Types.checkHoldsCode(Types.ofValue(Cast->getType()));
  for (Function &F : make_early_inc_range(M))
    retypeSignature(F);
  for (GlobalObject &G : M.global_objects())
    Types.moveGlobal(G);
  for (GlobalVariable &G : M.globals())
    retypeVariable(G);
  for (Function &F : M) {
    for (Instruction &I : instructions(F))
      retypeInstruction(I);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      adaptToNewTypes(I);
  }
  if (!For.Renumbers)
    return Types.takeError();

  M.setDataLayout(For.Layout);
  // The expressions that were made for the old types are now ill-formed.
  for (GlobalObject &G : M.global_objects())
    G.removeDeadConstantUsers();
  for (StringRef Name : {"llvm.global_ctors", "llvm.global_dtors"})
    pointListAtProgram(M, Name);
  for (Function &F : make_early_inc_range(M)) {
    if (F.isDeclaration())
      mergeDeclaration(F);
    else if (F.getCallingConv() == CallingConv::AMDGPU_KERNEL)
      passArgumentsByReference(F, For.Rules.Spaces[ConstantSpace]);
  }
  return Types.takeError();
}

Error retarget(Module &M, const Target &For) {
  return Retargeter(M, For).run();
}

} // namespace spirv

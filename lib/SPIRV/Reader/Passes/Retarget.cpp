// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Adapts the finished IR, which is for SPIR, to another target. Every value
// gets its new type in place, and then the casts that the new types call for.
//
//   store ptr %local, ptr addrspace(1) %out
//     => for amdgcn
//   %wide = addrspacecast ptr addrspace(5) %local to ptr
//   store ptr %wide, ptr addrspace(1) %out

#include "IR/Functions.h"
#include "IR/LLVMVersion.h"
#include "IR/Replace.h"
#include "IR/Values.h"
#include "Mapping/Metadata.h"
#include "Reader/Passes/Passes.h"
#include "Reader/Passes/TargetTypes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {
namespace {

class Retargeter {
public:
  Retargeter(Module &M, const Target &For) : M(M), For(For), Types(M, For) {}
  Error run();

private:
  CallingConv::ID mapConvention(CallingConv::ID Old) const;
  void retypeSignature(Function &F);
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

void Retargeter::retypeSignature(Function &F) {
  F.setAttributes(Types.mapAttributes(F.getAttributes()));
  F.setCallingConv(mapConvention(F.getCallingConv()));
  auto *Ty = cast<FunctionType>(Types.mapType(F.getFunctionType()));
  // A target's own intrinsic may have pointers whose spaces LLVM fixes.
  if (Intrinsic::ID ID = F.getIntrinsicID();
      ID && F.isTargetIntrinsic() && !Intrinsic::isOverloaded(ID))
    return;
  if (Ty != F.getFunctionType())
    changeSignature(F, Ty);
}

void Retargeter::widenOperand(Use &U) {
  if (Type *Wide = Types.getStorageType(U->getType()); Wide != U->getType())
    U.set(IRBuilder<>(cast<Instruction>(U.getUser()))
              .CreateAddrSpaceCast(U, Wide));
}

void Retargeter::narrowResult(Instruction &I) {
  Type *Narrow = I.getType(), *Wide = Types.getStorageType(Narrow);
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
  case Instruction::Call: {
    auto &Call = cast<CallInst>(I);
    if (auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
        Callee && Callee->isIntrinsic())
      castToSignature(Call, Callee->getFunctionType(), Call.getType());
    return Call.setCallingConv(mapConvention(Call.getCallingConv()));
  }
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
  detachFromTables(F);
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
  IRBuilder<> IR(&Old.front(), Old.front().begin());
  auto CopyIfByValue = [&](Argument &From, Argument &To) -> Value * {
    if (!From.hasByValAttr())
      return &To;
    Type *Ty = From.getParamByValType();
    Align Alignment = From.getParamAlign().value_or(Layout.getABITypeAlign(Ty));
    To.removeAttr(Attribute::ByVal);
    To.addAttr(Attribute::getWithByRefType(Ctx, Ty));
    AllocaInst *Copy = IR.CreateAlloca(Ty);
    Copy->setAlignment(Alignment);
    IR.CreateMemCpy(Copy, Alignment, &To, Alignment, allocSize(Layout, Ty));
    return IR.CreatePointerBitCastOrAddrSpaceCast(Copy, From.getType());
  };
  changeSignature(
      Old, FunctionType::get(Old.getReturnType(), Params, /*isVarArg=*/false),
      CopyIfByValue);
}

/// Where private and generic pointers are the same, as on a CPU, a function of
/// a flat module needs only the name that it had in the source.
static void dropGenericSuffix(Function &F) {
  StringRef Name = F.getName();
  if (F.hasLocalLinkage() || !Name.consume_back(GenericSuffix))
    return;
  GlobalValue *Plain = F.getParent()->getNamedValue(Name);
  if (!Plain) {
    F.setName(Name.str());
  } else if (F.isDeclaration() && Plain->getValueType() == F.getValueType()) {
    detachFromTables(F);
    F.replaceAllUsesWith(Plain);
    F.eraseFromParent();
  }
}

Error Retargeter::run() {
  // These are found while code still has an address space of its own.
  if (For.IsMachine)
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
            Cast && (Cast->getSrcAddressSpace() == CodeSpace ||
                     isa<Function>(Cast->getPointerOperand())))
          Types.checkHoldsCode(Types.mapType(Cast->getType()));
  if (For.ExtendsSmallIntegers)
    extendSmallIntegers(M);
  for (Function &F : make_early_inc_range(M))
    retypeSignature(F);
  reattachTables(M);
  for (GlobalObject &G : M.global_objects())
    Types.moveGlobal(G);
  for (GlobalVariable &G : M.globals())
    Types.retypeVariable(G);
  for (Function &F : M) {
    for (Instruction &I : instructions(F))
      Types.retypeInstruction(I);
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
  // A back end knows these lists by their section, which SPIR-V does not keep.
  for (StringRef Name : {"llvm.used", "llvm.compiler.used"})
    if (GlobalVariable *List = M.getNamedGlobal(Name))
      List->setSection("llvm.metadata");
  for (Function &F : make_early_inc_range(M)) {
    if (F.isDeclaration())
      mergeDeclaration(F);
    else if (F.getCallingConv() == CallingConv::AMDGPU_KERNEL)
      passArgumentsByReference(F, For.Rules.Spaces[ConstantSpace]);
  }
  if (For.Rules.Spaces[PrivateSpace] == For.Rules.Spaces[GenericSpace])
    for_each(make_early_inc_range(M), dropGenericSuffix);
  reattachTables(M);
  return Types.takeError();
}

Error retarget(Module &M, const Target &For) {
  return Retargeter(M, For).run();
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Makes all pointers of some address spaces generic. That says in OpenCL's
// terms what a module with flat pointers means: its variables are global, its
// allocas private, and its pointers generic.
//
//   %slot = alloca i32
//   call void @f(ptr %slot)
//     =>
//   %slot = alloca i32
//   %any = addrspacecast ptr %slot to ptr addrspace(4)
//   call void @f(ptr addrspace(4) %any)
//
// That is right but slow, so PointerFlow then narrows the pointers again.
// Global pointers are widened in the same way when the variables that they
// point to have to move to constant memory.

#include "IR/Replace.h"
#include "IR/Retyper.h"
#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/AddressSpaces/PointerFlow.h"
#include "Lowering/Rewriting.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {
namespace {

class Flattener final : Retyper {
public:
  Flattener(LoweringContext &C, SpaceSet Spaces, const FixedFunctions &Fixed)
      : Retyper(/*TakesNames=*/false), C(C), IR(C.IR), Spaces(Spaces),
        Fixed(Fixed), Flat(IR.getPtrTy()), Generic(IR.getPtrTy(GenericSpace)) {}

  SmallVector<GlobalVariable *>
  run(function_ref<unsigned(const GlobalVariable &)> FindNewSpace) {
    for (GlobalVariable &G : C.M.globals())
      if (isProgramVariable(G) && FindNewSpace(G) != G.getAddressSpace())
        Moved[&G] = nullptr;
    // Replacing each variable's uses at once would write a table of addresses
    // out again for each of them.
    for (auto &[Old, New] : Moved) {
      New = &copyVariable(*Old, FindNewSpace(*Old));
      Old->setInitializer(nullptr);
    }
    for (Function &F : make_early_inc_range(C.M))
      if (!hasFixedSignature(F))
        retypeSignature(F);
      else if (F.isVarArg())
        noteVariadicArguments(F);
    for (GlobalVariable &G : C.M.globals())
      if (!Moved.contains(&G) && isProgramVariable(G))
        retypeVariable(G);
    for (Function &F : C.M)
      if (!F.isDeclaration() && !hasMetDeepType())
        retypeBody(F);
    for (auto [Arg, Ty] : VariadicArguments) {
      IR.SetInsertPoint(cast<Instruction>(Arg->getUser()));
      Arg->set(IR.CreateAddrSpaceCast(*Arg, Ty));
    }
    if (hasMetDeepType())
      refuseDeepType(C);

    // Only metadata and LLVM's own lists still name the old variables.
    SmallVector<Replacement> Casts;
    for (auto [Old, New] : Moved) {
      Old->removeDeadConstantUsers();
      Casts.push_back(
          {Old, ConstantExpr::getAddrSpaceCast(New, Old->getType())});
    }
    replaceSymbols(Casts);
    SmallVector<GlobalVariable *> Constants;
    for (auto [Old, New] : Moved) {
      Old->eraseFromParent();
      if (New->isConstant())
        Constants.push_back(New);
    }
    return Constants;
  }

private:
  bool hasFixedSignature(const Function &F) const {
    return F.isIntrinsic() || decodeBuiltin(F) || Fixed.contains(&F);
  }

  bool isWidened(const Type *Ty) const {
    return Ty->isPointerTy() && Spaces.contains(Ty->getPointerAddressSpace());
  }

  /// printf's strings are to stay in constant memory, and no prototype says so.
  void noteVariadicArguments(Function &F) {
    for (CallInst *Call : callsTo(F))
      for (Use &Arg : drop_begin(Call->args(), F.arg_size()))
        if (isWidened(Arg->getType()) && Arg->getType() != Flat)
          VariadicArguments.push_back({&Arg, Arg->getType()});
  }

  Type *mapScalarType(Type *Ty) override {
    return isWidened(Ty) ? Generic : Ty;
  }

  Constant *mapSpecialConstant(Constant *V) override {
    if (isa<AddrSpaceCastOperator>(V))
      return ConstantExpr::getPointerBitCastOrAddrSpaceCast(
          mapConstant(cast<Constant>(V->getOperand(0))), mapType(V->getType()));
    if (isa<ConstantData, ConstantExpr, ConstantAggregate>(V))
      return nullptr;
    Constant *New = Moved.lookup(dyn_cast<GlobalVariable>(V));
    return ConstantExpr::getPointerBitCastOrAddrSpaceCast(
        New ? New : V, mapType(V->getType()));
  }

  /// A copy that is passed by value is private, and a flat pointer that the
  /// host gives a kernel is to global memory.
  FunctionType *mapSignature(FunctionType *Ty, AttributeList Attrs,
                             bool IsKernel) {
    SmallVector<Type *, 8> Params;
    for (auto [I, Param] : enumerate(Ty->params())) {
      if (Attrs.hasParamAttr(I, Attribute::ByVal))
        Params.push_back(Param);
      else if (IsKernel && Param == Flat && isWidened(Flat))
        Params.push_back(IR.getPtrTy(GlobalSpace));
      else if (IsKernel && Param->isPointerTy())
        Params.push_back(Param);
      else
        Params.push_back(mapType(Param));
    }
    return FunctionType::get(mapType(Ty->getReturnType()), Params,
                             Ty->isVarArg());
  }

  void retypeSignature(Function &F) {
    F.setAttributes(mapAttributes(F.getAttributes()));
    FunctionType *Ty =
        mapSignature(F.getFunctionType(), F.getAttributes(), isKernel(F));
    if (Ty != F.getFunctionType())
      changeSignature(F, Ty, [&](Argument &Old, Argument &New) {
        if (Old.getType() == Flat && New.getType() == IR.getPtrTy(GlobalSpace))
          WereFlat.insert(&New);
        return &New;
      });
  }

  /// Gives the users of \p Pointer a generic pointer in its place. A variable's
  /// own loads and stores need none, and show that nothing else can reach it.
  void useAsGeneric(Value &Pointer, BasicBlock::iterator At) {
    Value *Cast = nullptr;
    for (Use &U : make_early_inc_range(Pointer.uses())) {
      User *By = U.getUser();
      if (By == Cast || isa<LoadInst, LifetimeIntrinsic>(By) ||
          (isa<StoreInst>(By) && U.getOperandNo()))
        continue;
      if (!Cast)
        Cast = new AddrSpaceCastInst(&Pointer, Generic, "", At);
      U.set(Cast);
    }
  }

  void retypeBody(Function &F) {
    SmallVector<Instruction *> Allocas, Casts;
    SmallVector<std::pair<CallBase *, FunctionType *>> Calls;
    for (Instruction &I : instructions(F)) {
      if (auto *Call = dyn_cast<CallBase>(&I))
        Calls.push_back({Call, Call->getFunctionType()});
      else if (isa<AddrSpaceCastInst>(I))
        Casts.push_back(&I);
      Type *OldType = I.getType();
      retypeInstruction(I);
      if (isa<AllocaInst>(I) && isWidened(OldType)) {
        I.mutateType(OldType);
        Allocas.push_back(&I);
      }
    }
    for (Instruction *Alloca : Allocas)
      useAsGeneric(*Alloca, std::next(Alloca->getIterator()));
    for (Argument &A : F.args())
      if (isWidened(A.getType()) || WereFlat.contains(&A))
        useAsGeneric(A, F.front().begin());
    for (Instruction *Cast : Casts)
      if (Cast->getType() == Cast->getOperand(0)->getType())
        replaceInstruction(*Cast, Cast->getOperand(0));
    for (auto [Call, OldType] : Calls)
      retypeCall(*Call, OldType);
    if (auto *Return = dyn_cast<ReturnInst>(&F.back().back());
        Return && isWidened(F.getReturnType())) {
      assert(Fixed.contains(&F) && F.size() == 1 && "it is a wrapper");
      IR.SetInsertPoint(Return);
      Return->setOperand(
          0, IR.CreateAddrSpaceCast(Return->getOperand(0), F.getReturnType()));
    }
  }

  void retypeCall(CallBase &Call, FunctionType *OldType) {
    auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
    IR.SetInsertPoint(&Call);
    if (Callee && hasFixedSignature(*Callee))
      return retypeCallToFixedSignature(Call, *Callee, OldType);
    if (Call.isInlineAsm())
      return;
    FunctionType *Ty =
        mapSignature(OldType, Call.getAttributes(), /*IsKernel=*/false);
    Call.mutateFunctionType(Ty);
    if (!Callee)
      Call.setCalledOperand(
          IR.CreateAddrSpaceCast(Call.getCalledOperand(), Flat));
    for (auto [Arg, Param] : zip(Call.args(), Ty->params()))
      if (Arg->getType() != Param && Call.isByValArgument(Arg.getOperandNo()))
        Arg.set(Param == Flat ? makePrivateCopy(Call, Arg)
                              : IR.CreateAddrSpaceCast(Arg, Param));
  }

  /// A private pointer to the bytes of the `byval` argument \p Arg.
  Value *makePrivateCopy(CallBase &Call, Use &Arg) {
    if (isa<AllocaInst>(getUnderlyingObject(Arg)))
      return IR.CreateAddrSpaceCast(Arg, Flat);
    unsigned Index = Arg.getOperandNo();
    return emitPrivateCopy(C, Arg, Call.getParamByValType(Index),
                           Call.getParamAlign(Index));
  }

  /// Whether the builtin \p Callee may be given generic pointers. One that
  /// takes global pointers may take no others, as an asynchronous copy does.
  bool takesGenericPointers(const Function &Callee) const {
    if (!takesAnySpace(Callee))
      return false;
    Opcode Code =
        decodeFriendlyName(Callee.getName()).value_or(FriendlyName()).Code;
    return isWidened(Flat) || Code.has(Trait::Atomic) ||
           (Code.Set == Kind::OpenCLStd && Code != OpenCLStd::printf &&
            Code != OpenCLStd::prefetch);
  }

  /// Most intrinsics and instructions have an overload for a pointer to any
  /// space. The other callees that keep their type get casts to it.
  void retypeCallToFixedSignature(CallBase &Call, Function &Callee,
                                  FunctionType *Old) {
    if (Call.getFunctionType() == Old)
      return;
    Intrinsic::ID ID = Callee.getIntrinsicID();
    bool IsOverloaded =
        ID ? ID != Intrinsic::stacksave && ID != Intrinsic::stackrestore
           : takesGenericPointers(Callee);
    Type *Used = Call.getType();
    if (IsOverloaded && isa<CallInst>(Call) &&
        selectOverload(cast<CallInst>(Call), Used))
      return;
    for (auto [Arg, Param] : zip(Call.args(), Old->params()))
      if (Param == Flat && Call.isByValArgument(Arg.getOperandNo()))
        Arg.set(makePrivateCopy(Call, Arg));
    castToSignature(Call, Old, Used);
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  const SpaceSet Spaces;
  const FixedFunctions &Fixed;
  PointerType *const Flat, *const Generic;
  /// Each variable that moves, with its copy in the new space.
  MapVector<GlobalVariable *, GlobalVariable *> Moved;
  /// The kernels' parameters that were flat pointers, and are global ones.
  SmallPtrSet<Argument *, 8> WereFlat;
  SmallVector<std::pair<Use *, Type *>> VariadicArguments;
};

} // namespace

SmallVector<GlobalVariable *> makePointersGeneric(
    LoweringContext &C, SpaceSet Spaces, const FixedFunctions &Fixed,
    function_ref<unsigned(const GlobalVariable &)> FindNewSpace) {
  return Flattener(C, Spaces, Fixed).run(FindNewSpace);
}

} // namespace spirv

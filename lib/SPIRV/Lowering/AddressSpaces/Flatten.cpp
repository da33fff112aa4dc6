// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Says in OpenCL's address spaces what a module with flat pointers means: its
// variables are global, its allocas private, and its pointers generic.
//
//   %slot = alloca i32
//   call void @f(ptr %slot)
//     =>
//   %slot = alloca i32
//   %any = addrspacecast ptr %slot to ptr addrspace(4)
//   call void @f(ptr addrspace(4) %any)
//
// That is right but slow, so PointerFlow then narrows the pointers again.

#include "IR/Retyper.h"
#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/AddressSpaces/PointerFlow.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {
namespace {

class Flattener final : Retyper {
public:
  Flattener(LoweringContext &C, const PrivateFunctions &StayPrivate)
      : Retyper(/*TakesNames=*/false), C(C), IR(C.IR), StayPrivate(StayPrivate),
        Flat(IR.getPtrTy()), Generic(IR.getPtrTy(GenericSpace)) {}

  SmallVector<GlobalVariable *> run() {
    for (GlobalVariable &G : C.M.globals())
      if (G.getAddressSpace() == PrivateSpace && isProgramVariable(G))
        Moved[&G] = nullptr;
    // Replacing each variable's uses at once would write a table of addresses
    // out again for each of them.
    for (auto &[Old, New] : Moved) {
      New = &copyVariable(*Old, isInstruction(*Old) ? InputSpace : GlobalSpace);
      Old->setInitializer(nullptr);
    }
    for (Function &F : make_early_inc_range(C.M))
      if (!isInstruction(F) && !F.isIntrinsic() && !StayPrivate.contains(&F))
        retypeSignature(F);
    for (GlobalVariable &G : C.M.globals())
      if (G.getAddressSpace() != PrivateSpace && isProgramVariable(G))
        retypeVariable(G);
    for (Function &F : C.M)
      if (!F.isDeclaration() && !hasMetDeepType())
        retypeBody(F);
    if (hasMetDeepType())
      C.Diags.error(ErrorKind::InvalidLlvmModule,
                    "a type nests more than " + Twine(MaxNesting) + " deep");

    SmallVector<GlobalVariable *> Constants;
    for (auto [Old, New] : Moved) {
      // Only metadata and LLVM's own lists still name it.
      Old->removeDeadConstantUsers();
      Old->replaceAllUsesWith(
          ConstantExpr::getAddrSpaceCast(New, Old->getType()));
      Old->eraseFromParent();
      if (New->isConstant())
        Constants.push_back(New);
    }
    return Constants;
  }

private:
  static bool isInstruction(const GlobalValue &G) {
    return G.isDeclaration() && decodeFriendlyName(G.getName());
  }

  Type *mapScalarType(Type *Ty) override { return Ty == Flat ? Generic : Ty; }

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

  /// A copy that is passed by value is private, and any other pointer that the
  /// host gives a kernel is to global memory.
  FunctionType *mapSignature(FunctionType *Ty, AttributeList Attrs,
                             bool IsKernel) {
    SmallVector<Type *, 8> Params;
    for (auto [I, Param] : enumerate(Ty->params())) {
      if (Attrs.hasParamAttr(I, Attribute::ByVal))
        Params.push_back(Param);
      else if (IsKernel && Param == Flat)
        Params.push_back(IR.getPtrTy(GlobalSpace));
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
        if (Old.getType() == Flat && New.getType() != Generic)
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
      bool IsOnStack = isa<AllocaInst>(I) && I.getType() == Flat;
      retypeInstruction(I);
      if (IsOnStack) {
        I.mutateType(Flat);
        Allocas.push_back(&I);
      }
    }
    for (Instruction *Alloca : Allocas)
      useAsGeneric(*Alloca, std::next(Alloca->getIterator()));
    for (Argument &A : F.args())
      if (A.getType() == Flat || WereFlat.contains(&A))
        useAsGeneric(A, F.front().begin());
    for (Instruction *Cast : Casts)
      if (Cast->getType() == Cast->getOperand(0)->getType())
        replaceInstruction(*Cast, Cast->getOperand(0));
    for (auto [Call, OldType] : Calls)
      retypeCall(*Call, OldType);
    if (auto *Return = dyn_cast<ReturnInst>(&F.back().back());
        Return && F.getReturnType() == Flat) {
      assert(StayPrivate.contains(&F) && F.size() == 1 && "it is a wrapper");
      IR.SetInsertPoint(Return);
      Return->setOperand(0,
                         IR.CreateAddrSpaceCast(Return->getOperand(0), Flat));
    }
  }

  void retypeCall(CallBase &Call, FunctionType *OldType) {
    auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
    IR.SetInsertPoint(&Call);
    if (Callee && (Callee->isIntrinsic() || isInstruction(*Callee) ||
                   StayPrivate.contains(Callee)))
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
        Arg.set(makePrivateCopy(Call, Arg));
  }

  /// A private pointer to the bytes of the `byval` argument \p Arg.
  Value *makePrivateCopy(CallBase &Call, Use &Arg) {
    if (isa<AllocaInst>(getUnderlyingObject(Arg)))
      return IR.CreateAddrSpaceCast(Arg, Flat);
    Type *Ty = Call.getParamByValType(Arg.getOperandNo());
    AllocaInst *Copy = C.Builtins.temporary(Ty);
    MaybeAlign Stated = Call.getParamAlign(Arg.getOperandNo());
    Copy->setAlignment(std::max(Copy->getAlign(), Stated.valueOrOne()));
    IR.CreateMemCpy(Copy, Copy->getAlign(), Arg, Stated,
                    ConstantInt::get(C.Builtins.sizeType(),
                                     allocSize(C.Types.sourceLayout(), Ty)));
    return Copy;
  }

  /// Most intrinsics and instructions have an overload for a pointer to any
  /// space. The other callees that keep their type take private pointers.
  void retypeCallToFixedSignature(CallBase &Call, Function &Callee,
                                  FunctionType *Old) {
    if (Call.getFunctionType() == Old)
      return;
    Intrinsic::ID ID = Callee.getIntrinsicID();
    bool IsOverloaded =
        ID ? ID != Intrinsic::stacksave && ID != Intrinsic::stackrestore
           : takesAnySpace(Callee);
    Type *Used = Call.getType();
    if (!IsOverloaded || !isa<CallInst>(Call) ||
        !selectOverload(cast<CallInst>(Call), Used)) {
      for (auto [Arg, Param] : zip(Call.args(), Old->params()))
        if (Param == Flat && Call.isByValArgument(Arg.getOperandNo()))
          Arg.set(makePrivateCopy(Call, Arg));
        else if (Param->isPtrOrPtrVectorTy())
          Arg.set(IR.CreateAddrSpaceCast(Arg, Param));
      Call.mutateFunctionType(Old);
    }
    if (Call.getType() != Used && Used->isPointerTy())
      if (std::optional<BasicBlock::iterator> At =
              Call.getInsertionPointAfterDef()) {
        auto *Cast = new AddrSpaceCastInst(&Call, Used, "", *At);
        Call.replaceUsesWithIf(Cast,
                               [&](Use &U) { return U.getUser() != Cast; });
      }
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  const PrivateFunctions &StayPrivate;
  PointerType *const Flat, *const Generic;
  /// Each variable of space 0, with its copy in global memory.
  MapVector<GlobalVariable *, GlobalVariable *> Moved;
  /// The kernels' parameters that were flat pointers, and are global ones.
  SmallPtrSet<Argument *, 8> WereFlat;
};

} // namespace

SmallVector<GlobalVariable *>
makeFlatPointersGeneric(LoweringContext &C,
                        const PrivateFunctions &StayPrivate) {
  return Flattener(C, StayPrivate).run();
}

} // namespace spirv

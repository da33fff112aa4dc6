// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Says in OpenCL's address spaces what a module with flat pointers means: its
// variables are global, its allocas private, and its pointers generic. That is
// right but slow, so PointerFlow then narrows the pointers again.

#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/AddressSpaces/PointerFlow.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"

namespace spirv {
namespace {

/// Gives types and constants with generic pointers for flat ones.
class GenericMapper {
public:
  explicit GenericMapper(LoweringContext &C)
      : Diags(C.Diags), Generic(C.IR.getPtrTy(GenericSpace)) {}

  Type *map(Type *Ty, unsigned Depth = 0) {
    if (Ty->isPointerTy())
      return Ty->getPointerAddressSpace() == PrivateSpace ? Generic : Ty;
    if (!isa<StructType, ArrayType, VectorType, FunctionType>(Ty))
      return Ty;
    if (Type *Known = Types.lookup(Ty))
      return Known;
    if (isTooDeep(Depth))
      return Ty;
    SmallVector<Type *, 8> Members;
    for (Type *Member : Ty->subtypes())
      Members.push_back(map(Member, Depth + 1));
    return Types[Ty] =
               ArrayRef(Members) == Ty->subtypes() ? Ty : rebuild(Ty, Members);
  }

  Constant *map(Constant *V, unsigned Depth = 0) {
    Type *Ty = map(V->getType());
    if (isa<ConstantData>(V)) {
      if (Ty == V->getType())
        return V;
      return isa<PoisonValue>(V)  ? PoisonValue::get(Ty)
             : isa<UndefValue>(V) ? UndefValue::get(Ty)
                                  : Constant::getNullValue(Ty);
    }
    if (Constant *Known = Constants.lookup(V))
      return Known;
    if (!isa<ConstantExpr, ConstantAggregate>(V))
      return ConstantExpr::getPointerBitCastOrAddrSpaceCast(V, Ty);
    if (isTooDeep(Depth))
      return PoisonValue::get(Ty);
    SmallVector<Constant *, 8> Operands;
    for (Value *Operand : V->operand_values())
      Operands.push_back(map(cast<Constant>(Operand), Depth + 1));
    if (Diags.failed())
      return PoisonValue::get(Ty);
    return Constants[V] = rebuild(V, Ty, Operands);
  }

  /// \p Attrs, with the types of `byval` and the like mapped.
  AttributeList map(AttributeList Attrs) {
    for (unsigned Index : Attrs.indexes())
      for (Attribute A : Attrs.getAttributes(Index))
        if (A.isTypeAttribute() && A.getValueAsType())
          if (Type *Ty = map(A.getValueAsType()); Ty != A.getValueAsType())
            Attrs = Attrs.replaceAttributeTypeAtIndex(
                Generic->getContext(), Index, A.getKindAsEnum(), Ty);
    return Attrs;
  }

  void replace(GlobalVariable &Old, GlobalVariable &New) {
    Constants[&Old] = ConstantExpr::getAddrSpaceCast(&New, Generic);
  }

private:
  bool isTooDeep(unsigned Depth) {
    if (Depth > MaxNesting)
      Diags.error(ErrorKind::InvalidLlvmModule,
                  "a type or a constant nests more than " + Twine(MaxNesting) +
                      " deep");
    return Diags.failed();
  }

  static Type *rebuild(Type *Like, ArrayRef<Type *> Members) {
    if (auto *Vector = dyn_cast<VectorType>(Like))
      return VectorType::get(Members[0], Vector);
    if (Like->isArrayTy())
      return ArrayType::get(Members[0], Like->getArrayNumElements());
    if (Like->isFunctionTy())
      return FunctionType::get(Members[0], Members.drop_front(),
                               Like->isFunctionVarArg());
    auto *Struct = cast<StructType>(Like);
    if (Struct->isLiteral())
      return StructType::get(Like->getContext(), Members, Struct->isPacked());
    // The old type keeps its name, since other modules of the context share it.
    return StructType::create(Like->getContext(), Members, Struct->getName(),
                              Struct->isPacked());
  }

  Constant *rebuild(Constant *Like, Type *Ty, ArrayRef<Constant *> Operands) {
    if (isa<ConstantAggregate>(Like))
      return constantComposite(Ty, Operands);
    if (isa<AddrSpaceCastOperator>(Like))
      return ConstantExpr::getPointerBitCastOrAddrSpaceCast(Operands[0], Ty);
    auto *GEP = dyn_cast<GEPOperator>(Like);
    return cast<ConstantExpr>(Like)->getWithOperands(
        Operands, Ty, /*OnlyIfReduced=*/false,
        GEP ? map(GEP->getSourceElementType()) : nullptr);
  }

  Diagnostics &Diags;
  PointerType *Generic;
  DenseMap<Type *, Type *> Types;
  DenseMap<Constant *, Constant *> Constants;
};

class Flattener {
public:
  explicit Flattener(LoweringContext &C) : C(C), IR(C.IR), Mapper(C) {}

  SmallVector<GlobalVariable *> run() {
    SmallVector<std::pair<GlobalVariable *, GlobalVariable *>> Moved;
    for (GlobalVariable &G : C.M.globals())
      if (G.getAddressSpace() == PrivateSpace && isProgramVariable(G))
        Moved.push_back({&G, nullptr});
    // Replacing each variable's uses at once would write a table of addresses
    // out again for each of them.
    for (auto &[Old, New] : Moved) {
      New = &copyVariable(*Old, isBuiltin(*Old) ? InputSpace : GlobalSpace);
      Old->setInitializer(nullptr);
      Mapper.replace(*Old, *New);
    }
    for (Function &F : make_early_inc_range(C.M))
      if (!isBuiltin(F) && !F.isIntrinsic())
        changeSignature(F);
    for (GlobalVariable &G : C.M.globals())
      if (G.getAddressSpace() != PrivateSpace && isProgramVariable(G))
        mapInitializer(G);
    for (Function &F : C.M)
      mapBody(F);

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
  static bool isBuiltin(const GlobalValue &G) {
    return G.isDeclaration() && decodeFriendlyName(G.getName());
  }

  /// A copy that is passed by value is private, and any other pointer that the
  /// host gives a kernel is to global memory.
  FunctionType *mapSignature(FunctionType *Ty, AttributeList Attrs,
                             bool IsKernel) {
    SmallVector<Type *, 8> Params;
    for (auto [I, Param] : enumerate(Ty->params())) {
      if (Attrs.hasParamAttr(I, Attribute::ByVal))
        Params.push_back(Param);
      else if (IsKernel && Param == IR.getPtrTy())
        Params.push_back(IR.getPtrTy(GlobalSpace));
      else
        Params.push_back(Mapper.map(Param));
    }
    return FunctionType::get(Mapper.map(Ty->getReturnType()), Params,
                             Ty->isVarArg());
  }

  void changeSignature(Function &Old) {
    Old.setAttributes(Mapper.map(Old.getAttributes()));
    FunctionType *Ty =
        mapSignature(Old.getFunctionType(), Old.getAttributes(),
                     Old.getCallingConv() == CallingConv::SPIR_KERNEL);
    if (Ty == Old.getFunctionType())
      return;
    Function &New = moveToSignature(Old, Ty);
    for (auto [Was, Is] : zip(Old.args(), New.args())) {
      if (Is.getType() != Was.getType() && Is.getType()->isPointerTy() &&
          Is.getType()->getPointerAddressSpace() == GlobalSpace)
        WereFlat.insert(&Is);
      Was.mutateType(Is.getType());
      Was.replaceAllUsesWith(&Is);
    }
    Old.eraseFromParent();
  }

  void mapInitializer(GlobalVariable &G) {
    bool IsDefined = G.hasInitializer();
    if (!IsDefined && Mapper.map(G.getValueType()) == G.getValueType())
      return;
    replaceInitializer(G, Mapper.map(IsDefined
                                         ? G.getInitializer()
                                         : UndefValue::get(G.getValueType())));
    if (!IsDefined)
      G.setInitializer(nullptr);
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
        Cast =
            new AddrSpaceCastInst(&Pointer, IR.getPtrTy(GenericSpace), "", At);
      U.set(Cast);
    }
  }

  void mapBody(Function &F) {
    if (F.isDeclaration() || C.Diags.failed())
      return;
    SmallVector<Instruction *> Allocas, Casts;
    SmallVector<CallBase *> Calls;
    for (BasicBlock &Block : F)
      for (Instruction &I : Block) {
        for (Use &U : I.operands())
          if (isa<Constant>(U) && !(isa<Function>(U) && isCallee(U)))
            U.set(Mapper.map(cast<Constant>(U)));
        if (auto *Alloca = dyn_cast<AllocaInst>(&I)) {
          Alloca->setAllocatedType(Mapper.map(Alloca->getAllocatedType()));
          if (Alloca->getAddressSpace() == PrivateSpace)
            Allocas.push_back(Alloca);
          continue;
        }
        if (auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
          GEP->setSourceElementType(Mapper.map(GEP->getSourceElementType()));
          GEP->setResultElementType(Mapper.map(GEP->getResultElementType()));
        } else if (auto *Call = dyn_cast<CallBase>(&I)) {
          Calls.push_back(Call);
        } else if (isa<AddrSpaceCastInst>(I)) {
          Casts.push_back(&I);
        }
        I.mutateType(Mapper.map(I.getType()));
      }
    for (Instruction *Alloca : Allocas)
      useAsGeneric(*Alloca, std::next(Alloca->getIterator()));
    for (Argument &A : F.args())
      if (A.getType() == IR.getPtrTy() || WereFlat.contains(&A))
        useAsGeneric(A, F.front().begin());
    for (Instruction *Cast : Casts)
      if (Cast->getType() == Cast->getOperand(0)->getType())
        replaceInstruction(*Cast, Cast->getOperand(0));
    for (CallBase *Call : Calls)
      mapCall(*Call);
  }

  void mapCall(CallBase &Call) {
    Call.setAttributes(Mapper.map(Call.getAttributes()));
    auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
    if (Callee && Callee->getFunctionType() == Call.getFunctionType() &&
        (Callee->isIntrinsic() || isBuiltin(*Callee)))
      return mapOverloadedCall(Call, *Callee);
    FunctionType *Ty = mapSignature(Call.getFunctionType(),
                                    Call.getAttributes(), /*IsKernel=*/false);
    Call.mutateFunctionType(Ty);
    IR.SetInsertPoint(&Call);
    if (auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
      Call.setCalledOperand(InlineAsm::get(Ty, Asm->getAsmString(),
                                           Asm->getConstraintString(),
                                           Asm->hasSideEffects()));
    else if (!Callee)
      Call.setCalledOperand(
          IR.CreateAddrSpaceCast(Call.getCalledOperand(), IR.getPtrTy()));
    for (auto [Arg, Param] : zip(Call.args(), Ty->params()))
      if (Arg->getType() != Param && Call.isByValArgument(Arg.getOperandNo()))
        Arg.set(makePrivateCopy(Call, Arg));
  }

  Value *makePrivateCopy(CallBase &Call, Use &Arg) {
    if (isa<AllocaInst>(getUnderlyingObject(Arg)))
      return IR.CreateAddrSpaceCast(Arg, IR.getPtrTy());
    Type *Ty = Call.getParamByValType(Arg.getOperandNo());
    AllocaInst *Copy = C.Builtins.temporary(Ty);
    MaybeAlign Stated = Call.getParamAlign(Arg.getOperandNo());
    Copy->setAlignment(std::max(Copy->getAlign(), Stated.valueOrOne()));
    IR.CreateMemCpy(Copy, Copy->getAlign(), Arg, Stated,
                    ConstantInt::get(C.Builtins.sizeType(),
                                     allocSize(C.Types.sourceLayout(), Ty)));
    return Copy;
  }

  /// Most intrinsics and builtins take a pointer to any space. To the rest,
  /// space 0 is private.
  void mapOverloadedCall(CallBase &Call, Function &Callee) {
    FunctionType *Old = Callee.getFunctionType();
    if (Mapper.map(Old) == Old)
      return;
    Intrinsic::ID ID = Callee.getIntrinsicID();
    bool IsOverloaded =
        ID ? ID != Intrinsic::stacksave && ID != Intrinsic::stackrestore
           : takesAnySpace(Callee);
    Type *Used = Call.getType();
    if (!IsOverloaded || !isa<CallInst>(Call) ||
        !selectOverload(cast<CallInst>(Call), Used)) {
      IR.SetInsertPoint(&Call);
      for (auto [Arg, Param] : zip(Call.args(), Old->params()))
        if (Param->isPtrOrPtrVectorTy())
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
  GenericMapper Mapper;
  /// The kernels' parameters that were flat pointers, and are global ones.
  SmallPtrSet<Argument *, 8> WereFlat;
};

} // namespace

SmallVector<GlobalVariable *> makeFlatPointersGeneric(LoweringContext &C) {
  return Flattener(C).run();
}

} // namespace spirv

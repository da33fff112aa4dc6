// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Older front ends pass an image, an event or the like as a pointer, and a
// sampler as an integer. This pass gives such values their target extension
// types, starting from the builtins and kernels that say what they are.

#include "Lowering/WholeModule/Passes.h"
#include "Mapping/Metadata.h"

#include "llvm/ADT/SetVector.h"

namespace spirv {
namespace {

/// Whether a front end may have used \p Ty in place of \p Handle.
bool standsFor(const Type *Ty, Type *Handle) {
  return Handle && Handle->isTargetExtTy() &&
         (Ty->isPointerTy() ||
          (Ty->isIntegerTy(32) && opaqueOpcode(Handle) == Op::TypeSampler));
}

/// The handle that a builtin gives, or null.
Type *findHandleResult(LoweringContext &C, StringRef Name) {
  struct Maker {
    StringLiteral Prefix;
    Op Code;
  };
  constexpr Maker Makers[] = {
      {SamplerInitializer, Op::TypeSampler},
      {"async_work_group_", Op::TypeEvent},
      {"create_user_event", Op::TypeDeviceEvent},
      {"get_default_queue", Op::TypeQueue},
      {"__spirv_GroupAsyncCopy", Op::TypeEvent},
      {"__spirv_CreateUserEvent", Op::TypeDeviceEvent},
      {"__spirv_GetDefaultQueue", Op::TypeQueue},
  };
  for (const Maker &M : Makers)
    if (Name.starts_with(M.Prefix))
      return opaqueType(C.M.getContext(), M.Code);
  for (const LoweringFamily *Family : C.Families)
    if (Family->FindHandleResult)
      if (Type *Ty = Family->FindHandleResult(C.M.getContext(), Name))
        return Ty;
  return nullptr;
}

/// The type of an image that \p F joins to a sampler, or null.
Type *findSampledImage(const Function &F, ArrayRef<ParamType> Params) {
  if (F.arg_empty() || baseName(F.getName()) != "__spirv_SampledImage")
    return nullptr;
  Type *First = F.getArg(0)->getType();
  auto *Image = dyn_cast_or_null<TargetExtType>(
      First->isTargetExtTy() || Params.empty() ? First : Params[0].Ty);
  return Image ? opaqueType(F.getContext(), Op::TypeSampledImage,
                            Image->type_params(), Image->int_params())
               : nullptr;
}

/// Spreads each handle's type from where it is known, along the flow of values.
class HandleRetyper {
public:
  explicit HandleRetyper(LoweringContext &C) : C(C) {}

  void run() {
    // Only a kernel's metadata is sure to give an image's access.
    for (Function &F : C.M)
      if (!F.isDeclaration() && F.hasMetadata())
        seedArguments(F);
    for (Function &F : C.M)
      if (F.isDeclaration())
        seedCalls(F);
    if (C.Diags.failed())
      return;
    for (auto [U, Ty] : ConstantUses)
      U->set(makeConstantHandle(*U, Ty));
    for (Function *F : Changed)
      retypeFunction(*F);
  }

private:
  void seedArguments(Function &F) {
    const MDNode *Types = F.getMetadata(BaseTypeKind);
    if (!Types)
      return;
    const MDNode *Access = F.getMetadata(AccessKind);
    for (Argument &A : F.args()) {
      if (!A.getType()->isIntOrPtrTy())
        continue;
      StringRef Name = stringAt(Types, A.getArgNo());
      if (!Name.consume_back("_t"))
        continue;
      StringRef Qualifier = stringAt(Access, A.getArgNo());
      StringRef Suffix = Qualifier == "write_only"   ? "_wo"
                         : Qualifier == "read_write" ? "_rw"
                                                     : "";
      assign(&A, openCLHandle(F.getContext(), (Name + Suffix).str()));
    }
  }

  void seedCalls(Function &F) {
    Type *Result = findHandleResult(C, baseName(F.getName()));
    SmallVector<ParamType, 8> Params;
    if (mentions(F.getName(), "ocl_"))
      Params = demangleParams(F.getContext(), F.getName());
    if (!Result)
      Result = findSampledImage(F, Params);
    if (F.hasStructRetAttr())
      Params.insert(Params.begin(), ParamType());
    if (!standsFor(F.getReturnType(), Result) &&
        none_of(zip(F.args(), Params), [](auto Pair) {
          return standsFor(std::get<0>(Pair).getType(), std::get<1>(Pair).Ty);
        }))
      return;
    for (CallInst *Call : callsTo(F)) {
      assign(Call, Result);
      for (auto [Arg, Param] : zip(Call->args(), Params))
        if (standsFor(Arg->getType(), Param.Ty))
          assign(Arg, Param.Ty);
      Changed.insert(&F);
    }
  }

  /// Retypes \p V and every value that it flows from or to.
  void assign(Value *V, Type *Ty) {
    if (!standsFor(V->getType(), Ty) || isa<Constant>(V))
      return;
    SmallVector<Value *> Work;
    auto Add = [&](Value *Next) {
      if (!standsFor(Next->getType(), Ty))
        return;
      Next->mutateType(Ty);
      Work.push_back(Next);
    };
    auto AddUse = [&](Use &U) {
      if (isa<Constant>(U) || isSamplerLoad(U, Ty))
        ConstantUses.push_back({&U, Ty});
      else
        Add(U);
    };
    for (Add(V); !Work.empty();)
      spread(*Work.pop_back_val(), Ty, Add, AddUse);
  }

  void assign(Use &U, Type *Ty) {
    if (isa<Constant>(U) || isSamplerLoad(U, Ty))
      ConstantUses.push_back({&U, Ty});
    else
      assign(U.get(), Ty);
  }

  static bool isSamplerLoad(const Value *V, Type *Ty) {
    const auto *Load = dyn_cast<LoadInst>(V);
    return Load && V->getType() != Ty && V->getType()->isIntegerTy() &&
           isa<GlobalVariable>(Load->getPointerOperand());
  }

  /// Passes the values next to \p V to \p Add, and the operands to \p AddUse.
  void spread(Value &V, Type *Ty, function_ref<void(Value *)> Add,
              function_ref<void(Use &)> AddUse) {
    auto Slot = [&](Value *Pointer) {
      auto *Alloca = dyn_cast<AllocaInst>(Pointer);
      if (!Alloca || !standsFor(Alloca->getAllocatedType(), Ty))
        return;
      Alloca->setAllocatedType(Ty);
      for (User *U : Alloca->users()) {
        if (isa<LoadInst>(U))
          Add(U);
        else if (isa<StoreInst>(U) && U->getOperand(1) == Alloca)
          AddUse(U->getOperandUse(0));
      }
    };
    auto Callers = [&](Function &F) {
      Changed.insert(&F);
      return callsTo(F);
    };
    auto Returned = [&](Function &F) {
      if (!Results.try_emplace(&F, Ty).second)
        return;
      for_each(Callers(F), Add);
      for (BasicBlock &Block : F)
        if (isa<ReturnInst>(Block.back()))
          AddUse(Block.back().getOperandUse(0));
    };

    if (auto *A = dyn_cast<Argument>(&V))
      for (CallInst *Call : Callers(*A->getParent()))
        AddUse(Call->getArgOperandUse(A->getArgNo()));
    else if (auto *Load = dyn_cast<LoadInst>(&V))
      Slot(Load->getPointerOperand());
    else if (auto *Call = dyn_cast<CallInst>(&V);
             Call && Call->getCalledFunction())
      Returned(*Call->getCalledFunction());
    else if (isa<PHINode, SelectInst>(V))
      for (Use &U : drop_begin(cast<User>(V).operands(), isa<SelectInst>(V)))
        AddUse(U);
    else
      refuse(V);

    for (Use &U : V.uses()) {
      auto *User = cast<Instruction>(U.getUser());
      auto *Call = dyn_cast<CallInst>(User);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (isa<PHINode, SelectInst>(User))
        Add(User);
      else if (isa<StoreInst>(User) && !U.getOperandNo())
        Slot(User->getOperand(1));
      else if (isa<ReturnInst>(User))
        Returned(*User->getFunction());
      else if (Callee && U.getOperandNo() < Callee->arg_size())
        Add(Callee->getArg(U.getOperandNo()));
      else
        refuse(*User);
    }
  }

  void refuse(Value &V) {
    C.Diags.error(ErrorKind::InvalidInstruction,
                  "an OpenCL object is also used as a pointer or a number",
                  "give it its target(\"spirv.*\") type");
    if (auto *I = dyn_cast<Instruction>(&V))
      locateError(C.Diags, *I);
  }

  Value *makeConstantHandle(Use &U, Type *Ty) {
    if (U->getType() == Ty)
      return U;
    if (!U->getType()->isIntegerTy())
      return isa<UndefValue>(U) ? PoisonValue::get(Ty)
                                : Constant::getNullValue(Ty);
    auto *Phi = dyn_cast<PHINode>(U.getUser());
    C.IR.SetInsertPoint(Phi ? Phi->getIncomingBlock(U)->getTerminator()
                            : cast<Instruction>(U.getUser()));
    return C.Builtins.call(Op::ConstantSampler, SamplerInitializer, Ty,
                           {U.get()});
  }

  /// Replaces \p F with a function whose type is that of its retyped arguments.
  void retypeFunction(Function &F) {
    SmallVector<CallInst *, 8> Calls = callsTo(F);
    SmallVector<Type *> Params;
    for (Argument &A : F.args())
      Params.push_back(F.isDeclaration() && !Calls.empty()
                           ? Calls[0]->getArgOperand(A.getArgNo())->getType()
                           : A.getType());
    Type *Result = Results.lookup(&F);
    auto *Ty = FunctionType::get(Result ? Result : F.getReturnType(), Params,
                                 F.isVarArg());
    Function *New = &moveToSignature(F, Ty);
    for (auto [From, To] : zip(F.args(), New->args())) {
      if (To.getType()->isTargetExtTy())
        New->setAttributes(New->getAttributes().removeParamAttributes(
            F.getContext(), To.getArgNo()));

      if (From.getType() == To.getType())
        From.replaceAllUsesWith(&To);
    }
    for (CallInst *Call : Calls) {
      Call->mutateFunctionType(Ty);
      Call->setAttributes(New->getAttributes());
    }

    F.eraseFromParent();
  }

  LoweringContext &C;
  const unsigned BaseTypeKind = C.M.getMDKindID("kernel_arg_base_type");
  const unsigned AccessKind = C.M.getMDKindID("kernel_arg_access_qual");
  SmallVector<std::pair<Use *, Type *>> ConstantUses;
  SmallSetVector<Function *, 8> Changed;
  DenseMap<Function *, Type *> Results;
};

} // namespace

void retypeHandles(LoweringContext &C) { HandleRetyper(C).run(); }

} // namespace spirv

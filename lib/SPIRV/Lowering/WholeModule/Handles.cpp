// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Gives images, samplers, events and the like their target extension types.
// Older front ends pass such a handle as a pointer, and a sampler as an
// integer.
//
//   define spir_kernel void @k(ptr addrspace(1) %image)
//       !kernel_arg_base_type !{!"image2d_t"}
//     =>
//   define spir_kernel void @k(target("spirv.Image", void, 1, ...) %image)
//
// A kernel's metadata and a builtin's mangled name say which values are
// handles. From those, the type spreads to each value that they flow from or
// to.

#include "IR/ValueFollower.h"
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
    if (none_of(F.getFunctionType()->subtypes(), [](const Type *Ty) {
          return Ty->isPointerTy() || Ty->isIntegerTy(32);
        }))
      return;
    Type *Result = findHandleResult(C, baseName(F.getName()));
    // The name of an import may start as a builtin's does.
    if (Result && !isBuiltin(F))
      Result = nullptr;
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

  /// Retypes \p Start and every value that it flows from or to.
  void assign(Value *Start, Type *Ty) {
    if (!standsFor(Start->getType(), Ty) || isa<Constant>(Start))
      return;
    auto Add = [&](Value &V) {
      if (!standsFor(V.getType(), Ty))
        return;
      V.mutateType(Ty);
      Follower.add(V);
    };
    auto AddSource = [&](Use &U) {
      if (isa<Constant>(U) || isSamplerLoad(U, Ty))
        ConstantUses.push_back({&U, Ty});
      else
        Add(*U);
    };
    for (Add(*Start); Value *V = Follower.next();) {
      if (auto *Parameter = dyn_cast<Argument>(V))
        Changed.insert(Parameter->getParent());
      if (auto *Call = dyn_cast<CallInst>(V); Call && Call->getCalledFunction())
        retypeHolder(*Call->getCalledFunction(), Ty, Add, AddSource);
      else if (Value *Holder = findHolderReadBy(*V))
        retypeHolder(*Holder, Ty, Add, AddSource);
      else if (Follower.followBackwards(*V, AddSource) == Passage::None)
        refuse(*V);
      for (Use &U : V->uses()) {
        auto *Call = dyn_cast<CallInst>(U.getUser());
        Function *Callee = Call ? Call->getCalledFunction() : nullptr;
        if (Callee && U.getOperandNo() < Callee->arg_size())
          Add(*Callee->getArg(U.getOperandNo()));
        else if (Value *Holder = findHolderFilledBy(U))
          retypeHolder(*Holder, Ty, Add, AddSource);
        else if (Follower.followForwards(U, Add) == Passage::None)
          refuse(*U.getUser());
      }
    }
  }

  /// Makes a local variable hold a \p Ty, or a function return one.
  void retypeHolder(Value &Holder, Type *Ty, function_ref<void(Value &)> Add,
                    function_ref<void(Use &)> AddSource) {
    if (auto *F = dyn_cast<Function>(&Holder)) {
      if (!Results.try_emplace(F, Ty).second)
        return;
      Changed.insert(F);
    } else if (auto *Variable = dyn_cast<AllocaInst>(&Holder);
               Variable && standsFor(Variable->getAllocatedType(), Ty)) {
      Variable->setAllocatedType(Ty);
    } else {
      return;
    }
    for (Value *Reader : findReaders(Holder))
      Add(*Reader);
    for (Use *Filler : findFillers(Holder))
      AddSource(*Filler);
  }

  void assign(Use &U, Type *Ty) {
    if (isa<Constant>(U) || isSamplerLoad(U, Ty))
      ConstantUses.push_back({&U, Ty});
    else
      assign(U.get(), Ty);
  }

  /// Whether \p V is the number of a sampler, loaded from a global variable.
  static bool isSamplerLoad(const Value *V, Type *Ty) {
    const auto *Load = dyn_cast<LoadInst>(V);
    return Load && V->getType() != Ty && V->getType()->isIntegerTy() &&
           isa<GlobalVariable>(Load->getPointerOperand());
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
    return C.Builtins.makeSampler(Ty, U);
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
    Function &New = changeSignature(F, Ty);
    for (Argument &A : New.args())
      if (A.getType()->isTargetExtTy())
        New.setAttributes(New.getAttributes().removeParamAttributes(
            New.getContext(), A.getArgNo()));
    for (CallInst *Call : Calls) {
      Call->mutateFunctionType(Ty);
      Call->setAttributes(New.getAttributes());
    }
  }

  LoweringContext &C;
  const unsigned BaseTypeKind = C.M.getMDKindID("kernel_arg_base_type");
  const unsigned AccessKind = C.M.getMDKindID("kernel_arg_access_qual");
  ValueFollower Follower;
  /// The constants that are used as handles, each with the type that it needs.
  SmallVector<std::pair<Use *, Type *>> ConstantUses;
  SmallSetVector<Function *, 8> Changed;
  DenseMap<Function *, Type *> Results;
};

} // namespace

void retypeHandles(LoweringContext &C) { HandleRetyper(C).run(); }

} // namespace spirv

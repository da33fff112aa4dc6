// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Global variables, and functions as seen from outside.

#include "Mapping/Intrinsics.h"
#include "Mapping/Metadata.h"
#include "Reader/Extensions/Extensions.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

/// Gives \p G its name and linkage. An entry point's name comes before a
/// linkage name, and that before an OpName.
void Reader::nameGlobal(GlobalObject &G, Id Result) {
  StringRef Name = Notes.name(Result);
  auto Type = GlobalValue::InternalLinkage;
  if (auto Linkage = Notes.find(Result, Decoration::LinkageAttributes);
      Linkage && check(Linkage->Args.size() > 1, "the linkage is cut short")) {
    Name = decodeString(Linkage->Args);
    switch (LinkageType(Linkage->Args.back())) {
    case LinkageType::Import:
      Type = GlobalValue::AvailableExternallyLinkage;
      break;
    case LinkageType::WeakAMD:
      Type = GlobalValue::WeakAnyLinkage;
      break;
    case LinkageType::LinkOnceODR:
      Type = GlobalValue::LinkOnceODRLinkage;
      break;
    default:
      Type = GlobalValue::ExternalLinkage;
    }
  }
  Inst EntryPoint = EntryPointOf.lookup(Result);
  if (EntryPoint) {
    Name = EntryPoint.string(2);
    Type = GlobalValue::ExternalLinkage;
  }
  if (isa<GlobalVariable>(G) && G.getValueType()->isArrayTy() &&
      is_contained({"llvm.global_ctors", "llvm.global_dtors", "llvm.used",
                    "llvm.compiler.used"},
                   Name))
    Type = GlobalValue::AppendingLinkage;
  G.setLinkage(Type);
  if (Notes.has(Result))
    DecoratedGlobals.push_back(Result);
  // Names starting with "llvm." are LLVM's own.
  NeedsVerifier |= Name.starts_with("llvm.");
  if (Name.starts_with("llvm.") && !G.hasAvailableExternallyLinkage() &&
      !G.hasAppendingLinkage())
    return G.setName("_" + Name);
  // Only a name that the outside sees must be exact.
  GlobalValue *Rival = M.getNamedValue(Name);
  if (!Rival || G.hasLocalLinkage() ||
      (!Rival->hasLocalLinkage() && !EntryPoint))
    return G.setName(Name);
  G.takeName(Rival);
  Rival->setName(Name);
}

Value *Reader::globalVariable(const Step &S) {
  bool Untyped = S.Code == Op::UntypedVariableKHR;
  Type *Ty = Untyped ? type(S[1]) : pointee(S.TypeId);
  if (!check(Ty && Ty->isSized() && S.Ty->isPointerTy(),
             "a variable must point to a type with a size"))
    return nullptr;
  unsigned Space = S.Ty->getPointerAddressSpace();
  if (!check(isUIntN(M.getDataLayout().getPointerSizeInBits(), bytesOf(Ty)),
             "a variable is larger than its address space"))
    return nullptr;
  std::optional<Decorated> Builtin = Notes.find(S.Result, Decoration::BuiltIn);
  bool IsConstant = Builtin || Notes.find(S.Result, Decoration::Constant);
  auto *G = new GlobalVariable(M, Ty, IsConstant, GlobalValue::ExternalLinkage,
                               nullptr, "", nullptr,
                               GlobalValue::NotThreadLocal, Space);
  if (Builtin) {
    auto Which = BuiltIn((*Builtin)[0]);
    if (!check(findEntry(Which), "the builtin variable is unknown"))
      return nullptr;
    G->setName("__spirv_BuiltIn" + spell(Which));
    BuiltinVariables.push_back({G, Which});
  } else {
    nameGlobal(*G, S.Result);
    if (Id Initializer = S[1 + Untyped];
        Initializer && In.definition(Initializer).op() != Op::ConstantSampler) {
      Constant *C = constant(Initializer);
      if (check(C && C->getType() == Ty,
                "the initializer is not a constant of the variable's type that "
                "LLVM can hold"))
        G->setInitializer(C);
    } else if (G->hasAvailableExternallyLinkage()) {
      G->setLinkage(GlobalValue::ExternalLinkage);
    } else if (Space == LocalSpace || Ty->isTargetExtTy()) {
      G->setInitializer(PoisonValue::get(Ty));
    } else {
      G->setInitializer(Constant::getNullValue(Ty));
      if (G->hasExternalLinkage() && !IsConstant)
        G->setLinkage(GlobalValue::CommonLinkage);
    }
  }
  if (IsConstant && Ty->isArrayTy() &&
      Ty->getArrayElementType()->isIntegerTy(8))
    G->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  G->setAlignment(alignment(S.Result));
  // Cache controls have no other form, so OpenCL keeps them too.
  if (MDNode *List =
          decorationList(S.Result,
                         [&](Decoration D) {
                           return (isFriendly() && !Builtin) ||
                                  D == Decoration::CacheControlLoadINTEL ||
                                  D == Decoration::CacheControlStoreINTEL;
                         });
      List->getNumOperands())
    G->setMetadata(DecorationsMD, List);
  describeForVendors(*this, *G, S.Result);
  return G;
}

void Reader::declareFunction(Inst I, bool AddressTaken) {
  auto *Ty = dyn_cast<FunctionType>(type(I[3]));
  if (!check(Ty && Ty->getReturnType() == type(I[0]),
             "the function does not match its type"))
    return;
  bool InCodeSpace =
      Opts.shouldEmitFunctionPtrAddrSpace() && !EntryPointOf.count(I[1]) &&
      (AddressTaken || Notes.find(I[1], Decoration::ReferencedIndirectlyINTEL));
  Function *F =
      Function::Create(Ty, GlobalValue::ExternalLinkage,
                       InCodeSpace ? CodeSpace : PrivateSpace, "", &M);
  Values[I[1]] = F;
  nameGlobal(*F, I[1]);
  if (!F->isIntrinsic())
    F->setCallingConv(EntryPointOf.count(I[1]) ? CallingConv::SPIR_KERNEL
                                               : CallingConv::SPIR_FUNC);
  check(!EntryPointOf.count(I[1]) || Ty->getReturnType()->isVoidTy(),
        "a kernel cannot return a value");
  decorateFunction(*F, I);
}

/// A call may come before its callee.
void Reader::declareFunctions(InstIterator From) {
  if (std::exchange(DeclaredFunctions, true))
    return;
  for (Inst I : make_range(From, In.instructions().end())) {
    if (I.op() != Op::Function || Values[I[1]])
      continue;
    declareFunction(I);
    if (Diags.failed())
      return In.locate(I, Diags);
  }
}

/// Older writers made each kernel an ordinary function, and wrapped that in an
/// entry point of the same name. The two are read as one.
void Reader::mergeKernelWrappers() {
  for (Inst EntryPoint : EntryPoints) {
    auto *Kernel = dyn_cast_or_null<Function>(constant(EntryPoint[1]));
    if (!check(Kernel && !Kernel->empty(),
               "an entry point is not a defined function"))
      return In.locate(EntryPoint, Diags);
    auto *Call = dyn_cast<CallInst>(&Kernel->front().front());
    Function *Body = Call ? Call->getCalledFunction() : nullptr;
    if (!Body || Body->empty() || Body == Kernel ||
        !isa<ReturnInst>(Call->getNextNode()) ||
        Body->getFunctionType() != Kernel->getFunctionType() ||
        Body->getCallingConv() == CallingConv::SPIR_KERNEL ||
        Body->getName().rsplit('.').first != Kernel->getName() ||
        Body->getName().ends_with(".body") ||
        any_of(Kernel->args(), [&](Argument &A) {
          return Call->getArgOperand(A.getArgNo()) != &A;
        }))
      continue;
    Kernel->replaceAllUsesWith(Body);
    Body->takeName(Kernel);
    Kernel->eraseFromParent();
    Values[EntryPoint[1]] = Body;
    Body->setLinkage(GlobalValue::ExternalLinkage);
    Body->setDSOLocal(false);
    Body->setCallingConv(CallingConv::SPIR_KERNEL);
    for (CallInst *Other : callsTo(*Body))
      Other->setCallingConv(CallingConv::SPIR_KERNEL);
  }
}

/// The intrinsic that a helper such as `spirv.llvm_fshl_i32` stands for.
static Function *intrinsicOf(Function &Helper) {
  StringRef Name = Helper.getName();
  if (!Name.consume_front(IntrinsicHelperPrefix) || !Name.starts_with("llvm_"))
    return nullptr;
  std::string Dotted = Name.split('.').first.str();
  std::replace(Dotted.begin(), Dotted.end(), '_', '.');
  Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(Dotted);
  SmallVector<Type *, 2> Overloads;
  if (!is_contained({Intrinsic::memset, Intrinsic::bswap, Intrinsic::fshl,
                     Intrinsic::fshr, Intrinsic::umul_with_overflow},
                    ID))
    return nullptr;
  // The intrinsic's struct has no name, and the helper's has.
  FunctionType *Ty = Helper.getFunctionType();
  if (auto *Struct = dyn_cast<StructType>(Ty->getReturnType()))
    Ty =
        FunctionType::get(StructType::get(Ty->getContext(), Struct->elements()),
                          Ty->params(), /*isVarArg=*/false);
  if (!Intrinsic::getIntrinsicSignature(ID, Ty, Overloads) ||
      (ID == Intrinsic::bswap && Overloads[0]->getScalarSizeInBits() % 16))
    return nullptr;
  return Intrinsic::getOrInsertDeclaration(Helper.getParent(), ID, Overloads);
}

void Reader::restoreIntrinsics() {
  for (Function &Helper : make_early_inc_range(M)) {
    Function *Intrinsic = intrinsicOf(Helper);
    if (!Intrinsic)
      continue;
    for (CallInst *Call : callsTo(Helper)) {
      if (Intrinsic->getIntrinsicID() == Intrinsic::memset &&
          !isa<ConstantInt>(Call->getArgOperand(3)))
        continue;
      IR->SetInsertPoint(Call);
      SmallVector<Value *, 4> Args(Call->args());
      // The intrinsic takes a pointer to anything.
      if (auto *Cast = dyn_cast<BitCastInst>(Args[0]);
          Cast && Cast->getSrcTy() == Cast->getDestTy())
        Args[0] = Cast->getOperand(0);
      Value *V = IR->CreateCall(Intrinsic, Args);
      V->takeName(Call);
      if (V->getType() != Call->getType())
        V = buildComposite(
            *IR, Call->getType(),
            {IR->CreateExtractValue(V, 0), IR->CreateExtractValue(V, 1)});
      replaceInstruction(*Call, V);
    }
    if (Helper.use_empty())
      Helper.eraseFromParent();
  }
}

} // namespace spirv

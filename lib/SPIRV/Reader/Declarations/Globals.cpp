// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The names, linkage and initial values of a module's symbols.

#include "Reader/Declarations/Globals.h"
#include "IR/Functions.h"
#include "Mapping/Metadata.h"
#include "Reader/Decorations.h"
#include "Reader/Operations/Operations.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

namespace {

struct Symbol {
  StringRef Name;
  GlobalValue::LinkageTypes Linkage;
};

} // namespace

/// An import starts as available_externally, which is right if it also has a
/// body or an initializer. Without one it becomes an external declaration.
static GlobalValue::LinkageTypes linkageFor(LinkageType Type) {
  switch (Type) {
  case LinkageType::Import:
    return GlobalValue::AvailableExternallyLinkage;
  case LinkageType::LinkOnceODR:
    return GlobalValue::LinkOnceODRLinkage;
  default:
    return GlobalValue::ExternalLinkage;
  }
}

/// The name and the linkage of \p Result. An entry point's name takes
/// precedence over a linkage name, and that over an OpName.
static Symbol symbolOf(ReadContext &C, Id Result) {
  if (Inst EntryPoint = C.index().entryPointOf(Result))
    return {EntryPoint.string(2), GlobalValue::ExternalLinkage};
  if (auto Linkage =
          C.annotations().find(Result, Decoration::LinkageAttributes);
      Linkage &&
      C.check(Linkage->Args.size() > 1,
              "LinkageAttributes lacks its name or its linkage type"))
    return {decodeString(Linkage->Args),
            linkageFor(LinkageType(Linkage->Args.back()))};
  return {C.annotations().name(Result), GlobalValue::InternalLinkage};
}

/// Whether \p G is one of the arrays that LLVM gives appending linkage.
static bool isAppendedList(const GlobalObject &G, StringRef Name) {
  return isa<GlobalVariable>(G) && G.getValueType()->isArrayTy() &&
         is_contained({"llvm.global_ctors", "llvm.global_dtors", "llvm.used",
                       "llvm.compiler.used"},
                      Name);
}

static void nameGlobal(ReadContext &C, GlobalObject &G, Id Result) {
  auto [Name, Linkage] = symbolOf(C, Result);
  bool IsLinked = Linkage != GlobalValue::InternalLinkage;
  G.setLinkage(IsLinked && isAppendedList(G, Name)
                   ? GlobalValue::AppendingLinkage
                   : Linkage);
  // LLVM reserves these names. A module may import an intrinsic or define one
  // of the appending arrays; any other symbol is renamed.
  if (Name.starts_with("llvm.")) {
    C.requestVerifier();
    if (!G.hasAvailableExternallyLinkage() && !G.hasAppendingLinkage())
      return G.setName("_" + Name);
  }
  // If two symbols have one name, LLVM adds a number to the second. But a
  // linked name must be exact, so it is taken from an internal symbol that has
  // it. A kernel's name is taken from any symbol.
  GlobalValue *Rival = C.module().getNamedValue(Name);
  if (!Rival || G.hasLocalLinkage() ||
      (!Rival->hasLocalLinkage() && !C.index().entryPointOf(Result)))
    return G.setName(Name);
  G.takeName(Rival);
  Rival->setName(Name);
}

static void initializeVariable(const IdTable &Ids, GlobalVariable &G,
                               Id Initializer) {
  ReadContext &C = Ids.context();
  Type *Ty = G.getValueType();
  // LLVM has no constant for a sampler, so each load of the variable makes it.
  if (Initializer &&
      C.input().definition(Initializer).op() != Op::ConstantSampler) {
    Constant *Initial = Ids.findConstant(Initializer);
    if (Initial && Initial->getType() != Ty &&
        Ids.inMemory(Initial->getType()) == Ty) {
      IRBuilder<> Folder(C.llvm());
      Initial = cast<Constant>(copyLogically(C, Folder, Initial, Ty));
    }
    if (C.check(Initial && Initial->getType() == Ty,
                "the initializer is not a constant of the variable's type that "
                "LLVM can hold"))
      G.setInitializer(Initial);
  } else if (G.hasAvailableExternallyLinkage()) {
    G.setLinkage(GlobalValue::ExternalLinkage);
  } else if (G.getType() == C.pointerType(LocalSpace) || Ty->isTargetExtTy()) {
    G.setInitializer(PoisonValue::get(Ty));
  } else {
    // No initializer means zero, as in a tentative definition in C.
    G.setInitializer(Constant::getNullValue(Ty));
    if (G.hasExternalLinkage() && !G.isConstant())
      G.setLinkage(GlobalValue::CommonLinkage);
    // An input gets its value from outside.
    G.setExternallyInitialized(G.getType() == C.pointerType(InputSpace));
  }
}

/// Whether the variable \p S is an imported array that was declared with no
/// length, as HIP's dynamic shared memory is.
static bool hasNoLength(ReadContext &C, const Step &S) {
  bool Untyped = S.Code == Op::UntypedVariableKHR;
  Inst Pointer = C.input().definition(S.TypeId);
  if (!Untyped && Pointer.op() != Op::TypePointer)
    return false;
  Inst Array = C.input().definition(Untyped ? S[1] : Pointer[2]);
  return Array.op() == Op::TypeArray && !S[Untyped ? 2 : 1] &&
         C.annotations().name(Array[2]) == NoLengthName &&
         symbolOf(C, S.Result).Linkage == linkageFor(LinkageType::Import);
}

GlobalVariable *readGlobalVariable(const IdTable &Ids, const Step &S) {
  ReadContext &C = Ids.context();
  bool Untyped = S.Code == Op::UntypedVariableKHR;
  Type *Ty = Untyped ? Ids.inMemory(Ids.type(S[1])) : Ids.pointee(S.TypeId);
  if (!Ty || !Ty->isSized() || !S.Ty->isPointerTy())
    return C.fail("a variable must point to a type with a size");
  if (!isUIntN(C.layout().getPointerSizeInBits(), allocSize(C.layout(), Ty)))
    return C.fail("a variable is larger than its address space");
  auto Builtin = C.annotations().find(S.Result, Decoration::BuiltIn);
  if (Builtin && !findEntry(BuiltIn((*Builtin)[0])))
    return C.fail("the builtin variable is unknown");

  if (Ty->isArrayTy() && hasNoLength(C, S))
    Ty = ArrayType::get(Ty->getArrayElementType(), 0);
  bool IsConstant =
      Builtin || C.annotations().find(S.Result, Decoration::Constant);
  auto *G = new GlobalVariable(
      C.module(), Ty, IsConstant, GlobalValue::ExternalLinkage, nullptr, "",
      nullptr, GlobalValue::NotThreadLocal, S.Ty->getPointerAddressSpace());
  G->setAlignment(alignmentOf(Ids, S.Result));
  if (Builtin) {
    std::string Name = "__spirv_BuiltIn" + spell(BuiltIn((*Builtin)[0]));
    freeName(C.module(), Name);
    G->setName(Name);
    return G;
  }
  nameGlobal(C, *G, S.Result);
  initializeVariable(Ids, *G, S[Untyped ? 2 : 1]);
  if (C.isFriendly())
    if (MDNode *List =
            listDecorations(Ids, S.Result, *G, [](Decoration) { return true; }))
      G->setMetadata(DecorationsMD, List);
  return G;
}

Function *readSignature(const IdTable &Ids, const Families &Extensions,
                        Inst Definition) {
  assert(Definition.op() == Op::Function && "only a function has a signature");
  ReadContext &C = Ids.context();
  Id Result = Definition[1];
  auto *Ty = dyn_cast<FunctionType>(Ids.type(Definition[3]));
  if (!Ty || Ty->getReturnType() != Ids.type(Definition[0]))
    return C.fail("the function's type must be an OpTypeFunction that returns "
                  "the function's result type");
  bool IsKernel = bool(C.index().entryPointOf(Result));
  if (IsKernel && !Ty->getReturnType()->isVoidTy())
    return C.fail("a kernel cannot return a value");

  bool InCodeSpace = !IsKernel && Extensions.isAddressTaken(Result);
  Function *F = Function::Create(
      Ty, GlobalValue::ExternalLinkage,
      C.addressSpace(InCodeSpace ? CodeSpace : PrivateSpace), "", &C.module());
  nameGlobal(C, *F, Result);
  if (!F->isIntrinsic())
    F->setCallingConv(IsKernel ? CallingConv::SPIR_KERNEL
                               : CallingConv::SPIR_FUNC);
  decorateFunction(Ids, Extensions, *F, Definition);
  return F;
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Some drivers get a few things right only in a kernel's own body. Each pass
// here serves the quirk of its name, and asks the driver to inline every
// function between a kernel and such a thing. That overrules `noinline`, which
// is only a hint.
//
//   define void @scan() noinline        ; which calls __spirv_ControlBarrier
//     =>
//   define void @scan() alwaysinline

#include "IR/CallGraph.h"
#include "IR/Functions.h"
#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/Device/Passes.h"
#include "Lowering/Sources/Passes.h"

namespace spirv {

/// Marks \p Users and their callers at any depth, and gives those that it
/// marked.
static FunctionSet inlineIntoKernels(ArrayRef<Function *> Users) {
  FunctionSet Callers = findTransitiveCallers(Users);
  Callers.remove_if([](const Function *F) { return isKernel(*F); });
  for (Function *F : Callers) {
    F->removeFnAttr(Attribute::OptimizeNone);
    F->removeFnAttr(Attribute::NoInline);
    F->addFnAttr(Attribute::AlwaysInline);
  }
  return Callers;
}

/// The functions that call a builtin which \p IsWanted accepts.
static SmallVector<Function *>
findCallers(LoweringContext &C, function_ref<bool(Opcode)> IsWanted) {
  SmallVector<Function *> Callers;
  forEachBuiltinCall(
      C, [&](Opcode Code, const Function &) { return IsWanted(Code); },
      [&](CallInst &Call, const FriendlyName &) {
        Callers.push_back(Call.getFunction());
      });
  return Callers;
}

void inlineCalledBarriers(LoweringContext &C) {
  // OpenCL C and SYCL keep their hints, unless they are written for a device.
  if (C.Features.device() || !isFromOpenCL(C))
    inlineIntoKernels(
        findCallers(C, [](Opcode Code) { return Code == Op::ControlBarrier; }));
}

void inlineCalledIds(LoweringContext &C) {
  if (!isFromOpenCL(C))
    inlineIntoKernels(
        findCallers(C, [](Opcode Code) { return Code.Set == Kind::BuiltIn; }));
}

void inlineCalledVariables(LoweringContext &C) {
  SmallSetVector<Value *, 16> Addresses;
  for (GlobalVariable &G : C.M.globals())
    if (isInGlobalMemory(G) && !G.isConstant())
      Addresses.insert(&G);
  SmallVector<Function *> Users;
  for (size_t Next = 0; Next < Addresses.size(); ++Next)
    for (User *By : Addresses[Next]->users())
      if (auto *I = dyn_cast<Instruction>(By))
        Users.push_back(I->getFunction());
      else if (!isa<GlobalValue>(By))
        Addresses.insert(By);
  inlineIntoKernels(Users);
}

void inlineCalledCopies(LoweringContext &C) {
  auto IsCopy = [](Opcode Code) { return Code == Op::GroupAsyncCopy; };
  // The driver also fails on an export that a kernel calls, though it inlines
  // it. clang makes one of each kernel's body.
  for (Function *F : inlineIntoKernels(findCallers(C, IsCopy)))
    if (!F->hasLocalLinkage() && any_of(F->uses(), isCallee))
      moveExportToWrapper(*F);
}

} // namespace spirv

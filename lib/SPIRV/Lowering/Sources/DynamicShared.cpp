// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Passes dynamic shared memory as an argument. CUDA and HIP declare it as an
// array of no length, and give its size at the launch. In OpenCL the host gives
// that size to a local argument, so each kernel that reaches such an array gets
// one, after its others. All the arrays of a module start at the same address.
//
//   @tile = external addrspace(3) global [0 x float]
//   define spir_kernel void @k(ptr %out) {
//     call void @fill()                       ; which uses @tile
//     =>
//   define spir_kernel void @k(ptr %out, ptr addrspace(3) %shared) {
//     call void @fill(ptr addrspace(3) %shared)

#include "IR/CallGraph.h"
#include "Lowering/Sources/Passes.h"

#include "llvm/IR/ReplaceConstant.h"

namespace spirv {

static bool isDynamicShared(const GlobalVariable &G) {
  return G.isDeclaration() && G.getAddressSpace() == LocalSpace &&
         isEmptyArray(G.getValueType());
}

static void refuse(LoweringContext &C, const GlobalValue &Symbol,
                   const Twine &Why, const Twine &WayOut) {
  C.Diags.error(ErrorKind::InvalidLlvmModule,
                "dynamic shared memory is an argument of the kernel, but '" +
                    Symbol.getName() + "' " + Why,
                WayOut);
}

/// The functions that name one of \p Arrays, and their callers at any depth.
static FunctionSet findUsers(LoweringContext &C, ArrayRef<Constant *> Arrays) {
  convertUsersOfConstantsToInstructions(Arrays);
  SmallVector<Function *> Direct;
  for (Constant *Array : Arrays) {
    Array->removeDeadConstantUsers();
    for (User *U : Array->users())
      if (auto *I = dyn_cast<Instruction>(U))
        Direct.push_back(I->getFunction());
      else
        refuse(C, *cast<GlobalValue>(Array), "is named in an initializer",
               "take its address in a function");
  }
  FunctionSet Users = findTransitiveCallers(Direct);
  bool HasKernel = any_of(C.M, isKernel);
  for (Function *F : Users) {
    F->removeDeadConstantUsers();
    if (!isKernel(*F) && !(HasKernel && all_of(F->uses(), isDirectCall)))
      refuse(C, *F, "uses it and may be called from out of sight",
             "pass that function a pointer, or join the modules with "
             "llvm-link first");
  }
  return Users;
}

void passDynamicSharedMemory(LoweringContext &C) {
  SmallVector<Constant *> Arrays;
  Align Alignment;
  for (GlobalVariable &G : make_filter_range(C.M.globals(), isDynamicShared)) {
    Arrays.push_back(&G);
    Alignment = std::max(Alignment, G.getAlign().valueOrOne());
  }
  if (Arrays.empty() || tripleOf(C.M).isSPIR() || isFromOpenCL(C) ||
      isForAmdRuntime(C))
    return;
  auto Users = findUsers(C, Arrays).takeVector();
  if (C.Diags.failed())
    return;
  auto MemoryIn = [](Function &F) { return F.getArg(F.arg_size() - 1); };
  for (Function *&F : Users) {
    F = &appendParameter(*F, C.IR.getPtrTy(LocalSpace));
    MemoryIn(*F)->setName("shared");
    if (isKernel(*F))
      MemoryIn(*F)->addAttr(
          Attribute::getWithAlignment(F->getContext(), Alignment));
    else
      makeInternal(*F);
  }
  for (Function *F : Users)
    for (User *U : SmallVector<User *>(F->users()))
      if (auto *Call = dyn_cast<CallInst>(U); Call && !isKernel(*F))
        replaceInstruction(
            *Call, &appendArgument(*Call, MemoryIn(*Call->getFunction())));
  for (Constant *Array : Arrays) {
    for (Use &U : make_early_inc_range(Array->uses()))
      U.set(MemoryIn(*cast<Instruction>(U.getUser())->getFunction()));
    cast<GlobalVariable>(Array)->eraseFromParent();
  }
}

} // namespace spirv

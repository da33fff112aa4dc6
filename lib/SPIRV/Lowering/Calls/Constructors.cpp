// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers llvm.global_ctors and llvm.global_dtors. SPIR-V's initializers and
// finalizers are entry points, and have no order. So one kernel calls the
// functions of a list in the order of their priorities, and takes their place.
//
//   @llvm.global_ctors = [{ 200, @late }, { 100, @early }]
//     =>
//   @llvm.global_ctors = [{ 65535, @late.initializer }]
//   define spir_kernel void @late.initializer() {
//     call void @early()
//     call void @late()

#include "Lowering/Calls/Passes.h"
#include "Lowering/Rewriting.h"

#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace spirv {
namespace {

struct Listed {
  uint64_t Priority;
  size_t Index;
  Function *F;
};

} // namespace

/// The functions of \p List, from the lowest priority to the highest.
static SmallVector<Listed> readList(const GlobalVariable &List) {
  SmallVector<Listed> Items;
  for (const Value *Item : List.getInitializer()->operand_values())
    if (const auto *Fields = dyn_cast<ConstantStruct>(Item))
      if (auto *F =
              dyn_cast<Function>(Fields->getOperand(1)->stripPointerCasts()))
        Items.push_back(
            {constantOf(Fields->getOperand(0)).value_or(0), Items.size(), F});
  sort(Items, [](Listed A, Listed B) {
    return std::tie(A.Priority, A.Index) < std::tie(B.Priority, B.Index);
  });
  return Items;
}

static void wrapList(LoweringContext &C, StringRef Name, bool Constructs) {
  GlobalVariable *List = C.M.getNamedGlobal(Name);
  if (!List || !List->hasInitializer() || !List->use_empty())
    return;
  // OpenMP puts its list in global memory, and its run time calls through it.
  if (hasFunctionPointers(C) && List->getAddressSpace() != PrivateSpace)
    return;
  SmallVector<Listed> Items = readList(*List);
  if (all_of(Items, [&](Listed Item) {
        return isKernel(*Item.F) && Item.Priority == Items.front().Priority;
      }))
    return;
  if (!Constructs)
    std::reverse(Items.begin(), Items.end());
  assert(!Items.empty() && "an empty list needs no kernel");

  // The kernel is named after a function, so that two modules' can be linked.
  Function *Kernel = &addFunction(
      C.M, FunctionType::get(C.IR.getVoidTy(), /*isVarArg=*/false),
      Items.back().F->getName() + (Constructs ? ".initializer" : ".finalizer"));
  Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
  startBlock(C.IR, *Kernel);
  for (Listed Item : Items) {
    SmallVector<Value *> Args;
    for (Type *Ty : Item.F->getFunctionType()->params())
      Args.push_back(getZero(Ty));
    C.IR.CreateCall(Item.F, Args)->setCallingConv(Item.F->getCallingConv());
  }
  C.IR.CreateRetVoid();
  List->eraseFromParent();
  (Constructs ? appendToGlobalCtors : appendToGlobalDtors)(C.M, Kernel,
                                                           UINT16_MAX, nullptr);
  for (Listed Item : Items)
    Item.F->removeDeadConstantUsers();
}

void wrapConstructors(LoweringContext &C) {
  wrapList(C, "llvm.global_ctors", /*Constructs=*/true);
  wrapList(C, "llvm.global_dtors", /*Constructs=*/false);
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Merges a kernel with its wrapper. SPIR-V cannot call an entry point, so older
// Khronos translators write each kernel as a function and an entry point of the
// same name that calls it.
//
//   define spir_func void @k.1(i32 %x) { ... }
//   define spir_kernel void @k(i32 %x) {
//     call spir_func void @k.1(i32 %x)
//     ret void
//   }
// =>
//   define spir_kernel void @k(i32 %x) { ... }

#include "IR/Functions.h"
#include "IR/Replace.h"
#include "Reader/Passes/Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"

namespace spirv {

/// The function that \p Kernel does nothing but pass its arguments to, if that
/// has the same name. Otherwise null.
static Function *findWrapped(Function &Kernel) {
  auto *Call = dyn_cast<CallInst>(&Kernel.front().front());
  Function *Body = Call ? Call->getCalledFunction() : nullptr;
  if (!Body || Body->empty() || !isa<ReturnInst>(Call->getNextNode()) ||
      Body->getFunctionType() != Kernel.getFunctionType() ||
      Body->getType() != Kernel.getType() || isKernel(*Body))
    return nullptr;
  // The kernel has taken the name, so the function is called "name.1" or the
  // like. Any other suffix, such as the ".body" of splitCalledKernels(), is
  // another symbol's.
  auto [Name, Suffix] = Body->getName().rsplit('.');
  if (Name != Kernel.getName() || !all_of(Suffix, isDigit))
    return nullptr;
  bool PassesAll = all_of(Kernel.args(), [&](Argument &A) {
    return Call->getArgOperand(A.getArgNo()) == &A;
  });
  return PassesAll ? Body : nullptr;
}

Function &mergeKernelWrapper(Function &Kernel) {
  assert(!Kernel.isDeclaration() && "an entry point has a body");
  Function *Body = findWrapped(Kernel);
  if (!Body)
    return Kernel;
  detachFromTables(Kernel);
  Kernel.replaceAllUsesWith(Body);
  Body->takeName(&Kernel);
  Kernel.eraseFromParent();
  Body->setLinkage(GlobalValue::ExternalLinkage);
  Body->setDSOLocal(false);
  Body->setCallingConv(CallingConv::SPIR_KERNEL);
  for (CallInst *Call : callsTo(*Body))
    Call->setCallingConv(CallingConv::SPIR_KERNEL);
  return *Body;
}

} // namespace spirv

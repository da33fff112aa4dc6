// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Keeps a module's own symbols from being taken for the C library's functions
// or for builtins. SPIR-V gives no name a meaning, but LLVM folds a call to
// `round` whatever its body is, and the writer makes `_Z3clzi` an instruction.
//
//   define internal double @round(double)  => @round.1(double)
//   define i32 @ffs(i32)                   => @ffs(i32) nobuiltin
//   declare i32 @_Z3clzi(i32)              => @_Z3clzi(i32) nobuiltin
//
// Renaming also protects from the calls that LLVM itself adds, such as to
// `memset`. A linked symbol must keep its name.

#include "Builtins/BuiltinBuilder.h"
#include "IR/Functions.h"
#include "IR/LLVMVersion.h"
#include "Reader/Passes/Passes.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"

namespace spirv {

void protectOwnNames(Module &M) {
  std::optional<TargetLibraryInfoImpl> Library;
  for (GlobalObject &G : M.global_objects()) {
    auto *F = dyn_cast<Function>(&G);
    if (!G.hasName() || (F ? F->isIntrinsic() : !G.hasLocalLinkage()))
      continue;
    // No builtin and no function of the C library has a nested name of C++.
    if (G.getName().starts_with("_ZN"))
      continue;
    if (F && isBuiltin(*F))
      F->addFnAttr(Attribute::NoBuiltin);
    // A kernel is never called, so a module of kernels alone needs no table.
    if (F && isKernel(*F))
      continue;
    if (!Library)
      Library.emplace(tripleOf(M));
    if (LibFunc Which; !Library->getLibFunc(G.getName(), Which))
      continue;
    if (G.hasLocalLinkage())
      freeName(M, G.getName());
    else
      cast<Function>(G).addFnAttr(Attribute::NoBuiltin);
  }
}

} // namespace spirv

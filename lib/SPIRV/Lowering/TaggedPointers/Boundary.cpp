// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Keeps the tagged address of a constant inside its module. Such an address
// counts from the module's own constant block, so another module would read
// other bytes through it. Every other tagged pointer means the same everywhere.
//
// A module in which such an address goes out of sight is therefore closed:
//
//   define ptr addrspace(4) @name(i32 %i)   =>   define internal ...
//
// A link that needs the symbol then fails, and gives no wrong result.

#include "Lowering/TaggedPointers/Passes.h"

namespace spirv {

SmallVector<GlobalObject *> findBoundary(Module &M) {
  SmallVector<GlobalObject *> Boundary;
  for (GlobalObject &G : M.global_objects()) {
    auto *F = dyn_cast<Function>(&G);
    if (G.hasLocalLinkage() || decodeBuiltin(G) ||
        (F ? isKernel(*F) || F->isIntrinsic()
           : !isProgramVariable(cast<GlobalVariable>(G))))
      continue;
    G.removeDeadConstantUsers();
    if ((!G.isDeclaration() || !G.use_empty()) &&
        holdsPointer(G.getValueType(), DataSpaces))
      Boundary.push_back(&G);
  }
  return Boundary;
}

void closeBoundary(LoweringContext &C, ArrayRef<GlobalObject *> Boundary) {
  assert(C.Features.device() && "only a device can lack generic pointers");
  bool HasKernel =
      any_of(C.M, [](const Function &F) { return isEntryPoint(F); });
  for (GlobalObject *G : Boundary)
    if (G->isDeclaration() || !HasKernel)
      return C.Diags.error(
          ErrorKind::UnsupportedByDevice,
          "the address of a constant may pass to another module through '" +
              G->getName() + "', and on " + C.Features.device()->Name +
              " it means something only in its own",
          "join the modules with llvm-link first");
    else
      makeInternal(*G);
}

} // namespace spirv

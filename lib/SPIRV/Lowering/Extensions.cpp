#include "Lowering/Extensions/Passes.h"

#include "llvm/IR/Module.h"

namespace spirv {

void lowerForExtensions(LoweringContext &C) {
  retypeHandles(C);
  moveCacheControls(C);
  for (Function &F : C.M)
    if (F.isDeclaration() && F.hasStructRetAttr())
      unwrapSyclScalars(C, F);
}

} // namespace spirv

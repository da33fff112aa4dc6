// The passes for what only some front ends and vendors write.

#ifndef LLVM_SPIRV_LOWERING_EXTENSIONS_PASSES_H
#define LLVM_SPIRV_LOWERING_EXTENSIONS_PASSES_H

#include "Lowering/Passes.h"

namespace spirv {

void retypeHandles(LoweringContext &C);
void moveCacheControls(LoweringContext &C);
void unwrapSyclScalars(LoweringContext &C, Function &Declaration);

} // namespace spirv

#endif

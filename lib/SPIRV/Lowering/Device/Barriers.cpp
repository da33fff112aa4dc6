// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Asks the driver to inline each function that reaches a barrier. This serves
// Quirk::CalledBarriers, and overrules `noinline`, which is only a hint.
//
//   define void @scan() noinline        ; which calls __spirv_ControlBarrier
//     =>
//   define void @scan() alwaysinline

#include "IR/CallGraph.h"
#include "Lowering/Device/Passes.h"
#include "Lowering/Sources/Passes.h"

namespace spirv {

void inlineCalledBarriers(LoweringContext &C) {
  // OpenCL C and SYCL keep their hints, unless they are written for a device.
  if (!C.Features.device() && isFromOpenCL(C))
    return;
  SmallVector<Function *> Waiters;
  forEachBuiltinCall(
      C,
      [](Opcode Code, const Function &) { return Code == Op::ControlBarrier; },
      [&](CallInst &Call, const FriendlyName &) {
        Waiters.push_back(Call.getFunction());
      });
  for (Function *F : findTransitiveCallers(Waiters)) {
    if (isKernel(*F))
      continue;
    F->removeFnAttr(Attribute::OptimizeNone);
    F->removeFnAttr(Attribute::NoInline);
    F->addFnAttr(Attribute::AlwaysInline);
  }
}

} // namespace spirv

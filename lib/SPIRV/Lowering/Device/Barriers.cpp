// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Asks the driver to inline each function that reaches a barrier, or in another
// language than OpenCL's a work-item's id. This serves Quirk::CalledBarriers,
// and overrules `noinline`, which is only a hint.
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
  bool IsOpenCL = isFromOpenCL(C);
  if (!C.Features.device() && IsOpenCL)
    return;
  SmallVector<Function *> Users;
  forEachBuiltinCall(
      C,
      [&](Opcode Code, const Function &) {
        return Code == Op::ControlBarrier ||
               (!IsOpenCL && Code.Set == Kind::BuiltIn);
      },
      [&](CallInst &Call, const FriendlyName &) {
        Users.push_back(Call.getFunction());
      });
  for (Function *F : findTransitiveCallers(Users)) {
    if (isKernel(*F))
      continue;
    F->removeFnAttr(Attribute::OptimizeNone);
    F->removeFnAttr(Attribute::NoInline);
    F->addFnAttr(Attribute::AlwaysInline);
  }
}

} // namespace spirv

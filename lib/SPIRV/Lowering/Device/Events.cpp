// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Gives a wait its list of events by a generic pointer, as OpenCL C 2.0 does
// and 1.2 does not. This serves Quirk::PrivateEvents.
//
//   call void @__spirv_GroupWaitEvents(i32 2, i32 1, ptr %list)
//     =>
//   %generic = addrspacecast ptr %list to ptr addrspace(4)
//   call void @__spirv_GroupWaitEvents(i32 2, i32 1, ptr addrspace(4) %generic)

#include "Lowering/Device/Passes.h"

namespace spirv {

void makeEventListsGeneric(LoweringContext &C) {
  constexpr unsigned List = 2;
  if (C.tagsPointers())
    return;
  forEachBuiltinCall(
      C,
      [&](Opcode Code, const Function &F) {
        return Code == Op::GroupWaitEvents && F.arg_size() > List &&
               F.getArg(List)->getType() == C.IR.getPtrTy(PrivateSpace);
      },
      [&](CallInst &Call, const FriendlyName &) {
        Call.setArgOperand(
            List, C.IR.CreateAddrSpaceCast(Call.getArgOperand(List),
                                           C.IR.getPtrTy(GenericSpace)));
        selectOverload(Call, Call.getType());
      });
}

} // namespace spirv

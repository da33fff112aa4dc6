// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The builtins of a barrier in two halves: a work-item arrives, does other
// work, and then waits for the rest.

#include "Builtins/Family.h"
#include "Builtins/Table.h"

namespace spirv {
namespace {

Value *fromHalf(BuiltinBuilder &B, OpenCLCall &C) {
  bool Waits = C.Row.Code == Op::ControlBarrierWaitINTEL;
  return barrierFromOpenCL(
      B, C, Waits ? MemorySemantics::Acquire : MemorySemantics::Release);
}

constexpr BuiltinShape Half{fromHalf, barrierToOpenCL};
constexpr Word Workgroup = Word(Scope::Workgroup);

constexpr BuiltinRow Functions[] = {
    {"intel_work_group_barrier_arrive",
     Op::ControlBarrierArriveINTEL,
     &Half,
     {},
     Workgroup},
    {"intel_work_group_barrier_wait",
     Op::ControlBarrierWaitINTEL,
     &Half,
     {},
     Workgroup},
};

} // namespace

extern constexpr BuiltinFamily SplitBarriersBuiltins(Functions);

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The target amdgcn, and those of llvm.amdgcn.* that are about threads and
// memory.

#include "Lowering/Sources/Rocm/Rocm.h"

namespace spirv {

/// Flat, global, constant and private memory.
constexpr unsigned AmdgcnSpaces[] = {0, 1, 4, 5};
constexpr GpuTarget AmdgcnTarget{
    AMDGPUArch,           "amdgcn",
    "AMDGPU assembly",    AmdgcnSpaces,
    Align::Constant<4>(), StringLiteral("__hip_cuid_")};

namespace sources {

// clang-format off
constexpr CallRow Intrinsics[] = {
  {"workitem.id.*",   "i()",  idByName<BuiltIn::LocalInvocationId>},
  {"workgroup.id.*",  "i()",  idByName<BuiltIn::WorkgroupId>},
  {"implicitarg.ptr", "p()",  readImplicitArguments},
  {"dispatch.ptr",    "p()",  readDispatchPacket},
  {"s.barrier",       "v()",  blockBarrier},
  {"is.shared",       "b(p)", isInSpace<LocalSpace>},
  {"is.private",      "b(p)", isInSpace<PrivateSpace>},
  {"s.memtime",       "l()",  clock<Scope::Subgroup>},
  {"s.memrealtime",   "l()",  clock<Scope::Device>},
  {"endpgm",          "v()",  exitThread},

  {"s.sleep s.sleep.var s.nop s.setprio s.incperflevel s.decperflevel "
   "sched.barrier iglp.opt",                           "v(?)",   nothing},
  {"sched.group.barrier",                              "v(iii)", nothing},
  {"s.prefetch.data flat.prefetch global.prefetch",    "v(pi)",  nothing},
};

constexpr IntrinsicRefusal Refusals[] = {
  refuseTextures("image"),
  {"mfma smfmac wmma swmmac",
   "OpenCL has no form for AMD's matrix cores",
   "multiply the matrices with ordinary arithmetic"},
  {"raw struct s.buffer make.buffer.rsrc",
   "OpenCL has no buffer resources",
   "load and store through ordinary pointers"},
  {"mov.dpp mov.dpp8 update.dpp ds.permute ds.swizzle",
   "OpenCL has no form for this movement between lanes",
   "use __shfl() or its like"},
  {"queue.ptr kernarg.segment.ptr dispatch.id",
   "an OpenCL kernel cannot see the runtime that launched it",
   "pass what the kernel needs as an argument"},
};
// clang-format on

constexpr Source AmdgcnIntrinsics{
    "llvm.amdgcn.",
    findInAny<findIn<Intrinsics>, findAmdgcnWaveOperation,
              findAmdgcnArithmetic>,
    Refusals, findWaveWidth};

} // namespace sources
} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The target nvptx64, and those of llvm.nvvm.* that are about threads and
// memory. Some names are those of older versions of LLVM.

#include "Lowering/Sources/Cuda/Cuda.h"

namespace spirv {

/// Generic, global, constant and local memory, and a kernel's parameters.
constexpr unsigned NvptxSpaces[] = {0, 1, 4, 5, 101};
constexpr GpuTarget NvptxTarget{Triple::nvptx64, "nvptx64", "PTX", NvptxSpaces,
                                std::nullopt};

namespace sources {

/// The last argument is the thread's predicate. A barrier's number means
/// nothing where all the threads of a block wait.
template <Op Code> static Value *barrierAndVote(SourceCall &S) {
  blockBarrier(S);
  Value *Holds = S.IR.CreateIsNotNull(S.Args.back());
  if (Code == Op::GroupIAdd)
    return reduceGroup(S, Code, Scope::Workgroup, S.IR.CreateZExt(Holds, S.Ty));
  return S.IR.CreateZExt(
      callGroup(S, Code, Scope::Workgroup, Holds->getType(), Holds), S.Ty);
}

/// The scope that is among the parts of the name.
static SyncScope::ID findScope(const SourceCall &S) {
  return S.IR.getContext().getOrInsertSyncScopeID(
      mentions(S.Name, ".cta")  ? "workgroup"
      : mentions(S.Name, ".gl") ? "device"
                                : "");
}

static Value *fence(SourceCall &S) {
  return S.IR.CreateFence(AtomicOrdering::SequentiallyConsistent, findScope(S));
}

/// (pointer, value). PTX's atomics are relaxed unless they say otherwise.
template <AtomicRMWInst::BinOp Update> static Value *atomic(SourceCall &S) {
  return emitAtomic(S, Update, findScope(S));
}

/// (pointer, expected, new).
static Value *compareAndSwap(SourceCall &S) {
  Value *Pair = S.IR.Insert(new AtomicCmpXchgInst(
      S.Args[0], S.Args[1], S.Args[2],
      S.C.M.getDataLayout().getABITypeAlign(S.Ty), AtomicOrdering::Monotonic,
      AtomicOrdering::Monotonic, findScope(S)));
  return S.IR.CreateExtractValue(Pair, 0);
}

/// (pointer, alignment): a load through a cache for what does not change.
static Value *loadUnchanging(SourceCall &S) {
  uint64_t Alignment = constantOf(S.Args[1]).value_or(1);
  return S.IR.CreateAlignedLoad(
      S.Ty, S.Args[0], Align(isPowerOf2_64(Alignment) ? Alignment : 1));
}

static Value *castPointer(SourceCall &S) {
  return S.IR.CreateAddrSpaceCast(S.Args[0], S.Ty);
}

// clang-format off
constexpr CallRow Intrinsics[] = {
  {"read.ptx.sreg.tid.*",    "i()", idByName<BuiltIn::LocalInvocationId>},
  {"read.ptx.sreg.ntid.*",   "i()", idByName<BuiltIn::WorkgroupSize>},
  {"read.ptx.sreg.ctaid.*",  "i()", idByName<BuiltIn::WorkgroupId>},
  {"read.ptx.sreg.nctaid.*", "i()", idByName<BuiltIn::NumWorkgroups>},
  {"read.ptx.sreg.clock read.ptx.sreg.clock64", "n()", clock<Scope::Subgroup>},

  {"barrier0", "v()", blockBarrier},
  {"barrier.cta.sync.aligned.all barrier.cta.sync.all bar.sync barrier.sync barrier.n", "v(i)", blockBarrier},
  {"barrier.cta.red.popc.aligned.all barrier.cta.red.popc.all", "i(ib)", barrierAndVote<Op::GroupIAdd>},
  {"barrier.cta.red.and.aligned.all barrier.cta.red.and.all",   "b(ib)", barrierAndVote<Op::GroupAll>},
  {"barrier.cta.red.or.aligned.all barrier.cta.red.or.all",     "b(ib)", barrierAndVote<Op::GroupAny>},
  {"barrier0.popc", "i(i)", barrierAndVote<Op::GroupIAdd>},
  {"barrier0.and",  "i(i)", barrierAndVote<Op::GroupAll>},
  {"barrier0.or",   "i(i)", barrierAndVote<Op::GroupAny>},
  {"membar.cta membar.gl membar.sys", "v()", fence},

  {"atomic.add.gen.f.*",  "x(px)",  atomic<AtomicRMWInst::FAdd>},
  {"atomic.add.gen.i.*",  "n(pn)",  atomic<AtomicRMWInst::Add>},
  {"atomic.and.gen.i.*",  "n(pn)",  atomic<AtomicRMWInst::And>},
  {"atomic.or.gen.i.*",   "n(pn)",  atomic<AtomicRMWInst::Or>},
  {"atomic.xor.gen.i.*",  "n(pn)",  atomic<AtomicRMWInst::Xor>},
  {"atomic.max.gen.i.*",  "n(pn)",  atomic<AtomicRMWInst::Max>},
  {"atomic.min.gen.i.*",  "n(pn)",  atomic<AtomicRMWInst::Min>},
  {"atomic.exch.gen.i.*", "n(pn)",  atomic<AtomicRMWInst::Xchg>},
  {"atomic.cas.gen.i.*",  "n(pnn)", compareAndSwap},
  {"atomic.inc.gen.i.* atomic.load.inc.32", "n(pn)", atomic<AtomicRMWInst::UIncWrap>},
  {"atomic.dec.gen.i.* atomic.load.dec.32", "n(pn)", atomic<AtomicRMWInst::UDecWrap>},

  {"ldg.global.* ldu.global.*", "?(pi)", loadUnchanging},
  {"isspacep.global",           "b(p)",  isInSpace<GlobalSpace>},
  {"isspacep.shared",           "b(p)",  isInSpace<LocalSpace>},
  {"isspacep.local",            "b(p)",  isInSpace<PrivateSpace>},
  {"ptr.* move.ptr",            "p(p)",  castPointer},

  {"exit",                     "v()",   exitThread},
  {"reflect",                  "i(p)",  reflectOption},
  {"nanosleep pm.event.mask setmaxnreg.*", "v(?)", nothing},
  {"prefetch.* prefetchu.*",   "v(p)",  nothing},
  {"applypriority.* discard.*", "v(pl)", nothing},
};

constexpr IntrinsicRefusal Refusals[] = {
  refuseTextures("tex tld4 txq suld sust suq texsurf istypep"),
  {"wmma mma wgmma tcgen05 ldmatrix stmatrix",
   "OpenCL has no form for NVIDIA's tensor cores",
   "multiply the matrices with ordinary arithmetic"},
  {"cp.async mbarrier tensormap st.bulk fence.proxy",
   "OpenCL has no form for NVIDIA's asynchronous copies",
   "copy with loads and stores, and then call __syncthreads()"},
  {"barrier.cluster clusterlaunchcontrol fence.sc.cluster getctarank mapa "
   "is_explicit_cluster read.ptx.sreg.cluster read.ptx.sreg.clusterid "
   "read.ptx.sreg.nclusterid",
   "OpenCL has no clusters of blocks",
   "exchange the data through global memory, between two kernels"},
  {"barrier.cta barrier.sync.cnt",
   "an OpenCL barrier is for a whole work-group or sub-group",
   "use __syncthreads() or __syncwarp()"},
};
// clang-format on

constexpr Source NvvmIntrinsics{
    "llvm.nvvm.",
    findInAny<findIn<Intrinsics>, findNvvmWarpOperation, findNvvmArithmetic>,
    Refusals, [](const Function &) { return CudaWarpWidth; }};

} // namespace sources
} // namespace spirv

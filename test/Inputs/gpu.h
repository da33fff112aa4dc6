// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the tests in CUDA and HIP need of a toolkit, and a way to check values.

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))

#ifdef __CUDA__
#define THREAD(axis) __nvvm_read_ptx_sreg_tid_##axis()
#define THREADS(axis) __nvvm_read_ptx_sreg_ntid_##axis()
#define BLOCK(axis) __nvvm_read_ptx_sreg_ctaid_##axis()
#define BLOCKS(axis) __nvvm_read_ptx_sreg_nctaid_##axis()
#else
#define THREAD(axis) __builtin_amdgcn_workitem_id_##axis()
#define THREADS(axis) __builtin_amdgcn_workgroup_size_##axis()
#define BLOCK(axis) __builtin_amdgcn_workgroup_id_##axis()
#define BLOCKS(axis) (__builtin_amdgcn_grid_size_##axis() / THREADS(axis))
static __device__ void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#endif

#define KERNEL extern "C" __global__ void k(const unsigned *in, unsigned *out)

/// \p Value, but no compiler knows that.
template <typename T> static __device__ T hide(T Value) {
  volatile T Hidden = Value;
  return Hidden;
}

/// A kernel that passes prints "out: 1". Otherwise the line of a check that
/// failed follows, in hexadecimal.
#define EXPECT(...) (out[0] = 1, (__VA_ARGS__) ? 0 : out[1] = __LINE__)
#define EXPECT_NEAR(Found, Wanted)                                             \
  EXPECT(__builtin_fabs((Found) - (Wanted)) < 0.001)

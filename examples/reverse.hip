// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Each block reverses its numbers, in dynamic shared memory.

// What <hip/hip_runtime.h> would give.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
extern "C" __device__ unsigned long __ockl_get_global_id(unsigned),
    __ockl_get_local_id(unsigned), __ockl_get_local_size(unsigned);
static __device__ void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

extern __shared__ float numbers[];

extern "C" __global__ void k(const float *in, float *out) {
  unsigned long me = __ockl_get_local_id(0), at = __ockl_get_global_id(0);
  numbers[me] = in[at];
  __syncthreads();
  out[at] = numbers[__ockl_get_local_size(0) - 1 - me];
}

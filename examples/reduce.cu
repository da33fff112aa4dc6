// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Each block of 64 threads adds up its numbers, in shared memory.

// What a CUDA toolkit's headers would give.
#include <__clang_cuda_builtin_vars.h>
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))

extern "C" __global__ void k(const float *in, float *out) {
  __shared__ float partial[64];
  unsigned me = threadIdx.x;
  partial[me] = in[blockIdx.x * blockDim.x + me];
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (me < half)
      partial[me] += partial[me + half];
  }
  if (me == 0)
    out[blockIdx.x] = partial[0];
}

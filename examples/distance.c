// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// How far each point (x, 12) is from the origin.

#include <gpuintrin.h>

float hypotf(float X, float Y);

__gpu_kernel void k(const float *In, float *Out) {
  unsigned At =
      __gpu_block_id_x() * __gpu_num_threads_x() + __gpu_thread_id_x();
  Out[At] = hypotf(In[At], 12);
}

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The builtins that saxpy.cl needs, for a CPU that runs one work-item at a time.

size_t current_item(void);

__attribute__((overloadable)) size_t get_global_id(uint dimension) {
  return dimension == 0 ? current_item() : 0;
}

__attribute__((overloadable)) float fma(float a, float b, float c) {
  return __builtin_fmaf(a, b, c);
}

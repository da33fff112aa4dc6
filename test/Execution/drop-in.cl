// Mesa, as it is installed, compiles a kernel through the drop-in library.

// REQUIRES: dropin, mesa, same-llvm
// RUN: cp %s %t.cl
// RUN: env LD_PRELOAD=%dropin LD_DEBUG=bindings MESA_SHADER_CACHE_DISABLE=true %run %t.cl -- 5 2> %t.bindings \
// RUN:   | FileCheck %s --match-full-lines
// RUN: grep 'libRusticl.* to %dropin .*writeSpirv' %t.bindings
// CHECK: out: 5 a f 14

__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void k(global uint *in, global uint *out) {
  size_t i = get_global_id(0);
  out[i] = *in * (i + 1);
}

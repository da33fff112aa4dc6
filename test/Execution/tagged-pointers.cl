// OpenCL C 2.0's generic pointers work on a device that has none, with the builtins that take one.
// RUN: %opencl -cl-std=CL2.0
// RUN: %execute(%t.bc --spirv-device=opencl1.2) 0 1 2 3 | FileCheck %s --match-full-lines
// RUN: %opencl -cl-std=CL2.0 -O0
// RUN: %execute(%t.bc --spirv-device=opencl1.2) 0 1 2 3 | FileCheck %s --match-full-lines
// CHECK: out: 17 b 16 21 1073 1 2 3c 5 8 3 1 12

global const int primes[] = {2, 3, 5, 7};
global const int *global const ends[] = {primes, primes + 3};

typedef struct {
  int a[4];
} Four;

static int kind(const int *p) { return (to_global(p) ? 1 : 0) + (to_local(p) ? 2 : 0) + (to_private(p) ? 4 : 0); }

kernel void k(global const int *in, global int *out) {
  local int shared[4];
  int own[4] = {1, 2, 3, 4};
  global int *buffer = out + 9;
  for (int i = 0; i < 4; ++i)
    shared[i] = 10 * (i + 1), buffer[i] = 0;
  const int *all[] = {own, shared, buffer, primes, 0};
  int *writable[] = {own, shared, buffer};

  out[0] = all[in[0]][0] + all[in[1]][1] + all[in[2]][0] + all[in[3]][0];
  for (int i = 0; i < 3; ++i)
    writable[in[i]][3] = 11 * (i + 1);
  out[1] = own[3], out[2] = shared[3], out[3] = buffer[3];
  out[4] = 1000 * kind(all[in[0]]) + 100 * kind(all[in[1]]) + 10 * kind(all[in[2]]) + kind(all[in[3]]);

  // Null, comparisons and differences keep their meaning, even just before an object.
  const int *before = all[in[1]] - 1;
  out[5] = !all[in[3] + 1] && all[in[0]] && all[in[1]] && all[in[0]] != all[in[1]] && before < all[in[1]] &&
           ends[in[0]] == all[in[3]];
  out[6] = ends[in[1]] - all[in[3]] - (all[in[1]] - before);

  int3 three = vload3(0, all[in[1]]);
  out[7] = three.x + three.y + three.z;
  atomic_fetch_add_explicit((atomic_int *)writable[in[0]], 4, memory_order_relaxed, memory_scope_work_group);
  out[8] = own[0];

  // A copy from constant memory to the buffer, and a builtin that stores.
  *(Four *)writable[in[2]] = *(const Four *)all[in[3]];
  atomic_fetch_add_explicit((atomic_int *)writable[in[2]], 6, memory_order_relaxed, memory_scope_work_group);
  frexp(1.5f, writable[in[2]] + 2);
  buffer[3] += 11;
}

// RUN: %{compile}
// RUN: %{run} | FileCheck %s --match-full-lines
// CHECK: out: 10 -1 1 15

kernel void k(global atomic_int *out) {
  local int bits;
  int i = get_global_id(0), expected = 0;
  if (i == 0)
    bits = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_add(&out[0], i + 1);
  atomic_fetch_max((global atomic_uint *)&out[1], i - 2u);
  if (!atomic_compare_exchange_strong(&out[2], &expected, 1) && expected != 1)
    atomic_store(&out[2], 99);
  atomic_or(&bits, 1 << i);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_store(&out[3], bits);
}

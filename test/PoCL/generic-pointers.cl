// RUN: %{compile}
// RUN: %{run} | FileCheck %s --match-full-lines
// CHECK: out: 1210 1320 1430 1540

__attribute__((noinline)) void add(int *to, const int *from, int scale) { *to += *from * scale; }

kernel void k(global int *out) {
  local int shared[4];
  int i = get_global_id(0), own = i + 1;
  shared[i] = 1;
  add(&shared[i], &own, 1);
  add(&out[i], &own, 10);
  add(&out[i], &shared[i], 100);
  int *generic_out = &out[i];
  *to_global(generic_out) += 1000;
}

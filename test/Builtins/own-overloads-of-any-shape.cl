// An overload that its instruction does not take is the user's own, and is
// imported.
// RUN: %opencl -cl-std=CL2.0
// RUN: %write(%t.bc) | FileCheck %s
#define OWN __attribute__((overloadable))

// CHECK-DAG: "_Z15atomic_fetch_or{{.*}}" Import
OWN double atomic_fetch_or(volatile atomic_double *object, double bits);
// CHECK-DAG: "_Z11atomic_load{{.*}}" Import
OWN int atomic_load(volatile atomic_int *object, float patience);
// CHECK-DAG: "_Z7barrierf" Import
OWN void barrier(float seconds);
// CHECK-DAG: "_Z32sub_group_non_uniform_reduce_xorf" Import
OWN float sub_group_non_uniform_reduce_xor(float x);
// CHECK-DAG: "_Z21work_group_reduce_addPU3AS4i" Import
OWN int *work_group_reduce_add(int *x);

void f(atomic_double *wide, atomic_int *narrow, int *p) {
  atomic_fetch_or(wide, 1.0);
  atomic_load(narrow, 1.0f);
  barrier(1.0f);
  sub_group_non_uniform_reduce_xor(1.0f);
  work_group_reduce_add(p);
}

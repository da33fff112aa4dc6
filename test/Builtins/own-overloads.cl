// A function that has a builtin's name, but none of its signatures, is the user's own.
// RUN: %opencl -cl-std=CL2.0
// RUN: %write(%t.bc) | FileCheck %s --implicit-check-not=Atomic
// CHECK-DAG: LinkageAttributes "_Z3dot7Complex{{.*}}" Import
// CHECK-DAG: LinkageAttributes "_Z3dotii" Import
// CHECK-DAG: LinkageAttributes "_Z4sqrtl" Import
// CHECK-DAG: LinkageAttributes "_Z4fmaxfi" Import
// CHECK-DAG: LinkageAttributes "_Z5isnanj" Import
// CHECK-DAG: LinkageAttributes "_Z10atomic_addPU3AS1Vff" Import
// CHECK: ExtInst {{.*}} sqrt

#define OWN __attribute__((overloadable))
typedef struct { float re, im; } Complex;
OWN float dot(Complex, Complex);
OWN int dot(int, int);
OWN long sqrt(long);
OWN float sqrt(float);
OWN float fmax(float, int);
OWN int isnan(uint);
OWN float atomic_add(volatile global float *, float);

kernel void k(global float *out, Complex z, int i) {
  out[0] = dot(z, z) + dot(i, i) + sqrt((long)i) + fmax(z.re, i) + isnan((uint)i) + atomic_add(out, z.re) + sqrt(z.im);
}

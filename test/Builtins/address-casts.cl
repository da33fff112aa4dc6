// A generic pointer is asked which space it is in.
// RUN: %opencl -cl-std=CL2.0
// RUN: %write(%t.bc) | FileCheck %s
// RUN: %read(--spirv-target-env=CL2.0) | FileCheck %s --check-prefix=BACK
// RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o %t.friendly.bc
// RUN: %write(%t.friendly.bc) | FileCheck %s

global int *f(int *p, local int **q) {
  // CHECK: GenericCastToPtrExplicit [[#]] [[#]] [[#]] 4
  // BACK: call {{.*}}@__to_local(
  *q = to_local(p);
  // CHECK: GenericCastToPtrExplicit [[#]] [[#]] [[#]] 5
  // BACK: call {{.*}}@__to_global(
  return to_global(p);
}

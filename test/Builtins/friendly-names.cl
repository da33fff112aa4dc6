// The signs and qualifiers that drivers' libraries have for these. One wrong letter is a failure to link.
// RUN: %opencl -cl-std=CL2.0
// RUN: llvm-spirv %t.bc -o %t.spv
// RUN: %read(--spirv-target-env=SPV-IR) | FileCheck %s

kernel void k(global int *p, ulong address) {
  // CHECK: call {{.*}}@_Z22__spirv_GroupBroadcastiim(
  p[0] = work_group_broadcast(p[1], 2);
  // CHECK: call {{.*}}@_Z22__spirv_GroupBroadcastiiDv2_m(
  p[1] = work_group_broadcast(p[2], 2, 3);
  // CHECK: call {{.*}}@_Z30__spirv_GenericPtrMemSemanticsPU3AS4Kc(
  p[2] = get_fence((generic int *)address);
}

// SPIR-V's integers have no sign, so the instruction carries it.
// RUN: %opencl -cl-std=CL1.2
// RUN: %write(%t.bc) | FileCheck %s
// RUN: %read(--spirv-target-env=CL1.2) | FileCheck %s --check-prefix=BACK
// RUN: llvm-spirv -r --spirv-target-env=SPV-IR %t.spv -o %t.friendly.bc
// RUN: %write(%t.friendly.bc) | FileCheck %s

void f(volatile global int *s, volatile global uint *u, float x) {
  // CHECK: s_max
  // BACK: call {{.*}}@_Z3maxii(
  *s = max(*s, 1);
  // CHECK: u_max
  // BACK: call {{.*}}@_Z3maxjj(
  *u = max(*u, 1u);
  // CHECK: AtomicUMin
  // BACK: call {{.*}}@_Z10atomic_minPU3AS1Vjj(
  atomic_min(u, 1u);
  // CHECK: ConvertFToU
  // BACK: call {{.*}}@_Z20convert_uint_sat_rtpf(
  *u = convert_uint_sat_rtp(x);
  // CHECK: SatConvertUToS
  // BACK: call {{.*}}@_Z15convert_int_satj(
  *s = convert_int_sat(*u);
}

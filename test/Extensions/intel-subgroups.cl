// The functions of cl_intel_subgroups are instructions, and come back under their names.
// RUN: %opencl -cl-std=CL2.0 -Xclang -finclude-default-header -cl-no-stdinc
// RUN: %write(%t.bc --spirv-ext=+SPV_INTEL_subgroups) | FileCheck %s
// RUN: %read() | FileCheck %s --check-prefix=BACK

// CHECK: SubgroupBlockReadINTEL [[#]] [[#READ:]]
// CHECK: SubgroupShuffleXorINTEL [[#]] [[#SWAPPED:]] [[#READ]]
// CHECK: SubgroupImageBlockWriteINTEL [[#]] [[#]] [[#SWAPPED]]

// BACK: call spir_func <2 x i32> @_Z27intel_sub_group_block_read2PU3AS1Kj(
// BACK: call spir_func <2 x i32> @_Z27intel_sub_group_shuffle_xorDv2_{{[ij]}}j(
// BACK: call spir_func void @_Z28intel_sub_group_block_write214ocl_image2d_woDv2_iDv2_j(

kernel void swap_neighbours(global const uint *from, write_only image2d_t to, int2 at) {
  intel_sub_group_block_write2(to, at, intel_sub_group_shuffle_xor(intel_sub_group_block_read2(from), 1));
}

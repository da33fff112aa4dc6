// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The extensions of SPIR-V that each extension of OpenCL brings to a device.

#ifndef LLVM_SPIRV_EXTENSIONS_OPENCLEXTENSIONS_H
#define LLVM_SPIRV_EXTENSIONS_OPENCLEXTENSIONS_H

#include "Support/Basics.h"

namespace spirv {

// clang-format off
inline constexpr std::pair<StringLiteral, StringLiteral> OpenCLExtensions[] = {
    {"cl_khr_spirv_no_integer_wrap_decoration", "SPV_KHR_no_integer_wrap_decoration"},
    {"cl_khr_spirv_linkonce_odr", "SPV_KHR_linkonce_odr"},
    {"cl_khr_extended_bit_ops", "SPV_KHR_bit_instructions"},
    {"cl_khr_integer_dot_product", "SPV_KHR_integer_dot_product"},
    {"cl_khr_expect_assume", "SPV_KHR_expect_assume"},
    {"cl_khr_subgroup_rotate", "SPV_KHR_subgroup_rotate"},
    {"cl_khr_work_group_uniform_arithmetic", "SPV_KHR_uniform_group_instructions"},
    {"cl_khr_kernel_clock", "SPV_KHR_shader_clock"},
    {"cl_ext_float_atomics", "SPV_EXT_shader_atomic_float_add"},
    {"cl_ext_float_atomics", "SPV_EXT_shader_atomic_float16_add"},
    {"cl_ext_float_atomics", "SPV_EXT_shader_atomic_float_min_max"},
    {"cl_intel_spirv_subgroups", "SPV_INTEL_subgroups"},
    {"cl_intel_spirv_media_block_io", "SPV_INTEL_media_block_io"},
    {"cl_intel_spirv_device_side_avc_motion_estimation", "SPV_INTEL_device_side_avc_motion_estimation"},
    {"cl_intel_bfloat16_conversions", "SPV_INTEL_bfloat16_conversion"},
    {"cl_intel_split_work_group_barrier", "SPV_INTEL_split_barrier"},
    {"cl_intel_subgroup_2d_block_io", "SPV_INTEL_2d_block_io"},
    {"cl_intel_subgroup_buffer_prefetch", "SPV_INTEL_subgroup_buffer_prefetch"},
    {"cl_intel_subgroup_matrix_multiply_accumulate", "SPV_INTEL_subgroup_matrix_multiply_accumulate"},
};
// clang-format on

} // namespace spirv

#endif

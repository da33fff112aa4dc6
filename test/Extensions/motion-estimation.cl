// OpenCL's drivers get these types as pointers, and such IR writes as it did at first.
// spirv-val misplaces these types, so the module is not validated.
// RUN: %opencl -cl-std=CL2.0 -Xclang -finclude-default-header -cl-no-stdinc
// RUN: llvm-spirv %t.bc --spirv-ext=+SPV_INTEL_device_side_avc_motion_estimation -o %t.spv
// RUN: %read() | tee %t.ll | FileCheck %s --check-prefix=OPENCL
// RUN: llvm-spirv %t.ll --spirv-ext=+SPV_INTEL_device_side_avc_motion_estimation -o %t.spv
// RUN: %read(--spirv-target-env=SPV-IR) | FileCheck %s

// OPENCL: call spir_func ptr @_Z34intel_sub_group_avc_ime_initializeDv2_thh(
// CHECK: call spir_func target("spirv.AvcImePayloadINTEL") @_Z37__spirv_SubgroupAvcImeInitializeINTELDv2_thh(
// CHECK: call spir_func target("spirv.AvcImeResultSingleReferenceStreamoutINTEL") @
// CHECK: call spir_func target("spirv.AvcImeSingleReferenceStreaminINTEL") @
// CHECK: call spir_func target("spirv.AvcImeResultINTEL") @
// CHECK: call spir_func target("spirv.AvcMceResultINTEL") @

#pragma OPENCL EXTENSION cl_intel_device_side_avc_motion_estimation : enable

void f(read_only image2d_t source, read_only image2d_t reference, sampler_t sampler, ushort2 at) {
  intel_sub_group_avc_ime_payload_t payload = intel_sub_group_avc_ime_initialize(at, 0, 0);
  intel_sub_group_avc_ime_result_single_reference_streamout_t out =
      intel_sub_group_avc_ime_evaluate_with_single_reference_streamout(source, reference, sampler, payload);
  intel_sub_group_avc_ime_get_single_reference_streamin(out);
  intel_sub_group_avc_ime_convert_to_mce_result(intel_sub_group_avc_ime_strip_single_reference_streamout(out));
}

// The options that affect reading. Each is run beside a run without it.
// RUN: %opencl -cl-std=CL2.0 -cl-kernel-arg-info -fno-discard-value-names && %write(%t.bc) > /dev/null
// RUN: %read() > %t.plain.ll

// Option --spirv-target-env: chooses how builtins are spelled.
// RUN: grep "call .*@_Z7barrierj" %t.plain.ll
// RUN: %read(--spirv-target-env=CL1.2) | diff - %t.plain.ll
// RUN: %read(--spirv-target-env=CL2.0) | grep "call .*@_Z18work_group_barrier"
// RUN: %read(--spirv-target-env=SPV-IR) | grep "call .*@_Z22__spirv_ControlBarrier"

// Option --spirv-builtin-format: makes a builtin variable a function or a global.
// RUN: %read(--spirv-target-env=SPV-IR) | grep "^declare .*__spirv_BuiltInGlobalInvocationId"
// RUN: %read(--spirv-target-env=SPV-IR --spirv-builtin-format=global) | grep "^@__spirv_BuiltInGlobalInvocationId = "

// Option --spirv-handles-as-pointers: gives an image a pointer's type, or a target type.
// RUN: %read(--spirv-handles-as-pointers) | grep -F "@measure(ptr addrspace(1)"
// RUN: %read(--spirv-handles-as-pointers=false) | grep -F '@measure(target("spirv.Image"'

// Option --entry-point: leaves the other kernels out, and grows when it is given again.
// RUN: grep "^define spir_kernel" %t.plain.ll | count 3
// RUN: %read(--entry-point=idle) | grep "^define" | grep -F "@idle(" | count 1
// RUN: %read(--entry-point=idle) | grep "^define" | count 1
// RUN: %read(--entry-point=idle --entry-point=wait) | grep "^define spir_kernel" | count 2

// Option --spirv-gen-kernel-arg-name-md: gives kernels the names of their arguments.
// RUN: %status(1) grep kernel_arg_name %t.plain.ll
// RUN: %read(--spirv-gen-kernel-arg-name-md) | FileCheck %s --check-prefix=NAMES
// NAMES: @wait({{.*}} !kernel_arg_name [[LIST:![0-9]+]]
// NAMES: [[LIST]] = !{!"flags"}

kernel void wait(global int *flags) {
  barrier(CLK_GLOBAL_MEM_FENCE);
  flags[get_global_id(0)] = 1;
}

kernel void measure(read_only image2d_t picture, global int *width) { *width = get_image_width(picture); }

kernel void idle(void) {}

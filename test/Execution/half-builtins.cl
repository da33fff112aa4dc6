// For a device without cl_khr_fp16, the builtins on halves give what they give with it.

// Mesa 26 cannot link an fma of floats, unless it has its own patched libclc.
// UNSUPPORTED: mesa-26

// RUN: sed s/cl_khr_fp16//g %{device} > %t.json
// RUN: %opencl -cl-std=CL2.0 && llvm-spirv %t.bc --spirv-device=%t.json --spirv-validate -o %t.spv
// RUN: spirv-dis %t.spv | not grep -w "Capability Float16"
// RUN: %opencl -cl-std=CL2.0 -O0 && llvm-spirv %t.bc --spirv-device=%t.json --spirv-validate -o %t.O0.spv
// The input is 1.5, 2.25, the negative subnormal nearest to zero, and a signalling NaN; then 2049.
// RUN: %run %t.spv %t.O0.spv -- 0x40803e00 0x7c018001 2049 | FileCheck %s --match-full-lines
// CHECK: out: 3e00 4080 44e0 3bff bc00 3400 4000 8000 3e01 fc01 7e05 10 11 6801 6800 3e00 7c018001 4750 2 3c00 40803e00 7c018001

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global half *in, global uint *out) {
  half4 v = vload4(0, in);
  half second;
  int number = ((global int *)in)[2];
#define PUT(x) *out++ = as_ushort((half)(x))
  PUT(sqrt(v.y));
  PUT(fmax(v.xy, v.w).y);
  PUT(fma(v.x, v.y, v.x));
  PUT(fract(v.z, &second));
  PUT(second);
  PUT(modf(v.y, &second));
  PUT(second);
  PUT(nextafter(v.z, v.x));
  PUT(nextafter(v.x, v.y));
  PUT(copysign(v.w, v.z));
  PUT(nan((ushort)(number - 2044)));
  *out++ = isnormal(v.x) << 4 | isnormal(v.z);
  *out++ = isnan(v.w) << 4 | signbit(v.z);
  PUT(convert_half_rtp(number));
  PUT(convert_half(number));
  PUT(convert_half_rtz(v.x + number * 0x1p-21f * 0.75f));
  *out++ = as_uint(shuffle(v, (ushort2)(2, 3)));
  PUT(dot(v.xy, v.xy));
  *out++ = convert_int_rte(v.x);
  PUT(clamp(v.y, 0.0h, 1.0h));
  local half4 copy;
  event_t done = async_work_group_copy(&copy, (global half4 *)in, 1, 0);
  wait_group_events(1, &done);
  vstore4(copy, 0, (global half *)out);
}

; Before SPIR-V 1.5, a broadcast from a lane that is no constant is a shuffle of each component.

; RUN: llvm-spirv-lower device-broadcasts %s %S/Inputs/small.json | FileCheck %s
; RUN: %write(%s --spirv-device=%S/Inputs/small.json) | grep -c " GroupNonUniformShuffle [0-9]" | grep 2
; RUN: sed s/SPIR-V_1.4/SPIR-V_1.5/ %S/Inputs/small.json > %t.json
; RUN: %write(%s --spirv-device=%t.json) | not grep Shuffle
; RUN: sed s/cl_khr_subgroup_shuffle// %S/Inputs/small.json > %t.json
; RUN: %status(26) llvm-spirv %s --spirv-device=%t.json -o %t.spv 2>&1 | grep "needs SPIR-V 1.5 or cl_khr_subgroup_shuffle"

target triple = "spir64"

declare <2 x float> @__spirv_GroupNonUniformBroadcast(i32, <2 x float>, i32)

; CHECK:         %fixed = call <2 x float> @__spirv_GroupNonUniformBroadcast(i32 3, <2 x float> %x, i32 1)
; CHECK-COUNT-2: call spir_func float @{{.*}}GroupNonUniformShuffle{{.*}}(i32 3, float %{{.*}}, i32 %lane)
define <2 x float> @f(<2 x float> %x, i32 %lane) {
  %fixed = call <2 x float> @__spirv_GroupNonUniformBroadcast(i32 3, <2 x float> %x, i32 1)
  %any = call <2 x float> @__spirv_GroupNonUniformBroadcast(i32 3, <2 x float> %fixed, i32 %lane)
  ret <2 x float> %any
}

; An alloca that a specialization constant sizes is an array of that length, and needs no extension.

; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s --implicit-check-not=OpExtension
; CHECK-DAG: [[TEN:%.*]] = OpSpecConstant %uint 10
; CHECK-DAG: OpTypeArray %float [[TEN]]
; No array may be empty, so one whose length starts as 0 has an element to spare.
; CHECK-DAG: [[NONE:%.*]] = OpSpecConstant %ulong 0
; CHECK-DAG: [[ONE:%.*]] = OpSpecConstantOp %ulong IAdd [[NONE]]
; CHECK-DAG: OpTypeArray %uchar [[ONE]]
; RUN: llvm-spirv %s --spirv-ext=+SPV_INTEL_variable_length_array -o %t.vla.spv
; RUN: spirv-dis %t.vla.spv | not grep OpVariableLengthArray

; RUN: %read() | FileCheck %s --check-prefix=DEFAULT
; DEFAULT: alloca [10 x float], align 16
; RUN: %read(--spec-const=7:i32:33) | FileCheck %s --check-prefix=SPECIALIZED
; SPECIALIZED: alloca [33 x float], align 16

target datalayout = "e-i64:64"
target triple = "spir64"

declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare spir_func i64 @_Z20__spirv_SpecConstantil(i32, i64)

define spir_kernel void @k(i64 %i) {
entry:
  br label %inlined
inlined:
  %stack = call ptr @llvm.stacksave.p0()
  %count = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 7, i32 10)
  %wide = zext i32 %count to i64
  %array = alloca float, i64 %wide, align 16
  %element = getelementptr float, ptr %array, i64 %i
  store volatile float 1.0, ptr %element
  call void @llvm.stackrestore.p0(ptr %stack)
  ret void
}

define spir_kernel void @empty() {
  %count = call spir_func i64 @_Z20__spirv_SpecConstantil(i32 8, i64 0)
  %bytes = alloca i8, i64 %count
  %none = alloca i32, i32 0
  store volatile i8 1, ptr %bytes
  ret void
}

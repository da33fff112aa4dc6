; OpenCL C has no dot product of shorts, so the reader defines one.
; RUN: %write(%s) > /dev/null
; RUN: %read() | opt -O2 -S | FileCheck %s
target triple = "spir64-unknown-unknown"

declare i32 @__spirv_SUDotKHR(<2 x i16>, <2 x i16>)
declare i32 @__spirv_UDotAccSatKHR(<2 x i16>, <2 x i16>, i32)

; CHECK: ret i32 -65529
define spir_func i32 @mixed() {
  %dot = call i32 @__spirv_SUDotKHR(<2 x i16> <i16 -1, i16 2>, <2 x i16> <i16 65535, i16 3>)
  ret i32 %dot
}

; CHECK: ret i32 -1
define spir_func i32 @saturated() {
  %dot = call i32 @__spirv_UDotAccSatKHR(<2 x i16> <i16 1, i16 2>, <2 x i16> <i16 3, i16 4>, i32 -5)
  ret i32 %dot
}

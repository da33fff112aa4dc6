; OpenCL has no array as an argument, so a kernel takes one in a struct.

; RUN: llvm-spirv-lower kernel-parameters %s | FileCheck %s
; RUN: %write(%s) > /dev/null

target triple = "spir64"

; CHECK: @k(ptr byval({ [3 x i16] }) align 2 %in_memory, ptr byval({ [2 x float] }) %as_value)
; CHECK-NEXT: load [2 x float], ptr %as_value
define spir_kernel void @k(ptr byval([3 x i16]) align 2 %in_memory, [2 x float] %as_value) {
  %last = getelementptr [3 x i16], ptr %in_memory, i64 0, i64 2
  %second = extractvalue [2 x float] %as_value, 1
  %number = fptosi float %second to i16
  store i16 %number, ptr %last
  ret void
}

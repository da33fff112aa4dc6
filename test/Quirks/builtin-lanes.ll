; A builtin vector is loaded whole.

; RUN: llvm-spirv-lower builtin-lanes %s | FileCheck %s
; RUN: llvm-spirv -s -S %s --spirv-disable-quirk=builtin-lanes -o - | FileCheck %s --check-prefix=OFF
; CHECK: load <3 x i64>, ptr addrspace(7) @__spirv_BuiltInWorkgroupId
; OFF: load i64, ptr addrspace(7) @__spirv_BuiltInWorkgroupId

target triple = "spir64"

@__spirv_BuiltInWorkgroupId = external addrspace(7) constant <3 x i64>

define spir_kernel void @k(ptr addrspace(1) %out) {
  %x = load i64, ptr addrspace(7) @__spirv_BuiltInWorkgroupId
  store i64 %x, ptr addrspace(1) %out
  ret void
}

; What SPIR-V spells in several instructions, or in a helper, comes back as the one that went in.
; RUN: %write(%s) > /dev/null
; RUN: %read() | FileCheck %s --implicit-check-not=define

target triple = "spir64"

declare spir_func i64 @_Z13get_global_idj(i32)

; CHECK: define spir_kernel void @k(
; CHECK-NEXT: %y = call spir_func i64 @_Z13get_global_idj(i32 1)
; CHECK-NEXT: %at = getelementptr i32, ptr addrspace(1) %p, i64 %y
; CHECK-NEXT: %swapped = call i32 @llvm.bswap.i32(i32 %a)
; CHECK-NEXT: %joined = call i32 @llvm.fshl.i32(i32 %swapped, i32 %b, i32 5)
; CHECK-NEXT: store i32 %joined, ptr addrspace(1) %at
; CHECK-NEXT: ret void
define spir_kernel void @k(ptr addrspace(1) %p, i32 %a, i32 %b) {
  %y = call spir_func i64 @_Z13get_global_idj(i32 1)
  %at = getelementptr i32, ptr addrspace(1) %p, i64 %y
  %swapped = call i32 @llvm.bswap.i32(i32 %a)
  %joined = call i32 @llvm.fshl.i32(i32 %swapped, i32 %b, i32 5)
  store i32 %joined, ptr addrspace(1) %at
  ret void
}

; Only the name of this one says that it swaps bytes, so it stays.
; CHECK: define internal spir_func i32 @llvm_bswap_i32
define internal spir_func i32 @llvm_bswap_i32(i32 %x) {
  %high = shl i32 %x, 8
  ret i32 %high
}

; Shifts that do not add up to the width are no funnel.
; CHECK: define spir_func i32 @other(
; CHECK: shl i32 %a, 5
; CHECK: lshr i32 %b, 26
; CHECK: call spir_func i32 @llvm_bswap_i32
define spir_func i32 @other(i32 %a, i32 %b) {
  %up = shl i32 %a, 5
  %down = lshr i32 %b, 26
  %both = or i32 %up, %down
  %result = call spir_func i32 @llvm_bswap_i32(i32 %both)
  ret i32 %result
}

!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}

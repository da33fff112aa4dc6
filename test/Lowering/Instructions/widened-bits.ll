; A bool that only tests a number which is 0 or 1 widens to that number.
; RUN: llvm-spirv -s -S %s -o - | FileCheck %s

target triple = "spir64"

; CHECK: %[[BIT:.*]] = and i32 %n, 1
; CHECK: %long = select i1 %odd, i64 1, i64 0
; CHECK: %any = select i1 %some, i32 1, i32 0
; CHECK: store i32 %[[BIT]], ptr addrspace(1) %out
define spir_kernel void @k(i32 %n, ptr addrspace(1) %out) {
  %odd = trunc i32 %n to i1
  %same = zext i1 %odd to i32
  %long = zext i1 %odd to i64
  %low = and i32 %n, 3
  %some = icmp ne i32 %low, 0
  %any = zext i1 %some to i32
  store i32 %same, ptr addrspace(1) %out
  store i32 %any, ptr addrspace(1) %out
  store i64 %long, ptr addrspace(1) %out
  ret void
}

; The host has no bool, so a kernel takes a byte in its place, in a struct too.
; RUN: %write(%s) > /dev/null
; RUN: %read() | FileCheck %s
; CHECK: %[[PAIR:.*]] = type { [2 x i32] }
; CHECK: @k(i8 %flag, ptr byval(%[[PAIR]]) {{.*}}%pair, ptr byval(%[[PAIR]]) {{.*}}%copied,

target triple = "spir64"

define spir_kernel void @k(i1 zeroext %flag, { i1, i32 } %pair, ptr byval({ i32, i1 }) %copied, ptr addrspace(1) %out) {
  %other = extractvalue { i1, i32 } %pair, 0
  %both = and i1 %flag, %other
  store i1 %both, ptr addrspace(1) %out
  ret void
}

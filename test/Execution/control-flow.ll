; An irreducible loop with an alloca in it, a switch on an i96 that repeats an edge, and a
; block that is never reached.

; RUN: %execute(%s) 3 0 1 | FileCheck %s --match-full-lines
; CHECK: out: 4

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %n = load i96, ptr addrspace(1) %in, align 4
  switch i96 %n, label %even [ i96 u0x10000000000000003, label %odd
  i96 3, label %odd ]
odd:
  %a = phi i24 [ 0, %entry ], [ 0, %entry ], [ %b.next, %even ], [ %dead, %never ]
  %slot = alloca i24
  store volatile i24 %a, ptr %slot
  %kept = load volatile i24, ptr %slot
  %a.next = add i24 %kept, 1
  br label %even
even:
  %b = phi i24 [ 100, %entry ], [ %a.next, %odd ]
  %b.next = add i24 %b, 1
  %again = icmp ult i24 %b.next, 4
  br i1 %again, label %odd, label %done
never:
  %dead = add i24 %dead, 1
  br label %odd
done:
  store i24 %b.next, ptr addrspace(1) %out, align 4
  ret void
}

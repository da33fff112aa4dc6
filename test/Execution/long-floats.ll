; Floats of 80 and 128 bits can be moved, chosen and passed, and keep their bytes.

; RUN: %execute(%s) 1 2 3 4 | FileCheck %s --match-full-lines
; CHECK: out: 1 2 3 4 0 c0000000 3fff 0 0 0 0 40000000

target datalayout = "e-i64:64"
target triple = "spir64"

@half_more = internal addrspace(2) constant { i8, x86_fp80 } { i8 1, x86_fp80 0xK3FFFC000000000000000 }

define internal spir_func fp128 @choose(i1 %first, fp128 %x) noinline {
  %chosen = select i1 %first, fp128 %x, fp128 0xL00000000000000004000000000000000
  ret fp128 %chosen
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load fp128, ptr addrspace(1) %in
  %same = call spir_func fp128 @choose(i1 true, fp128 %x)
  store fp128 %same, ptr addrspace(1) %out
  %member = getelementptr { i8, x86_fp80 }, ptr addrspace(2) @half_more, i32 0, i32 1
  %extended = load x86_fp80, ptr addrspace(2) %member
  %out1 = getelementptr x86_fp80, ptr addrspace(1) %out, i64 1
  store x86_fp80 %extended, ptr addrspace(1) %out1
  %two = call spir_func fp128 @choose(i1 false, fp128 %x)
  %out2 = getelementptr fp128, ptr addrspace(1) %out, i64 2
  store fp128 %two, ptr addrspace(1) %out2
  ret void
}

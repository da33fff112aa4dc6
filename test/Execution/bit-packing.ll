; pext packs the bits that a mask selects, and pdep spreads them again, in a standard width and an odd one.

; REQUIRES: llvm-23
; RUN: %execute(%s) 0x9e3779b9 0xc3a5f00d | FileCheck %s --match-full-lines --check-prefix=MIXED
; RUN: %reexecute 0x9e3779b9 0x80100000 | FileCheck %s --match-full-lines --check-prefix=FAR
; RUN: %reexecute 0x9e3779b9 0xffffffff | FileCheck %s --match-full-lines --check-prefix=ALL
; MIXED: out: 53bd c3057001 1bd 57001 1
; FAR: out: 3 100000 1 100000 1
; ALL: out: 9e3779b9 9e3779b9 1779b9 1779b9 1

target datalayout = "e-i64:64"
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load i32, ptr addrspace(1) %in
  %in1 = getelementptr i32, ptr addrspace(1) %in, i64 1
  %mask = load i32, ptr addrspace(1) %in1
  %packed = call i32 @llvm.pext(i32 %v, i32 %mask)
  store i32 %packed, ptr addrspace(1) %out
  %spread = call i32 @llvm.pdep(i32 %v, i32 %mask)
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %spread, ptr addrspace(1) %out1

  %v.odd = trunc i32 %v to i21
  %mask.odd = trunc i32 %mask to i21
  %packed.odd = call i21 @llvm.pext(i21 %v.odd, i21 %mask.odd)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i21 %packed.odd, ptr addrspace(1) %out2
  %spread.odd = call i21 @llvm.pdep(i21 %v.odd, i21 %mask.odd)
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i21 %spread.odd, ptr addrspace(1) %out3
  %out4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 1, ptr addrspace(1) %out4
  ret void
}

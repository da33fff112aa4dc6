; Bytes lie where the module's own data layout has them: here a double is aligned to 4 bytes, three floats take 12, and
; a short takes 4.
; RUN: %execute(%s) 1 2 3 4 5 6 7 | FileCheck %s --match-full-lines
; CHECK: out: 4 4 3 b c 0 3ff00000

target datalayout = "e-i16:32-i64:32-f64:32-v96:32"
target triple = "spir64"

%record = type { i32, double }
@records = internal addrspace(1) global [2 x %record] [%record { i32 10, double 0.0 }, %record { i32 11, double 0.0 }]

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %second = getelementptr %record, ptr addrspace(1) %in, i64 1
  %a = load i32, ptr addrspace(1) %second
  %triple = getelementptr <3 x i32>, ptr addrspace(1) %in, i64 1
  %lanes = load <3 x i32>, ptr addrspace(1) %triple
  %b = extractelement <3 x i32> %lanes, i32 0
  %third = getelementptr i16, ptr addrspace(1) %in, i64 2
  %short = load i16, ptr addrspace(1) %third
  %c = zext i16 %short to i32
  %d = load volatile i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @records, i64 12)
  %1 = insertvalue [4 x i32] poison, i32 %a, 0
  %2 = insertvalue [4 x i32] %1, i32 %b, 1
  %3 = insertvalue [4 x i32] %2, i32 %c, 2
  %4 = insertvalue [4 x i32] %3, i32 %d, 3
  store [4 x i32] %4, ptr addrspace(1) %out
  %own = alloca %record
  store %record { i32 12, double 1.0 }, ptr %own
  %rest = getelementptr i32, ptr addrspace(1) %out, i64 4
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %rest, ptr %own, i64 12, i1 false)
  ret void
}

declare void @llvm.memcpy.p1.p0.i64(ptr addrspace(1), ptr, i64, i1)

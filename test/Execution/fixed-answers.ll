; The intrinsics whose answer is fixed on a device, and those that give back what they are given.

; RUN: %execute(%s) 7 | FileCheck %s --match-full-lines
; CHECK: out: 1 0 0 0 ffffffff 0 1 0 7 1 2 7

target datalayout = "e-i64:64"
target triple = "spir64"

define internal spir_func void @put(ptr addrspace(1) %out, i64 %at, i32 %x) {
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %at
  store i32 %x, ptr addrspace(1) %place
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) vscale_range(2, 4) {
  %x = load i32, ptr addrspace(1) %in
  %rounding = call i32 @llvm.get.rounding()
  call void @llvm.set.rounding(i32 %rounding)
  call spir_func void @put(ptr addrspace(1) %out, i64 0, i32 %rounding)
  %environment = call i32 @llvm.get.fpenv.i32()
  call void @llvm.set.fpenv.i32(i32 %environment)
  call spir_func void @put(ptr addrspace(1) %out, i64 1, i32 %environment)
  %cycles = call i64 @llvm.readcyclecounter()
  %few = trunc i64 %cycles to i32
  call spir_func void @put(ptr addrspace(1) %out, i64 2, i32 %few)
  %caller = call ptr @llvm.returnaddress(i32 0)
  ; The bits of a null pointer are the driver's to choose, and Mesa's are all set.
  %is.known = icmp ne ptr %caller, null
  %address = zext i1 %is.known to i32
  call spir_func void @put(ptr addrspace(1) %out, i64 3, i32 %address)
  %most = call i32 @llvm.objectsize.i32.p1(ptr addrspace(1) %in, i1 false, i1 false, i1 false)
  call spir_func void @put(ptr addrspace(1) %out, i64 4, i32 %most)
  %least = call i32 @llvm.objectsize.i32.p1(ptr addrspace(1) %in, i1 true, i1 false, i1 false)
  call spir_func void @put(ptr addrspace(1) %out, i64 5, i32 %least)
  %is = call i1 @llvm.is.constant.i32(i32 5)
  %yes = zext i1 %is to i32
  call spir_func void @put(ptr addrspace(1) %out, i64 6, i32 %yes)
  %is.not = call i1 @llvm.is.constant.i32(i32 %x)
  %no = zext i1 %is.not to i32
  call spir_func void @put(ptr addrspace(1) %out, i64 7, i32 %no)
  %expected = call i32 @llvm.expect.with.probability.i32(i32 %x, i32 1, double 0.9)
  call spir_func void @put(ptr addrspace(1) %out, i64 8, i32 %expected)
  %checks = call i1 @llvm.allow.ubsan.check(i8 0)
  %one = zext i1 %checks to i32
  call spir_func void @put(ptr addrspace(1) %out, i64 9, i32 %one)
  %scale = call i32 @llvm.vscale.i32()
  call spir_func void @put(ptr addrspace(1) %out, i64 10, i32 %scale)
  call void @llvm.assume(i1 true) ["align"(ptr addrspace(1) %in, i64 4)]
  %same = call ptr addrspace(1) @llvm.launder.invariant.group.p1(ptr addrspace(1) %in)
  %again = load i32, ptr addrspace(1) %same
  call spir_func void @put(ptr addrspace(1) %out, i64 11, i32 %again)
  ret void
}

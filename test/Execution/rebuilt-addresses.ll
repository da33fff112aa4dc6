; A function's address is still that function after it has gone where no analysis can follow it.

; RUN: %execute(%s) 1 5 | FileCheck %s --match-full-lines
; CHECK: out: 19 a 6 19 7d

target datalayout = "e-i64:64"
target triple = "spirv64"

define internal i32 @square(i32 %x) {
  %r = mul i32 %x, %x
  ret i32 %r
}
define internal i32 @twice(i32 %x) align 1024 {
  %r = add i32 %x, %x
  ret i32 %r
}
define internal i32 @next(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}
define internal i32 @cube(i32 %x) {
  %s = mul i32 %x, %x
  %r = mul i32 %s, %x
  ret i32 %r
}

; No data flows from the argument to the result: each bit decides a branch.
define internal i64 @copy_by_branches(i64 %v) {
entry:
  br label %loop
loop:
  %bit = phi i64 [ 1, %entry ], [ %higher, %join ]
  %sum = phi i64 [ 0, %entry ], [ %more, %join ]
  %masked = and i64 %v, %bit
  %is_set = icmp ne i64 %masked, 0
  br i1 %is_set, label %set, label %join
set:
  %with = or i64 %sum, %bit
  br label %join
join:
  %more = phi i64 [ %with, %set ], [ %sum, %loop ]
  %higher = shl i64 %bit, 1
  %again = icmp ne i64 %higher, 0
  br i1 %again, label %loop, label %done
done:
  ret i64 %more
}

define internal i32 @call_second(i32 %x, ...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %cursor = load ptr, ptr %list
  %second = getelementptr i8, ptr %cursor, i64 8
  %f = load ptr, ptr %second
  %r = call i32 %f(i32 %x)
  ret i32 %r
}

define internal void @put(ptr %out, i64 %index, i32 %value) {
  %at = getelementptr i32, ptr %out, i64 %index
  store i32 %value, ptr %at
  ret void
}

define spir_kernel void @k(ptr %in, ptr %out) {
  %holder = alloca ptr
  %one = load i32, ptr %in
  %wide_one = zext i32 %one to i64
  %x_at = getelementptr i32, ptr %in, i64 1
  %x = load i32, ptr %x_at

  %bits = call i64 @copy_by_branches(i64 ptrtoint (ptr @square to i64))
  %f0 = inttoptr i64 %bits to ptr
  %r0 = call i32 %f0(i32 %x)
  call void @put(ptr %out, i64 0, i32 %r0)

  ; The low ten bits of an aligned function's address are free for a tag.
  %tag = mul i64 %wide_one, 1023
  %tagged = or i64 ptrtoint (ptr @twice to i64), %tag
  %plain = and i64 %tagged, -1024
  %f1 = inttoptr i64 %plain to ptr
  %r1 = call i32 %f1(i32 %x)
  call void @put(ptr %out, i64 1, i32 %r1)

  ; One function's address, and the distance to another.
  %distance = sub i64 ptrtoint (ptr @next to i64), ptrtoint (ptr @square to i64)
  %step = mul i64 %distance, %wide_one
  %f2 = getelementptr i8, ptr @square, i64 %step
  %r2 = call i32 %f2(i32 %x)
  call void @put(ptr %out, i64 2, i32 %r2)

  %r3 = call i32 (i32, ...) @call_second(i32 %x, ptr @twice, ptr @square)
  call void @put(ptr %out, i64 3, i32 %r3)

  ; The address that is rebuilt is that of the data which holds the function's.
  store ptr @cube, ptr %holder
  %holder_bits = ptrtoint ptr %holder to i64
  %same_bits = call i64 @copy_by_branches(i64 %holder_bits)
  %same = inttoptr i64 %same_bits to ptr
  %f4 = load ptr, ptr %same
  %r4 = call i32 %f4(i32 %x)
  call void @put(ptr %out, i64 4, i32 %r4)

  ; A number that is no function's is a trap, and not the last target.
  %wrong = xor i64 %bits, %wide_one
  %f5 = inttoptr i64 %wrong to ptr
  %r5 = call i32 %f5(i32 %x)
  call void @put(ptr %out, i64 5, i32 %r5)
  ret void
}

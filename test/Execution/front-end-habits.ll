; What Rust, Zig and C++ write all the time, and Intel's CPU runtime gets wrong as it stands.

; RUN: %execute(%s) 3 | FileCheck %s --match-full-lines
; CHECK: out: 4 9 139 5

; RUN: llvm-spirv -s %s -o - | llvm-dis | FileCheck %s --check-prefix=LOWERED
; LOWERED: define internal {{.*}}void @pair(i32 %x, ptr
; LOWERED: define internal {{.*}}i32 @mix({{.*}}, ptr addrspace(4) %counter)

target triple = "spirv64"

; A constant with no value still needs an initializer.
@padding = private constant [16 x i8] undef

define internal { i32, i32 } @pair(i32 %x) noinline memory(none) {
  %odd = trunc i32 %x to i1
  br i1 %odd, label %some, label %none
some:
  %next = add i32 %x, 1
  %square = mul i32 %x, %x
  %first = insertvalue { i32, i32 } poison, i32 %next, 0
  %both = insertvalue { i32, i32 } %first, i32 %square, 1
  ret { i32, i32 } %both
none:
  ret { i32, i32 } zeroinitializer
}

; The pointer in the table is the counter.
define internal i32 @mix(ptr %table, i32 %rounds, ptr %counter) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %held = load ptr, ptr %table
  %seen = load i32, ptr %held
  %scaled = mul i32 %sum, 10
  %more = add i32 %scaled, %seen
  %old = load i32, ptr %counter
  %new = xor i32 %old, %more
  %small = urem i32 %new, 7
  %bumped = add i32 %small, 1
  store i32 %bumped, ptr %counter
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %rounds
  br i1 %again, label %loop, label %done
done:
  ret i32 %more
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in
  %counter = alloca i32
  %table = alloca ptr
  %pair = call { i32, i32 } @pair(i32 %x)
  %first = extractvalue { i32, i32 } %pair, 0
  %second = extractvalue { i32, i32 } %pair, 1
  store i32 %first, ptr addrspace(1) %out
  %out1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %second, ptr addrspace(1) %out1

  store i32 %x, ptr %counter
  store ptr %counter, ptr %table
  %mixed = call i32 @mix(ptr %table, i32 %x, ptr %counter)
  %out2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %mixed, ptr addrspace(1) %out2

  %any = load volatile i8, ptr @padding
  %out3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 5, ptr addrspace(1) %out3
  ret void
}

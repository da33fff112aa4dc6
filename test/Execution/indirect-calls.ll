; Calls through pointers run with no extension, and addresses compare as they should.

; RUN: %execute(%s) 1 6 | FileCheck %s --match-full-lines
; CHECK: out: 7 fffffffa 1 0 7 15 9

target datalayout = "e-i64:64"
target triple = "spir64"

; As clang writes a vtable.
@steps = internal addrspace(1) constant [2 x ptr addrspace(1)] [
  ptr addrspace(1) addrspacecast (ptr @negate to ptr addrspace(1)),
  ptr addrspace(1) addrspacecast (ptr @next to ptr addrspace(1))]

define internal fastcc i32 @negate(i32 %x) {
  %r = sub i32 0, %x
  ret i32 %r
}

define internal fastcc i32 @next(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}

define internal coldcc i32 @nine() {
  ret i32 9
}

define internal i32 @apply(ptr %f, i32 %x) noinline {
  %r = call fastcc i32 %f(i32 %x)
  ret i32 %r
}

; It enters @apply again, but only once.
define internal fastcc i32 @next_tripled(i32 %x) {
  %n = call i32 @apply(ptr @next, i32 %x)
  %r = mul i32 %n, 3
  ret i32 %r
}

define internal void @put(ptr addrspace(1) %out, i32 %index, i32 %value) {
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %value, ptr addrspace(1) %at
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %room = alloca i64
  %one = load i32, ptr addrspace(1) %in
  %second = getelementptr i32, ptr addrspace(1) %in, i64 1
  %x = load i32, ptr addrspace(1) %second
  %zero = sub i32 %one, 1

  %slot1 = getelementptr ptr addrspace(1), ptr addrspace(1) @steps, i32 %one
  %f1 = load ptr addrspace(1), ptr addrspace(1) %slot1
  %r0 = call fastcc addrspace(1) i32 %f1(i32 %x)
  call void @put(ptr addrspace(1) %out, i32 0, i32 %r0)
  %slot0 = getelementptr ptr addrspace(1), ptr addrspace(1) @steps, i32 %zero
  %f0 = load ptr addrspace(1), ptr addrspace(1) %slot0
  %r1 = call fastcc addrspace(1) i32 %f0(i32 %x)
  call void @put(ptr addrspace(1) %out, i32 1, i32 %r1)

  %same = icmp eq ptr addrspace(1) %f1, addrspacecast (ptr @next to ptr addrspace(1))
  %r2 = zext i1 %same to i32
  call void @put(ptr addrspace(1) %out, i32 2, i32 %r2)
  %alike = icmp eq ptr addrspace(1) %f0, %f1
  %r3 = zext i1 %alike to i32
  call void @put(ptr addrspace(1) %out, i32 3, i32 %r3)

  ; By way of an integer in memory, with a flag in its low bit.
  %bits = ptrtoint ptr addrspace(1) %f1 to i64
  %flagged = or i64 %bits, 1
  store i64 %flagged, ptr %room
  %loaded = load i64, ptr %room
  %cleared = and i64 %loaded, -2
  %f = inttoptr i64 %cleared to ptr
  %r4 = call fastcc i32 %f(i32 %x)
  call void @put(ptr addrspace(1) %out, i32 4, i32 %r4)

  %r5 = call i32 @apply(ptr @next_tripled, i32 %x)
  call void @put(ptr addrspace(1) %out, i32 5, i32 %r5)

  ; An argument too many does no harm.
  %r6 = call coldcc i32 @nine(i32 %x)
  call void @put(ptr addrspace(1) %out, i32 6, i32 %r6)
  ret void
}

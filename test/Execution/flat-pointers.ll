; In a language with flat pointers, one pointer may be to a variable, a constant, the stack or a buffer.
; REFUSED-FOR: mesa: the variable 'count' is written
; RUN: %execute(%s) 5 1 | FileCheck %s --match-full-lines
; CHECK: out: 6 29 8 62 1 9

target triple = "spirv64"

%pair = type { ptr, i32 }
@count = internal global i32 40
@first = private constant [2 x i8] c"a\00"
@second = private constant [2 x i8] c"b\00"
@names = private constant [2 x ptr] [ptr @first, ptr @second]
@bundle = internal global %pair { ptr @count, i32 9 }

define internal spir_func void @bump(ptr %p) noinline {
  %old = load i32, ptr %p
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  ret void
}

define internal spir_func ptr @name(i32 %i) noinline {
  %slot = getelementptr ptr, ptr @names, i32 %i
  %text = load ptr, ptr %slot
  ret ptr %text
}

; It changes its own copy, and not the variable that it is given.
define internal spir_func i1 @consume(ptr byval(%pair) %copy) noinline {
  %number = getelementptr %pair, ptr %copy, i32 0, i32 1
  store i32 0, ptr %number
  %p = load ptr, ptr %copy
  %same = icmp eq ptr %p, @count
  ret i1 %same
}

define spir_kernel void @k(ptr %in, ptr %out) {
  %own = alloca i32
  store i32 7, ptr %own
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %in, i64 4, i1 false)
  call spir_func void @bump(ptr %out)
  call spir_func void @bump(ptr @count)
  call spir_func void @bump(ptr %own)
  %a = load i32, ptr @count
  %b = load i32, ptr %own
  %in1 = getelementptr i32, ptr %in, i32 1
  %which = load i32, ptr %in1
  %text = call spir_func ptr @name(i32 %which)
  %letter = load i8, ptr %text
  %c = zext i8 %letter to i32
  %same = call spir_func i1 @consume(ptr byval(%pair) @bundle)
  %d = zext i1 %same to i32
  %e = load i32, ptr getelementptr (%pair, ptr @bundle, i32 0, i32 1)
  %1 = insertvalue [5 x i32] poison, i32 %a, 0
  %2 = insertvalue [5 x i32] %1, i32 %b, 1
  %3 = insertvalue [5 x i32] %2, i32 %c, 2
  %4 = insertvalue [5 x i32] %3, i32 %d, 3
  %5 = insertvalue [5 x i32] %4, i32 %e, 4
  %rest = getelementptr i32, ptr %out, i32 1
  store [5 x i32] %5, ptr %rest
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

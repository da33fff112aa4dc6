; Variables may hold each other's addresses. The kernel walks a ring of three, and finds a link that points to itself.
; RUN: %execute(%s) 0 | FileCheck %s --match-full-lines
; CHECK: out: 2 3 1 1

target triple = "spirv64"

%node = type { i32, ptr }
@a = internal constant %node { i32 1, ptr @b }
@b = internal constant %node { i32 2, ptr @c }
@c = internal constant %node { i32 3, ptr @a }
@head = internal global %node { i32 0, ptr getelementptr (i8, ptr @head, i64 8) }

define internal spir_func ptr @step(ptr %from, ptr %out) noinline {
  %link = getelementptr %node, ptr %from, i32 0, i32 1
  %next = load ptr, ptr %link
  %value = load i32, ptr %next
  store i32 %value, ptr %out
  ret ptr %next
}

define spir_kernel void @k(ptr %in, ptr %out) {
  %out1 = getelementptr i32, ptr %out, i32 1
  %out2 = getelementptr i32, ptr %out, i32 2
  %out3 = getelementptr i32, ptr %out, i32 3
  %1 = call spir_func ptr @step(ptr @a, ptr %out)
  %2 = call spir_func ptr @step(ptr %1, ptr %out1)
  %3 = call spir_func ptr @step(ptr %2, ptr %out2)
  %link = getelementptr %node, ptr @head, i32 0, i32 1
  %own = load volatile ptr, ptr %link
  %same = icmp eq ptr %own, %link
  %flag = zext i1 %same to i32
  store i32 %flag, ptr %out3
  ret void
}

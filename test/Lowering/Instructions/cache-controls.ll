; A cache control on an instruction moves to a copy of its pointer.

; RUN: llvm-spirv-lower cache-controls %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK:      [[COPY:%.*]] = getelementptr i32, ptr addrspace(1) %p, i32 0, !spirv.Decorations ![[#LIST:]]
; CHECK-NEXT: %x = load i32, ptr addrspace(1) [[COPY]], align 4{{$}}
; CHECK-NEXT: store i32 %x, ptr addrspace(1) %p
; CHECK:      ![[#LIST]] = !{![[#CONTROL:]]}
; CHECK:      ![[#CONTROL]] = !{i32 6442, i32 0, i32 1}
define spir_func void @f(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p, !spirv.DecorationCacheControlINTEL !{!{i32 6442, i32 0, i32 1, i32 0}}
  store i32 %x, ptr addrspace(1) %p
  ret void
}

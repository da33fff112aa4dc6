; A group builtin takes and gives the number in SYCL's class, and not the class.

; RUN: llvm-spirv-lower sycl-scalars %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

%half = type { half }

; CHECK:      [[CLASS:%.*]] = load %half, ptr %x
; CHECK-NEXT: [[NUMBER:%.*]] = extractvalue %half [[CLASS]], 0
; CHECK-NEXT: [[GOT:%.*]] = call spir_func half @{{.*}}GroupNonUniformShuffle{{.*}}(i32 3, half [[NUMBER]], i32 %id)
; CHECK-NEXT: [[RESULT:%.*]] = insertvalue %half [[CLASS]], half [[GOT]], 0
; CHECK-NEXT: store %half [[RESULT]], ptr %r
define spir_func void @f(ptr %r, ptr %x, i32 %id) {
  call spir_func void @_Z30__spirv_GroupNonUniformShufflei4halfj(ptr sret(%half) %r, i32 3, ptr byval(%half) %x, i32 %id)
  ret void
}
declare spir_func void @_Z30__spirv_GroupNonUniformShufflei4halfj(ptr sret(%half), i32, ptr byval(%half), i32)

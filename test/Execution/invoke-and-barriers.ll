; An invoke is a call, and assembly with no instructions gives what is tied to its outputs.

; RUN: %execute(%s) 3 | FileCheck %s --match-full-lines
; CHECK: out: 4 3 4
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=IMPORTS --implicit-check-not=Import
; IMPORTS: OpExtInstImport

target datalayout = "e-i64:64"
target triple = "spir64"

declare i32 @personality(...)
declare spir_func void @terminate()

define internal spir_func i32 @next(i32 %x) {
  %r = add i32 %x, 1
  ret i32 %r
}

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) personality ptr @personality {
  %x = load i32, ptr addrspace(1) %in
  %y = invoke spir_func i32 @next(i32 %x) to label %done unwind label %pad
pad:
  %error = landingpad { ptr, i32 } cleanup
  call spir_func void @terminate()
  resume { ptr, i32 } %error
done:
  call void asm sideeffect "", "r,~{memory}"(ptr addrspace(1) %out)
  %swapped = call { i32, i32 } asm "", "=r,=r,1,0"(i32 %x, i32 %y)
  store { i32, i32 } %swapped, ptr addrspace(1) %out
  %third = getelementptr i32, ptr addrspace(1) %out, i64 2
  call void asm sideeffect "", "=*r|m,0"(ptr addrspace(1) elementtype(i32) %third, i32 %y)
  ret void
}

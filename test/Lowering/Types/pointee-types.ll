; The type that byval or sret names gets the same bytes in a type that SPIR-V has, on the function
; and on its calls. The alignment that the old type implied is then stated.

; RUN: llvm-spirv-lower pointee-types %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; CHECK: declare spir_func void @wide(ptr sret({ [2 x i64] }) align 8, ptr byval({ i32 }) align 4)
declare spir_func void @wide(ptr sret(i128), ptr byval(i24))

; CHECK: declare spir_func void @legal(ptr byval(i32))
declare spir_func void @legal(ptr byval(i32))

; CHECK: call spir_func void @wide(ptr sret({ [2 x i64] }) align 8 %out, ptr byval({ i32 }) align 2 %in)
define spir_func void @caller(ptr %out, ptr %in) {
  call spir_func void @wide(ptr sret(i128) %out, ptr byval(i24) align 2 %in)
  ret void
}

; Option --spec-const-info: lists the specialization constants.
; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv
; RUN: llvm-spirv --spec-const-info %t.spv | FileCheck %s --check-prefix=LIST --match-full-lines
; Option --spec-const: gives them values, by id.
; RUN: %read() | FileCheck %s --check-prefix=DEFAULT
; RUN: %read(--spec-const "1:i1:1 2:i64:-2" --spec-const 3:f32:2.5) | FileCheck %s --check-prefix=GIVEN
; RUN: not llvm-spirv -r %t.spv --spec-const 4:i32:0 2>&1 | grep "no specialization constant 4"
; RUN: not llvm-spirv -r %t.spv --spec-const 2:i32:0 2>&1 | grep "differs in size from the module's, which is i64"
; RUN: not llvm-spirv -r %t.spv --spec-const 3:f32:2,5 2>&1 | grep "is no value of the type f32"
; RUN: not llvm-spirv -r %t.spv --spec-const 3=2 2>&1 | grep "not three parts"

target triple = "spir64-unknown-unknown"

; LIST:      Number of scalar specialization constants in the module = 3
; LIST-DAG:  Spec const id = 1, size in bytes = 1, type = i1
; LIST-DAG:  Spec const id = 2, size in bytes = 8, type = i64
; LIST-DAG:  Spec const id = 3, size in bytes = 4, type = f32
; DEFAULT: @use(i1 false, i64 7, float 1.000000e+00)
; GIVEN: @use(i1 true, i64 -2, float 2.500000e+00)
define spir_func void @f() {
  %a = call spir_func i1 @_Z20__spirv_SpecConstantib(i32 1, i1 false)
  %b = call spir_func i64 @_Z20__spirv_SpecConstantil(i32 2, i64 7)
  %c = call spir_func float @_Z20__spirv_SpecConstantif(i32 3, float 1.0)
  call spir_func void @use(i1 %a, i64 %b, float %c)
  ret void
}

declare spir_func void @use(i1, i64, float)
declare spir_func i1 @_Z20__spirv_SpecConstantib(i32, i1)
declare spir_func i64 @_Z20__spirv_SpecConstantil(i32, i64)
declare spir_func float @_Z20__spirv_SpecConstantif(i32, float)

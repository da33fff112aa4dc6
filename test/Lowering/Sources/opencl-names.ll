; With no OpenCL metadata, OpenCL C's names are builtins. From a compiler for C++, only those about work-items are.

; RUN: %write(%s) | FileCheck %s --check-prefixes=CHECK,MLIR
; RUN: sed 's/^; IDENT: //' %s > %t.ll && %write(%t.ll) | FileCheck %s --check-prefixes=CHECK,CXX
; CHECK-DAG: BuiltIn 28
; MLIR-DAG: ExtInst {{.*}} mix
; CXX-DAG: LinkageAttributes "_Z3mixfff" Import

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func float @_Z3mixfff(float, float, float)

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr float, ptr addrspace(1) %out, i64 %id
  %mixed = call spir_func float @_Z3mixfff(float %x, float %x, float %x)
  store float %mixed, ptr addrspace(1) %at
  ret void
}

; IDENT: !llvm.ident = !{}

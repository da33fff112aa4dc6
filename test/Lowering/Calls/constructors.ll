; One entry point calls each list's functions in order, and survives a round trip.

; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=MODES
; MODES: OpEntryPoint Kernel [[START:%[^ ]+]] "late.initializer"
; MODES: OpEntryPoint Kernel [[END:%[^ ]+]] "early.finalizer"
; MODES-DAG: OpExecutionMode [[START]] Initializer
; MODES-DAG: OpExecutionMode [[END]] Finalizer

; RUN: llvm-spirv -r %t.spv -o %t.bc && llvm-dis %t.bc -o - | FileCheck %s
; RUN: llvm-spirv %t.bc -o %t.again.spv && llvm-spirv -r %t.again.spv -o - | llvm-dis | FileCheck %s
; CHECK: @llvm.global_ctors = {{.*}}[1 x {{.*}} @late.initializer
; CHECK: @llvm.global_dtors = {{.*}}[1 x {{.*}} @early.finalizer
; CHECK: define {{.*}} @late.initializer()
; CHECK-NEXT: call {{.*}} @early()
; CHECK-NEXT: call {{.*}} @middle()
; CHECK-NEXT: call {{.*}} @late()
; CHECK: define {{.*}} @early.finalizer()
; CHECK-NEXT: call {{.*}} @late()
; CHECK-NEXT: call {{.*}} @early()

; RUN: llvm-spirv-lower constructors %s | FileCheck %s --check-prefix=ALONE
; ALONE: define {{.*}}spir_kernel void @late.initializer()
; ALONE-NEXT: call {{.*}} @early()
; ALONE-NEXT: call {{.*}} @middle()
; ALONE-NEXT: call {{.*}} @late()

target datalayout = "e-i64:64"
target triple = "spir64"

@llvm.global_ctors = appending addrspace(1) global [3 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 900, ptr @middle, ptr null },
  { i32, ptr, ptr } { i32 900, ptr @late, ptr null },
  { i32, ptr, ptr } { i32 200, ptr @early, ptr null }]
@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 200, ptr @early, ptr null },
  { i32, ptr, ptr } { i32 900, ptr @late, ptr null }]

define internal void @early() {
  ret void
}
define internal void @middle() {
  ret void
}
define internal void @late() {
  ret void
}

; RUN: llvm-spirv %s -o %t.spv

; Option --spirv-addrspace-map: the spaces get other numbers in types, in mangled names and in the data layout.
; RUN: %read(--spirv-addrspace-map=0:5) | FileCheck %s --check-prefix=PROGRAM
; RUN: %read(--spirv-addrspace-map=1:0,4:0) | FileCheck %s --check-prefix=MERGED --implicit-check-not=".1("
; RUN: %status(1) llvm-spirv -r %t.spv --spirv-addrspace-map=10:0 2>&1 | grep "a space from 0 to 9"
; RUN: %status(1) llvm-spirv -r %t.spv --spirv-addrspace-map=1=2 2>&1 | grep "pairs of numbers"
; RUN: %status(1) llvm-spirv -r %t.spv --spirv-addrspace-map=1:16777216 2>&1 | grep "no address space above"

; Option --spirv-function-program-addrspace: functions need not be where private memory is.
; RUN: %read(--spirv-addrspace-map=0:5,2:4,4:0 --spirv-function-program-addrspace=0) | FileCheck %s

; Option --spirv-error-handling: an error is reported in the same way, whatever it says.
; RUN: %status(19) llvm-spirv -r %s --spirv-error-handling=abort -o %t.bc
target triple = "spir64"

; CHECK: target datalayout = "{{.*}}-G1-A5"
; PROGRAM: target datalayout = "{{.*}}-G1-A5-P5"
; CHECK: @table = internal addrspace(4) constant
; CHECK: @second = addrspace(1) global ptr addrspace(4) getelementptr {{.*}}ptr addrspace(4) @table
@table = internal addrspace(2) constant [2 x float] [float 1.0, float 2.0]
@second = addrspace(1) global ptr addrspace(2) getelementptr ([2 x float], ptr addrspace(2) @table, i64 0, i64 1)
; PROGRAM: @llvm.global_ctors = {{.*}}ptr addrspace(5) @start
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]

; CHECK: define spir_kernel void @k(ptr addrspace(1) %out) #
; PROGRAM: define spir_kernel void @k(ptr addrspace(1) %out) addrspace(5) #
define spir_kernel void @k(ptr addrspace(1) %out) {
  ; CHECK: alloca float, align 4, addrspace(5)
  %slot = alloca float
  ; CHECK: call void @llvm.memcpy.p5.p1.i64(
  call void @llvm.memcpy.p0.p1.i64(ptr %slot, ptr addrspace(1) %out, i64 4, i1 false)
  ; CHECK: addrspacecast ptr addrspace(5) %slot to ptr
  %generic = addrspacecast ptr %slot to ptr addrspace(4)
  ; CHECK: @_Z5fractfPf(float 1.0{{.*}}, ptr %generic)
  ; CHECK: @_Z5fractfPU3AS1f(
  ; MERGED: @_Z5fractfPf(float 1.0{{.*}}, ptr %slot)
  ; MERGED: @_Z5fractfPf(float %a, ptr %out)
  %a = call spir_func float @_Z5fractfPU3AS4f(float 1.0, ptr addrspace(4) %generic)
  %b = call spir_func float @_Z5fractfPU3AS1f(float %a, ptr addrspace(1) %out)
  ret void
}

define spir_kernel void @start() {
  ret void
}

declare spir_func float @_Z5fractfPU3AS4f(float, ptr addrspace(4))
declare spir_func float @_Z5fractfPU3AS1f(float, ptr addrspace(1))
!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}

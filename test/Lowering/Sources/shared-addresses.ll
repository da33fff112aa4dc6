; A constant that holds the address of a shared variable is built on the stack of each function that reads it.

; RUN: llvm-spirv-lower shared-addresses %s | FileCheck %s --implicit-check-not=@init
; RUN: %write(%s) | FileCheck %s --check-prefix=SPIRV --implicit-check-not=SpecConstantOp
; CHECK: [[COPY:%[0-9]+]] = alloca { ptr, i32 }, align 8{{$}}
; CHECK: addrspacecast ptr addrspace(3) @tile to ptr
; CHECK: store { ptr, i32 } %{{.*}}, ptr [[COPY]]
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %view, ptr [[COPY]]
; SPIRV: EntryPoint

target triple = "spirv64"

@tile = internal addrspace(3) global [4 x i32] undef
@init = private addrspace(1) constant { ptr, i32 } { ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 4 }

define spir_kernel void @k() {
  %view = alloca { ptr, i32 }
  call void @llvm.memcpy.p0.p1.i64(ptr %view, ptr addrspace(1) @init, i64 16, i1 false)
  ret void
}

; LLVM gives a cooperative matrix 8 bytes, and SPIR-V no size at all. So a count
; of bytes becomes an index or a whole copy, or is refused.
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_cooperative_matrix -spirv-text -o - \
; RUN:   | FileCheck %s --implicit-check-not=Bitcast --implicit-check-not=CopyMemorySized
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_cooperative_matrix,+SPV_KHR_untyped_pointers -spirv-text -o - \
; RUN:   | FileCheck %s --implicit-check-not=CopyMemorySized
; RUN: sed 's/%%tiles, i64 16$/%%tiles, i64 %%offset/' %s \
; RUN:   | %status(14) llvm-spirv --spirv-ext=+SPV_KHR_cooperative_matrix -o %t.spv 2>&1 | FileCheck %s --check-prefix=OFFSET
; RUN: sed 's/i64 8, i1 false/i64 4, i1 false/' %s \
; RUN:   | %status(14) llvm-spirv --spirv-ext=+SPV_KHR_cooperative_matrix -o %t.spv 2>&1 | FileCheck %s --check-prefix=COPY
; OFFSET: a cooperative matrix has no size, so an address beside one cannot be computed in bytes
; COPY: a cooperative matrix has no size, so memory that holds one can only be copied or zeroed whole
target triple = "spir64-unknown-unknown"

%tile = type target("spirv.CooperativeMatrixKHR", half, 3, 16, 16, 0)

; CHECK-DAG: Constant {{[0-9]+}} [[TWO:[0-9]+]] 2 {{$}}
; CHECK-DAG: TypeCooperativeMatrixKHR [[TILE:[0-9]+]]
; CHECK: InBoundsPtrAccessChain{{.*}} [[TWO]] {{$}}
; CHECK: Load [[TILE]]
; CHECK: Store
define spir_kernel void @k(i64 %offset) {
  %tiles = alloca [3 x %tile]
  %copy = alloca %tile
  %third = getelementptr inbounds i8, ptr %tiles, i64 16
  %unused = load %tile, ptr %third
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %third, i64 8, i1 false)
  ret void
}

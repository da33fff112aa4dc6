; A stride counts elements only on a typed pointer, and an access chain finds its matrix behind a cast or in a struct.
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_cooperative_matrix -o %t.spv && spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,TYPED
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_cooperative_matrix,+SPV_KHR_untyped_pointers -o %t.spv && spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,UNTYPED

target triple = "spir64"

%Matrix = type target("spirv.CooperativeMatrixKHR", i16, 3, 8, 8, 1)

; CHECK: %[[MATRIX:[^ ]+]] = OpTypeCooperativeMatrixKHR
; CHECK: %[[#ROWS:]] = OpBitcast %_ptr_CrossWorkgroup_ushort %rows
; CHECK: OpCooperativeMatrixStoreKHR %[[#ROWS]]
define spir_func void @save(ptr addrspace(1) %rows, %Matrix %m) {
  call spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1s6Matrixii(ptr addrspace(1) %rows, %Matrix %m, i32 0, i32 8)
  ret void
}

; Where the name does not give the pointee, the stride counts the matrix's elements.
; CHECK: %[[#TILE:]] = OpBitcast %_ptr_CrossWorkgroup_ushort %tile
; CHECK: OpCooperativeMatrixLoadKHR %[[MATRIX]] %[[#TILE]]
define spir_func %Matrix @fetch(ptr addrspace(1) %tile) {
  %m = call spir_func %Matrix @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1) %tile, i32 0, i32 8)
  ret %Matrix %m
}

; TYPED: %element = OpAccessChain %_ptr_Generic_ushort
; UNTYPED: %element = OpUntypedAccessChainKHR %{{[^ ]+}} %[[MATRIX]]
define spir_func void @poke() {
  %holder = alloca { %Matrix }
  %cast = bitcast ptr %holder to ptr
  %generic = addrspacecast ptr %cast to ptr addrspace(4)
  %element = call spir_func ptr addrspace(4) @__spirv_AccessChain(ptr addrspace(4) %generic, i32 5)
  store i16 1, ptr addrspace(4) %element
  ret void
}

declare spir_func void @_Z33__spirv_CooperativeMatrixStoreKHRPU3AS1s6Matrixii(ptr addrspace(1), %Matrix, i32, i32)
declare spir_func %Matrix @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1), i32, i32)
declare spir_func ptr addrspace(4) @__spirv_AccessChain(ptr addrspace(4), i32)

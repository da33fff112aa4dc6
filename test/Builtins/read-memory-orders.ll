; An atomic of OpenCL C orders only the memory that its object is in. One that
; names more is read with fences, and a load never writes.
; RUN: %write(%s) > /dev/null
; RUN: %read() | FileCheck %s --implicit-check-not='call {{.*}}fence' --implicit-check-not=atomic_add
target triple = "spir64-unknown-unknown"

declare spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1), i32, i32, i32)
declare spir_func void @_Z21__spirv_MemoryBarrierii(i32, i32)

define spir_func void @f(ptr addrspace(1) %global, ptr addrspace(3) %local, i32 %semantics) {
; CHECK: call {{.*}}atomic_work_item_fence{{.*}}(i32 3, i32 3, i32 2)
; CHECK-NEXT: call {{.*}}atomic_store_explicit
  store atomic i32 1, ptr addrspace(1) %global syncscope("device") release, align 4
; CHECK: call {{.*}}atomic_load_explicit
; CHECK-NEXT: call {{.*}}atomic_work_item_fence{{.*}}(i32 3, i32 2, i32 1)
  %1 = load atomic i32, ptr addrspace(3) %local syncscope("workgroup") seq_cst, align 4
; CHECK: call {{.*}}atomic_work_item_fence{{.*}}(i32 3, i32 3, i32 2)
; CHECK: call {{.*}}atomic_compare_exchange_strong_explicit
; CHECK-NEXT: call {{.*}}atomic_work_item_fence{{.*}}(i32 3, i32 2, i32 2)
  %2 = cmpxchg ptr addrspace(1) %global, i32 0, i32 1 syncscope("device") acq_rel acquire

; No order, or only the object's memory.
; CHECK: call {{.*}}atomic_load_explicit{{.*}}, i32 0, i32 2)
  %3 = load atomic i32, ptr addrspace(1) %global syncscope("device") monotonic, align 4
; CHECK: call {{.*}}atomic_fetch_add_explicit
  %4 = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %global, i32 1, i32 u0x208, i32 1)

; Semantics that are not known may name anything.
; CHECK: call {{.*}}atomic_work_item_fence{{.*}}(i32 7, i32 3, i32 2)
; CHECK-NEXT: call {{.*}}atomic_fetch_add_explicit
; CHECK-NEXT: call {{.*}}atomic_work_item_fence{{.*}}(i32 7, i32 2, i32 2)
  %5 = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %global, i32 1, i32 %semantics, i32 1)

; mem_fence() has no flag for images.
; CHECK: call {{.*}}atomic_work_item_fence{{.*}}(i32 6, i32 4, i32 1)
  call spir_func void @_Z21__spirv_MemoryBarrierii(i32 2, i32 u0xA08)
  ret void
}

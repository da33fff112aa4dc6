target triple = "spir64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %p, float %x) {
  %y = call spir_func float @_Z3sinf(float %x)
  store float %y, ptr addrspace(1) %p
  ret void
}

declare spir_func float @_Z3sinf(float)

!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}

target triple = "spir64"

define spir_kernel void @k() {
  %x = add i32 %x, 1
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}

; An operand in memory keeps the type that it points to.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_inline_assembly) > /dev/null
; RUN: %read() | FileCheck %s
; CHECK: call i32 asm "{{.*}}", "=r,r,*m"(i32 %x, ptr addrspace(1) elementtype(i64) %p)
target triple = "spir64-unknown-unknown"

define spir_func i32 @f(i32 %x, ptr addrspace(1) %p) {
  %sum = call i32 asm "add $0, $1, $2", "=r,r,*m"(i32 %x, ptr addrspace(1) elementtype(i64) %p)
  ret i32 %sum
}

; The text, the constraints and whether it has side effects come back.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_inline_assembly) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

; CHECK: AsmINTEL {{.*}} "add $0 $1" "=r,r"
; BACK: call i32 asm "add $0 $1", "=r,r"(i32 %x)
; BACK: call void asm sideeffect "fence", ""()

target triple = "spir64"

define spir_func i32 @f(i32 %x) {
  %y = call i32 asm "add $0 $1", "=r,r"(i32 %x)
  call void asm sideeffect "fence", ""()
  ret i32 %y
}

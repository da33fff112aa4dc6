; For a device of less than SPIR-V 1.4, a carry is found by a comparison.

; RUN: %write(%s --spirv-device=opencl2.2) | FileCheck %s
; RUN: %write(%s --spirv-device=opencl2.2 --spirv-disable-quirk=carries) | FileCheck %s --check-prefix=OFF
; CHECK-NOT: IAddCarry
; CHECK: ULessThan
; OFF: IAddCarry

target triple = "spir64"

define i1 @f(i32 %a, i32 %b) {
  %both = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  %carry = extractvalue { i32, i1 } %both, 1
  ret i1 %carry
}

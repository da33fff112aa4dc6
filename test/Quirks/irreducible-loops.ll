; For a device that may be Mesa's, a cycle with two entries gets one header.

; RUN: llvm-spirv-lower irreducible-loops %s opencl1.2 | FileCheck %s
; CHECK: [[WHICH:%.*]] = phi i32 [ 0, {{.*}} ], [ 0, {{.*}} ], [ 1, {{.*}} ], [ 1, {{.*}} ]
; CHECK-NEXT: %{{[ab]}} = phi i32
; CHECK-NEXT: %{{[ab]}} = phi i32
; CHECK-NEXT: switch i32 [[WHICH]]

; RUN: llvm-spirv %s --spirv-device=opencl1.2 --spirv-disable-quirk=irreducible-loops -s -S -o - | FileCheck %s --check-prefix=OFF
; RUN: llvm-spirv %s --spirv-device=opencl2.0 -s -S -o - | FileCheck %s --check-prefix=OFF
; OFF-NOT: switch
; OFF: ret i32

target triple = "spir64"

define spir_func i32 @f(i32 %n, i1 %is.odd) {
start:
  br i1 %is.odd, label %odd, label %even
even:
  %a = phi i32 [ %n, %start ], [ %less, %odd ]
  %half = lshr i32 %a, 1
  br label %odd
odd:
  %b = phi i32 [ %n, %start ], [ %half, %even ]
  %less = sub i32 %b, 1
  %again = icmp sgt i32 %less, 9
  br i1 %again, label %even, label %done
done:
  ret i32 %less
}

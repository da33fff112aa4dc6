; A cast to the same type, code that nothing reaches, and a decoration of memory on a plain value are left out.
; RUN: %write(%s --spirv-ext=+SPV_KHR_untyped_pointers) | FileCheck %s --implicit-check-not=Bitcast \
; RUN:   --implicit-check-not=Restrict --implicit-check-not='"nowhere"'

target triple = "spir64"

; CHECK: Phi
; CHECK: ReturnValue
define spir_func float @f(float %x, i1 %c, ptr %p) !spirv.ParameterDecorations !{!{!{i32 19}}, !{}, !{}} {
entry:
  %slot = alloca i64
  %same = bitcast float %x to float
  store i16 0, ptr %p
  br i1 %c, label %other, label %end
other:
  br label %end
nowhere:
  store i16 1, ptr %p
  br label %end
end:
  %either = phi ptr [ %slot, %entry ], [ %p, %other ], [ null, %nowhere ]
  ret float %same
}

; The variable that hides a value from an optimiser is stored twice.

; RUN: llvm-spirv %s -s -S -o - | grep -c "store volatile" | grep -x 2
; RUN: llvm-spirv %s -s -S -o - --spirv-disable-quirk=only-store | grep -c "store volatile" | grep -x 1

target triple = "spir64"

define spir_func float @f(float %x) {
  %hidden = call float @llvm.arithmetic.fence.f32(float %x)
  ret float %hidden
}

; RUN: %write(%s --spirv-ext=+SPV_INTEL_variable_length_array) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

; CHECK: SaveMemoryINTEL [[#]] [[#SAVED:]]
; CHECK: VariableLengthArrayINTEL
; CHECK: RestoreMemoryINTEL [[#SAVED]]

; BACK: %saved = call ptr @llvm.stacksave
; BACK: %array = alloca i16, i64 %n, align 8
; BACK: call void @llvm.stackrestore.p0(ptr %saved)

target triple = "spir64"

define spir_func void @f(i64 %n) {
  %saved = call ptr @llvm.stacksave.p0()
  %array = alloca i16, i64 %n, align 8
  store i16 1, ptr %array
  call void @llvm.stackrestore.p0(ptr %saved)
  ret void
}

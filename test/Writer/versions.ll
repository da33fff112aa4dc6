; The version is the lowest that serves, and an extension stands in for a later one.
; RUN: %write(%s) | FileCheck %s --check-prefix=LATEST
; RUN: %write(%s --spirv-max-version=1.3) | FileCheck %s
; RUN: %write(%s --spirv-max-version=1.3 --spirv-ext=+all) | FileCheck %s --check-prefix=EXTENDED
; RUN: %status(17) llvm-spirv %s --spirv-max-version=1.2 -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED

target triple = "spir64-unknown-unknown"

; CHECK: 119734787 66304
; REFUSED: RequiresVersion:
; REFUSED: needs SPIR-V 1.3 {{.*}}, and 1.2 {{.*}} is the highest
; REFUSED: in function 'f':
; REFUSED: note: raise --spirv-max-version
; EXTENDED: 119734787 66304
; EXTENDED: Extension "SPV_KHR_no_integer_wrap_decoration"
; EXTENDED: NoSignedWrap
define spir_func i32 @f(i32 %n) {
  %first = call spir_func i1 @_Z28__spirv_GroupNonUniformElecti(i32 3)
  %sum = add nsw i32 %n, 1
  ret i32 %sum
}

declare spir_func i1 @_Z28__spirv_GroupNonUniformElecti(i32)
; LATEST: 119734787 66560

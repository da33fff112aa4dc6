; Only what the outside can see has linkage.
; RUN: %write(%s) | FileCheck %s --check-prefixes=CHECK,PLAIN --implicit-check-not='LinkageAttributes "hidden"'
; RUN: %write(%s --spirv-ext=+SPV_KHR_linkonce_odr) | FileCheck %s --check-prefixes=CHECK,ODR

target triple = "spir64-unknown-unknown"

; CHECK-DAG: LinkageAttributes "exported" Export
@exported = addrspace(1) global i32 1
; CHECK-DAG: LinkageAttributes "imported" Import
@imported = external addrspace(1) global i32
@hidden = internal addrspace(1) global i32 1

; CHECK-DAG: LinkageAttributes "elsewhere" Import
declare spir_func void @elsewhere()

; PLAIN-DAG: LinkageAttributes "shared" Export
; ODR-DAG: LinkageAttributes "shared" LinkOnceODR
define linkonce_odr spir_func void @shared() {
  call spir_func void @elsewhere()
  ret void
}

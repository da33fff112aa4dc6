; An annotation's groups become decorations, and come back as the same text.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_fpga_memory_attributes) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

; CHECK-DAG: Decorate [[#BUFFER:]] MemoryINTEL "MLAB"
; CHECK-DAG: Decorate [[#BUFFER]] NumbanksINTEL 2

; BACK: @[[TEXT:.*]] = {{.*}} c"{memory:MLAB}{numbanks:2}\00"
; BACK: call void @llvm.var.annotation{{.*}}, ptr @[[TEXT]],

target triple = "spir64"

@text = private constant [26 x i8] c"{memory:MLAB}{numbanks:2}\00", section "llvm.metadata"

define spir_func void @f() {
  %buffer = alloca [16 x i32]
  call void @llvm.var.annotation.p0.p0(ptr %buffer, ptr @text, ptr null, i32 0, ptr null)
  ret void
}

; The two command lines of clang's HIP drivers.

; RUN: %write(%s --spirv-max-version=1.6 --spirv-ext=+all --spirv-allow-unknown-intrinsics --spirv-lower-const-expr \
; RUN:   --spirv-preserve-auxdata --spirv-debug-info-version=nonsemantic-shader-200) | FileCheck %s --check-prefix=AMD
; RUN: %read(--spirv-preserve-auxdata) | FileCheck %s --check-prefixes=BACK,ATTRIBUTE
; AMD-DAG: "NonSemantic.AuxData"
; AMD-DAG: "NonSemantic.Shader.DebugInfo.200"
; AMD-DAG: LinkageAttributes "llvm.amdgcn.workitem.id.x" Import

; RUN: sed /amdgcn/d %s > %t.ll
; RUN: %write(%t.ll --spirv-max-version=1.1 --spirv-ext=+all) > /dev/null
; RUN: spirv-val --target-env spv1.1 %t.spv
; RUN: %read() | FileCheck %s --check-prefix=BACK

; BACK: define spir_kernel void @k({{.*}} !dbg
; ATTRIBUTE: call {{.*}}@llvm.amdgcn.workitem.id.x()
; BACK: store float
; ATTRIBUTE: "uniform-work-group-size"{{(="true")?}} }

target triple = "spirv64"

@shared = internal addrspace(3) global [64 x float] undef

define spir_kernel void @k(ptr addrspace(1) %out) "uniform-work-group-size"="true" !dbg !2 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %x = load float, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) addrspacecast (ptr addrspace(3) @shared to ptr addrspace(4)), i64 8)
  store float %x, ptr addrspace(1) %out, !dbg !DILocation(line: 2, scope: !2)
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!3}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.hip", directory: "/")
!2 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !0)
!3 = !{i32 2, !"Debug Info Version", i32 3}

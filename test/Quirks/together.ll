; What is valid SPIR-V, but fails in drivers that are in use, is written in another way.
; RUN: llvm-spirv %s --spirv-max-version=1.2 -o %t.spv
; RUN: spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=Generic --implicit-check-not=OpCompositeConstruct \
; RUN:   --implicit-check-not=OpBitcast --implicit-check-not=FuncParamAttr

target triple = "spir64"

@__spirv_BuiltInGlobalInvocationId = external addrspace(1) constant <3 x i64>, align 32

; CHECK-LABEL: %lanes = OpFunction
; CHECK: [[ALL:%[0-9]+]] = OpLoad %v3ulong %__spirv_BuiltInGlobalInvocationId
; CHECK: OpCompositeExtract %ulong [[ALL]] 2
; CHECK: [[AGAIN:%[0-9]+]] = OpLoad %v3ulong %__spirv_BuiltInGlobalInvocationId
; CHECK: OpVectorExtractDynamic %ulong [[AGAIN]]
define spir_func i64 @lanes(i64 %lane, ptr addrspace(1) readnone %unused) {
  %z = load i64, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId, i64 16)
  %at = getelementptr i64, ptr addrspace(1) @__spirv_BuiltInGlobalInvocationId, i64 %lane
  %any = load i64, ptr addrspace(1) %at
  %sum = add i64 %z, %any
  ret i64 %sum
}

; CHECK-LABEL: %edges = OpFunction
; CHECK: OpSwitch %mode [[BETWEEN:%[0-9]+]] 4 [[BETWEEN]] 9 %other
; CHECK: OpPhi %uint {{.*}}%uint_7 [[BETWEEN]]
define spir_func i32 @edges(i32 %mode) {
entry:
  switch i32 %mode, label %join [ i32 4, label %join
                                  i32 9, label %other ]
other:
  br label %join
join:
  %result = phi i32 [ 7, %entry ], [ 7, %entry ], [ 8, %other ]
  ret i32 %result
}

; CHECK-LABEL: %choose = OpFunction
; CHECK: OpVectorShuffle %v2bool
; CHECK: OpSelect %v2float
; CHECK: OpCompositeInsert
define spir_func { <2 x float>, i32 } @choose(ptr addrspace(1) %maybe, { <2 x float>, i32 } %a, { <2 x float>, i32 } %b) {
  %null = icmp eq ptr addrspace(1) %maybe, addrspacecast (ptr addrspace(4) null to ptr addrspace(1))
  %chosen = select i1 %null, { <2 x float>, i32 } %a, { <2 x float>, i32 } %b
  ret { <2 x float>, i32 } %chosen
}

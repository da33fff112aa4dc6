; A variable is no constant, so a table of addresses holds operations on variables.
; RUN: llvm-spirv %s -o %t.spv && spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK
; RUN: llvm-spirv %s --spirv-ext=+SPV_KHR_untyped_pointers -o %t.spv && spirv-val %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

target triple = "spir64"

@count = addrspace(1) global i32 1
@total = addrspace(1) global i32 2
@bytes = addrspace(1) global [2 x i8] c"ab"

; CHECK: OpSpecConstantComposite %{{[^ ]+}} %[[#]] %[[#]] %[[#]]
; CHECK: OpSpecConstantComposite %{{[^ ]+}} %[[#]] %uint_5
; BACK: @table = {{.*}}[ptr addrspace(1) @count, ptr addrspace(1) @total, ptr addrspace(1) @bytes]
; BACK: @record = {{.*}}{ ptr addrspace(1) @bytes, i32 5 }
@table = addrspace(1) global [3 x ptr addrspace(1)] [ptr addrspace(1) @count, ptr addrspace(1) @total, ptr addrspace(1) @bytes]
@record = addrspace(1) global { ptr addrspace(1), i32 } { ptr addrspace(1) @bytes, i32 5 }

; An initializer needs OpSpecConstantOp. A variable is written after those that it names.
; RUN: %write(%s) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

target triple = "spir64-unknown-unknown"

; CHECK-DAG: Name [[#TABLE:]] "table"
; CHECK: Variable [[#]] [[#TABLE]] 5
; CHECK: SpecConstantOp
; BACK-DAG: @second = {{.*}}addrspacecast (ptr addrspace(1) getelementptr {{.*}}@table, i64 0, i64 1) to ptr addrspace(4))
@second = addrspace(1) global ptr addrspace(4) addrspacecast (ptr addrspace(1) getelementptr ([4 x i32], ptr addrspace(1) @table, i64 0, i64 1) to ptr addrspace(4))
; BACK-DAG: @address = {{.*}}ptrtoint (ptr addrspace(1) @table to i64)
@address = addrspace(1) global i64 ptrtoint (ptr addrspace(1) @table to i64)
@table = addrspace(1) global [4 x i32] zeroinitializer

; In a function, the expression becomes instructions.
; CHECK: ConvertPtrToU [[#]] [[#NUMBER:]] [[#TABLE]]
; CHECK: IAdd [[#]] [[#]] [[#NUMBER]]
define spir_func i64 @f() {
  ret i64 add (i64 ptrtoint (ptr addrspace(1) @table to i64), i64 4)
}

; Constants keep every bit.
; RUN: %write(%s) | FileCheck %s
; RUN: %read() | FileCheck %s --check-prefix=BACK

target triple = "spir64-unknown-unknown"

; CHECK-DAG: Constant [[#]] [[#]] 255 {{$}}
; BACK-DAG: @narrow = addrspace(1) global i8 -1
@narrow = addrspace(1) global i8 -1
; CHECK-DAG: Constant [[#]] [[#]] 2 1 {{$}}
; BACK-DAG: @wide = addrspace(1) global i64 4294967298
@wide = addrspace(1) global i64 4294967298
; CHECK-DAG: Constant [[#]] [[#]] 2147483648 {{$}}
; BACK-DAG: @zero = addrspace(1) global float -0.0
@zero = addrspace(1) global float -0.0
; BACK-DAG: @nan = addrspace(1) global half {{0xH7D01|\+snan\(0x101\)}}
@nan = addrspace(1) global half 0xH7D01
; BACK-DAG: @text = {{.*}}constant [3 x i8] c"hi\00"
@text = addrspace(2) constant [3 x i8] c"hi\00"
; CHECK-DAG: ConstantNull
; BACK-DAG: @mixed = {{.*}} { <2 x i32> {{splat \(i32 7\)|<i32 7, i32 7>}}, [100 x i16] zeroinitializer, double undef }
@mixed = addrspace(1) global { <2 x i32>, [100 x i16], double } { <2 x i32> splat (i32 7), [100 x i16] zeroinitializer, double undef }

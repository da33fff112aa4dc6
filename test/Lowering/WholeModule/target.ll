; A module gets SPIR's data layout, and a triple if it has none.

; RUN: llvm-spirv-lower target %s | FileCheck %s
; CHECK: target datalayout = "e-p:32:32-i64:64-
; CHECK: target triple = "spir-unknown-unknown"


target datalayout = "e-p:32:32-i64:32"

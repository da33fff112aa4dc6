; A library may export a vector that SPIR-V lacks. It goes as a struct of its lanes, as in a module with a kernel.
; RUN: %write(%s) | FileCheck %s
; CHECK: TypeInt [[#INT:]] 32
; CHECK: TypeStruct [[#]] [[#INT]] [[#INT]] [[#INT]] [[#INT]] [[#INT]]

target triple = "spir64"

define spir_func <5 x i32> @twice(<5 x i32> %v) {
  %sum = add <5 x i32> %v, %v
  ret <5 x i32> %sum
}

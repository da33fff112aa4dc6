; printf gets copies of constant strings in constant memory, and so needs no extension.

; RUN: %write(%s) | FileCheck %s --check-prefix=SPIRV --implicit-check-not=Extension
; SPIRV: printf
; RUN: llvm-spirv-lower printf %s | FileCheck %s

target datalayout = "e-i64:64"
target triple = "spir64"

; The original goes, unless something else uses it.
; CHECK-NOT: @format =
; CHECK: @format.constant = private unnamed_addr addrspace(2) constant [13 x i8]
; CHECK: @yes = private
@format = private addrspace(1) constant [13 x i8] c"%% %s %-8p\0A\00\00"
@yes = private addrspace(1) constant [4 x i8] c"yes\00"
@no = private addrspace(1) constant [3 x i8] c"no\00"

declare spir_func i32 @printf(ptr addrspace(4), ...)

; An address that is printed stays the same.
; CHECK-LABEL: @choose
; CHECK: [[WORD:%.*]] = select i1 %c, ptr addrspace(2) @yes.constant, ptr addrspace(2) @no.constant
; CHECK: printf{{.*}}(ptr addrspace(2) @format.constant, ptr addrspace(2) [[WORD]], ptr addrspace(1) @yes)
define spir_kernel void @choose(i1 %c) {
  %word = select i1 %c, ptr addrspace(1) @yes, ptr addrspace(1) @no
  %generic = addrspacecast ptr addrspace(1) %word to ptr addrspace(4)
  call spir_func i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) addrspacecast (ptr addrspace(1) @format to ptr addrspace(4)), ptr addrspace(4) %generic, ptr addrspace(1) @yes)
  ret void
}

; CHECK-LABEL: @shorten
; CHECK: [[REST:%.*]] = phi ptr addrspace(2) [ @yes.constant, %entry ]
; CHECK: printf{{.*}}(ptr addrspace(2) [[REST]])
define spir_kernel void @shorten() {
entry:
  %slot = alloca ptr addrspace(4)
  store ptr addrspace(4) addrspacecast (ptr addrspace(1) @yes to ptr addrspace(4)), ptr %slot
  %start = load ptr addrspace(4), ptr %slot
  br label %loop
loop:
  %rest = phi ptr addrspace(4) [%start, %entry], [%next, %loop]
  call spir_func i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %rest)
  %next = getelementptr i8, ptr addrspace(4) %rest, i64 1
  %letter = load i8, ptr addrspace(4) %next
  %more = icmp ne i8 %letter, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

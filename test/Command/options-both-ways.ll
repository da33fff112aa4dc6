; The options that affect both writing and reading. Each is run beside a run without it.
; RUN: %write(%s --spirv-ext=+SPV_INTEL_function_pointers) > %t.plain.spt
; RUN: %read() > %t.plain.ll
; DEFINE: %{input} = %s --spirv-ext=+SPV_INTEL_function_pointers

; Option --spirv-max-version: refuses to read a later version, and drops the hints that need one.
; RUN: grep "add nsw" %t.plain.ll
; RUN: %status(10) llvm-spirv -r --spirv-max-version=1.3 %t.spv -o %t.bc
; RUN: %write(%{input} --spirv-max-version=1.0) | grep "^119734787 65536 "
; RUN: %read(--spirv-max-version=1.0) | grep "add i32"

; Option --spirv-preserve-auxdata: carries attributes that SPIR-V has no word for.
; RUN: %status(1) grep flavour %t.plain.spt
; RUN: %write(%{input} --spirv-preserve-auxdata) | grep NonSemantic.AuxData
; RUN: %read(--spirv-preserve-auxdata) | grep -F '"flavour"="mint"'
; RUN: %read() | %status(1) grep flavour

; Option --preserve-ocl-kernel-arg-type-metadata-through-string: carries the names of the arguments' types.
; RUN: %status(1) grep count_t %t.plain.spt %t.plain.ll
; RUN: %write(%{input} --preserve-ocl-kernel-arg-type-metadata-through-string) | grep 'String .*count_t'
; RUN: %read(--preserve-ocl-kernel-arg-type-metadata-through-string) | grep -F '!"count_t"'

; Option --spirv-emit-function-ptr-addr-space: gives functions a storage class, 5605, and an address space.
; RUN: %status(1) grep -E 'TypePointer [0-9]+ 5605|addrspace.9.' %t.plain.spt %t.plain.ll
; RUN: llvm-spirv %{input} --spirv-emit-function-ptr-addr-space -spirv-text -o %t.spt
; RUN: grep -E "TypePointer [0-9]+ 5605" %t.spt
; RUN: llvm-spirv -r -S --spirv-emit-function-ptr-addr-space %t.spt -o - | grep -E "define .*@callee.* addrspace.9."

target triple = "spir64"

define spir_func void @callee() {
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) "flavour"="mint" !kernel_arg_type !{!"long*", !"count_t"} {
  %next = add nsw i32 %n, 1
  %address = ptrtoint ptr @callee to i64
  %slot = getelementptr i64, ptr addrspace(1) %out, i32 %next
  store i64 %address, ptr addrspace(1) %slot
  ret void
}

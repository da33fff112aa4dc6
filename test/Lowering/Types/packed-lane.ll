; LLVM packs such lanes into bits, so no pointer leads to one.
; LLVM 23's verifier refuses the IR itself.
; UNSUPPORTED: llvm-23
; RUN: %status(14) llvm-spirv %s -o %t.spv 2>&1 | FileCheck %s
; RUN: llvm-spirv --spirv-ext=+SPV_INTEL_arbitrary_precision_integers %s -o %t.spv
; RUN: not llvm-spirv -r %t.spv -o %t.bc 2>&1 | FileCheck %s
; CHECK: a lane {{.*}}has no address

define spir_func ptr @f(ptr %p) {
  %lane = getelementptr <4 x i23>, ptr %p, i32 0, i32 2
  ret ptr %lane
}

// A #define is not in the debug information.

// RUN: %opencl -g -fdebug-macro -cl-no-stdinc
// DEFINE: %{set} = --spirv-ext=+SPV_KHR_non_semantic_info --spirv-debug-info-version=nonsemantic-shader-100
// RUN: llvm-spirv %t.bc %{set} -spirv-text -o - | FileCheck %s --implicit-check-not=DebugMacro
// RUN: llvm-spirv %t.bc %{set} -spirv-text -o - --spirv-disable-quirk=debug-macros | FileCheck %s --check-prefix=OFF
// CHECK: DebugCompilationUnit
// OFF: DebugMacroDef

#define ANSWER 42
kernel void k(global int *out) { *out = ANSWER; }

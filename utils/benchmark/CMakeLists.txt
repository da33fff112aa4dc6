# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

add_executable(llvm-spirv-benchmark Selection.cpp)
add_executable(llvm-spirv-stopwatch Stopwatch.cpp)
foreach(program llvm-spirv-benchmark llvm-spirv-stopwatch)
  target_link_libraries(${program} PRIVATE LLVMSPIRVLib llvm-spirv-settings)
endforeach()
if(NOT LLVM_LINK_LLVM_DYLIB)
  target_link_libraries(llvm-spirv-stopwatch PRIVATE LLVMPasses)
endif()
add_custom_target(llvm-spirv-benchmarks DEPENDS llvm-spirv llvm-spirv-benchmark llvm-spirv-stopwatch)
add_custom_target(benchmark COMMAND llvm-spirv-benchmark USES_TERMINAL)

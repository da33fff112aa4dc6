add_executable(llvm-spirv-benchmark Benchmark.cpp)
target_link_libraries(llvm-spirv-benchmark PRIVATE LLVMSPIRVLib llvm-spirv-settings)
add_custom_target(benchmark COMMAND llvm-spirv-benchmark USES_TERMINAL)

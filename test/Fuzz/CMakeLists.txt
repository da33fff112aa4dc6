# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# With libFuzzer's instrumentation it fuzzes; without, it replays the files named.
add_executable(llvm-spirv-fuzzer Targets.cpp)
target_link_libraries(llvm-spirv-fuzzer PRIVATE llvm-spirv-objects LLVM)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  target_sources(llvm-spirv-fuzzer PRIVATE Mutator.cpp)
  target_link_options(llvm-spirv-fuzzer PRIVATE -fsanitize=fuzzer)
else()
  target_sources(llvm-spirv-fuzzer PRIVATE Replay.cpp)
endif()
add_dependencies(check llvm-spirv-fuzzer)

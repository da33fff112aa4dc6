# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

add_executable(llvm-spirv-property Builtins.cpp Generator.cpp Host.cpp Programs.cpp Property.cpp)
target_link_libraries(llvm-spirv-property PRIVATE llvm-spirv-objects LLVM)
add_dependencies(check llvm-spirv-property)

add_custom_target(check-property-long
  COMMAND ${CMAKE_COMMAND} -E env "PATH=${spirv_tools_dir}:$ENV{PATH}"
    $<TARGET_FILE:llvm-spirv-property> --kernels=100000
  COMMAND ${CMAKE_COMMAND} -E env "PATH=${spirv_tools_dir}:$ENV{PATH}"
    $<TARGET_FILE:llvm-spirv-property> --programs=10000
  USES_TERMINAL)

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

add_executable(llvm-spirv-property Builtins.cpp Generator.cpp Host.cpp Property.cpp)
target_link_libraries(llvm-spirv-property PRIVATE llvm-spirv-objects LLVM)
add_dependencies(check llvm-spirv-property)

add_custom_target(check-property-long
  COMMAND ${CMAKE_COMMAND} -E env "PATH=${spirv_tools_dir}:$ENV{PATH}"
    $<TARGET_FILE:llvm-spirv-property> --kernels=100000
  USES_TERMINAL)

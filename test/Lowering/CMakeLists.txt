# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

set(llvm_libraries LLVM)
if(NOT TARGET LLVM)
  llvm_map_components_to_libnames(llvm_libraries ${LLVM_SPIRV_COMPONENTS})
endif()
add_executable(llvm-spirv-lower RunPass.cpp)
target_link_libraries(llvm-spirv-lower PRIVATE llvm-spirv-objects ${llvm_libraries})
add_dependencies(check llvm-spirv-lower)

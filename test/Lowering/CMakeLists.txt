# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

set(llvm_libraries LLVM)
if(NOT TARGET LLVM)
  llvm_map_components_to_libnames(llvm_libraries ${LLVM_SPIRV_COMPONENTS})
endif()
add_executable(llvm-spirv-lower RunPass.cpp)
add_executable(llvm-spirv-intrinsics ListIntrinsics.cpp)
foreach(program llvm-spirv-lower llvm-spirv-intrinsics)
  target_link_libraries(${program} PRIVATE llvm-spirv-objects ${llvm_libraries})
  add_dependencies(check ${program})
endforeach()

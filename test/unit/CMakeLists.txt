# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(llvm-spirv-unit-objects OBJECT ${sources})
set(llvm_libraries LLVM)
if(NOT TARGET LLVM)
  llvm_map_components_to_libnames(llvm_libraries ${LLVM_SPIRV_COMPONENTS})
endif()
target_link_libraries(llvm-spirv-unit-objects PUBLIC llvm-spirv-objects ${llvm_libraries}
  GTest::gtest_main)

function(add_unit_tests name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE llvm-spirv-unit-objects llvm-spirv-objects)
  target_link_options(${name} PRIVATE ${ARGN})
  add_dependencies(check ${name})
endfunction()

add_unit_tests(llvm-spirv-unit-tests)
# LeakSanitizer needs no other compiling, only another link.
include(CheckLinkerFlag)
check_linker_flag(CXX -fsanitize=leak LLVM_SPIRV_HAS_LEAK_SANITIZER)
if(LLVM_SPIRV_HAS_LEAK_SANITIZER)
  add_unit_tests(llvm-spirv-leak-tests -fsanitize=leak)
endif()

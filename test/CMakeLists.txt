# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

find_program(LLVM_SPIRV_LIT NAMES lit llvm-lit lit.py
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit)
find_program(LLVM_SPIRV_FILECHECK FileCheck
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../libexec/llvm)
find_package(GTest QUIET)
include(${PROJECT_SOURCE_DIR}/cmake/SpirvTools.cmake)
if(NOT LLVM_SPIRV_LIT OR NOT LLVM_SPIRV_FILECHECK OR NOT spirv_tools_dir OR NOT GTest_FOUND)
  set(why "No tests: they need lit, FileCheck, SPIRV-Tools ${spirv_tools_version} and GoogleTest. 'utils/run test' installs them.")
  message(STATUS ${why})
  add_custom_target(check
    COMMAND ${CMAKE_COMMAND} -E echo ${why}
    COMMAND ${CMAKE_COMMAND} -E false
    VERBATIM)
  return()
endif()

set(LLVM_SPIRV_POCL "" CACHE PATH "The prefix of a PoCL on the same LLVM, for test/PoCL")

get_filename_component(filecheck_dir ${LLVM_SPIRV_FILECHECK} DIRECTORY)
# What is not built has an empty path.
foreach(target LLVMSPIRVLib-shared LLVMSPIRVPlugin LLVMSPIRVLib-dropin)
  if(TARGET ${target})
    set(path_of_${target} $<TARGET_FILE:${target}>)
    list(APPEND optional_targets ${target})
  endif()
endforeach()
configure_file(lit.site.cfg.py.in lit.site.cfg.py.in @ONLY)
file(GENERATE OUTPUT lit.site.cfg.py INPUT ${CMAKE_CURRENT_BINARY_DIR}/lit.site.cfg.py.in)
add_custom_target(check
  COMMAND ${LLVM_SPIRV_LIT} -sv -o results.json ${CMAKE_CURRENT_BINARY_DIR}
  USES_TERMINAL)
add_dependencies(check LLVMSPIRVLib llvm-spirv llvm-spirv-manual ${optional_targets})

# The tests build the examples. This gives clang-tidy and editors their flags.
add_library(llvm-spirv-example OBJECT EXCLUDE_FROM_ALL
  ${PROJECT_SOURCE_DIR}/examples/driver.cpp ${PROJECT_SOURCE_DIR}/examples/kernels.cpp)
target_link_libraries(llvm-spirv-example PRIVATE LLVMSPIRVLib llvm-spirv-settings)

add_custom_target(check-khronos
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/utils/check_khronos.py
    --tests=${LLVM_SPIRV_KHRONOS_TESTS} --output=khronos --lit=${LLVM_SPIRV_LIT}
    --path ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${LLVM_TOOLS_BINARY_DIR} ${spirv_tools_dir}
  DEPENDS llvm-spirv
  USES_TERMINAL VERBATIM)
if(TARGET llvm-spirv-test-tools)
  add_dependencies(check llvm-spirv-test-tools)
  add_dependencies(check-khronos llvm-spirv-test-tools)
endif()

# Each folder of test programs adds what it builds to `check`.
file(GLOB programs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(program ${programs})
  get_filename_component(folder ${program} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

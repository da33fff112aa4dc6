# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# Finds SPIRV-Tools' programs for the tests, or builds them if it may. Sets
# spirv_tools_dir, which is empty if there are none.

option(LLVM_SPIRV_FETCH_TOOLS "Fetch and build SPIRV-Tools for the tests, unless it is installed" OFF)
set(spirv_tools_version 2026.2)

set(spirv_tools_dir "")
find_program(LLVM_SPIRV_VALIDATOR spirv-val DOC "SPIRV-Tools' validator, for the tests")
if(LLVM_SPIRV_VALIDATOR)
  execute_process(COMMAND ${LLVM_SPIRV_VALIDATOR} --version OUTPUT_VARIABLE text ERROR_QUIET)
  string(REGEX MATCH "20[0-9][0-9]\\.[0-9]+" found_version "${text}")
  if(found_version VERSION_GREATER_EQUAL spirv_tools_version)
    get_filename_component(spirv_tools_dir ${LLVM_SPIRV_VALIDATOR} DIRECTORY)
  else()
    message(STATUS "${LLVM_SPIRV_VALIDATOR} is older than SPIRV-Tools ${spirv_tools_version}")
    # So that a later run looks again.
    unset(LLVM_SPIRV_VALIDATOR CACHE)
  endif()
endif()
if(spirv_tools_dir OR NOT LLVM_SPIRV_FETCH_TOOLS)
  return()
endif()

fetch_khronos_sources(spirv_headers SPIRV-Headers)
fetch_khronos_sources(spirv_tools SPIRV-Tools)
# A build of its own, so that it gets none of this project's flags.
include(ExternalProject)
set(tools_build ${CMAKE_CURRENT_BINARY_DIR}/spirv-tools)
ExternalProject_Add(llvm-spirv-test-tools
  SOURCE_DIR ${spirv_tools_SOURCE_DIR}
  BINARY_DIR ${tools_build}
  CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_RELEASE=${tools_build}/bin
    -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
    -DSPIRV-Headers_SOURCE_DIR=${spirv_headers_SOURCE_DIR} -DSPIRV_SKIP_TESTS=ON -DSPIRV_WERROR=OFF
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --config Release
    --target spirv-as spirv-dis spirv-link spirv-val
  INSTALL_COMMAND ""
  USES_TERMINAL_BUILD ON
  EXCLUDE_FROM_ALL ON)
set(spirv_tools_dir ${tools_build}/bin)

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# Finds LLVM, Python and SPIRV-Headers, which it fetches if need be.

# LLVMSupport is an imported target unless LLVM is being built too.
set(in_llvm OFF)
if(TARGET LLVMSupport)
  get_target_property(imported LLVMSupport IMPORTED)
  if(NOT imported)
    set(in_llvm ON)
  endif()
endif()
if(in_llvm)
  set(LLVM_INCLUDE_DIRS ${LLVM_MAIN_INCLUDE_DIR} ${LLVM_INCLUDE_DIR})
  # The folder has these already.
  set(LLVM_DEFINITIONS "")
else()
  find_package(LLVM REQUIRED CONFIG)
endif()
if(LLVM_VERSION_MAJOR LESS 19 OR LLVM_VERSION_MAJOR GREATER 23)
  message(FATAL_ERROR "LLVM 19 to 23 is needed, but ${LLVM_DIR} has ${LLVM_PACKAGE_VERSION}. "
    "Point -DLLVM_DIR at such a version's lib/cmake/llvm.")
endif()
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# Sets ${name}_SOURCE_DIR. FETCHCONTENT_SOURCE_DIR_<NAME> names a copy to use instead.
macro(fetch_khronos_sources name repository)
  include(FetchContent)
  FetchContent_Declare(${name}
    GIT_REPOSITORY https://github.com/KhronosGroup/${repository}.git
    GIT_TAG vulkan-sdk-1.4.350.0
    GIT_SHALLOW ON
    # This folder has no CMakeLists.txt, so the project's own build stays out of this one.
    SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(${name})
endmacro()

find_path(LLVM_SPIRV_GRAMMAR_DIR spirv.core.grammar.json PATH_SUFFIXES spirv/unified1
  DOC "The folder of SPIRV-Headers that holds the JSON grammars")
set(grammar_dir ${LLVM_SPIRV_GRAMMAR_DIR})
# The headers carry no version, so they are dated by a file of release 1.4.350.
if(NOT EXISTS ${grammar_dir}/extinst.nonsemantic.shader.debuginfo.grammar.json)
  message(STATUS "SPIRV-Headers 1.4.350 or later not found; fetching it")
  fetch_khronos_sources(spirv_headers SPIRV-Headers)
  set(grammar_dir ${spirv_headers_SOURCE_DIR}/include/spirv/unified1)
endif()

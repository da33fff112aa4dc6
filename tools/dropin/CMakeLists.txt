# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# The target `dropin` builds a library that replaces the Khronos one under
# programs that are not recompiled. It needs that library's headers.

set(LLVM_SPIRV_KHRONOS_HEADERS "" CACHE PATH
  "The installed headers of the Khronos library that the drop-in is to replace")

set(headers ${LLVM_SPIRV_KHRONOS_HEADERS})
if(NOT headers)
  set(headers /usr/include/LLVMSPIRVLib)
endif()
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT LLVM_LINK_LLVM_DYLIB)
  set(problem "it needs Linux, and an LLVM that is a shared library")
else()
  file(GLOB inputs *.cpp read_headers.py ${headers}/LLVMSPIRV*.* ${headers}/LLVMSPIRVLib/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  execute_process(
    COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/read_headers.py ${headers} ${LLVM_VERSION_MAJOR}
    OUTPUT_VARIABLE description ERROR_VARIABLE problem ERROR_STRIP_TRAILING_WHITESPACE)
endif()
if(problem)
  set(why "The drop-in library cannot be built for the headers in ${headers}: ${problem}."
    "Name those of the Khronos library for LLVM ${LLVM_VERSION_MAJOR} with -DLLVM_SPIRV_KHRONOS_HEADERS=FOLDER.")
  if(LLVM_SPIRV_KHRONOS_HEADERS)
    # So that a later run, for another target, does not stop here too.
    unset(LLVM_SPIRV_KHRONOS_HEADERS CACHE)
    list(JOIN why "\n" why)
    message(FATAL_ERROR "${why}")
  endif()
  add_custom_target(dropin
    COMMAND ${CMAKE_COMMAND} -E echo ${why}
    COMMAND ${CMAKE_COMMAND} -E false
    VERBATIM)
  return()
endif()
file(GENERATE OUTPUT KhronosHeaders.h CONTENT "${description}")

add_library(LLVMSPIRVLib-dropin SHARED Functions.cpp Options.cpp Passes.cpp)
add_custom_target(dropin DEPENDS LLVMSPIRVLib-dropin)
target_include_directories(LLVMSPIRVLib-dropin PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(LLVMSPIRVLib-dropin PRIVATE llvm-spirv-client LLVM)
# These would mean that the headers have an enumerator or a signature that is not served.
target_compile_options(LLVMSPIRVLib-dropin PRIVATE -Werror=switch
  $<IF:$<CXX_COMPILER_ID:GNU>,-Werror=missing-declarations,-Werror=missing-prototypes>)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(LLVMSPIRVLib-dropin PRIVATE LINKER:--version-script=${exports} LINKER:--gc-sections LINKER:-z,defs)
# The version is in the suffix, so that there is no link without it: nothing is to be linked with this library.
set_target_properties(LLVMSPIRVLib-dropin PROPERTIES
  OUTPUT_NAME LLVMSPIRVLib SUFFIX .so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/dropin LINK_DEPENDS ${exports}
  # It is used where it is built, and there CMake would let it search the current folder for libraries.
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)

# It is installed only when it is asked for, since it then takes the place of the system's.
set(destination ${CMAKE_INSTALL_LIBDIR})
if(destination STREQUAL "lib")
  string(APPEND destination /${CMAKE_LIBRARY_ARCHITECTURE})
endif()
install(TARGETS LLVMSPIRVLib-dropin LIBRARY DESTINATION ${destination} COMPONENT dropin EXCLUDE_FROM_ALL)

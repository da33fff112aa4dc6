# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# The examples, as a project of their own. It uses an installed translator, or
# with -DLLVM_SPIRV_SOURCE=/path/to/checkout builds one.
cmake_minimum_required(VERSION 3.21)
project(Examples LANGUAGES C CXX)

if(LLVM_SPIRV_SOURCE)
  add_subdirectory(${LLVM_SPIRV_SOURCE} llvm-spirv EXCLUDE_FROM_ALL)
else()
  find_package(LLVMSPIRVLib REQUIRED)
endif()

foreach(source driver.cpp kernels.cpp round_trip.c)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE LLVMSPIRVLib::LLVMSPIRVLib)
endforeach()

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

find_package(OpenCL QUIET)
find_path(LLVM_SPIRV_OPENCL_VENDORS NAMES intel-ocl-cpu.icd pocl.icd
  PATH_SUFFIXES etc/OpenCL/vendors
  DOC "The folder of .icd files that the execution tests take their OpenCL runtime from")
configure_file(runtime.cfg.py.in runtime.cfg.py @ONLY)
if(NOT OpenCL_FOUND)
  message(STATUS "No execution tests: they need OpenCL's headers and loader")
  return()
endif()

add_executable(llvm-spirv-run RunKernel.cpp)
target_link_libraries(llvm-spirv-run PRIVATE llvm-spirv-settings OpenCL::OpenCL)
add_dependencies(check llvm-spirv-run)

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

option(LLVM_SPIRV_REQUIRE_RUNTIME "Fail the execution tests if there is no OpenCL driver, or one cannot run them" OFF)
find_package(OpenCL QUIET)
find_path(LLVM_SPIRV_OPENCL_VENDORS NAMES intel-ocl-cpu.icd pocl.icd rusticl.icd
  PATH_SUFFIXES etc/OpenCL/vendors
  DOC "The folder of .icd files that the execution tests take their OpenCL drivers from")
set(LLVM_SPIRV_OPENCL_ROOT "" CACHE PATH "Another system's files, with more drivers for the execution tests")
if(LLVM_SPIRV_OPENCL_VENDORS)
  set(opencl_vendors ${LLVM_SPIRV_OPENCL_VENDORS})
endif()
set(requires_runtime FALSE)
if(LLVM_SPIRV_REQUIRE_RUNTIME)
  set(requires_runtime TRUE)
endif()
configure_file(runtime.cfg.py.in runtime.cfg.py @ONLY)
if(NOT OpenCL_FOUND)
  message(STATUS "The execution tests cannot run: they need OpenCL's headers and loader")
  return()
endif()

add_executable(llvm-spirv-run RunKernel.cpp)
target_link_libraries(llvm-spirv-run PRIVATE llvm-spirv-settings OpenCL::OpenCL)
add_dependencies(check llvm-spirv-run)
if(TARGET llvm-spirv-benchmarks)
  add_dependencies(llvm-spirv-benchmarks llvm-spirv-run)
endif()

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# A program that knows only the Khronos headers, as a driver does.
if(TARGET LLVMSPIRVLib-dropin)
  add_executable(llvm-spirv-dropin-client Client.cpp)
  target_include_directories(llvm-spirv-dropin-client PRIVATE ${PROJECT_BINARY_DIR}/tools/dropin)
  target_link_libraries(llvm-spirv-dropin-client PRIVATE llvm-spirv-settings LLVMSPIRVLib-dropin LLVM GTest::gtest_main)
  # Its copies of the headers' inline functions are then there for the library to bind to, if it would.
  set_target_properties(llvm-spirv-dropin-client PROPERTIES ENABLE_EXPORTS ON)
  add_dependencies(check llvm-spirv-dropin-client)
endif()

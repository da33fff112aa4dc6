# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# The program that loads the plugin has LLVM.
add_library(LLVMSPIRVPlugin MODULE Plugin.cpp)
target_link_libraries(LLVMSPIRVPlugin PRIVATE llvm-spirv-client)
target_compile_definitions(LLVMSPIRVPlugin PRIVATE LLVM_SPIRV_VERSION="${LLVM_SPIRV_VERSION}")
set_target_properties(LLVMSPIRVPlugin PROPERTIES PREFIX "")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # LLVM's own build forbids undefined symbols.
  target_link_options(LLVMSPIRVPlugin PRIVATE LINKER:--gc-sections LINKER:-z,undefs
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
elseif(APPLE)
  target_link_options(LLVMSPIRVPlugin PRIVATE LINKER:-dead_strip LINKER:-undefined,dynamic_lookup)
endif()
install(TARGETS LLVMSPIRVPlugin LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})

set(LLVM_SPIRV_EXTRA_OVERLAYS "" CACHE STRING "Grammar overlays to apply after the project's own")
set(generated ${PROJECT_BINARY_DIR}/include)
file(GLOB overlays CONFIGURE_DEPENDS Grammar/*.json)
list(APPEND overlays ${LLVM_SPIRV_EXTRA_OVERLAYS})
set(tables ${generated}/GrammarEnums.inc ${generated}/GrammarTables.inc
  ${generated}/LLVMSPIRVExtensions.inc)
add_custom_command(OUTPUT ${tables}
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/utils/generate_grammar.py
    ${grammar_dir} ${generated} ${overlays}
  DEPENDS ${PROJECT_SOURCE_DIR}/utils/generate_grammar.py ${overlays}
    ${grammar_dir}/spirv.core.grammar.json
  COMMENT "Generating the grammar tables")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(llvm-spirv-objects OBJECT ${sources} ${tables})
target_include_directories(llvm-spirv-objects
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include ${generated})
target_link_libraries(llvm-spirv-objects PUBLIC llvm-spirv-settings)
target_compile_options(llvm-spirv-objects PRIVATE -fno-semantic-interposition
  -fvisibility=hidden -fvisibility-inlines-hidden)
if(LLVM_SPIRV_PRECOMPILE)
  target_precompile_headers(llvm-spirv-objects PRIVATE
    <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>)
  # Without this, ccache cannot reuse what was built on a precompiled header.
  target_compile_options(llvm-spirv-objects PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

set(LLVM_SPIRV_COMPONENTS Analysis Core Support TargetParser TransformUtils CACHE INTERNAL "")
add_library(LLVMSPIRVLib $<TARGET_OBJECTS:llvm-spirv-objects>)
target_include_directories(LLVMSPIRVLib PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include;${generated}>")
if(LLVM_LINK_LLVM_DYLIB)
  target_link_libraries(LLVMSPIRVLib PUBLIC LLVM)
else()
  llvm_map_components_to_libnames(components ${LLVM_SPIRV_COMPONENTS})
  target_link_libraries(LLVMSPIRVLib PUBLIC ${components})
endif()

install(TARGETS LLVMSPIRVLib)
install(FILES ${PROJECT_SOURCE_DIR}/include/LLVMSPIRVLib.h
  ${PROJECT_SOURCE_DIR}/include/LLVMSPIRVOpts.h ${generated}/LLVMSPIRVExtensions.inc
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/LLVMSPIRVLib)
# Paths are relative to the file, so that an installed tree can be moved.
file(RELATIVE_PATH pkgconfig_to_include
  ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${PROJECT_SOURCE_DIR}/cmake/LLVMSPIRVLib.pc.in LLVMSPIRVLib.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/LLVMSPIRVLib.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

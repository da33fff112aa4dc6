# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# A command that differs from llvm-spirv only in the tables of its grammar.
set(overlay ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/invented.json)
file(GLOB overlays ${PROJECT_SOURCE_DIR}/lib/SPIRV/Grammar/*.json)
set(generator ${PROJECT_SOURCE_DIR}/utils/generate_grammar.py)
add_custom_command(OUTPUT GrammarTables.inc
  COMMAND Python3::Interpreter ${generator} ${grammar_dir} ${CMAKE_CURRENT_BINARY_DIR}
    ${overlays} ${LLVM_SPIRV_EXTRA_OVERLAYS} ${overlay}
  DEPENDS ${generator} ${overlays} ${overlay})

add_executable(llvm-spirv-invented EXCLUDE_FROM_ALL GrammarTables.inc
  ${PROJECT_SOURCE_DIR}/lib/SPIRV/Grammar/Grammar.cpp)
target_include_directories(llvm-spirv-invented PRIVATE ${CMAKE_CURRENT_BINARY_DIR}
  $<TARGET_PROPERTY:llvm-spirv-objects,INTERFACE_INCLUDE_DIRECTORIES>)
set_target_properties(llvm-spirv-invented PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
set(llvm_libraries LLVM)
if(NOT TARGET LLVM)
  llvm_map_components_to_libnames(llvm_libraries ${LLVM_SPIRV_COMPONENTS} IRReader)
endif()
target_link_libraries(llvm-spirv-invented PRIVATE $<TARGET_OBJECTS:llvm-spirv>
  "$<FILTER:$<TARGET_OBJECTS:llvm-spirv-objects>,EXCLUDE,/Grammar.cpp>"
  llvm-spirv-settings ${llvm_libraries})
target_link_options(llvm-spirv-invented PRIVATE -no-pie)
add_dependencies(llvm-spirv-invented llvm-spirv)
add_dependencies(check llvm-spirv-invented)

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# A command that differs from llvm-spirv only in an overlay of its grammar, and in the family of
# Inputs/Tallies, which has a line in each list.
set(overlay ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/invented.json)
file(GLOB overlays ${PROJECT_SOURCE_DIR}/lib/SPIRV/Grammar/*.json)
set(generator ${PROJECT_SOURCE_DIR}/utils/generate_grammar.py)
add_custom_command(OUTPUT GrammarTables.inc
  COMMAND Python3::Interpreter ${generator} ${grammar_dir} ${CMAKE_CURRENT_BINARY_DIR}
    ${overlays} ${LLVM_SPIRV_EXTRA_OVERLAYS} ${overlay}
  DEPENDS ${generator} ${overlays} ${overlay})

# Copies a list of families, with a line for Tallies in front of the one for AuxData.
function(add_to_list file macro)
  set(list ${PROJECT_SOURCE_DIR}/lib/SPIRV/Extensions/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
  file(READ ${list} text)
  string(REPLACE "${macro}(AuxData)" "${macro}(Tallies) ${macro}(AuxData)" text "${text}")
  file(GENERATE OUTPUT ${file} CONTENT "${text}")
endfunction()
add_to_list(WriterFamilies.cpp WRITES)
add_to_list(ReaderFamilies.cpp FAMILY)

add_executable(llvm-spirv-invented GrammarTables.inc
  ${CMAKE_CURRENT_BINARY_DIR}/WriterFamilies.cpp Inputs/Tallies/Write.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/ReaderFamilies.cpp Inputs/Tallies/Read.cpp
  ${PROJECT_SOURCE_DIR}/lib/SPIRV/Grammar/Grammar.cpp)
target_include_directories(llvm-spirv-invented PRIVATE ${CMAKE_CURRENT_BINARY_DIR}
  $<TARGET_PROPERTY:llvm-spirv-objects,INTERFACE_INCLUDE_DIRECTORIES>)
set(llvm_libraries LLVM)
if(NOT TARGET LLVM)
  llvm_map_components_to_libnames(llvm_libraries ${LLVM_SPIRV_COMPONENTS} IRReader)
endif()
target_link_libraries(llvm-spirv-invented PRIVATE $<TARGET_OBJECTS:llvm-spirv>
  "$<FILTER:$<TARGET_OBJECTS:llvm-spirv-objects>,EXCLUDE,/(Grammar|WriterFamilies|ReaderFamilies).cpp|[.]gch>"
  llvm-spirv-settings ${llvm_libraries})
target_link_options(llvm-spirv-invented PRIVATE -no-pie)
add_dependencies(llvm-spirv-invented llvm-spirv)
add_dependencies(check llvm-spirv-invented)

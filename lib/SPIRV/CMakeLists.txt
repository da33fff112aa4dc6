# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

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
set_target_properties(llvm-spirv-objects PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON DEFINE_SYMBOL LLVM_SPIRV_BUILDING)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_compile_options(llvm-spirv-objects PRIVATE -fno-semantic-interposition -fno-plt)
endif()
include(GenerateExportHeader)
generate_export_header(llvm-spirv-objects BASE_NAME LLVM_SPIRV EXPORT_MACRO_NAME LLVM_SPIRV_API
  EXPORT_FILE_NAME ${generated}/LLVMSPIRVExport.h STATIC_DEFINE LLVM_SPIRV_STATIC)
if(LLVM_SPIRV_PRECOMPILE)
  target_precompile_headers(llvm-spirv-objects PRIVATE
    <llvm/IR/IRBuilder.h> <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h>)
  # Without this, ccache cannot reuse what was built on a precompiled header.
  target_compile_options(llvm-spirv-objects PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
if(in_llvm)
  add_dependencies(llvm-spirv-objects intrinsics_gen)
endif()

# On Windows a declaration says whether its code is in a DLL, and on which side of it.
set(user_definitions "")
if(WIN32 AND BUILD_SHARED_LIBS)
  target_compile_definitions(llvm-spirv-objects PRIVATE LLVM_SPIRV_BUILDING)
elseif(WIN32)
  set(user_definitions LLVM_SPIRV_STATIC)
  target_compile_definitions(llvm-spirv-objects PUBLIC ${user_definitions})
endif()

# With a profile, the library is optimised as one unit. That is done here, into an ordinary object
# file, so that a program can link the static library with any compiler.
set(library_code $<TARGET_OBJECTS:llvm-spirv-objects>)
set(library_maker llvm-spirv-objects)
if(LLVM_SPIRV_PROFILE AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT LLVM_SPIRV_INCLUDE_TESTS)
  target_compile_options(llvm-spirv-objects PRIVATE -flto)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/Library.o)
  add_custom_command(OUTPUT ${unit}
    COMMAND ${CMAKE_CXX_COMPILER} -O3 -flto -fuse-ld=lld -r -nostdlib "$<FILTER:${library_code},INCLUDE,[.]o$>" -o ${unit}
    DEPENDS llvm-spirv-objects ${library_code} COMMAND_EXPAND_LISTS VERBATIM
    COMMENT "Optimising the library as one unit")
  set(library_code ${unit})
  set(library_maker llvm-spirv-unit)
  add_custom_target(${library_maker} DEPENDS ${unit})
endif()

# What the programs in tools/ link: the library's code, without its private headers.
add_library(llvm-spirv-client INTERFACE)
add_dependencies(llvm-spirv-client ${library_maker})
target_sources(llvm-spirv-client INTERFACE ${library_code})
target_include_directories(llvm-spirv-client INTERFACE ${PROJECT_SOURCE_DIR}/include ${generated})
if(WIN32)
  target_compile_definitions(llvm-spirv-client INTERFACE LLVM_SPIRV_STATIC)
endif()
target_link_libraries(llvm-spirv-client INTERFACE llvm-spirv-settings)

set(LLVM_SPIRV_COMPONENTS
  Analysis AsmParser BitReader BitWriter Core Support TargetParser TransformUtils CACHE INTERNAL "")
set(llvm_libraries LLVM)
if(NOT LLVM_LINK_LLVM_DYLIB)
  llvm_map_components_to_libnames(llvm_libraries ${LLVM_SPIRV_COMPONENTS})
endif()

# The soname is not the Khronos library's, whose binaries could not use this one.
set(soversion 0.${LLVM_VERSION_MAJOR})
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/API/exports.map)
function(add_translator_library name kind)
  add_library(${name} ${kind} ${library_code})
  add_dependencies(${name} ${library_maker})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${generated})
  target_include_directories(${name} SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
  target_compile_definitions(${name} INTERFACE ${user_definitions})
  target_compile_features(${name} PUBLIC cxx_std_17)
  target_link_libraries(${name} PUBLIC ${llvm_libraries})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX OUTPUT_NAME LLVMSPIRVLib SOVERSION ${soversion}
    INSTALL_RPATH_USE_LINK_PATH ON LINK_DEPENDS ${exports})
  if(kind STREQUAL "SHARED" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(${name} PRIVATE LINKER:--version-script=${exports} LINKER:--gc-sections)
  endif()
endfunction()

if(BUILD_SHARED_LIBS)
  set(kind SHARED)
  add_translator_library(LLVMSPIRVLib SHARED)
  add_library(LLVMSPIRVLib-shared ALIAS LLVMSPIRVLib)
else()
  set(kind STATIC)
  add_translator_library(LLVMSPIRVLib STATIC)
  # For programs that load the C API. Without its link name, -l finds the archive.
  if(LLVM_LINK_LLVM_DYLIB AND PROJECT_IS_TOP_LEVEL AND NOT WIN32)
    add_translator_library(LLVMSPIRVLib-shared SHARED)
    install(TARGETS LLVMSPIRVLib-shared LIBRARY COMPONENT library NAMELINK_SKIP)
  endif()
endif()

add_library(LLVMSPIRVLib::LLVMSPIRVLib ALIAS LLVMSPIRVLib)

install(TARGETS LLVMSPIRVLib LIBRARY COMPONENT library NAMELINK_COMPONENT development)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/LLVMSPIRVLib)
install(FILES ${generated}/LLVMSPIRVExtensions.inc ${generated}/LLVMSPIRVExport.h
  DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/LLVMSPIRVLib)

# Paths are relative to these two files, so that an installed tree can be moved.
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH lib_to_bin ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
set(library_file ${CMAKE_${kind}_LIBRARY_PREFIX}LLVMSPIRVLib${CMAKE_${kind}_LIBRARY_SUFFIX})
set(import_library "")
if(WIN32 AND BUILD_SHARED_LIBS)
  set(library_file ${lib_to_bin}/${library_file})
  set(import_library ${CMAKE_IMPORT_LIBRARY_PREFIX}LLVMSPIRVLib${CMAKE_IMPORT_LIBRARY_SUFFIX})
endif()
list(TRANSFORM user_definitions PREPEND " -D" OUTPUT_VARIABLE user_flags)
set(runtime_libraries "-lstdc++ -lm")
if(APPLE)
  set(runtime_libraries -lc++)
endif()
foreach(file LLVMSPIRVLib.pc LLVMSPIRVLibConfig.cmake)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/${file}.in ${file} @ONLY)
endforeach()
include(CMakePackageConfigHelpers)
write_basic_package_version_file(LLVMSPIRVLibConfigVersion.cmake
  VERSION ${LLVM_SPIRV_VERSION} COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/LLVMSPIRVLib.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/LLVMSPIRVLibConfig.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/LLVMSPIRVLibConfigVersion.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/LLVMSPIRVLib)

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

add_executable(llvm-spirv CommandLine.cpp Console.cpp Failure.cpp Files.cpp Heap.cpp Job.cpp
  Reports.cpp Signals.cpp SpecConstants.cpp SpirvTools.cpp ValidatorFaults.cpp llvm-spirv.cpp)
target_compile_definitions(llvm-spirv PRIVATE LLVM_SPIRV_VERSION="${LLVM_SPIRV_VERSION}")

# Loading libLLVM takes longer than translating a small kernel, so the command
# links only the components it needs, where LLVM was installed with them.
llvm_map_components_to_libnames(components ${LLVM_SPIRV_COMPONENTS})
if(NOT TARGET LLVMCore)
  set(components LLVM)
endif()
target_link_libraries(llvm-spirv PRIVATE llvm-spirv-client ${components})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND TARGET LLVMCore)
  set_target_properties(llvm-spirv PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_link_options(llvm-spirv PRIVATE -no-pie -static-libstdc++ -static-libgcc
    LINKER:--gc-sections LINKER:--as-needed)
endif()

# clang looks for this name before the plain one.
set(versioned $<TARGET_FILE_DIR:llvm-spirv>/llvm-spirv-${LLVM_VERSION_MAJOR}${CMAKE_EXECUTABLE_SUFFIX})
set(make_versioned create_symlink $<TARGET_FILE_NAME:llvm-spirv>)
if(WIN32)
  # There a link needs privileges.
  set(make_versioned copy $<TARGET_FILE:llvm-spirv>)
endif()
add_custom_command(TARGET llvm-spirv POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E ${make_versioned} ${versioned})
install(TARGETS llvm-spirv)
install(FILES ${versioned} TYPE BIN)

# The manual page is made from --help, so the command must run here.
if(NOT CMAKE_CROSSCOMPILING)
  set(generator ${PROJECT_SOURCE_DIR}/utils/generate_manual.py)
  set(errors ${PROJECT_SOURCE_DIR}/include/LLVMSPIRVErrors.inc)
  add_custom_command(OUTPUT llvm-spirv.1
    COMMAND Python3::Interpreter ${generator} $<TARGET_FILE:llvm-spirv> ${errors} llvm-spirv.1
    DEPENDS llvm-spirv ${generator} ${errors})
  add_custom_target(llvm-spirv-manual ALL DEPENDS llvm-spirv.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/llvm-spirv.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

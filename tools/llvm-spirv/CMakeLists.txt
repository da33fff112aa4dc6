# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

add_executable(llvm-spirv CommandLine.cpp Console.cpp Failure.cpp Files.cpp Heap.cpp Job.cpp
  Reports.cpp Signals.cpp SpecConstants.cpp SpirvTools.cpp ValidatorFaults.cpp llvm-spirv.cpp)
target_compile_definitions(llvm-spirv PRIVATE LLVM_SPIRV_VERSION="${LLVM_SPIRV_VERSION}")

target_link_libraries(llvm-spirv PRIVATE llvm-spirv-client)
include(${PROJECT_SOURCE_DIR}/cmake/StaticCommand.cmake)
link_llvm_into(llvm-spirv)

# clang looks for the name with a version first. That is the file's own name, so that
# the commands for several versions of LLVM can be installed together.
set(versioned llvm-spirv-${LLVM_VERSION_MAJOR})
set_target_properties(llvm-spirv PROPERTIES OUTPUT_NAME ${versioned})
set(plain $<TARGET_FILE_DIR:llvm-spirv>/llvm-spirv${CMAKE_EXECUTABLE_SUFFIX})
set(make_plain create_symlink $<TARGET_FILE_NAME:llvm-spirv>)
if(WIN32)
  # There a link needs privileges.
  set(make_plain copy $<TARGET_FILE:llvm-spirv>)
endif()
add_custom_command(TARGET llvm-spirv POST_BUILD COMMAND ${CMAKE_COMMAND} -E ${make_plain} ${plain})
install(TARGETS llvm-spirv COMPONENT command)
install(FILES ${plain} TYPE BIN COMPONENT plain-names)

# The manual page and the completions are made from --help, so the command must run here.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
set(generator ${PROJECT_SOURCE_DIR}/utils/generate_manual.py)
set(errors ${PROJECT_SOURCE_DIR}/include/LLVMSPIRVErrors.inc)
add_custom_command(OUTPUT llvm-spirv.1
  COMMAND Python3::Interpreter ${generator} $<TARGET_FILE:llvm-spirv> ${errors} llvm-spirv.1
  DEPENDS llvm-spirv ${generator} ${errors})
set(generator ${PROJECT_SOURCE_DIR}/utils/generate_completion.py)
foreach(shell bash zsh)
  add_custom_command(OUTPUT completion.${shell}
    COMMAND Python3::Interpreter ${generator} $<TARGET_FILE:llvm-spirv> ${shell} completion.${shell}
    DEPENDS llvm-spirv ${generator})
endforeach()
add_custom_target(llvm-spirv-manual ALL DEPENDS llvm-spirv.1 completion.bash completion.zsh)

function(install_generated file folder name component)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${folder} RENAME ${name} COMPONENT ${component} ${ARGN})
endfunction()
set(for_bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install_generated(llvm-spirv.1 ${CMAKE_INSTALL_MANDIR}/man1 ${versioned}.1 command)
install_generated(llvm-spirv.1 ${CMAKE_INSTALL_MANDIR}/man1 llvm-spirv.1 plain-names)
install_generated(completion.bash ${for_bash} ${versioned} command)
install_generated(completion.bash ${for_bash} llvm-spirv plain-names)
# zsh finds both names in one file. Debian has a folder of its own for those of packages.
install_generated(completion.zsh ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _${versioned} command EXCLUDE_FROM_ALL)
install_generated(completion.zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _llvm-spirv plain-names)

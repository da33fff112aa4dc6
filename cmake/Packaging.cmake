# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# The target `package` makes a .deb and a tarball of what is installed.

install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/llvm-spirv-independent)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/llvm-spirv-independent
  PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR TGZ)
find_program(LLVM_SPIRV_SHLIBDEPS dpkg-shlibdeps DOC "Finds what the .deb depends on")
if(LLVM_SPIRV_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME llvm-spirv-independent)
set(CPACK_PACKAGE_VERSION ${LLVM_SPIRV_VERSION})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Translator between LLVM IR and SPIR-V")
set(CPACK_PACKAGE_DESCRIPTION
  "The llvm-spirv command, and the LLVMSPIRVLib library with its headers.")
set(CPACK_PACKAGE_CONTACT "The llvm-spirv project" CACHE STRING "The maintainer of the .deb")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${LLVM_VERSION_MAJOR}-dev, spirv-tools")
# Debian's packages of the Khronos translator that have files of the same names.
set(CPACK_DEBIAN_PACKAGE_CONFLICTS
  "llvm-spirv, llvm-spirv-${LLVM_VERSION_MAJOR}, libllvmspirvlib-${LLVM_VERSION_MAJOR}-dev")
include(CPack)

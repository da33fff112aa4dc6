# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# The target `package` makes a tarball of what is installed, and a .deb of each of the components
# command, library, development and dropin. The component plain-names is in no .deb, since the
# packages for several versions of LLVM would all have its files: update-alternatives makes those.

set(major ${LLVM_VERSION_MAJOR})
set(LLVM_SPIRV_KHRONOS_VERSION "" CACHE STRING
  "The version of Debian's package that LLVM_SPIRV_KHRONOS_HEADERS came from, for the drop-in to provide")

set(CPACK_GENERATOR TGZ)
find_program(LLVM_SPIRV_SHLIBDEPS dpkg-shlibdeps DOC "Finds what each .deb depends on")
if(LLVM_SPIRV_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME llvm-spirv-independent)
set(CPACK_PACKAGE_VERSION ${LLVM_SPIRV_VERSION})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Independent translator between LLVM IR and SPIR-V")
set(CPACK_PACKAGE_CONTACT "The llvm-spirv project" CACHE STRING "The maintainer of each .deb")
set(CPACK_STRIP_FILES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# add_debian_package(COMPONENT NAME SECTION DESCRIPTION [STANDS_FOR PACKAGE...] [AT VERSION])
# To provide, conflict with and replace a package is how Debian lets another take its place.
function(add_debian_package component name section description)
  cmake_parse_arguments(given "" "" "STANDS_FOR;AT" ${ARGN})
  if(NOT given_AT)
    set(given_AT ${major}.${LLVM_VERSION_MINOR}.0)
  endif()
  list(TRANSFORM given_STANDS_FOR APPEND " (= ${given_AT})" OUTPUT_VARIABLE provided)
  list(JOIN provided ", " provided)
  # The last is this project's one package from before the split.
  string(JOIN ", " displaced ${given_STANDS_FOR} llvm-spirv-independent)

  string(TOUPPER CPACK_DEBIAN_${component} prefix)
  set(${prefix}_PACKAGE_NAME ${name} PARENT_SCOPE)
  set(${prefix}_PACKAGE_SECTION ${section} PARENT_SCOPE)
  set(${prefix}_DESCRIPTION ${description} PARENT_SCOPE)
  set(${prefix}_PACKAGE_PROVIDES ${provided} PARENT_SCOPE)
  set(${prefix}_PACKAGE_CONFLICTS ${displaced} PARENT_SCOPE)
  set(${prefix}_PACKAGE_REPLACES ${displaced} PARENT_SCOPE)
  set(CPACK_COMPONENTS_ALL ${CPACK_COMPONENTS_ALL} ${component} PARENT_SCOPE)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${name} RENAME copyright
    COMPONENT ${component} EXCLUDE_FROM_ALL)
endfunction()

# What a package of a shared library adds: ldconfig runs when it comes or goes, and a package
# that is built against that version of the library depends on `provider`.
function(describe_shared_library component soversion provider)
  set(folder ${PROJECT_BINARY_DIR}/debian/${component})
  file(WRITE ${folder}/triggers "activate-noawait ldconfig\n")
  file(WRITE ${folder}/shlibs "libLLVMSPIRVLib ${soversion} ${provider}\n")
  string(TOUPPER CPACK_DEBIAN_${component} prefix)
  set(${prefix}_PACKAGE_CONTROL_EXTRA ${folder}/triggers ${folder}/shlibs PARENT_SCOPE)
  # dpkg-shlibdeps does not find this one, in a folder that is not the system's.
  set(${prefix}_PACKAGE_DEPENDS libllvm${major} PARENT_SCOPE)
endfunction()

set(command llvm-spirv-independent-${major})
set(library libllvmspirvlib-independent-${major})
add_debian_package(command ${command} devel "The llvm-spirv command, for LLVM ${major}."
  STANDS_FOR llvm-spirv-${major})
set(CPACK_DEBIAN_COMMAND_PACKAGE_SUGGESTS spirv-tools)
foreach(script postinst prerm)
  configure_file(cmake/${script}.in debian/${script} @ONLY
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  list(APPEND CPACK_DEBIAN_COMMAND_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/debian/${script})
endforeach()
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${command} COMPONENT command)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${command} COMPONENT command
  PATTERN __pycache__ EXCLUDE)

# Debian's headers for all versions of LLVM have the same paths, and exclude each other by the second name.
add_debian_package(development ${library}-dev libdevel "The headers, the static library and the plugin for opt."
  STANDS_FOR libllvmspirvlib-${major}-dev libllvmspirvlib-x.y-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "${command} (= ${LLVM_SPIRV_VERSION})")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_RECOMMENDS llvm-${major}-dev)

if(TARGET LLVMSPIRVLib-shared)
  add_debian_package(library ${library} libs "The shared library, with this project's own interface.")
  describe_shared_library(library 0.${major} ${library})
  string(APPEND CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS ", ${library} (= ${LLVM_SPIRV_VERSION})")
endif()
if(TARGET LLVMSPIRVLib-dropin)
  set(soversion ${major}.${LLVM_VERSION_MINOR})
  add_debian_package(dropin ${library}-dropin libs "Takes the place of the Khronos library under installed drivers."
    STANDS_FOR libllvmspirvlib${soversion} AT ${LLVM_SPIRV_KHRONOS_VERSION})
  describe_shared_library(dropin ${soversion} libllvmspirvlib${soversion})
endif()
include(CPack)

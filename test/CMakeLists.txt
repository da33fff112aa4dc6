find_program(LLVM_SPIRV_LIT lit HINTS ${LLVM_TOOLS_BINARY_DIR})
find_package(GTest QUIET)
if(NOT LLVM_SPIRV_LIT OR NOT LLVM_SPIRV_VALIDATOR OR NOT GTest_FOUND)
  message(STATUS "No tests: they need lit, SPIRV-Tools and GoogleTest")
  return()
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(llvm-spirv-unit-tests ${unit_sources})
target_link_libraries(llvm-spirv-unit-tests PRIVATE llvm-spirv-objects LLVM GTest::gtest_main)

get_filename_component(spirv_tools_dir ${LLVM_SPIRV_VALIDATOR} DIRECTORY)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_custom_target(check
  COMMAND ${LLVM_SPIRV_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS llvm-spirv llvm-spirv-unit-tests
  USES_TERMINAL)

# Each folder of test programs adds what it builds to `check`.
file(GLOB programs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(program ${programs})
  get_filename_component(folder ${program} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

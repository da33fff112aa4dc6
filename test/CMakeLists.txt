find_program(LLVM_SPIRV_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
find_package(GTest QUIET)
if(NOT LLVM_SPIRV_LIT OR NOT LLVM_SPIRV_VALIDATOR OR NOT GTest_FOUND)
  set(why "No tests: they need lit, SPIRV-Tools and GoogleTest. 'utils/run test' installs them.")
  message(STATUS ${why})
  add_custom_target(check
    COMMAND ${CMAKE_COMMAND} -E echo ${why}
    COMMAND ${CMAKE_COMMAND} -E false
    VERBATIM)
  return()
endif()

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(llvm-spirv-unit-tests ${unit_sources})
set(llvm_libraries LLVM)
if(NOT TARGET LLVM)
  llvm_map_components_to_libnames(llvm_libraries ${LLVM_SPIRV_COMPONENTS} AsmParser)
endif()
target_link_libraries(llvm-spirv-unit-tests PRIVATE llvm-spirv-objects ${llvm_libraries}
  GTest::gtest_main)

# unit/install.test builds the example. This gives clang-tidy and editors its flags.
add_library(llvm-spirv-example OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/driver.cpp)
target_link_libraries(llvm-spirv-example PRIVATE LLVMSPIRVLib llvm-spirv-settings)

get_filename_component(spirv_tools_dir ${LLVM_SPIRV_VALIDATOR} DIRECTORY)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_custom_target(check
  COMMAND ${LLVM_SPIRV_LIT} -sv -o results.json ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS LLVMSPIRVLib llvm-spirv llvm-spirv-unit-tests
  USES_TERMINAL)

add_custom_target(check-khronos
  COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/utils/check_khronos.py
    --tests=${LLVM_SPIRV_KHRONOS_TESTS} --output=khronos --lit=${LLVM_SPIRV_LIT}
    --path ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${LLVM_TOOLS_BINARY_DIR} ${spirv_tools_dir}
  DEPENDS llvm-spirv
  USES_TERMINAL VERBATIM)

# Each folder of test programs adds what it builds to `check`.
file(GLOB programs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(program ${programs})
  get_filename_component(folder ${program} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

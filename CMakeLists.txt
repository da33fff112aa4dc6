# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

cmake_minimum_required(VERSION 3.21)
project(LLVM_SPIRV LANGUAGES C CXX)

# The tests and the benchmark need a Unix shell.
set(for_developers OFF)
if(PROJECT_IS_TOP_LEVEL AND UNIX)
  set(for_developers ON)
endif()
option(LLVM_SPIRV_INCLUDE_TESTS "Build the tests" ${for_developers})
option(LLVM_SPIRV_ASSERTIONS "Check assertions, whatever the build type" OFF)
option(LLVM_SPIRV_WERROR "Treat compiler warnings as errors" OFF)
option(LLVM_SPIRV_PRECOMPILE "Precompile LLVM's headers" ON)
set(LLVM_SPIRV_PROFILE "" CACHE FILEPATH "A profile from utils/train.py, for clang to optimise by")
set(LLVM_SPIRV_KHRONOS_TESTS "" CACHE PATH
  "The Khronos translator's test folder, for the check-khronos target")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(GNUInstallDirs)
# What is installed is in the components that cmake/Packaging.cmake lists.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
include(cmake/Dependencies.cmake)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# In LLVM's own build, the command goes beside clang, which looks for it there.
if(in_llvm)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${LLVM_TOOLS_BINARY_DIR})
else()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

# As the Khronos library is versioned, so that drivers' version checks hold.
set(LLVM_SPIRV_VERSION ${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}.0.0)

# The settings of all of the project's own code.
add_library(llvm-spirv-settings INTERFACE)
if(MSVC)
  # The two warnings say that a class which a DLL exports has members or bases that it does not.
  target_compile_options(llvm-spirv-settings INTERFACE /W3 /wd4251 /wd4275 /GR- /permissive- /utf-8 /bigobj
    $<$<BOOL:${LLVM_SPIRV_WERROR}>:/WX>)
else()
  target_compile_options(llvm-spirv-settings INTERFACE
    -Wall -Wextra -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections
    # C++17 needs the move in `return std::move(E)` to an Expected, though g++ does not.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-redundant-move>
    $<$<BOOL:${LLVM_SPIRV_WERROR}>:-Werror>)
endif()
if(LLVM_SPIRV_ASSERTIONS)
  target_compile_options(llvm-spirv-settings INTERFACE -UNDEBUG)
endif()
if(LLVM_SPIRV_PROFILE)
  target_compile_options(llvm-spirv-settings INTERFACE -fprofile-use=${LLVM_SPIRV_PROFILE}
    # The training runs only the command, and other programs have a main() of their own.
    -Wno-profile-instr-unprofiled -Wno-backend-plugin)
endif()
separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
target_compile_options(llvm-spirv-settings INTERFACE ${llvm_definitions})
target_include_directories(llvm-spirv-settings SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})

add_subdirectory(lib/SPIRV)
add_subdirectory(tools/llvm-spirv)
# On Windows a plugin cannot leave LLVM to the program that loads it.
if(LLVM_ENABLE_PLUGINS AND NOT WIN32)
  add_subdirectory(tools/plugin)
endif()
if(for_developers)
  add_subdirectory(utils/benchmark)
endif()
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(tools/dropin)
  include(cmake/Packaging.cmake)
endif()
if(LLVM_SPIRV_INCLUDE_TESTS)
  add_subdirectory(test)
endif()

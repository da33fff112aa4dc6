# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

# Loading libLLVM takes longer than translating a small kernel, and loading even the C library
# takes a tenth of such a run. So the command links statically as much as it can.

include(CheckLinkerFlag)
option(LLVM_SPIRV_STATIC_LIBC "Link the C library into the command, where that works" ON)

# The files of the LLVM libraries that are given, and of those that they need. The targets
# themselves would also bring in shared libraries of the system.
function(list_llvm_archives result)
  set(pending ${ARGN})
  set(found "")
  while(pending)
    list(POP_FRONT pending library)
    if(NOT library IN_LIST found)
      list(APPEND found ${library})
      get_target_property(needed ${library} INTERFACE_LINK_LIBRARIES)
      list(FILTER needed INCLUDE REGEX "^LLVM")
      list(APPEND pending ${needed})
    endif()
  endwhile()
  list(TRANSFORM found REPLACE ".+" "$<TARGET_FILE:\\0>")
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Mapping the command's pages is a third of a short run, unless the code that runs lies on few of
# them. These are lld's options: one keeps apart what a profile says never runs, and the others put
# side by side the functions that utils/order_functions.py has seen run.
function(group_hot_code command)
  set(order ${PROJECT_SOURCE_DIR}/tools/llvm-spirv/function-order.txt)
  set(options LINKER:-z,keep-text-section-prefix,--no-warn-symbol-ordering
    LINKER:--symbol-ordering-file=${order})
  check_linker_flag(CXX "LINKER:--fatal-warnings;${options}" LLVM_SPIRV_ORDERS_FUNCTIONS)
  if(LLVM_SPIRV_ORDERS_FUNCTIONS)
    target_link_options(${command} PRIVATE ${options})
    set_property(TARGET ${command} APPEND PROPERTY LINK_DEPENDS ${order})
  endif()
endfunction()

function(link_llvm_into command)
  if(NOT TARGET LLVMCore)
    target_link_libraries(${command} PRIVATE LLVM)
    return()
  endif()
  llvm_map_components_to_libnames(libraries ${LLVM_SPIRV_COMPONENTS})
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set_target_properties(${command} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_link_options(${command} PRIVATE LINKER:--gc-sections LINKER:--as-needed)
    group_hot_code(${command})
    # A system may lack these archives, and a sanitizer needs the shared C library.
    set(system_archives -static -pthread -lz -lzstd)
    check_linker_flag(CXX "${system_archives}" LLVM_SPIRV_LINKS_STATICALLY)
    get_target_property(kind LLVMCore TYPE)
    if(LLVM_SPIRV_STATIC_LIBC AND LLVM_SPIRV_LINKS_STATICALLY AND kind STREQUAL "STATIC_LIBRARY"
        AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
      list_llvm_archives(archives ${libraries})
      set(libraries -Wl,--start-group ${archives} -Wl,--end-group ${system_archives})
    else()
      target_link_options(${command} PRIVATE -no-pie -static-libstdc++ -static-libgcc)
    endif()
  endif()
  target_link_libraries(${command} PRIVATE ${libraries})
endfunction()

add_executable(llvm-spirv CommandLine.cpp Console.cpp Content.cpp Files.cpp Job.cpp
  SpecConstants.cpp llvm-spirv.cpp)
target_compile_definitions(llvm-spirv PRIVATE LLVM_SPIRV_VERSION="${LLVM_SPIRV_VERSION}"
  LLVM_SPIRV_DISASSEMBLER="${LLVM_SPIRV_DISASSEMBLER}")

# Loading libLLVM takes longer than translating a small kernel, so the command
# links only the components it needs, where LLVM was installed with them.
llvm_map_components_to_libnames(components ${LLVM_SPIRV_COMPONENTS} BitWriter IRReader)
if(NOT TARGET LLVMCore)
  set(components LLVM)
endif()
target_link_libraries(llvm-spirv PRIVATE llvm-spirv-objects ${components})
set_target_properties(llvm-spirv PROPERTIES POSITION_INDEPENDENT_CODE OFF)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND TARGET LLVMCore)
  target_link_options(llvm-spirv PRIVATE -no-pie -static-libstdc++ -static-libgcc
    LINKER:--gc-sections LINKER:--as-needed)
endif()

install(TARGETS llvm-spirv)

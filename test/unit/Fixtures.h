// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the tests of the API share.

#ifndef LLVM_SPIRV_TEST_UNIT_FIXTURES_H
#define LLVM_SPIRV_TEST_UNIT_FIXTURES_H

#include "LLVMSPIRVTranslator.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

#include <gtest/gtest.h>

namespace fixtures {

/// Two kernels, with debug information, a specialization constant, builtins and
/// types to lower.
constexpr llvm::StringLiteral TwoKernels = R"(
  target triple = "spir64"
  %padded = type { i8, <3 x float>, ptr addrspace(1) }
  %packed = type <{ i8, [3 x i32] }>
  declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
  declare spir_func i64 @_Z13get_global_idj(i32)
  define spir_kernel void @first(ptr addrspace(1) %out) !dbg !2 {
    %size = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 7, i32 3)
    store i32 %size, ptr addrspace(1) %out, !dbg !DILocation(line: 2, scope: !2)
    ret void
  }
  define spir_kernel void @second(ptr byval(%padded) %a, ptr byval(%packed) %b,
                                  <3 x i16> %c, ptr addrspace(3) %d)
      !reqd_work_group_size !{i32 4, i32 2, i32 1} {
    %id = call spir_func i64 @_Z13get_global_idj(i32 0)
    %wide = zext i64 %id to i96
    %square = mul i96 %wide, %wide
    store i96 %square, ptr addrspace(3) %d
    ret void
  }
  !llvm.dbg.cu = !{!0}
  !llvm.module.flags = !{!3}
  !opencl.ocl.version = !{!4}
  !0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1,
                               emissionKind: FullDebug)
  !1 = !DIFile(filename: "k.cl", directory: "/")
  !2 = distinct !DISubprogram(name: "first", file: !1, unit: !0,
      type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition)
  !3 = !{i32 2, !"Debug Info Version", i32 3}
  !4 = !{i32 2, i32 0})";

/// It needs SPV_KHR_shader_clock, at k.cl:4:9.
constexpr llvm::StringLiteral Clock = R"(
  target triple = "spir64"
  declare spir_func i64 @_Z27__spirv_ReadClockKHR_Rulongi(i32)
  define spir_kernel void @k(ptr addrspace(1) %p) !dbg !2 {
    %now = call spir_func i64 @_Z27__spirv_ReadClockKHR_Rulongi(i32 1), !dbg !4
    store i64 %now, ptr addrspace(1) %p
    ret void
  }
  !llvm.dbg.cu = !{!0}
  !llvm.module.flags = !{!3}
  !0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1)
  !1 = !DIFile(filename: "k.cl", directory: "/")
  !2 = distinct !DISubprogram(name: "k", file: !1, unit: !0,
      type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition)
  !3 = !{i32 2, !"Debug Info Version", i32 3}
  !4 = !DILocation(line: 4, column: 9, scope: !2))";

struct WithContext {
  std::unique_ptr<llvm::Module> parse(llvm::StringRef Text) {
    llvm::SMDiagnostic Problem;
    auto M = llvm::parseAssemblyString(Text, Problem, Context);
    EXPECT_TRUE(M) << Problem.getMessage().str();
    return M;
  }

  /// The bytes of \p Text as SPIR-V, or the error.
  std::string binaryOf(llvm::StringRef Text,
                       const SPIRV::TranslatorOpts &Opts = {}) {
    auto Binary = SPIRV::toSPIRV(*parse(Text), Opts);
    if (!Binary)
      return toString(Binary.takeError());
    return {reinterpret_cast<const char *>(Binary->data()),
            Binary->size_in_bytes()};
  }

  llvm::LLVMContext Context;
};

inline std::string textOf(const llvm::Module &M) {
  std::string Text;
  llvm::raw_string_ostream(Text) << M;
  return Text;
}

inline bool contains(llvm::StringRef Text, llvm::StringRef Part) {
  return Text.contains(Part);
}

} // namespace fixtures

#endif

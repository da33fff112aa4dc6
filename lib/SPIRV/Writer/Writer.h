// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The way into the writer, which turns LLVM IR into the words of a SPIR-V
// module. Writer.cpp names the parts, and the order in which they run.

#ifndef LLVM_SPIRV_WRITER_WRITER_H
#define LLVM_SPIRV_WRITER_WRITER_H

#include "Module/ParsedModule.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Module;
} // namespace llvm

namespace spirv {

struct LoweringFamily;

/// The families of extensions that take part in lowering.
SmallVector<const LoweringFamily *, 16> listLoweringFamilies();

/// Lowers \p M, which changes it, and writes it.
Expected<WordBuffer> writeModule(Module &M, const Options &Opts,
                                 function_ref<void()> AfterLowering = nullptr);

} // namespace spirv

#endif

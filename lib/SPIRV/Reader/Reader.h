// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Rebuilds LLVM IR from a module of SPIR-V.
//
// Any input ends in an error or in IR that passes LLVM's verifier. LLVM's
// constructors assert or accept nonsense, so every part of the reader checks
// operands before it creates anything.

#ifndef LLVM_SPIRV_READER_READER_H
#define LLVM_SPIRV_READER_READER_H

#include "Module/ParsedModule.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace spirv {

Expected<std::unique_ptr<Module>>
readModule(LLVMContext &Ctx, const ParsedModule &In, const Options &Opts);

} // namespace spirv

#endif

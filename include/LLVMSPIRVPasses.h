// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The writer as a pass of LLVM's pass manager.

#ifndef LLVM_SPIRV_LLVMSPIRVPASSES_H
#define LLVM_SPIRV_LLVMSPIRVPASSES_H

#include "LLVMSPIRVOpts.h"

#include "llvm/IR/PassManager.h"

#include <iosfwd>

namespace llvm {
inline namespace independent {

/// Writes the module to a stream as binary SPIR-V, and leaves it lowered.
///
/// On failure it writes nothing, sets the stream's failbit, and gives the error
/// to the diagnostic handler of the module's context. Unlike LLVM's own passes,
/// it does not end the process if there is no handler.
class LLVM_SPIRV_API SPIRVWriterPass : public PassInfoMixin<SPIRVWriterPass> {
public:
  SPIRVWriterPass(std::ostream &OS, SPIRV::independent::TranslatorOpts Opts)
      : OS(OS), Opts(std::move(Opts)) {}
  /// Allows every extension.
  explicit SPIRVWriterPass(std::ostream &OS) : OS(OS) {
    Opts.enableAllExtensions();
  }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  std::ostream &OS;
  SPIRV::independent::TranslatorOpts Opts;
};

/// Reports a pass's failure as SPIRVWriterPass does.
LLVM_SPIRV_API void reportSPIRVError(LLVMContext &Context, StringRef Message);

} // namespace independent
} // namespace llvm

#endif

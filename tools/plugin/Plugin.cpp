// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The translator's IR-to-IR steps, as passes for `opt -load-pass-plugin`.

#include "IR/LLVMVersion.h"
#include "LLVMSPIRVTranslator.h"

#include "llvm/Passes/PassBuilder.h"
#include LLVM_SPIRV_PASS_PLUGIN_H

using namespace spirv;
using SPIRV::BIsRepresentation;

namespace {

template <BIsRepresentation Target> Error respell(Module &M) {
  return SPIRV::respellBuiltins(M, Target);
}

struct Step {
  StringLiteral Name;
  Error (*Run)(Module &);
};

constexpr Step Steps[] = {
    {"spirv-regularize-llvm",
     [](Module &M) { return SPIRV::lowerForSPIRV(M, Options()); }},
    {"ocl-to-spirv", respell<BIsRepresentation::SPIRVFriendlyIR>},
    {"spirv-to-ocl12", respell<BIsRepresentation::OpenCL12>},
    {"spirv-to-ocl20", respell<BIsRepresentation::OpenCL20>},
};

struct SPIRVPass : PassInfoMixin<SPIRVPass> {
  explicit SPIRVPass(const Step &Does) : Does(Does) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (Error E = Does.Run(M))
      M.getContext().emitError(toString(std::move(E)));
    return PreservedAnalyses::none();
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << Does.Name;
  }
  static bool isRequired() { return true; }

  Step Does;
};

bool addPass(StringRef Name, ModulePassManager &Passes,
             ArrayRef<PassBuilder::PipelineElement>) {
  const Step *Found = findRow(Steps, &Step::Name, Name);
  if (Found)
    Passes.addPass(SPIRVPass(*Found));
  return Found;
}

} // namespace

extern "C" LLVM_SPIRV_API PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "llvm-spirv", LLVM_SPIRV_VERSION,
          [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(addPass);
          }};
}

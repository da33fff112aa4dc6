// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The translator's IR-to-IR steps, as passes for `opt -load-pass-plugin`.

#include "LLVMSPIRVTranslator.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
// The header moved in LLVM 22.
#if __has_include("llvm/Passes/PassPlugin.h")
#include "llvm/Passes/PassPlugin.h"
#else
#include "llvm/Plugins/PassPlugin.h"
#endif

using namespace llvm;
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
     [](Module &M) {
       return SPIRV::lowerForSPIRV(M, SPIRV::TranslatorOpts());
     }},
    {"ocl-to-spirv", respell<BIsRepresentation::SPIRVFriendlyIR>},
    {"spirv-to-ocl12", respell<BIsRepresentation::OpenCL12>},
    {"spirv-to-ocl20", respell<BIsRepresentation::OpenCL20>},
};

struct SPIRVPass : PassInfoMixin<SPIRVPass> {
  explicit SPIRVPass(const Step &S) : Action(S) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (Error E = Action.Run(M))
      M.getContext().emitError(toString(std::move(E)));
    return PreservedAnalyses::none();
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << Action.Name;
  }
  static bool isRequired() { return true; }

  Step Action;
};

bool addPass(StringRef Name, ModulePassManager &Passes,
             ArrayRef<PassBuilder::PipelineElement>) {
  for (const Step &S : Steps)
    if (S.Name == Name) {
      Passes.addPass(SPIRVPass(S));
      return true;
    }
  return false;
}

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "llvm-spirv", LLVM_SPIRV_VERSION,
          [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(addPass);
          }};
}

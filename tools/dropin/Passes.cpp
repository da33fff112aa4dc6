// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The passes of the Khronos LLVMSPIRVLib.h, for the legacy pass manager. One
// that fails tells the diagnostic handler of the module's context.

#include "DropIn.h"

#include "llvm/Pass.h"

using namespace llvm;
using dropin::convert;
using dropin::withAllExtensions;

namespace {

using Action = std::function<Error(Module &)>;

/// Gives true, for a module that may have changed.
bool runOrReport(const Action &Run, Module &M) {
  if (Error E = Run(M))
    own::reportSPIRVError(M.getContext(), toString(std::move(E)));
  return true;
}

/// Only the address of a pass's ID is used.
constexpr char ID = 0;

class ActionPass : public ModulePass {
public:
  explicit ActionPass(Action Run)
      : ModulePass(const_cast<char &>(ID)), Run(std::move(Run)) {}
  StringRef getPassName() const override { return "SPIR-V translation"; }
  bool runOnModule(Module &M) override { return runOrReport(Run, M); }

private:
  Action Run;
};

/// A function pass may change the whole module only before it starts.
class ActionFunctionPass : public FunctionPass {
public:
  explicit ActionFunctionPass(Action Run)
      : FunctionPass(const_cast<char &>(ID)), Run(std::move(Run)) {}
  StringRef getPassName() const override { return "SPIR-V lowering"; }
  bool doInitialization(Module &M) override { return runOrReport(Run, M); }
  bool runOnFunction(Function &) override { return false; }

private:
  Action Run;
};

Action lower(const khronos::TranslatorOpts &Opts = withAllExtensions()) {
  return [Opts](Module &M) { return own::lowerForSPIRV(M, convert(Opts, M)); };
}

Action respell(own::BIsRepresentation Target) {
  return [Target](Module &M) { return own::respellBuiltins(M, Target); };
}

Error leaveAlone(Module &) { return Error::success(); }

} // namespace

namespace llvm {

ModulePass *createSPIRVWriterPass(std::ostream &OS,
                                  const khronos::TranslatorOpts &Opts) {
  return new ActionPass([&OS, Opts](Module &M) {
    ModuleAnalysisManager Unused;
    own::SPIRVWriterPass(OS, convert(Opts, M)).run(M, Unused);
    return Error::success();
  });
}

ModulePass *createSPIRVWriterPass(std::ostream &OS) {
  return createSPIRVWriterPass(OS, withAllExtensions());
}

ModulePass *createLLVMToSPIRVLegacy(khronos::SPIRVModule *Output) {
  return new ActionPass([Output](Module &M) -> Error {
    Expected<own::Words> Binary = own::toSPIRV(M, convert(Output->ReadWith, M));
    if (!Binary)
      return Binary.takeError();
    return own::SPIRVModule::adopt(std::move(*Binary))
        .moveInto(Output->Contents);
  });
}

ModulePass *createOCLToSPIRVLegacy() {
  return new ActionPass(respell(own::BIsRepresentation::SPIRVFriendlyIR));
}
ModulePass *createSPIRVToOCL12Legacy() {
  return new ActionPass(respell(own::BIsRepresentation::OpenCL12));
}
ModulePass *createSPIRVToOCL20Legacy() {
  return new ActionPass(respell(own::BIsRepresentation::OpenCL20));
}
ModulePass *createSPIRVBIsLoweringPass(Module &,
                                       khronos::BIsRepresentation Target) {
  return new ActionPass(respell(convert(Target)));
}

// Each of these removes one thing that the writer cannot take. Our steps of
// lowering depend on each other, so each of these is all of them.

ModulePass *createSPIRVRegularizeLLVMLegacy() {
  return new ActionPass(lower());
}
ModulePass *createSPIRVLowerBoolLegacy() { return new ActionPass(lower()); }
ModulePass *createSPIRVLowerConstExprLegacy() {
  return new ActionPass(lower());
}
ModulePass *createSPIRVLowerMemmoveLegacy() { return new ActionPass(lower()); }
ModulePass *createSPIRVLowerOCLBlocksLegacy() {
  return new ActionPass(lower());
}
ModulePass *
createSPIRVLowerLLVMIntrinsicLegacy(const khronos::TranslatorOpts &Opts) {
  return new ActionPass(lower(Opts));
}
FunctionPass *createSPIRVLowerBitCastToNonStandardTypeLegacy(
    const khronos::TranslatorOpts &Opts) {
  return new ActionFunctionPass(lower(Opts));
}

// These two prepare OpenCL's types and metadata for the Khronos writer. Ours
// takes them as they are.

ModulePass *createOCLTypeToSPIRVLegacy() { return new ActionPass(leaveAlone); }
ModulePass *createPreprocessMetadataLegacy() {
  return new ActionPass(leaveAlone);
}

// No pass here depends on another, so none needs to be registered.

void initializeLLVMToSPIRVLegacyPass(PassRegistry &) {}
void initializeOCLToSPIRVLegacyPass(PassRegistry &) {}
void initializeOCLTypeToSPIRVLegacyPass(PassRegistry &) {}
void initializePreprocessMetadataLegacyPass(PassRegistry &) {}
void initializeSPIRVLowerBitCastToNonStandardTypeLegacyPass(PassRegistry &) {}
void initializeSPIRVLowerBoolLegacyPass(PassRegistry &) {}
void initializeSPIRVLowerConstExprLegacyPass(PassRegistry &) {}
void initializeSPIRVLowerLLVMIntrinsicLegacyPass(PassRegistry &) {}
void initializeSPIRVLowerMemmoveLegacyPass(PassRegistry &) {}
void initializeSPIRVLowerOCLBlocksLegacyPass(PassRegistry &) {}
void initializeSPIRVRegularizeLLVMLegacyPass(PassRegistry &) {}
void initializeSPIRVToOCL12LegacyPass(PassRegistry &) {}
void initializeSPIRVToOCL20LegacyPass(PassRegistry &) {}

} // namespace llvm

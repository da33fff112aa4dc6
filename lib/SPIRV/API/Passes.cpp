// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The writer as a pass, for both of LLVM's pass managers.

#include "LLVMSPIRVLib.h"
#include "LLVMSPIRVPasses.h"

#include "Support/Basics.h"

#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Pass.h"

using namespace spirv;

namespace {

class PassError : public DiagnosticInfo {
public:
  // The kinds that LLVM gives to plugins start after this one.
  explicit PassError(StringRef Message)
      : DiagnosticInfo(DK_FirstPluginKind, DS_Error), Message(Message) {}
  void print(DiagnosticPrinter &Printer) const override { Printer << Message; }

private:
  StringRef Message;
};

void writeOrReport(Module &M, const Options &Opts, std::ostream &OS) {
  std::string Message;
  if (writeSpirv(&M, Opts, OS, Message))
    return;
  reportSPIRVError(M.getContext(), Message);
  OS.setstate(std::ios::failbit);
}

class LegacyWriterPass : public ModulePass {
public:
  // Only the address of the ID is used.
  LegacyWriterPass(std::ostream &OS, Options Opts)
      : ModulePass(const_cast<char &>(ID)), OS(OS), Opts(std::move(Opts)) {}
  StringRef getPassName() const override { return "SPIR-V writer"; }
  bool runOnModule(Module &M) override {
    writeOrReport(M, Opts, OS);
    return true;
  }

private:
  static constexpr char ID = 0;
  std::ostream &OS;
  Options Opts;
};

} // namespace

void llvm::reportSPIRVError(LLVMContext &Context, StringRef Message) {
  // LLVMContext::diagnose() exits if the handler does not take an error.
  if (auto *Handler =
          const_cast<DiagnosticHandler *>(Context.getDiagHandlerPtr())) {
    Handler->HasErrors = true;
    Handler->handleDiagnostics(PassError(Message));
  }
}

PreservedAnalyses SPIRVWriterPass::run(Module &M, ModuleAnalysisManager &) {
  writeOrReport(M, Opts, OS);
  return PreservedAnalyses::none();
}

ModulePass *llvm::createSPIRVWriterPass(std::ostream &OS, const Options &Opts) {
  return new LegacyWriterPass(OS, Opts);
}

ModulePass *llvm::createSPIRVWriterPass(std::ostream &OS) {
  Options Opts;
  Opts.enableAllExtensions();
  return createSPIRVWriterPass(OS, Opts);
}

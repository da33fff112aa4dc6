// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Variables that the host reads or writes. The optimiser does not see those
// accesses, so it must be told of them.

#include "Reader/Family.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace spirv {
namespace {

/// In SPV_INTEL_global_variable_decorations, which numbers the accesses in its
/// own way, this one is for reading alone.
constexpr Word LegacyRead = 0;

/// Whether LLVM can add to the list that the module may have brought.
bool canListAsUsed(const Module &M) {
  const GlobalValue *Named = M.getNamedValue("llvm.compiler.used");
  const auto *List = dyn_cast_or_null<GlobalVariable>(Named);
  return !Named || (List && List->use_empty() && List->hasInitializer() &&
                    isa<ConstantArray>(List->getInitializer()) &&
                    List->getValueType()->getArrayElementType()->isPointerTy());
}

class HostAccessReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.anyModuleWith(Decoration::HostAccessINTEL);
    W.anyModuleWith(Decoration::HostAccessLegacyINTEL);
  }

  void describeVariable(GlobalVariable &G, Id Result) override {
    const Annotations &Notes = context().annotations();
    if (auto D = Notes.find(Result, Decoration::HostAccessINTEL)) {
      auto Access = HostAccessQualifier((*D)[0]);
      if (Access != HostAccessQualifier::NoneINTEL)
        expose(G, Access != HostAccessQualifier::ReadINTEL);
    }
    if (auto D = Notes.find(Result, Decoration::HostAccessLegacyINTEL))
      expose(G, (*D)[0] != LegacyRead);
  }

  void finishModule() override {
    Module &M = context().module();
    if (!Internal.empty() &&
        context().check(canListAsUsed(M),
                        "llvm.compiler.used is not an array of pointers"))
      appendToCompilerUsed(M, Internal);
  }

private:
  void expose(GlobalVariable &G, bool HostWrites) {
    // Otherwise a load could be folded to the initializer.
    if (HostWrites)
      G.setExternallyInitialized(true);
    // Otherwise a variable that no kernel loads would go, with its stores.
    if (!G.hasLocalLinkage())
      return;
    if (!G.hasName())
      G.setName("host_variable");
    Internal.push_back(&G);
  }

  SmallVector<GlobalValue *> Internal;
};

} // namespace

std::unique_ptr<ReaderFamily> createHostAccessReader(IdTable &Ids) {
  return std::make_unique<HostAccessReader>(Ids);
}

} // namespace spirv

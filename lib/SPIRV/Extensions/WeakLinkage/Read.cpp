// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_AMD_weak_linkage: a definition that another module's may replace.

#include "Reader/Family.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"

namespace spirv {
namespace {

class WeakLinkageReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override { W.anyModuleWith(Capability::WeakLinkageAMD); }

  void describeVariable(GlobalVariable &G, Id Result) override {
    if (isWeak(Result) && G.hasInitializer() && !G.hasAppendingLinkage())
      G.setLinkage(GlobalValue::WeakAnyLinkage);
  }

  /// A driver looks for a kernel among the plain external functions.
  void describeFunction(Function &F, Id Result) override {
    if (isWeak(Result) && !context().index().entryPointOf(Result))
      F.setLinkage(GlobalValue::WeakAnyLinkage);
  }

private:
  bool isWeak(Id Result) const {
    auto D =
        context().annotations().find(Result, Decoration::LinkageAttributes);
    return D && !D->Args.empty() &&
           LinkageType(D->Args.back()) == LinkageType::WeakAMD;
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createWeakLinkageReader(IdTable &Ids) {
  return std::make_unique<WeakLinkageReader>(Ids);
}

} // namespace spirv

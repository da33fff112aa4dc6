// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_subgroup_requirements: a kernel that asks for the device's own size
// of sub-group.

#include "Reader/Kernels.h"

#include "llvm/IR/Function.h"

namespace spirv {
namespace {

class IntelSubgroupsReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.anyModuleWith(ExecutionMode::NamedSubgroupSizeINTEL);
  }

  bool readMode(Function &Kernel, Inst I) override {
    return ExecutionMode(I[1]) == ExecutionMode::NamedSubgroupSizeINTEL &&
           setKernelMode(Kernel, CoreKernelModes, ExecutionMode::SubgroupSize,
                         integerMD(Kernel.getContext(), PrimarySubgroupSize));
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createIntelSubgroupsReader(IdTable &Ids) {
  return std::make_unique<IntelSubgroupsReader>(Ids);
}

} // namespace spirv

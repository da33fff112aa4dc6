// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_subgroup_requirements: a kernel that asks for the device's own
// sub-group size. The instructions of Intel's sub-groups are plain builtins.

#include "Mapping/Metadata.h"
#include "Writer/Families.h"

namespace spirv::writer {
namespace {

class IntelSubgroupsWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::KernelMode, ExecutionMode::SubgroupSize);
  }

  bool writeKernelMode(Id Kernel, ExecutionMode, ArrayRef<Word> Args) override {
    if (Args[0] != PrimarySubgroupSize ||
        !Features.allows(ExecutionMode::NamedSubgroupSizeINTEL))
      return false;
    // Zero is the name of the primary size.
    Out.addMode(Kernel, ExecutionMode::NamedSubgroupSizeINTEL, {0});
    return true;
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createIntelSubgroupsWriter(const Context &C) {
  return std::make_unique<IntelSubgroupsWriter>(C);
}

} // namespace spirv::writer

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_device_side_avc_motion_estimation. Its types and instructions
// follow the grammar, which leaves out one capability that the extension needs.

#include "Writer/Families.h"

namespace spirv::writer {
namespace {

class MotionEstimationWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override { Wants.at(Moment::EndOfModule); }

  void finishModule(Declarations &) override {
    if (Features.uses(Capability::SubgroupAvcMotionEstimationINTEL))
      Features.require(Capability::Groups);
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createMotionEstimationWriter(const Context &C) {
  return std::make_unique<MotionEstimationWriter>(C);
}

} // namespace spirv::writer

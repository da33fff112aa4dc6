// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Fixed-point and floating-point arithmetic of any width. The instructions are
// plain builtins, so all that is left to say is how they are refused.

#include "Writer/Families.h"

namespace spirv::writer {
namespace {

class ArbitraryPrecisionWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override { Wants.at(Moment::EndOfModule); }

  /// Scripts know these two refusals by the exit status of InvalidInstruction.
  void finishModule(Declarations &) override {
    Features.refuseAs(Extension::SPV_INTEL_arbitrary_precision_fixed_point,
                      ErrorKind::InvalidInstruction, "fixed-point arithmetic");
    Features.refuseAs(Extension::SPV_INTEL_arbitrary_precision_floating_point,
                      ErrorKind::InvalidInstruction,
                      "arithmetic on floats of arbitrary precision");
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createArbitraryPrecisionWriter(const Context &C) {
  return std::make_unique<ArbitraryPrecisionWriter>(C);
}

} // namespace spirv::writer

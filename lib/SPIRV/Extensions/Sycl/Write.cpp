// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What only SYCL's compiler asks for.

#include "Writer/Families.h"

namespace spirv::writer {
namespace {

class SyclWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override { Wants.at(Moment::EndOfModule); }

  void finishModule(Declarations &) override {
    Features.refuseAs(Extension::SPV_INTEL_hw_thread_queries,
                      ErrorKind::DeprecatedExtension,
                      "a query of the hardware thread or the sub-device");
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createSyclWriter(const Context &C) {
  return std::make_unique<SyclWriter>(C);
}

} // namespace spirv::writer

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_AMD_weak_linkage: a definition that another module's may replace.

#include "Writer/Families.h"

#include "llvm/IR/GlobalValue.h"

namespace spirv::writer {
namespace {

class WeakLinkageWriter final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    if (Features.isNamed(Extension::SPV_AMD_weak_linkage))
      Wants.at(Moment::Linkage, GlobalValue::WeakAnyLinkage);
  }

  std::optional<LinkageType> chooseLinkage(const GlobalValue &) override {
    return LinkageType::WeakAMD;
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createWeakLinkageWriter(const Context &C) {
  return std::make_unique<WeakLinkageWriter>(C);
}

} // namespace spirv::writer

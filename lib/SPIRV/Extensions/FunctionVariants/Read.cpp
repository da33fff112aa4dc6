// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Refuses a module that still has variants. selectVariant() removes them before
// reading, when the caller describes a device.

#include "Reader/Family.h"

namespace spirv {
namespace {

class FunctionVariantsReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.opcodes({Op::ConditionalCapabilityINTEL, Op::ConditionalExtensionINTEL,
               Op::ConditionalEntryPointINTEL, Op::SpecConstantTargetINTEL,
               Op::SpecConstantArchitectureINTEL,
               Op::SpecConstantCapabilitiesINTEL});
  }

  bool readDeclaration(Declarations &, Inst) override {
    context().fail("the module has variants for several devices",
                   "choose one with --fnvar-spec-enable");
    return true;
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createFunctionVariantsReader(IdTable &Ids) {
  return std::make_unique<FunctionVariantsReader>(Ids);
}

} // namespace spirv

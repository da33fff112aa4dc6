// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_fp_max_error: how far an operation's result may be from exact.

#include "Extensions/FloatAccuracy/Tables.h"
#include "Reader/Family.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"

namespace spirv {
namespace {

/// Six decimals are what front ends write. A bound that those would change gets
/// the nine digits that tell any two floats apart.
std::string printError(float Ulps) {
  std::string Text = formatv("{0:f6}", Ulps);
  double Printed;
  if (!StringRef(Text).getAsDouble(Printed) && float(Printed) == Ulps)
    return Text;
  return formatv("{0:e8}", Ulps);
}

class FloatAccuracyReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.decorations(Decoration::FPMaxErrorDecorationINTEL);
  }

  void decorateInstruction(Instruction &I, const Decorated &D) override {
    LLVMContext &Ctx = I.getContext();
    std::string Ulps = printError(bit_cast<float>(D[0]));
    if (auto *Call = dyn_cast<CallInst>(&I))
      Call->addFnAttr(Attribute::get(Ctx, MaxErrorAttribute, Ulps));
    else
      I.setMetadata(MaxErrorAttribute,
                    MDNode::get(Ctx, MDString::get(Ctx, Ulps)));
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createFloatAccuracyReader(IdTable &Ids) {
  return std::make_unique<FloatAccuracyReader>(Ids);
}

} // namespace spirv

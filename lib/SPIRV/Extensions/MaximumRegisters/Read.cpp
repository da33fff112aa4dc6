// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// SPV_INTEL_maximum_registers. Its three modes are told apart in metadata by
// their operand: a number, a node around a constant, or a name.

#include "Reader/Kernels.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Metadata.h"

namespace spirv {
namespace {

class MaximumRegistersReader final : public ReaderFamily {
public:
  using ReaderFamily::ReaderFamily;

  void want(Wants &W) override {
    W.anyModuleWith(ExecutionMode::MaximumRegistersIdINTEL);
    W.anyModuleWith(ExecutionMode::NamedMaximumRegistersINTEL);
  }

  bool readMode(Function &Kernel, Inst I) override {
    LLVMContext &Ctx = Kernel.getContext();
    auto Mode = ExecutionMode(I[1]);
    Metadata *Operand = nullptr;
    if (Mode == ExecutionMode::NamedMaximumRegistersINTEL)
      Operand = MDString::get(Ctx, spell(NamedMaximumNumberOfRegisters(I[2])));
    else if (Mode == ExecutionMode::MaximumRegistersIdINTEL)
      if (Constant *Count = ids().findConstant(I[2]))
        Operand = MDNode::get(Ctx, ConstantAsMetadata::get(Count));
    if (Operand)
      listExecutionMode(Kernel, Mode, Operand);
    return Operand;
  }
};

} // namespace

std::unique_ptr<ReaderFamily> createMaximumRegistersReader(IdTable &Ids) {
  return std::make_unique<MaximumRegistersReader>(Ids);
}

} // namespace spirv

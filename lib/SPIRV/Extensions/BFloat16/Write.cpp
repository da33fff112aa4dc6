// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What may be done with a bfloat. SPV_KHR_bfloat16 allows moving and converting
// it, and dot products. SPV_INTEL_bfloat16_arithmetic allows the rest.

#include "Writer/FunctionValues.h"

#include "llvm/IR/Instructions.h"

namespace spirv::writer {
namespace {

class BFloat16Writer final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    Wants.at(Moment::FloatUse, Type::BFloatTyID);
  }

  void noteFloatUse(FunctionValues &Values, const Instruction &I) override {
    const auto *Call = dyn_cast<CallInst>(&I);
    const Function *F = Call ? Call->getCalledFunction() : nullptr;
    if (isa<BinaryOperator, UnaryOperator, FCmpInst>(I) ||
        (F && F->isIntrinsic()))
      Features.require(Capability::BFloat16ArithmeticINTEL);
    else if (F)
      if (const auto &Builtin =
              Values.declarations().callees().of(*F).builtin())
        noteBuiltin(Builtin->Code);
  }

private:
  void noteBuiltin(Opcode Code) {
    if (Code == Op::Dot)
      Features.require(Capability::BFloat16DotProductKHR);
    // These only make or move a number, so they take the extension if they can.
    else if (Code == OpenCLStd::nan || Code.has(Trait::MovesVector))
      Features.prefer(Capability::BFloat16ArithmeticINTEL);
    else if (Code.Set == Kind::OpenCLStd)
      Features.require(Capability::BFloat16ArithmeticINTEL);
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createBFloat16Writer(const Context &C) {
  return std::make_unique<BFloat16Writer>(C);
}

} // namespace spirv::writer

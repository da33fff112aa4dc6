// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What may be done with a bfloat. SPV_KHR_bfloat16 allows moving and converting
// it, and dot products. SPV_INTEL_bfloat16_arithmetic allows the rest.

#include "Writer/Families.h"

#include "llvm/IR/Type.h"

namespace spirv::writer {
namespace {

class BFloat16Writer final : public FamilyWriter {
public:
  using FamilyWriter::FamilyWriter;

  void subscribe(Subscriber &Wants) override {
    // Without the extension, lowering leaves no bfloat.
    if (Features.allows(Extension::SPV_KHR_bfloat16))
      Wants.at(Moment::FloatUse, Type::BFloatTyID);
  }

  void noteFloatUse(Inst I) override {
    Op Code = I.op();
    if (Code == Op::Dot)
      Features.require(Capability::BFloat16DotProductKHR);
    else if (Code == Op::ExtInst)
      noteExtended(OpenCLStd(I[3]));
    else if (isArithmetic(Code) || hasTrait(Code, Trait::Relational))
      Features.require(Capability::BFloat16ArithmeticINTEL);
    else if (hasTrait(Code, Trait::GroupOperation))
      Diags.error(ErrorKind::InvalidInstruction,
                  "no extension allows a bfloat in Op" + spell(Code),
                  "convert it to float, or pass its bits as an i16");
  }

private:
  static bool isArithmetic(Op Code) {
    return is_contained({Op::FNegate, Op::FAdd, Op::FSub, Op::FMul, Op::FDiv,
                         Op::FRem, Op::FMod, Op::VectorTimesScalar, Op::FmaKHR},
                        Code);
  }

  void noteExtended(OpenCLStd Code) {
    // These only make or move a number, so they take the extension if they can.
    if (Code == OpenCLStd::nan || hasTrait(Code, Trait::MovesVector))
      Features.prefer(Capability::BFloat16ArithmeticINTEL);
    else
      Features.require(Capability::BFloat16ArithmeticINTEL);
  }
};

} // namespace

std::unique_ptr<FamilyWriter> createBFloat16Writer(const Context &C) {
  return std::make_unique<BFloat16Writer>(C);
}

} // namespace spirv::writer

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Fast-math flags, contraction, and the capabilities of small floats.

#include "Writer/FloatRules.h"
#include "Mapping/Instructions.h"

#include "llvm/IR/Operator.h"

namespace spirv::writer {

void FloatRules::addFastMathMode(const Instruction &I, Id Result) {
  // Before SPIR-V 1.6, only binary operators take the decoration.
  bool IsBinary = isa<BinaryOperator>(I);
  if (!IsBinary && !Features.allows(Version::SPIRV_1_6))
    return;
  Word Mode = Features.preferBits(Kind::FPFastMathMode,
                                  fastMathMode(I.getFastMathFlags()));
  if (Mode && (IsBinary || Features.prefer(Version::SPIRV_1_6)))
    Out.decorate(Result, Decoration::FPFastMathMode, {Mode});
}

void FloatRules::describe(const Instruction &I, Id Result) {
  if (I.getType()->getScalarType()->isHalfTy())
    Features.require(Capability::Float16);
  Type *Ty = (isa<FCmpInst>(I) ? I.getOperand(0) : &I)->getType();
  for (FamilyWriter *Family :
       Hooks.at(Moment::FloatUse, Ty->getScalarType()->getTypeID()))
    Family->noteFloatUse(Values, I);

  // Whatever is behind a function pointer may have any arithmetic in it.
  if (const auto *Call = dyn_cast<CallInst>(&I))
    ForbidsContraction |= !Call->getCalledFunction() && !Call->isInlineAsm();
  if (!isa<BinaryOperator, UnaryOperator, FCmpInst>(I) ||
      !isa<FPMathOperator>(I))
    return;
  bool Adds =
      I.getOpcode() == Instruction::FAdd || I.getOpcode() == Instruction::FSub;
  ForbidsContraction |= Adds && !I.hasAllowContract();
  addFastMathMode(I, Result);
}

} // namespace spirv::writer

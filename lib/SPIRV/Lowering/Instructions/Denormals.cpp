// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Makes a function that flushes its denormal inputs do so on any device.
//
//   define @f(float %x) denormal_fpenv(preservesign)
//
//   %r = fcmp oeq float %x, 0.0   =>   %bits = bitcast float %x to i32
//                                      %tiny = <the exponent of %bits is 0>
//                                      %flushed = select i1 %tiny, <zero>, %x
//                                      %r = fcmp oeq float %flushed, 0.0
//
// LLVM optimises on the attribute: `fabs(x) < FLT_MIN` becomes the comparison
// above. SPIR-V's DenormFlushToZero is no way to pass it on, because it holds
// for a whole kernel and few OpenCL drivers take it. The attribute's other
// half, about results, only allows flushing, and needs no code.

#include "Lowering/Instructions/Passes.h"
#include "Mapping/Intrinsics.h"
#include "Mapping/Metadata.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

namespace spirv {

Value *flushDenormal(IRBuilderBase &IR, Value *V,
                     DenormalMode::DenormalModeKind Mode) {
  assert((Mode == DenormalMode::PreserveSign ||
          Mode == DenormalMode::PositiveZero) &&
         "the other modes do not flush");
  Type *Ty = V->getType();
  APInt Exponent =
      APFloat::getInf(Ty->getScalarType()->getFltSemantics()).bitcastToAPInt();
  APInt Sign = APInt::getSignMask(Exponent.getBitWidth());
  Value *Bits = castToBits(IR, V);
  // -0 is not denormal, so it keeps its sign in either mode.
  Value *Zero = IR.CreateAnd(Bits, Sign);
  if (Mode == DenormalMode::PositiveZero)
    Zero = IR.CreateSelect(IR.CreateICmpEQ(Bits, Zero), Zero,
                           getZero(Bits->getType()));
  Value *IsTiny = IR.CreateIsNull(IR.CreateAnd(Bits, Exponent));
  return IR.CreateBitCast(IR.CreateSelect(IsTiny, Zero, Bits), Ty);
}

/// Whether the intrinsic computes with its floats, and does not merely move
/// their bits. canonicalize does its own flushing.
static bool isArithmeticIntrinsic(Intrinsic::ID ID) {
  switch (ID) {
  case Intrinsic::copysign:
  case Intrinsic::fabs:
    return false;
  case Intrinsic::fptrunc_round:
  case Intrinsic::frexp:
  case Intrinsic::ldexp:
  case Intrinsic::matrix_multiply:
  case Intrinsic::maximum:
  case Intrinsic::maximumnum:
  case Intrinsic::minimum:
  case Intrinsic::minimumnum:
  case Intrinsic::modf:
  case Intrinsic::powi:
  case Intrinsic::sincos:
  case Intrinsic::sincospi:
  case Intrinsic::vector_partial_reduce_fadd:
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fmaximum:
  case Intrinsic::vector_reduce_fmin:
  case Intrinsic::vector_reduce_fminimum:
  case Intrinsic::vector_reduce_fmul:
    return true;
  default:
    return findRow(MathIntrinsics, &MathIntrinsic::ID, ID);
  }
}

/// Whether a denormal operand may give \p I another result than a zero would.
/// A conversion to an integer gives 0 for both.
static bool isArithmetic(const Instruction &I) {
  unsigned Opcode = I.getOpcode();
  Intrinsic::ID ID = Intrinsic::not_intrinsic;
  if (const auto *VP = dyn_cast<VPIntrinsic>(&I)) {
    Opcode = VP->getFunctionalOpcode().value_or(Opcode);
    ID = VP->getFunctionalIntrinsicID().value_or(ID);
  } else if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    ID = Call->getIntrinsicID();
  }
  return Instruction::isBinaryOp(Opcode) || Opcode == Instruction::FCmp ||
         Opcode == Instruction::FPExt || Opcode == Instruction::FPTrunc ||
         isa<ConstrainedFPIntrinsic>(I) || (ID && isArithmeticIntrinsic(ID));
}

/// A zero and a denormal are on the same side of any larger number.
static bool comparesWithLargeConstant(const Instruction &I) {
  using namespace PatternMatch;
  const APFloat *Bound;
  return isa<FCmpInst>(I) && match(I.getOperand(1), m_APFloat(Bound)) &&
         !Bound->isZero() && !Bound->isDenormal();
}

static void flushInputs(LoweringContext &C, Function &F, bool OnlyComparisons) {
  DenseMap<std::pair<BasicBlock *, Value *>, Value *> Flushed;
  for (Instruction &I : instructions(F)) {
    if (!(OnlyComparisons ? isa<FCmpInst>(I) : isArithmetic(I)) ||
        comparesWithLargeConstant(I))
      continue;
    for (Use &Operand : I.operands()) {
      Type *Ty = Operand->getType();
      if (!Ty->isFPOrFPVectorTy() || isLongFloat(Ty) ||
          isa<SIToFPInst, UIToFPInst>(Operand))
        continue;
      DenormalMode Mode =
          F.getDenormalMode(Ty->getScalarType()->getFltSemantics());
      if (!Mode.inputsAreZero())
        continue;
      Value *&Replacement = Flushed[{I.getParent(), Operand}];
      if (!Replacement) {
        C.IR.SetInsertPoint(&I);
        Replacement = flushDenormal(C.IR, Operand, Mode.Input);
      }
      Operand.set(Replacement);
    }
  }
}

void flushDenormalInputs(LoweringContext &C) {
  for_each(C.M, upgradeDenormalAttributes);
  for (Function &F : C.M)
    if (!F.isDeclaration() &&
        (F.getDenormalMode(APFloat::IEEEsingle()).inputsAreZero() ||
         F.getDenormalMode(APFloat::IEEEdouble()).inputsAreZero()))
      // In OpenCL's languages -cl-denorms-are-zero only allows flushing, for
      // speed. So arithmetic may keep a denormal, but the comparisons may have
      // been rewritten for a device that does not.
      flushInputs(C, F, /*OnlyComparisons=*/sourceOf(C.M).isOpenCL());
  C.IR.ClearInsertionPoint();
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Fast-math flags and contraction.

#include "Writer/FloatRules.h"
#include "Mapping/Instructions.h"
#include "Mapping/Metadata.h"

#include "llvm/IR/Operator.h"

namespace spirv::writer {

/// The mode that `!spirv.Decorations` gives \p I, or zero.
static Word findListedMode(const Instruction &I) {
  if (const MDNode *List = I.getMetadata(DecorationsMD))
    for (const MDOperand &Item : List->operands())
      if (const auto *Node = dyn_cast_or_null<MDNode>(Item);
          integerAt(Node, 0) == Word(Decoration::FPFastMathMode))
        return integerAt(Node, 1).value_or(0);
  return 0;
}

/// LLVM fuses or reorders two operations if both allow it, and SPIR-V if the
/// second does. These are the bits that the operands of \p I do not agree to.
static Word findVetoedBits(const Instruction &I) {
  Word Vetoed = 0;
  for (const Value *Operand : I.operand_values()) {
    // A negation or a widening between the two does not stop a fusion.
    for (unsigned Steps = 0;
         Steps < MaxNesting && isa<UnaryOperator, FPExtInst>(Operand); ++Steps)
      Operand = cast<Instruction>(Operand)->getOperand(0);
    const auto *Before = dyn_cast<BinaryOperator>(Operand);
    if (!Before || !isa<FPMathOperator>(Before))
      continue;
    if (!Before->hasAllowContract())
      Vetoed |= ContractionBits;
    if (!Before->hasAllowReassoc())
      Vetoed |=
          Word(FPFastMathMode::AllowReassoc) | FPFastMathMode::AllowTransform;
  }
  return Vetoed;
}

void FloatRules::addFastMathMode(const Instruction &I, Id Result) {
  Word Mode = fastMathMode(I.getFastMathFlags());
  if (FastMath.hasDefaults()) {
    Mode = Mode ? FastMath.spell(Mode) & ~findVetoedBits(I)
                : FastMath.spell(findListedMode(I));
    if (!Mode && !FastMath.decoratesStrictCode())
      return;
    Features.require(Capability::FloatControls2);
    Out.decorate(Result, Decoration::FPFastMathMode, {Mode});
    return;
  }
  // Without the extension or SPIR-V 1.6, only binary operators take a mode.
  bool IsBinary = isa<BinaryOperator>(I);
  if (!Mode || isa<CallInst>(I) ||
      (!IsBinary && !Features.allows(Version::SPIRV_1_6)))
    return;
  Mode = Features.preferBits(Kind::FPFastMathMode, Mode & ~findVetoedBits(I));
  if (Mode && (IsBinary || Features.prefer(Version::SPIRV_1_6)))
    Out.decorate(Result, Decoration::FPFastMathMode, {Mode});
}

void FloatRules::tellFamilies(const Instruction &I, ArrayRef<Word> Written) {
  for (auto [TypeID, Family] : Hooks.all(Moment::FloatUse)) {
    auto IsOfType = [Wanted = TypeID](const Value *V) {
      return Word(V->getType()->getScalarType()->getTypeID()) == Wanted;
    };
    // Only these two do something with a float, and may give another type.
    if (IsOfType(&I) ||
        (isa<CallInst, FCmpInst>(I) && any_of(I.operand_values(), IsOfType)))
      for (Inst User : instructionsIn(Written))
        Family->noteFloatUse(User);
  }
}

void FloatRules::describe(const Instruction &I, ArrayRef<Word> Written,
                          Inst Result) {
  const auto *Call = dyn_cast<CallInst>(&I);
  // LLVM's own test is a long one.
  bool HasFlags = isa<BinaryOperator>(I) ? I.getType()->isFPOrFPVectorTy()
                                         : isa<FPMathOperator>(I);
  if (!Call && !HasFlags)
    return;
  tellFamilies(I, Written);
  // Whatever is behind a function pointer may have any arithmetic in it.
  if (Call && !Call->getCalledFunction() && !Call->isInlineAsm())
    Seen.StrictSum = true;

  // The opcode tells what is done, since a builtin or an intrinsic may be
  // arithmetic too. One on matrices can have no flags, and is strict.
  Op Code = Result.op();
  bool Adds = Code == Op::FAdd || Code == Op::FSub;
  bool Multiplies = Code == Op::FMul || Code == Op::FDiv ||
                    Code == Op::VectorTimesScalar ||
                    Code == Op::MatrixTimesScalar;
  FastMathFlags Flags = HasFlags ? I.getFastMathFlags() : FastMathFlags();
  bool IsStrict = !Flags.allowContract();
  Seen.Sum |= Adds;
  Seen.StrictSum |= Adds && IsStrict;
  Seen.StrictProduct |= Multiplies && IsStrict;
  // With no flags and no default to keep off, there is no mode to give.
  if (Flags.none() && !FastMath.hasDefaults())
    return;
  bool TakesMode = Adds || Multiplies ||
                   isa<BinaryOperator, UnaryOperator, FCmpInst>(I) ||
                   (FastMath.replacesOldModes() &&
                    (Code == Op::FunctionCall || Code == Op::ExtInst));
  if (HasFlags && TakesMode)
    addFastMathMode(I, Result.result());
  else if (HasFlags && Code == Op::ExtInst && !FastMath.hasDefaults())
    if (Word Mode = fastMathMode(Flags))
      FastMath.offerForBuiltin(Result.result(), Mode & ~findVetoedBits(I));
}

} // namespace spirv::writer

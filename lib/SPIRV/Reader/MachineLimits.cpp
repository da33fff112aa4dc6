// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// For SPIR, a rounding mode is metadata that the driver reads. No back end
// reads that, and LLVM's own arithmetic always rounds to nearest.

#include "Reader/MachineLimits.h"

namespace spirv {

static void refuse(ReadContext &C, const Twine &What, const Twine &WayOut) {
  C.diagnostics().error(
      ErrorKind::InvalidTargetTriple,
      "IR for '" + C.target().Triple + "' cannot have " + What, WayOut);
}

/// Whether the execution mode \p Mode changes how floats are computed, in a way
/// that no attribute of a function says.
static bool isLostFloatMode(ExecutionMode Mode) {
  return findEntry(Mode) && hasTrait(Mode, Trait::PerFloatWidth) &&
         !is_contained({ExecutionMode::DenormPreserve,
                        ExecutionMode::DenormFlushToZero,
                        ExecutionMode::SignedZeroInfNanPreserve,
                        ExecutionMode::RoundingModeRTE},
                       Mode);
}

/// The rounding, other than to nearest, that the OpDecorate \p I asks for. A
/// conversion does not count, since its builtin's name says how it rounds.
static std::optional<FPRoundingMode> findLostRounding(const ParsedModule &In,
                                                      Inst I) {
  const Entry *E = findEntry(Decoration(I[1]));
  Op Target = In.definition(I[0]).op();
  if (!E || Target == Op::Nop || hasTrait(Target, Trait::Conversion))
    return std::nullopt;
  for (auto [Operand, Value] : zip(E->operands(), I.from(2)))
    if (Operand.K == Kind::FPRoundingMode &&
        FPRoundingMode(Value) != FPRoundingMode::RTE)
      return FPRoundingMode(Value);
  return std::nullopt;
}

static bool takesBlock(Op Code) {
  return Code == Op::EnqueueKernel || Code == Op::GetKernelWorkGroupSize ||
         Code == Op::GetKernelPreferredWorkGroupSizeMultiple ||
         Code == Op::GetKernelNDrangeMaxSubGroupSize ||
         Code == Op::GetKernelNDrangeSubGroupCount;
}

void checkMachineLimits(ReadContext &C) {
  if (!C.target().IsMachine)
    return;
  if (C.target().Rules.EnqueuesByHandle && C.index().usesAny<Op>(takesBlock))
    return refuse(C,
                  "device-side enqueue, for which its runtime needs a handle "
                  "to each block's kernel",
                  "enqueue the kernel from the host, or read it for SPIR");
  constexpr StringLiteral WayOut =
      "round to nearest, or read it for SPIR, where the mode is metadata";
  for (Inst I : C.input().instructions()) {
    if (I.op() == Op::Function)
      return;
    if (I.op() == Op::ExecutionMode && isLostFloatMode(ExecutionMode(I[1])))
      refuse(C, "the execution mode " + spell(ExecutionMode(I[1])), WayOut);
    else if (I.op() == Op::Decorate)
      if (std::optional<FPRoundingMode> Mode = findLostRounding(C.input(), I))
        refuse(C, "arithmetic with the rounding mode " + spell(*Mode), WayOut);
    if (C.failedAt(I))
      return;
  }
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Finds a module's default fast-math modes.

#include "Writer/FastMath.h"
#include "Mapping/Metadata.h"

#include "llvm/IR/Module.h"

namespace spirv::writer {

FastMathPolicy::FastMathPolicy(const Context &C)
    : Context(C),
      ReplacesOldModes(Features.isNamed(Extension::SPV_KHR_float_controls2) &&
                       Features.allows(Version::SPIRV_1_2)),
      HasDefaults(ReplacesOldModes),
      NeverContracts(Opts.getFPContractMode() == SPIRV::FPContractMode::Off) {
  const NamedMDNode *List = M.getNamedMetadata(ExecutionModeMD);
  if (!List || !Features.allows(ExecutionMode::FPFastMathDefault))
    return;
  // Each is `!{kernel, mode, operands...}`, and a default's are a type and
  // bits.
  for (const MDNode *Node : List->operands()) {
    if (integerAt(Node, 1) == Word(ExecutionMode::FPFastMathDefault)) {
      HasDefaults = true;
      DefaultsAllowAny |= integerAt(Node, 3) != 0;
    }
  }
}

Word FastMathPolicy::spell(Word Mode) const {
  constexpr Word Reorders =
      Word(FPFastMathMode::AllowContract) | FPFastMathMode::AllowReassoc;
  constexpr Word Everything = Reorders | FPFastMathMode::AllowTransform |
                              FPFastMathMode::NotNaN | FPFastMathMode::NotInf |
                              FPFastMathMode::NSZ | FPFastMathMode::AllowRecip;
  if (!HasDefaults)
    return Mode;
  if (Mode & FPFastMathMode::Fast)
    Mode = Everything;
  if (Mode & FPFastMathMode::AllowTransform)
    Mode |= Reorders;
  return NeverContracts ? Mode & ~ContractionBits : Mode;
}

void FastMathPolicy::writeBuiltinModes() {
  if (Features.version() < Version::SPIRV_1_6)
    return;
  for (auto [Result, Mode] : BuiltinModes)
    if (Word Allowed = Features.preferBits(Kind::FPFastMathMode, Mode))
      Out.decorate(Result, Decoration::FPFastMathMode, {Allowed});
}

} // namespace spirv::writer

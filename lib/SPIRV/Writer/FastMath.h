// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Which fast-math modes a module may write.
//
// Under SPV_KHR_float_controls2, a kernel may give each type of float a default
// mode. That changes the rules for all the code that the kernel reaches: the
// Fast bit is not allowed, nor is the ContractionOff mode, and an instruction
// with no decoration takes the default. Functions are shared between kernels,
// so one such kernel sets the rules for the whole module.

#ifndef LLVM_SPIRV_WRITER_FASTMATH_H
#define LLVM_SPIRV_WRITER_FASTMATH_H

#include "Writer/Context.h"

namespace spirv::writer {

/// The bits that let an instruction be fused with those before it.
constexpr Word ContractionBits =
    Word(FPFastMathMode::AllowContract) | FPFastMathMode::AllowTransform;

class FastMathPolicy : Context {
public:
  explicit FastMathPolicy(const Context &C);

  /// Whether the user has named the extension. Then a default takes the place
  /// of the two modes that it deprecates.
  bool replacesOldModes() const { return ReplacesOldModes; }
  /// Whether any kernel may have a default.
  bool hasDefaults() const { return HasDefaults; }
  /// Whether an instruction with no flags must say so, to keep off a default.
  bool decoratesStrictCode() const { return DefaultsAllowAny; }
  /// \p Mode in the form that this module may have it.
  Word spell(Word Mode) const;

  /// Notes the mode of an instruction of OpenCL.std. It may have one only from
  /// SPIR-V 1.6 on, and a hint is no reason to ask a driver for that version.
  void offerForBuiltin(Id Result, Word Mode) {
    BuiltinModes.push_back({Result, Mode});
  }
  /// Writes those modes, if the finished code has the version anyway.
  void writeBuiltinModes();

private:
  const bool ReplacesOldModes;
  bool HasDefaults, DefaultsAllowAny = false;
  /// Whether the options ask for ContractionOff outright.
  bool NeverContracts;
  SmallVector<std::pair<Id, Word>, 0> BuiltinModes;
};

} // namespace spirv::writer

#endif

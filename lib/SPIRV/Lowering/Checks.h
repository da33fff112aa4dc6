// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Checks the IR after each pass of lowering, so that a fault is blamed on the
// pass that made it. It runs in a build with assertions, and when
// --spirv-verify-regularize-passes asks.

#ifndef LLVM_SPIRV_LOWERING_CHECKS_H
#define LLVM_SPIRV_LOWERING_CHECKS_H

#include "Lowering/Context.h"

namespace spirv {

class PassChecker {
public:
  /// Verifies the input. Nothing is checked later if that is already invalid.
  explicit PassChecker(LoweringContext &C);

  /// Runs LLVM's verifier.
  void checkPass(const LoweringPass &Pass);
  /// Compares the cached survey with a fresh one. Every earlier pass must have
  /// run.
  void checkSurvey();
  /// Checks the postconditions of \p Ended, and of each stage before it.
  void checkStage(Stage Ended);

private:
  void report(const Twine &Fault);

  LoweringContext &C;
  bool IsInputValid;
  StringRef LastPass;
  /// For each flaw, the pass that has removed it, or null.
  std::array<const LoweringPass *, NumFlaws> Removers = {};
};

} // namespace spirv

#endif

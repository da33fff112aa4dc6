// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The translation of one input, from its file to its output's.

#ifndef LLVM_SPIRV_TOOLS_JOB_H
#define LLVM_SPIRV_TOOLS_JOB_H

#include "CommandLine.h"

#include <chrono>

namespace spirv {

enum class Phase { Input, Verify, Lower, Write, Read, Validate, Output };
constexpr StringLiteral PhaseNames[] = {
    "read input", "verify", "lower", "write", "read", "validate", "output"};
using Clock = std::chrono::steady_clock;

/// A job prints nothing, so jobs may run on any threads.
struct Job {
  std::string Input, Output;

  /// Empty unless the job failed. A failure need not have a kind.
  std::string Failure;
  std::optional<ErrorKind> Kind;
  std::string WayOut, Warning;
  Clock::duration Times[std::size(PhaseNames)] = {};

  StringRef name() const { return Input == "-" ? "<stdin>" : StringRef(Input); }
  void run(const Command &C);
};

/// Sets LLVM's global state. Call it once, before any job.
void prepareForJobs();

} // namespace spirv

#endif

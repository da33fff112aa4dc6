// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The translation of one input, from its file to its output's.

#ifndef LLVM_SPIRV_TOOLS_JOB_H
#define LLVM_SPIRV_TOOLS_JOB_H

#include "CommandLine.h"

#include <chrono>

namespace command {

/// What --time-report tells apart: the library's phases, and the command's.
enum class Stage { Input, Verify, Lower, Write, Read, Validate, Output };
constexpr StringLiteral StageNames[] = {
    "read input", "verify", "lower", "write", "read", "validate", "output"};
using Clock = std::chrono::steady_clock;

/// A job prints nothing and keeps how it went, so jobs may run on any threads.
struct Job {
  std::string Input, Output;

  std::optional<Failure> Failed;
  std::vector<SPIRV::Diagnostic> Warnings;
  /// What --spirv-print-after and its like have asked to see.
  std::string Trace;
  Clock::duration Times[std::size(StageNames)] = {};

  StringRef name() const { return Input == "-" ? "<stdin>" : StringRef(Input); }
  void run(const Request &R);
};

/// Sets LLVM's global state. Call it once, before the command line is parsed.
void prepareLLVM();

} // namespace command

#endif

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the command says on standard error, in colour on a terminal.

#ifndef LLVM_SPIRV_TOOLS_CONSOLE_H
#define LLVM_SPIRV_TOOLS_CONSOLE_H

#include "Job.h"

namespace command {

/// These two are about the command as a whole, not about one input.
void printError(const Failure &F);
void printNote(StringRef Note);

/// Prints the warnings and the failure of \p J, if it has any. Scripts expect a
/// lone job's error to start with its kind, so the input's name is left off
/// that unless \p OneOfMany.
void printOutcome(const Job &J, bool OneOfMany);

/// On a terminal, shows \p Text on a line that the next call replaces.
void showProgress(const Twine &Text);

/// Prints the time of each stage, summed over \p Jobs.
void printTimes(ArrayRef<Job> Jobs, Clock::duration Elapsed);

} // namespace command

#endif

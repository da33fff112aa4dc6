// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// What the command says on standard error.

#ifndef LLVM_SPIRV_TOOLS_CONSOLE_H
#define LLVM_SPIRV_TOOLS_CONSOLE_H

#include "Job.h"

namespace spirv {

/// Prints a message and a newline, in colour on a terminal.
void say(const Twine &Message);

/// Prints what went wrong, if anything. Scripts expect a lone job's error to
/// start with its kind, so the input's name is left off unless \p OneOfMany.
void sayOutcome(const Job &J, bool OneOfMany);

/// On a terminal, shows \p Text on a line that the next call replaces.
void showProgress(const Twine &Text);

void sayTimes(ArrayRef<Job> Jobs, Clock::duration Elapsed);

} // namespace spirv

#endif

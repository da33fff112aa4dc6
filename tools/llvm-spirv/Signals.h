// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Ends the command on a signal without leaving a temporary file.
//
// LLVM's handler removes the files that have been registered with it. That is
// not enough: a file exists for a moment before it is registered, and in a
// batch the other threads go on making files while the handler runs.

#ifndef LLVM_SPIRV_TOOLS_SIGNALS_H
#define LLVM_SPIRV_TOOLS_SIGNALS_H

namespace command {

/// Installs LLVM's signal handlers, and then the command's own for the signals
/// that ask a process to end. One that was ignored, as under nohup, stays so.
void installSignalHandlers();

/// While any of these exists, a signal that would end the process waits. Once
/// such a signal has come, the constructor never returns. So they must not
/// nest, and what one covers must be short.
class DeferTermination {
public:
  DeferTermination();
  DeferTermination(const DeferTermination &) = delete;
  DeferTermination &operator=(const DeferTermination &) = delete;
  ~DeferTermination();
};

} // namespace command

#endif

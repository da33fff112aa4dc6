// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Signals.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Signals.h"

#include <atomic>
#include <csignal>
#include <thread>

namespace command {

constexpr int TerminatingSignals[] = {
    SIGINT, SIGTERM,
#ifndef _WIN32
    SIGHUP, SIGPIPE, SIGQUIT,
#endif
};

/// The low byte is the signal that is waiting, or zero. The rest counts the
/// DeferTermination objects. A signal handler can take no lock, so both are in
/// one word.
static std::atomic<unsigned> State;
constexpr unsigned SignalMask = 0xFF, OneDeferral = SignalMask + 1;

/// Ends the process by \p Signal itself, so that its parent sees the cause.
static void endProcess(int Signal) {
  llvm::sys::RunInterruptHandlers();
  std::signal(Signal, SIG_DFL);
  std::raise(Signal);
}

static void onSignal(int Signal) {
  unsigned Before = State;
  do {
    if (Before & SignalMask)
      return;
  } while (!State.compare_exchange_weak(Before, Before | Signal));
  if (!Before)
    endProcess(Signal);
}

void installSignalHandlers() {
  void (*Inherited[std::size(TerminatingSignals)])(int);
  for (auto [Signal, Handler] : llvm::zip(TerminatingSignals, Inherited))
    Handler = std::signal(Signal, onSignal);
  // LLVM would otherwise install its handlers when the first file is written,
  // and displace these and those for crash recovery.
  llvm::sys::SetInterruptFunction(nullptr);
  for (auto [Signal, Handler] : llvm::zip(TerminatingSignals, Inherited))
    std::signal(Signal, Handler == SIG_IGN ? SIG_IGN : onSignal);
}

DeferTermination::DeferTermination() {
  unsigned Before = State;
  do {
    // Another thread is about to end the process.
    while (Before & SignalMask)
      std::this_thread::sleep_for(std::chrono::seconds(1));
  } while (!State.compare_exchange_weak(Before, Before + OneDeferral));
}

DeferTermination::~DeferTermination() {
  unsigned After = State -= OneDeferral;
  if (After && After <= SignalMask)
    endProcess(int(After));
}

} // namespace command

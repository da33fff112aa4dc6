// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Console.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace spirv {

static bool hasColors() {
  return sys::Process::StandardErrHasColors() &&
         sys::Process::GetEnv("NO_COLOR").value_or("").empty();
}

void say(const Twine &Message) {
  // Messages quote the input, which must not drive the terminal.
  std::string Text = Message.str();
  for (char &C : Text)
    if (uint8_t(C) < ' ' && C != '\n' && C != '\t')
      C = '?';
  raw_ostream &OS = errs();
  OS.enable_colors(hasColors());
  bool First = true;
  for (StringRef Line : split(Text, '\n')) {
    // Prints through the first Label, if there is one, with that in Color.
    auto Mark = [&](StringRef Label, raw_ostream::Colors Color) {
      size_t At = Line.find(Label);
      if (At == StringRef::npos)
        return false;
      OS.changeColor(raw_ostream::SAVEDCOLOR, true) << Line.take_front(At);
      OS.changeColor(Color, true) << Label;
      OS.resetColor();
      Line = Line.drop_front(At + Label.size());
      return true;
    };
    if (Line.ltrim().starts_with_insensitive("note:"))
      Mark(Line.ltrim().take_front(5), raw_ostream::CYAN);
    else if (First && !Mark("error:", raw_ostream::RED) &&
             !Mark("warning:", raw_ostream::MAGENTA))
      Mark(Line.take_front(Line.find(':') + 1), raw_ostream::RED);
    OS << Line << '\n';
    First = false;
  }
}

void sayOutcome(const Job &J, bool OneOfMany) {
  if (!J.Warning.empty())
    say(J.name() + ": warning: " + J.Warning);
  if (J.Failure.empty())
    return;
  std::string Prefix = (J.name() + ":").str();
  StringRef Line = StringRef(J.Failure).split('\n').first;
  bool HasPosition = Line.contains(": error: ");
  if ((J.Kind && !OneOfMany) || (HasPosition && Line.starts_with(Prefix)))
    Prefix.clear();
  else
    Prefix += HasPosition ? " " : " error: ";
  say(Prefix + J.Failure + (J.WayOut.empty() ? "" : "\n  note: ") + J.WayOut);
}

void showProgress(const Twine &Text) {
  if (sys::Process::StandardErrHasColors())
    errs() << ("\r\x1B[K" + Text).str();
}

void sayTimes(ArrayRef<Job> Jobs, Clock::duration Elapsed) {
  auto Row = [](StringRef Name, Clock::duration Time) {
    errs() << left_justify(Name, 10)
           << format("%12.3f ms\n",
                     std::chrono::duration<double, std::milli>(Time).count());
  };
  for (auto [Index, Name] : enumerate(PhaseNames)) {
    Clock::duration Sum = {};
    for (const Job &J : Jobs)
      Sum += J.Times[Index];
    if (Sum.count())
      Row(Name, Sum);
  }
  Row("elapsed", Elapsed);
}

} // namespace spirv

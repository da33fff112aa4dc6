// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Console.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace command {

constexpr StringLiteral ProgramName = "llvm-spirv";

/// Messages quote the input, which must not drive the terminal.
static void printText(const Twine &Text) {
  std::string Safe = Text.str();
  for (char &C : Safe)
    if (uint8_t(C) < ' ' && C != '\n' && C != '\t')
      C = '?';
  errs() << Safe;
}

/// Prints \p Before in bold, and then \p Label in \p Color.
static void printLabel(const Twine &Before, const Twine &Label,
                       raw_ostream::Colors Color) {
  raw_ostream &OS = errs();
  OS.enable_colors(sys::Process::StandardErrHasColors() &&
                   sys::Process::GetEnv("NO_COLOR").value_or("").empty());
  OS.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
  printText(Before);
  OS.changeColor(Color, /*Bold=*/true) << Label;
  OS.resetColor();
}

/// Prints the message of \p What, without its first \p Skipped characters, then
/// its place and its note.
static void printBody(SPIRV::Diagnostic What, size_t Skipped = 0) {
  std::string Note = std::exchange(What.Note, "");
  What.Position.clear();
  printText(StringRef(What.str()).drop_front(Skipped) + "\n");
  if (Note.empty())
    return;
  printLabel("  ", "note:", raw_ostream::CYAN);
  printText(" " + Note + "\n");
}

/// Prints "Origin: error: " and the rest.
static void printErrorOf(const Twine &Origin, const Failure &F) {
  printLabel(Origin + ": ", "error:", raw_ostream::RED);
  errs() << ' ';
  printBody(F.What);
}

void printError(const Failure &F) { printErrorOf(ProgramName, F); }

void printNote(StringRef Note) {
  printLabel(ProgramName + ": ", "note:", raw_ostream::CYAN);
  printText(" " + Note + "\n");
}

void printOutcome(const Job &J, bool OneOfMany) {
  printText(J.Trace);
  for (const SPIRV::Diagnostic &Warning : J.Warnings) {
    printLabel(J.name() + ": ", "warning:", raw_ostream::MAGENTA);
    errs() << ' ';
    printBody(Warning);
  }
  if (!J.Failed)
    return;
  const Failure &F = *J.Failed;
  StringRef Position = F.What.Position;
  if (!Position.empty()) {
    // The position is in the source, or in an input that is text.
    bool NamesInput = Position.starts_with((J.name() + ":").str());
    if (OneOfMany && !NamesInput)
      return printErrorOf(J.name() + ": " + Position, F);
    return printErrorOf(Position, F);
  }
  if (OneOfMany || !F.hasKind())
    return printErrorOf(J.name(), F);
  // The message starts with its kind, which stands in place of "error:".
  StringRef Kind = SPIRV::getKindName(F.What.Kind);
  printLabel("", Kind + ":", raw_ostream::RED);
  printBody(F.What, Kind.size() + 1);
}

void showProgress(const Twine &Text) {
  // Goes to the start of the line, and erases it.
  if (sys::Process::StandardErrHasColors())
    errs() << ("\r\x1B[K" + Text).str();
}

void printTimes(ArrayRef<Job> Jobs, Clock::duration Elapsed) {
  auto PrintRow = [](StringRef Name, Clock::duration Time) {
    errs() << left_justify(Name, 10)
           << format("%12.3f ms\n",
                     std::chrono::duration<double, std::milli>(Time).count());
  };
  for (auto [Index, Name] : enumerate(StageNames)) {
    Clock::duration Sum = {};
    for (const Job &J : Jobs)
      Sum += J.Times[Index];
    if (Sum.count())
      PrintRow(Name, Sum);
  }
  PrintRow("elapsed", Elapsed);
}

} // namespace command

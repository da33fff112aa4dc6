// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The llvm-spirv command: makes a job of each input, and runs them.

#include "Console.h"
#include "Files.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

using namespace spirv;

static StringRef suffixFor(const Command &C) {
  switch (C.Does) {
  case Action::Read:
    return C.TextIR ? ".ll" : ".bc";
  case Action::Regularize:
    return C.TextIR ? ".regularized.ll" : ".regularized.bc";
  case Action::ListSpecConstants:
  case Action::Report:
  case Action::ListKernels:
    return ".txt";
  case Action::ToText:
    return ".spt";
  default:
    return C.Does == Action::Write && C.Text ? ".spt" : ".spv";
  }
}

static std::string outputFor(const Command &C, StringRef Input) {
  if (!C.Output.empty())
    return C.Output;
  StringRef Suffix = suffixFor(C);
  if (C.OutputDir.empty() && (Input == "-" || Suffix == ".txt"))
    return "-";
  SmallString<128> Path = Input.drop_back(sys::path::extension(Input).size());
  if (!C.OutputDir.empty())
    sys::path::append(Path = C.OutputDir, sys::path::stem(Input));
  return (Path + Suffix).str();
}

/// Refuses jobs whose results would depend on their order, then makes the
/// folder.
static Error prepareFolder(StringRef Folder, ArrayRef<Job> Jobs) {
  std::map<sys::fs::UniqueID, StringRef> Inputs;
  sys::fs::UniqueID File;
  for (const Job &J : Jobs)
    if (!sys::fs::getUniqueID(J.Input, File))
      Inputs[File] = J.Input;
  StringMap<StringRef> Sources;
  for (const Job &J : Jobs) {
    if (auto [It, New] = Sources.try_emplace(J.Output, J.Input); !New)
      return createStringError(
          "'" + It->second + "' and '" + J.Input +
          "' would both be written to '" + J.Output +
          "'\n  note: rename one, or give each a run and a folder of its own");
    if (!sys::fs::getUniqueID(J.Output, File) && Inputs.count(File))
      return createStringError("The output for '" + J.Input +
                               "' would replace the input '" + Inputs[File] +
                               "'\n  note: choose another --output-dir");
  }
  std::error_code Failure = sys::fs::create_directories(
      Folder, /*IgnoreExisting=*/true, sys::fs::all_all);
  if (!Failure && !sys::fs::is_directory(Folder))
    Failure = std::make_error_code(std::errc::not_a_directory);
  if (Failure)
    return createStringError("Cannot make the folder '" + Folder +
                             "': " + Failure.message());
  return Error::success();
}

/// Reports in the order of the inputs, whichever finishes first.
static void runInParallel(const Command &C, MutableArrayRef<Job> Jobs) {
  DefaultThreadPool Pool(hardware_concurrency(C.Threads));
  std::vector<std::shared_future<void>> Ends;
  for (Job &J : Jobs)
    Ends.push_back(Pool.async([&] { J.run(C); }));
  size_t Failed = 0;
  for (auto [Index, J] : enumerate(Jobs)) {
    showProgress("[" + Twine(Index) + "/" + Twine(Jobs.size()) + "]");
    Ends[Index].wait();
    showProgress("");
    sayOutcome(J, /*OneOfMany=*/true);
    Failed += !J.Failure.empty();
  }
  if (Failed)
    say("llvm-spirv: error: " + Twine(Failed) + " of " + Twine(Jobs.size()) +
        " inputs failed");
}

/// The output of an action that takes no input.
static std::string information(Action Does) {
  if (Does == Action::Help)
    return helpText();
  if (Does == Action::ShowVersion)
    return "llvm-spirv " LLVM_SPIRV_VERSION ", an independent translator\n"
           "  LLVM version " LLVM_VERSION_STRING "\n";
  std::string Text;
  for (Extension Ext : allExtensions())
    (Text += nameOf(Ext)) += '\n';
  return Text;
}

/// Leaves in \p Jobs how each went.
static Error run(ArrayRef<const char *> Args, std::vector<Job> &Jobs) {
  Clock::time_point Start = Clock::now();
  Expected<Command> C = parseCommandLine(Args);
  if (!C)
    return C.takeError();
  for (const std::string &Note : C->Notes)
    say(Note);
  if (C->Does >= Action::ListExtensions)
    return writeFile("-", information(C->Does));

  for (const std::string &Input : C->Inputs) {
    Jobs.emplace_back().Input = Input;
    Jobs.back().Output = outputFor(*C, Input);
  }
  if (!C->OutputDir.empty())
    if (Error E = prepareFolder(C->OutputDir, Jobs))
      return E;
  prepareForJobs();
  if (Jobs.size() > 1) {
    runInParallel(*C, Jobs);
  } else {
    Jobs[0].run(*C);
    sayOutcome(Jobs[0], /*OneOfMany=*/false);
  }
  if (C->TimeReport)
    sayTimes(Jobs, Clock::now() - Start);
  return Error::success();
}

int main(int Argc, const char **Argv) {
  std::vector<Job> Jobs;
  if (Error E = run(ArrayRef(Argv, Argc).drop_front(), Jobs)) {
    say("llvm-spirv: error: " + toString(std::move(E)));
    return 1;
  }
  for (const Job &J : Jobs)
    if (!J.Failure.empty())
      return J.Kind ? int(*J.Kind) : 1;
  return 0;
}

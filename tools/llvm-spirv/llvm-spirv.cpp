// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The llvm-spirv command: makes a job of each input, and runs them.

#include "Console.h"
#include "Files.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/ThreadPool.h"

using namespace command;

/// What replaces the suffix of an input in its output's name.
static StringRef suffixFor(const Request &R) {
  switch (R.Task) {
  case Action::Read:
    return R.WritesTextIR ? ".ll" : ".bc";
  case Action::Lower:
    return R.WritesTextIR ? ".regularized.ll" : ".regularized.bc";
  case Action::ListSpecConstants:
  case Action::Report:
  case Action::ListKernels:
  case Action::ListSymbols:
    return ".txt";
  case Action::ToText:
    return ".spt";
  default:
    return R.Task == Action::Write && R.WritesSpt ? ".spt" : ".spv";
  }
}

static std::string outputFor(const Request &R, StringRef Input) {
  if (!R.Output.empty())
    return R.Output;
  StringRef Suffix = suffixFor(R);
  // A report is for a person or a pipe, unless there may be many.
  if (R.OutputDir.empty() && (Input == "-" || Suffix == ".txt"))
    return "-";
  SmallString<128> Path = Input.drop_back(sys::path::extension(Input).size());
  if (!R.OutputDir.empty())
    sys::path::append(Path = R.OutputDir, sys::path::stem(Input));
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
      return fail("'" + It->second + "' and '" + J.Input +
                      "' would both be written to '" + J.Output + "'",
                  "rename one, or give each a run and a folder of its own");
    if (!sys::fs::getUniqueID(J.Output, File) && Inputs.count(File))
      return fail("the output for '" + J.Input + "' would replace the input '" +
                      Inputs[File] + "'",
                  "choose another --output-dir");
  }
  std::error_code Result = sys::fs::create_directories(
      Folder, /*IgnoreExisting=*/true, sys::fs::all_all);
  if (!Result && !sys::fs::is_directory(Folder))
    Result = std::make_error_code(std::errc::not_a_directory);
  if (Result)
    return fail("cannot make the folder '" + Folder + "': " + Result.message());
  return Error::success();
}

/// Reports in the order of the inputs, whichever finishes first.
static void runInParallel(const Request &R, MutableArrayRef<Job> Jobs) {
  DefaultThreadPool Pool(hardware_concurrency(R.Threads));
  std::vector<std::shared_future<void>> Ends;
  for (Job &J : Jobs)
    Ends.push_back(Pool.async([&] { J.run(R); }));
  size_t NumFailed = 0;
  for (auto [Index, J] : enumerate(Jobs)) {
    showProgress("[" + Twine(Index) + "/" + Twine(Jobs.size()) + "]");
    Ends[Index].wait();
    showProgress("");
    printOutcome(J, /*OneOfMany=*/true);
    NumFailed += J.Failed.has_value();
  }
  if (NumFailed)
    printError(takeFailure(fail(Twine(NumFailed) + " of " + Twine(Jobs.size()) +
                                " inputs failed")));
}

/// Gives the exit status, or an error that is about no one input.
static Expected<int> run(ArrayRef<const char *> Args) {
  Clock::time_point Start = Clock::now();
  prepareLLVM();
  std::optional<Request> R;
  if (Error E = parseCommandLine(Args).moveInto(R))
    return std::move(E);
  if (!R)
    return 1;
  if (R->Task == Action::Inform) {
    if (Error E = writeFile("-", R->Information))
      return std::move(E);
    return 0;
  }
  for (const std::string &Note : R->Notes)
    printNote(Note);

  std::vector<Job> Jobs;
  for (const std::string &Input : R->Inputs) {
    Jobs.emplace_back().Input = Input;
    Jobs.back().Output = outputFor(*R, Input);
  }
  if (!R->OutputDir.empty())
    if (Error E = prepareFolder(R->OutputDir, Jobs))
      return std::move(E);
  if (Jobs.size() > 1) {
    runInParallel(*R, Jobs);
  } else {
    Jobs[0].run(*R);
    printOutcome(Jobs[0], /*OneOfMany=*/false);
  }
  if (R->ReportsTimes)
    printTimes(Jobs, Clock::now() - Start);
  for (const Job &J : Jobs)
    if (J.Failed)
      return J.Failed->ExitStatus;
  return 0;
}

int main(int Argc, const char **Argv) {
#ifdef _WIN32
  // Makes the arguments UTF-8, as LLVM's paths are.
  InitLLVM Init(Argc, Argv);
#endif
  Expected<int> Status = run(ArrayRef(Argv, Argc));
  if (Status)
    return *Status;
  printError(takeFailure(Status.takeError()));
  return 1;
}

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// llvm-spirv-stopwatch SUBJECT RUNS FILE [--trip]
//
// Prints the least time, in milliseconds, that SUBJECT takes to translate
// FILE, which is bitcode or SPIR-V. SUBJECT is one of:
//
//   ours      this library, through the Khronos API
//   c++, c    this library, through its own API in that language
//   bitcode   LLVM's own writer or reader, on the same module
//   PATH      a Khronos library
//
// With --trip, SUBJECT writes the bitcode as SPIR-V and reads that back. This
// prints the bytes of SPIR-V, the instructions that came back, and the least
// time to read them and to optimise them as `opt -O2` does.

#include "LLVMSPIRVC.h"
#include "LLVMSPIRVLib.h"
#include "LLVMSPIRVTranslator.h"

#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/MemoryBuffer.h"

#include <chrono>
#include <sstream>

using namespace llvm;

namespace {

ExitOnError OrExit("llvm-spirv-stopwatch: ");

void check(bool Holds, const std::string &Why) {
  if (!Holds)
    OrExit(createStringError(Why));
}

/// The forms that take no options are called in the same way in both libraries.
/// They allow every extension.
struct Library {
  bool (*Write)(Module *, std::ostream &, std::string &) = writeSpirv;
  bool (*Read)(LLVMContext &, std::istream &, Module *&,
               std::string &) = readSpirv;

  void load(const char *Path) {
    std::string Why;
    auto Loaded = sys::DynamicLibrary::getPermanentLibrary(Path, &Why);
    check(Loaded.isValid(), Why);
    auto Find = [&](auto &Function, std::string Name) {
      Name += "RNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE";
      void *Address = Loaded.getAddressOfSymbol(Name.c_str());
      check(Address, "the library has no " + Name);
      Function = reinterpret_cast<std::decay_t<decltype(Function)>>(Address);
    };
    Find(Write, "_ZN4llvm10writeSpirvEPNS_6ModuleERSo");
    Find(Read, "_ZN4llvm9readSpirvERNS_11LLVMContextERSiRPNS_6ModuleE");
  }
};

double milliseconds(function_ref<void()> Work) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point Start = Clock::now();
  Work();
  return std::chrono::duration<double, std::milli>(Clock::now() - Start)
      .count();
}

double timeWriting(const Library &Subject, bool AsBitcode, MemoryBufferRef In) {
  LLVMContext Context;
  std::unique_ptr<Module> M = OrExit(parseBitcodeFile(In, Context));
  std::ostringstream Spirv;
  std::string Text;
  raw_string_ostream Bitcode(Text);
  return milliseconds([&] {
    if (AsBitcode)
      WriteBitcodeToFile(*M, Bitcode);
    else
      check(Subject.Write(M.get(), Spirv, Text), Text);
  });
}

/// Reads \p Binary into \p M, which \p Context then owns.
double timeReadSpirv(const Library &Subject, LLVMContext &Context,
                     StringRef Binary, Module *&M) {
  std::istringstream Spirv(Binary.str());
  std::string Why;
  return milliseconds(
      [&] { check(Subject.Read(Context, Spirv, M, Why), Why); });
}

double timeReading(const Library &Subject, bool AsBitcode, MemoryBufferRef In) {
  LLVMContext Context, Second;
  // The contexts own the modules.
  Module *M = nullptr;
  double Time = timeReadSpirv(Subject, Context, In.getBuffer(), M);
  if (!AsBitcode)
    return Time;
  std::string Text;
  raw_string_ostream Bitcode(Text);
  WriteBitcodeToFile(*M, Bitcode);
  return milliseconds(
      [&] { M = OrExit(parseBitcodeFile({Text, ""}, Second)).release(); });
}

double timeCxxInterface(bool Reads, MemoryBufferRef In) {
  LLVMContext Context;
  SPIRV::TranslatorOpts Opts;
  Opts.enableAllExtensions();
  std::unique_ptr<Module> M;
  if (Reads)
    return milliseconds([&] {
      M = OrExit(OrExit(SPIRV::SPIRVModule::parse(In.getBuffer()))
                     .toLLVM(Context, Opts));
    });
  M = OrExit(parseBitcodeFile(In, Context));
  return milliseconds([&] { OrExit(SPIRV::toSPIRV(*M, Opts)); });
}

double timeCInterface(bool Reads, MemoryBufferRef In) {
  LLVMContext Context;
  // The context owns the module.
  LLVMModuleRef M =
      Reads ? nullptr : wrap(OrExit(parseBitcodeFile(In, Context)).release());
  LLVMSPIRVOptionsRef Options = LLVMSPIRVCreateOptions();
  LLVMSPIRVBuffer Spirv = {};
  char *Why = nullptr;
  int Status = LLVMSPIRVSetOption(Options, "spirv-ext", "+all", &Why);
  double Time = milliseconds([&] {
    Status |= Reads ? LLVMSPIRVReadModule(wrap(&Context), In.getBufferStart(),
                                          In.getBufferSize(), Options, &M, &Why)
                    : LLVMSPIRVWriteModule(M, Options, &Spirv, &Why);
  });
  check(Status == 0, Why ? Why : "");
  LLVMSPIRVDisposeBuffer(&Spirv);
  LLVMSPIRVDisposeOptions(Options);
  return Time;
}

double timeReadingAndOptimising(const Library &Subject, StringRef Binary,
                                unsigned &Instructions) {
  LLVMContext Context;
  Module *M = nullptr;
  double Reading = timeReadSpirv(Subject, Context, Binary, M);
  Instructions = M->getInstructionCount();
  LLVMPassBuilderOptionsRef Options = LLVMCreatePassBuilderOptions();
  double Optimising = milliseconds([&] {
    OrExit(unwrap(LLVMRunPasses(wrap(M), "default<O2>", nullptr, Options)));
  });
  LLVMDisposePassBuilderOptions(Options);
  return Reading + Optimising;
}

double findLeast(unsigned Runs, function_ref<double()> Time) {
  // A slow module needs fewer runs to give a steady time.
  constexpr double Enough = 500;
  double Least = Time();
  for (unsigned Run = 1; Run < Runs && Run * Least < Enough; ++Run)
    Least = std::min(Least, Time());
  return Least;
}

void measureTrip(const Library &Subject, unsigned Runs, MemoryBufferRef In) {
  LLVMContext Context;
  std::unique_ptr<Module> M = OrExit(parseBitcodeFile(In, Context));
  std::ostringstream Spirv;
  std::string Why;
  check(Subject.Write(M.get(), Spirv, Why), Why);
  std::string Binary = Spirv.str();
  unsigned Instructions = 0;
  double Least = findLeast(Runs, [&] {
    return timeReadingAndOptimising(Subject, Binary, Instructions);
  });
  outs() << Binary.size() << ' ' << Instructions << ' ' << Least << '\n';
}

} // namespace

int main(int Argc, char **Argv) {
  unsigned Runs = 0;
  bool IsTrip = Argc == 5 && StringRef(Argv[4]) == "--trip";
  check(Argc == 4 + IsTrip && !StringRef(Argv[2]).getAsInteger(10, Runs) &&
            Runs,
        "usage: llvm-spirv-stopwatch SUBJECT RUNS FILE [--trip]");
  StringRef Name = Argv[1];
  Library Subject;
  if (!is_contained({"ours", "c++", "c", "bitcode"}, Name))
    Subject.load(Argv[1]);
  std::unique_ptr<MemoryBuffer> In =
      OrExit(errorOrToExpected(MemoryBuffer::getFile(Argv[3])));
  bool Reads = StringRef(Argv[3]).ends_with(".spv");
  auto Time = [&] {
    if (Name == "c++" || Name == "c")
      return (Name == "c" ? timeCInterface : timeCxxInterface)(Reads, *In);
    return (Reads ? timeReading : timeWriting)(Subject, Name == "bitcode", *In);
  };
  if (IsTrip)
    measureTrip(Subject, Runs, *In);
  else
    outs() << findLeast(Runs, Time) << '\n';
}

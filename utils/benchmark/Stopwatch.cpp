// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// llvm-spirv-stopwatch SUBJECT RUNS FILE
//
// Prints the least time, in milliseconds, that SUBJECT takes to translate
// FILE, which is bitcode or SPIR-V. SUBJECT is `ours`, the path of a Khronos
// library, or `bitcode` for LLVM's own writer or reader on the same module.

#include "LLVMSPIRVLib.h"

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

/// The forms that take no options are the same in both libraries, even in
/// binary. They allow every extension.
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

double timeReading(const Library &Subject, bool AsBitcode, MemoryBufferRef In) {
  LLVMContext Context, Second;
  std::istringstream Spirv(In.getBuffer().str());
  std::string Text;
  // The contexts own the modules.
  Module *M = nullptr;
  double Time =
      milliseconds([&] { check(Subject.Read(Context, Spirv, M, Text), Text); });
  if (!AsBitcode)
    return Time;
  raw_string_ostream Bitcode(Text);
  WriteBitcodeToFile(*M, Bitcode);
  return milliseconds(
      [&] { M = OrExit(parseBitcodeFile({Text, ""}, Second)).release(); });
}

} // namespace

int main(int Argc, char **Argv) {
  unsigned Runs = 0;
  check(Argc == 4 && !StringRef(Argv[2]).getAsInteger(10, Runs) && Runs,
        "usage: llvm-spirv-stopwatch ours|bitcode|LIBRARY RUNS FILE");
  bool AsBitcode = StringRef(Argv[1]) == "bitcode";
  Library Subject;
  if (!AsBitcode && StringRef(Argv[1]) != "ours")
    Subject.load(Argv[1]);
  std::unique_ptr<MemoryBuffer> In =
      OrExit(errorOrToExpected(MemoryBuffer::getFile(Argv[3])));
  auto *Time = StringRef(Argv[3]).ends_with(".spv") ? timeReading : timeWriting;

  // A slow module needs fewer runs to give a steady time.
  constexpr double Enough = 500;
  double Least = Time(Subject, AsBitcode, *In);
  for (unsigned Run = 1; Run < Runs && Run * Least < Enough; ++Run)
    Least = std::min(Least, Time(Subject, AsBitcode, *In));
  outs() << Least << '\n';
}

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// llvm-spirv-benchmark [MODULE.spv...]
//
// Times reading one kernel against reading them all, on generated modules or on
// those that are named. Each time is the least of several runs.

#include "LLVMSPIRVTranslator.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

#include <chrono>

using namespace llvm;
using namespace SPIRV;

namespace {

constexpr unsigned NumKernels = 1000, NumRuns = 15;

ExitOnError OrExit("llvm-spirv-benchmark: ");

/// Kernels that share no code: each calls a function of its own \p Steps times.
std::string generate(unsigned Steps) {
  std::string Text = R"(
    target triple = "spir64"
    declare spir_func i64 @_Z13get_global_idj(i32)
    declare spir_func float @_Z3sinf(float))";
  raw_string_ostream OS(Text);
  for (unsigned K = 0; K < NumKernels; ++K) {
    OS << formatv(R"(
      define internal spir_func float @step{0}(float %x) {{
        %scaled = fmul float %x, {0}.0
        %sine = call spir_func float @_Z3sinf(float %scaled)
        ret float %sine
      }
      define spir_kernel void @kernel{0}(ptr addrspace(1) %data, float %sum0) {{
        %id = call spir_func i64 @_Z13get_global_idj(i32 0))",
                  K);
    for (unsigned S = 0; S < Steps; ++S)
      OS << formatv(R"(
        %index{1} = add i64 %id, {1}
        %at{1} = getelementptr float, ptr addrspace(1) %data, i64 %index{1}
        %old{1} = load float, ptr addrspace(1) %at{1}
        %new{1} = call spir_func float @step{0}(float %old{1})
        %sum{2} = fadd float %sum{1}, %new{1}
        store float %sum{2}, ptr addrspace(1) %at{1})",
                    K, S, S + 1);
    OS << "\n ret void }";
  }
  return Text;
}

std::string write(StringRef Text) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseAssemblyString(Text, Problem, Context);
  if (!M)
    OrExit(createStringError(Problem.getMessage()));
  Words Binary = OrExit(toSPIRV(*M, TranslatorOpts()));
  return {reinterpret_cast<const char *>(Binary.data()),
          Binary.size_in_bytes()};
}

/// Making the context and tearing it down are not timed.
double milliseconds(function_ref<void(LLVMContext &)> Work) {
  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double, std::milli> Least = std::chrono::hours(1);
  for (unsigned Run = 0; Run < NumRuns; ++Run) {
    LLVMContext Context;
    Clock::time_point Start = Clock::now();
    Work(Context);
    Least = std::min<decltype(Least)>(Least, Clock::now() - Start);
  }
  return Least.count();
}

/// Every time includes parsing \p Bytes.
void measure(StringRef Name, StringRef Bytes) {
  auto Parse = [&] { return OrExit(SPIRVModule::parse(Bytes)); };
  auto Read = [&](const TranslatorOpts &Opts) {
    return milliseconds([&](LLVMContext &Context) {
      // The context owns it.
      [[maybe_unused]] Module *M =
          OrExit(Parse().toLLVM(Context, Opts)).release();
    });
  };
  std::vector<KernelInfo> Kernels;
  double List =
      milliseconds([&](LLVMContext &) { Kernels = Parse().kernels(); });
  TranslatorOpts Whole;
  Whole.enableAllExtensions();
  TranslatorOpts Verified = Whole, Single = Whole;
  Verified.setVerifyEnabled(true);
  if (!Kernels.empty())
    Single.setEntryPoints({Kernels[Kernels.size() / 2].Name});
  double All = Read(Whole), One = Read(Single);
  outs() << formatv(
      "{0,-24} {1,7} {2,9:f2} {3,9:f2} {4,9:f1} {5,9:f2} {6,9:p0}\n",
      Name.take_back(24), Kernels.size(), All, One, All / One, List,
      Read(Verified) / All - 1);
}

} // namespace

int main(int Argc, char **Argv) {
  outs() << "module                   kernels   all, ms   one, ms   all/one"
            "  list, ms verifying\n";
  if (Argc == 1) {
    measure("small kernels", write(generate(1)));
    measure("larger kernels", write(generate(16)));
  }
  for (StringRef Path : ArrayRef(Argv, Argc).drop_front())
    measure(
        Path,
        OrExit(errorOrToExpected(MemoryBuffer::getFile(Path)))->getBuffer());
}

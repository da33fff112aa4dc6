// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Checks that random kernels give valid SPIR-V, and that what is read back from
// it computes the same bytes as the original under LLVM's JIT. The kernels are
// Generator.cpp's, or with --programs those of Programs.cpp.

#include "Property.h"
#include "IR/LLVMVersion.h"
#include "LLVMSPIRVLib.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Transforms/IPO/AlwaysInliner.h"
#include "llvm/Transforms/Scalar/Scalarizer.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <fstream>
#include <sstream>

using namespace llvm;
using namespace property;

namespace {

cl::opt<uint64_t> FirstSeed("seed", cl::desc("The first kernel's seed"));
cl::opt<uint64_t> Count("kernels", cl::desc("How many to check"),
                        cl::init(100));
cl::opt<uint64_t> Programs("programs",
                           cl::desc("Check so many programs with flat pointers "
                                    "and indirect calls instead"));
cl::opt<bool> Print("print", cl::desc("Print each module that is translated"));

/// Kernels share a module by seed, and every third module is optimised.
constexpr uint64_t KernelsPerModule = 20;
bool isOptimised(uint64_t Seed) { return Seed / KernelsPerModule % 3 == 2; }

std::string nameOf(uint64_t Seed) { return "kernel" + utostr(Seed); }

void runPasses(Module &M,
               function_ref<ModulePassManager(PassBuilder &)> Build) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Graphs;
  ModuleAnalysisManager Modules;
  PassBuilder Passes;
  Passes.registerModuleAnalyses(Modules);
  Passes.registerCGSCCAnalyses(Graphs);
  Passes.registerFunctionAnalyses(Functions);
  Passes.registerLoopAnalyses(Loops);
  Passes.crossRegisterProxies(Loops, Functions, Graphs, Modules);
  Build(Passes).run(M, Modules);
}

void optimise(Module &M) {
  runPasses(M, [](PassBuilder &Passes) {
    return Passes.buildPerModuleDefaultPipeline(OptimizationLevel::O3);
  });
}

void scalarize(Module &M) {
  for (Function &F : M)
    if (F.hasLocalLinkage()) {
      F.removeFnAttr(Attribute::NoInline);
      F.addFnAttr(Attribute::AlwaysInline);
      for (User *U : F.users())
        cast<CallInst>(U)->removeFnAttr(Attribute::NoInline);
    }
  runPasses(M, [](PassBuilder &) {
    ModulePassManager Passes;
    Passes.addPass(AlwaysInlinerPass());
    Passes.addPass(createModuleToFunctionPassAdaptor(ScalarizerPass()));
    return Passes;
  });
}

Error verify(const Module &M, StringRef What) {
  std::string Faults;
  raw_string_ostream OS(Faults);
  return verifyModule(M, &OS) ? createStringError(What + ": " + Faults)
                              : Error::success();
}

Error validate(const std::string &Binary) {
  ErrorOr<std::string> Validator = sys::findProgramByName("spirv-val");
  SmallString<64> Path;
  if (!Validator || sys::fs::createTemporaryFile("property", "spv", Path))
    return createStringError("cannot run spirv-val");
  FileRemover Remover(Path);
  std::ofstream(Path.c_str(), std::ios::binary) << Binary;
  return sys::ExecuteAndWait(*Validator, {*Validator, Path})
             ? createStringError("the SPIR-V is not valid")
             : Error::success();
}

/// \p M is left as lowering made it.
Expected<std::unique_ptr<Module>> throughSpirv(Module &M) {
  std::stringstream Binary;
  std::string Message;
  SPIRV::TranslatorOpts NoExtensions;
  if (!writeSpirv(&M, NoExtensions, Binary, Message))
    return createStringError(Message);
  if (Error E = joinErrors(verify(M, "lowered"), validate(Binary.str())))
    return E;
  Module *Read = nullptr;
  if (!readSpirv(M.getContext(), NoExtensions, Binary, Read, Message))
    return createStringError(Message);
  std::unique_ptr<Module> Back(Read);
  if (Error E = joinErrors(verify(*Back, "read back"), defineBuiltins(*Back)))
    return E;
  return Back;
}

Expected<std::unique_ptr<orc::LLJIT>> newJIT() {
  auto Host = orc::JITTargetMachineBuilder::detectHost();
  if (!Host)
    return Host.takeError();
  Host->setCodeGenOptLevel(CodeGenOptLevel::None);
  // The baseline of the architecture gives the same run on every machine.
  Host->setCPU("");
  Host->getFeatures() = SubtargetFeatures();
  return orc::LLJITBuilder().setJITTargetMachineBuilder(*Host).create();
}

/// The kernels of \p M get \p Prefix before their names.
Error addToHost(orc::LLJIT &JIT, std::unique_ptr<Module> M,
                orc::ThreadSafeContext &Context, StringRef Prefix,
                bool ByLane) {
  spirv::setTriple(*M, JIT.getTargetTriple().str());
  M->setDataLayout(JIT.getDataLayout());
  for (Function &F : *M) {
    if (F.getCallingConv() == CallingConv::SPIR_KERNEL)
      F.setName(Prefix + F.getName());
    F.setCallingConv(CallingConv::C);
    avoidHostFaults(F);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        Call->setCallingConv(CallingConv::C);
  }
  if (ByLane)
    scalarize(*M);
  return JIT.addIRModule({std::move(M), Context});
}

Error compare(orc::LLJIT &JIT, uint64_t Seed) {
  Random R(~Seed);
  for (unsigned Run = 0; Run < 6; ++Run) {
    alignas(64) uint64_t In[InputBytes / 8];
    for (uint64_t &Word : In)
      Word = R.among<uint64_t>({R.next(), R.next(), R.below(300), 0, UINT64_MAX,
                                uint64_t(1) << 63, 0x7f80000100000001});
    alignas(64) uint8_t Out[2][OutputBytes] = {};
    for (auto [Prefix, Buffer] : zip(std::array{"original.", "read."}, Out)) {
      Expected<orc::ExecutorAddr> Kernel = JIT.lookup(Prefix + nameOf(Seed));
      if (!Kernel)
        return Kernel.takeError();
      Kernel->toPtr<void(void *, void *)>()(In, Buffer);
    }
    size_t At = std::mismatch(Out[0], std::end(Out[0]), Out[1]).first - Out[0];
    if (At == OutputBytes)
      continue;
    At = alignDown(At, 8);
    return createStringError(
        nameOf(Seed) + " stores " + toHex(ArrayRef(Out[1] + At, 32)) +
        ", not " + toHex(ArrayRef(Out[0] + At, 32)) + ", at byte " + Twine(At) +
        " for the input " +
        toHex(ArrayRef(reinterpret_cast<uint8_t *>(In), 160)));
  }
  return Error::success();
}

/// Gives a module of kernels, for the data layout that it is told.
using Generator =
    function_ref<Expected<std::unique_ptr<Module>>(LLVMContext &, StringRef)>;

/// With \p ByLane, the host is given scalars, for which its code generator has
/// far fewer faults. What is translated is the same.
Error check(Generator Generate, uint64_t Begin, uint64_t End, bool ByLane) {
  auto Owned = std::make_unique<LLVMContext>();
  LLVMContext &Ctx = *Owned;
  orc::ThreadSafeContext Context(std::move(Owned));
  auto JIT = newJIT();
  if (!JIT)
    return JIT.takeError();
  // The original must lay out memory as the host does, but has no native
  // widths, which the optimiser would keep to.
  SmallVector<StringRef> Layout;
  StringRef((*JIT)->getDataLayout().getStringRepresentation())
      .split(Layout, '-');
  erase_if(Layout, [](StringRef Part) { return Part.starts_with("n"); });
  Expected<std::unique_ptr<Module>> Generated =
      Generate(Ctx, join(Layout, "-"));
  if (!Generated)
    return Generated.takeError();
  Module &M = **Generated;
  if (Error E = verify(M, "generated"))
    return E;
  // The optimiser has faults of its own with these types, so the original is
  // what it gives.
  if (isOptimised(Begin))
    optimise(M);
  if (Error E = addToHost(**JIT, CloneModule(M), Context, "original.", ByLane))
    return E;
  if (Print)
    errs() << M;
  Expected<std::unique_ptr<Module>> Back = throughSpirv(M);
  if (!Back)
    return Back.takeError();
  if (Error E = addToHost(**JIT, std::move(*Back), Context, "read.", ByLane))
    return E;
  for (uint64_t Seed = Begin; Seed < End; ++Seed)
    if (Error E = compare(**JIT, Seed))
      return E;
  return Error::success();
}

Error checkKernels(uint64_t Begin, uint64_t End, bool ByLane) {
  auto Generate = [&](LLVMContext &Ctx, StringRef Layout) {
    auto M = std::make_unique<Module>("property", Ctx);
    spirv::setTriple(*M, "spir64-unknown-unknown");
    M->setDataLayout(Layout);
    for (uint64_t Seed = Begin; Seed < End; ++Seed)
      generateKernel(*M, nameOf(Seed), Seed);
    return M;
  };
  return check(Generate, Begin, End, ByLane);
}

Error checkProgram(const Program &P, uint64_t Seed) {
  auto Generate = [&](LLVMContext &Ctx,
                      StringRef Layout) -> Expected<std::unique_ptr<Module>> {
    std::string Text = "target datalayout = \"" + Layout.str() +
                       "\"\ntarget triple = \"spirv64\"\n" + P.Text;
    SMDiagnostic Problem;
    if (std::unique_ptr<Module> M = parseAssemblyString(Text, Problem, Ctx))
      return M;
    return createStringError(Problem.getMessage() + ": " +
                             Problem.getLineContents());
  };
  return check(Generate, Seed, Seed + 1, /*ByLane=*/false);
}

/// Whether docs/languages.md lets \p P be refused with \p Message.
bool mayRefuse(const Program &P, StringRef Message) {
  return (P.UsesBuffer && Message.contains("from outside the module")) ||
         (P.HasNestedCall && Message.contains_insensitive("recursi"));
}

/// Gives the exit status.
int checkPrograms() {
  uint64_t Failed = 0, Refused = 0;
  for (uint64_t Seed = FirstSeed; Seed < FirstSeed + Programs; ++Seed) {
    PrettyStackTraceFormat Where("checking --seed=%" PRIu64, Seed);
    Program P = generateProgram(nameOf(Seed), Seed);
    std::string Message = toString(checkProgram(P, Seed));
    if (mayRefuse(P, Message)) {
      ++Refused;
    } else if (!Message.empty()) {
      errs() << "--seed=" << Seed << ": " << Message << "\n";
      ++Failed;
    }
  }
  outs() << Programs - Refused - Failed << " programs passed, " << Refused
         << " were refused, " << Failed << " failed\n";
  // An analysis that gave up on every disguise would be sound, and of no use.
  return Failed || Refused * 4 > Programs;
}

} // namespace

int main(int argc, char **argv) {
  InitLLVM Init(argc, argv);
  cl::ParseCommandLineOptions(argc, argv, "llvm-spirv's property test\n");
  InitializeNativeTarget();
  InitializeNativeTargetAsmPrinter();
  if (Programs)
    return checkPrograms();
  uint64_t Failed = 0, Retried = 0, Last = FirstSeed + Count;
  auto Check = [&](uint64_t Begin, uint64_t End) -> Error {
    // The host's code generator may also give up.
    bool Agrees = false;
    CrashRecoveryContext::Enable();
    CrashRecoveryContext().RunSafely([&] {
      Agrees = !errorToBool(checkKernels(Begin, End, /*ByLane=*/false));
    });
    CrashRecoveryContext::Disable();
    if (Agrees)
      return Error::success();
    Error E = checkKernels(Begin, End, /*ByLane=*/true);
    Retried += !E;
    return E;
  };
  for (uint64_t Begin = FirstSeed, End; Begin < Last; Begin = End) {
    End = std::min(Last, alignTo(Begin + 1, KernelsPerModule));
    PrettyStackTraceFormat Where("checking from --seed=%" PRIu64, Begin);
    Error Together = Check(Begin, End);
    if (!Together)
      continue;
    // Each kernel on its own says which is at fault. Where none is, the host
    // got one wrong in each way.
    uint64_t Before = Failed, RetriedBefore = Retried;
    for (uint64_t Seed = Begin; Seed < End && End - Begin > 1; ++Seed)
      if (Error E = Check(Seed, Seed + 1)) {
        errs() << "--seed=" << Seed << ": " << toString(std::move(E)) << "\n";
        ++Failed;
      }
    std::string Message = toString(std::move(Together));
    if (Failed == Before && Retried == RetriedBefore) {
      errs() << "--seed=" << Begin << ": " << Message << "\n";
      Failed += End - Begin;
    }
  }
  outs() << Count - Failed << " kernels passed, " << Failed << " failed; "
         << Retried << " modules agreed only when run lane by lane\n";
  return Failed != 0;
}

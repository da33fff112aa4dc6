// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The table of passes, and the loop that runs it.

#include "IR/Replace.h"
#include "IR/Verify.h"
#include "Lowering/AddressSpaces/Passes.h"
#include "Lowering/Calls/Passes.h"
#include "Lowering/Checks.h"
#include "Lowering/Device/Passes.h"
#include "Lowering/Instructions/Passes.h"
#include "Lowering/Intrinsics/Passes.h"
#include "Lowering/Sources/Passes.h"
#include "Lowering/TaggedPointers/Passes.h"
#include "Lowering/Types/Passes.h"
#include "Lowering/WholeModule/Passes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace spirv {

/// The passes, in the order in which they run. A pass may make what a later one
/// removes, and never what an earlier one does. Its source is in the folder of
/// its subject, which need not be that of its stage.
// clang-format off
constexpr LoweringPass CorePasses[] = {
  // Removes the calling conventions of NVIDIA's and AMD's kernels.
  {Stage::Symbols, "gpu-kernels", adoptGpuKernels},
  // Removes their triples and address spaces, which no other pass knows.
  {Stage::Symbols, "gpu-spaces", adoptGpuSpaces},
  // Gives the module a triple and SPIR's data layout. Early, because a pointer's
  // size decides the names of builtins.
  {Stage::Symbols, "target", adoptTarget},
  // Removes the allocas that could be values, if --spirv-mem2reg asks. Early, so
  // that the rest has less to do.
  {Stage::Symbols, "mem2reg", promoteAllocas},
  // Removes aliases, so that later passes see which function a call reaches.
  {Stage::Symbols, "aliases", resolveAliases},
  // Removes the internal functions that nothing uses. Early, so that nothing in
  // them is refused.
  {Stage::Symbols, "unused-functions", eraseUnusedFunctions},
  // Removes the exports that every module which uses them has a copy of. Early,
  // since later passes can do more with what no other module sees.
  {Stage::Symbols, "copies", hideCopiedDefinitions},
  // Removes calls to the intrinsics and libraries of CUDA, ROCm and C. Early,
  // since they may become traps, printf, or accesses through flat pointers.
  {Stage::Symbols, "source-calls", lowerSourceCalls},
  // Removes the addresses of shared variables from the initializers of constants.
  {Stage::Symbols, "shared-addresses", moveSharedAddressesToStack},
  // Removes functions with no name, before others are named after them.
  {Stage::Symbols, "names", nameFunctions},
  // Removes the address of a block's function from the block's literal, before
  // anything takes it for a function pointer.
  {Stage::Symbols, "blocks", detachBlockFunctions},
  // Removes the addresses of labels, and the jumps to them.
  {Stage::Symbols, "labels", numberLabels},
  // Removes the byte types, before any pass follows a pointer through a bitcast.
  {Stage::Symbols, "bytes", replaceByteTypes},
  // Removes convergence tokens, and the intrinsics that hide a trap, or where a
  // pointer leads, from the passes over calls and address spaces.
  {Stage::Symbols, "early-intrinsics", lowerEarlyIntrinsics},

  // Removes invokes, landing pads and personality functions, so that the rest
  // sees only calls, and takes no personality for a function pointer.
  {Stage::Calls, "unwinding", removeUnwinding},
  // Removes calls to __cxa_atexit, for a function in the list of destructors.
  {Stage::Calls, "static-destructors", listStaticDestructors},
  // Removes ordinary functions from the lists of constructors and destructors.
  {Stage::Calls, "constructors", wrapConstructors},
  // Removes calls that name a function and give it another type.
  {Stage::Calls, "mismatched-calls", adaptMismatchedCalls},
  // Removes the addresses of functions, and the calls through them. What it
  // makes may call a kernel, a variadic function or a trap.
  {Stage::Calls, "indirect-calls", dispatchIndirectCalls},
  // Removes variadic definitions, and what reads their arguments.
  {Stage::Calls, "variadics", lowerVariadics},
  // Removes the cycles in which reporting one failure may report another.
  {Stage::Calls, "nested-panics", trapOnNestedPanics},
  // Refuses recursion, a throw and the heap, once all calls are known and while
  // the functions are still the user's.
  {Stage::Calls, "refusals", refuseWhatCannotRun},
  // Removes calls to kernels, so that a kernel's signature is the host's alone.
  {Stage::Calls, "called-kernels", wrapCalledKernels},
  // Removes the parameters that a kernel cannot have.
  {Stage::Calls, "kernel-parameters", legalizeKernelParameters},
  // Removes thread-local variables. Once kernels are only called by the host.
  {Stage::Calls, "thread-locals", moveThreadLocalsToStack},
  // Removes shared arrays of no length, for the same reason.
  {Stage::Calls, "dynamic-shared", passDynamicSharedMemory},
  // Removes printf's strings from address spaces other than the constant one.
  {Stage::Calls, "printf", movePrintfStrings},
  // Removes traps. Late in its stage, because it needs to know every caller.
  {Stage::Calls, "traps", lowerTraps},
  // Removes structs from the results of internal functions. After the pass that
  // gives a function more places to return from.
  {Stage::Calls, "struct-results", returnStructsThroughMemory, {}, Quirk::StructResults},

  // Removes variables from the generic address space.
  {Stage::AddressSpaces, "generic-variables", makeGenericVariablesGlobal},
  // Removes variables with an alignment that only LLVM knows of, before they
  // are copied or get another type.
  {Stage::AddressSpaces, "alignments", stateAlignments},
  // Removes casts of null from initializers, before they count as flat pointers.
  {Stage::AddressSpaces, "null-casts", foldNullCastsInInitializers},
  // Removes flat pointers, and variables from address space 0.
  {Stage::AddressSpaces, "space-0", settleSpaceZero},
  // Removes from constant memory the variables that a generic pointer points to,
  // as a flat one may have.
  {Stage::AddressSpaces, "cast-constants", moveConstantsCastToGeneric},

  // Removes pointers and integers that stand for images and the like, since the
  // next pass goes by their types.
  {Stage::Builtins, "handles", retypeHandles},
  // Removes the need for a device to flush denormal inputs. Before the next pass,
  // while an intrinsic still says what it does with its operands.
  {Stage::Builtins, "denormals", flushDenormalInputs},
  // Removes calls to OpenCL C's builtins, and to the intrinsics that are not one
  // instruction. Expansions use any type, so this precedes the last two stages.
  {Stage::Builtins, "builtins", lowerBuiltinsAndIntrinsics},
  // Removes loads of a part of a builtin vector.
  {Stage::Builtins, "builtin-lanes", loadBuiltinVectorsWhole, {}, Quirk::BuiltinLanes},
  // Removes variables from global memory, for a device that can have none there.
  // This pass and the next two come once builtins are spelled so that each takes
  // any space.
  {Stage::Builtins, "global-variables", moveVariablesToConstantMemory},
  // Removes the generic pointers whose space can be inferred, for a device that
  // has none.
  {Stage::Builtins, "generic-pointers", narrowGenericPointers},
  // Removes the other generic pointers, for such a device.
  {Stage::Builtins, "tagged-pointers", tagGenericPointers},
  // Removes kernels that may access private memory by a tag, and have none.
  {Stage::Builtins, "reserved-memory", reservePrivateMemory, {}, Quirk::NoPrivateMemory},
  // Removes cycles from initializers, once each variable has its place and the
  // addresses of constants are numbers if they are to be.
  {Stage::Builtins, "initializer-cycles", breakInitializerCycles},
  // Removes the addresses of writable variables from initializers. The last pass
  // may have made some variables writable.
  {Stage::Builtins, "variable-addresses", deferWritableAddresses, {}, Quirk::VariableAddresses},
  // Removes the atomic builtins that the OpenCL environment does not define.
  // After the pass that gives them all one spelling.
  {Stage::Builtins, "unshared-atomics", lowerUnsharedAtomicCalls},
  // Removes the calls to atomics on floats that the device lacks, once it is
  // known which memory each is on.
  {Stage::Builtins, "device-float-atomics", lowerMissingFloatAtomics},
  // Removes the broadcasts whose source is no constant, for a device that lacks
  // them.
  {Stage::Builtins, "device-broadcasts", shuffleForBroadcasts},
  // Removes the hints that would keep a barrier, an id, a variable's address or an
  // asynchronous copy in a function other than a kernel.
  {Stage::Builtins, "called-barriers", inlineCalledBarriers, {}, Quirk::CalledBarriers},
  {Stage::Builtins, "called-ids", inlineCalledIds, {}, Quirk::CalledIds},
  {Stage::Builtins, "called-variables", inlineCalledVariables, {}, Quirk::CalledVariables},
  {Stage::Builtins, "called-copies", inlineCalledCopies, {}, Quirk::CalledCopies},
  // Removes waits for a list of events that a private pointer names.
  {Stage::Builtins, "private-events", makeEventListsGeneric, {}, Quirk::PrivateEvents},
  // Removes divisions by a vector, once the expansions of intrinsics have made
  // theirs.
  {Stage::Builtins, "vector-divisions", unrollVectorDivisions, {}, Quirk::VectorDivisions},
  // Removes cycles with several entries. No later pass makes one.
  {Stage::Builtins, "irreducible-loops", makeCyclesReducible, {}, Quirk::IrreducibleLoops},
  // Removes variables of a type that SPIR-V lacks. Before the instructions are
  // examined, since a variable's type says whether an access to it is legal.
  {Stage::Builtins, "variable-types", retypeVariables},
  // Removes such types from `byval` and `sret`.
  {Stage::Builtins, "pointee-types", legalizePointees},

  // Removes constant expressions from functions, so that the passes after it
  // need only handle instructions.
  {Stage::Instructions, "constant-expressions", expandConstantExpressions, Flaw::ConstantExpression},
  // Removes allocas from address spaces other than the private one.
  {Stage::Instructions, "foreign-allocas", makeAllocasPrivate, Flaw::ForeignAlloca},
  // Removes casts between two address spaces that are not generic.
  {Stage::Instructions, "casts", lowerAddressSpaceCasts, Flaw::IllegalCast},
  // Removes fences and atomic instructions.
  {Stage::Instructions, "atomics", lowerAtomics, Flaw::Atomic},
  // Removes the memory orders and scopes that the device lacks, once all atomics
  // are builtins.
  {Stage::Instructions, "device-memory-model", fitMemoryModelToDevice},
  // Removes frem, unless the module is from one of OpenCL's languages. Before
  // the next pass, after which any module may say that it is.
  {Stage::Instructions, "remainders", lowerRemainders},
  // Names a language for a module that has none, once it is known whether there
  // are atomics.
  {Stage::Instructions, "source", stateSourceLanguage, {}, Quirk::UnknownLanguage},
  // Removes the operations on wide integers that cannot be done limb by limb,
  // for simpler ones that splitting can do.
  {Stage::Instructions, "wide-arithmetic", expandWideArithmetic, Flaw::WideArithmetic},

  // Removes values and memory of a type that SPIR-V lacks.
  {Stage::Types, "split", splitIllegalTypes, Flaw::IllegalType},
  // Removes switches that are too long, once their conditions are legal.
  {Stage::Types, "long-switches", splitLongSwitches, Flaw::LongSwitch},
  // Removes a switch's second edge to a phi, once no more switches are made.
  {Stage::Types, "repeated-edges", joinRepeatedEdges, Flaw::RepeatedEdge, Quirk::RepeatedEdges},
  // Removes i1 as a number. After splitting, which uses it as a carry.
  {Stage::Types, "bools", lowerBoolArithmetic, Flaw::BoolArithmetic},
  // Removes freeze. Last, because it has to see every instruction that may give
  // an undefined value, and those of other passes may.
  {Stage::Types, "freezes", removeFreezes, Flaw::Freeze},
};
// clang-format on

/// A family's passes come first in their stage.
static SmallVector<const LoweringPass *, 96>
schedulePasses(ArrayRef<const LoweringFamily *> Families) {
  SmallVector<const LoweringPass *, 96> Passes;
  const LoweringPass *Core = CorePasses;
  while (Core != std::end(CorePasses)) {
    Stage When = Core->When;
    for (const LoweringFamily *Family : Families)
      for (const LoweringPass &Pass : Family->Passes)
        if (Pass.When == When)
          Passes.push_back(&Pass);
    for (; Core != std::end(CorePasses) && Core->When == When; ++Core)
      Passes.push_back(Core);
  }
  return Passes;
}

SmallVector<StringRef> listPasses(ArrayRef<const LoweringFamily *> Families) {
  SmallVector<StringRef> Names;
  for (const LoweringPass *Pass : schedulePasses(Families))
    Names.push_back(Pass->Name);
  return Names;
}

/// Whether \p Names, which the user gave, are all those of passes.
static bool checkPassNames(LoweringContext &C, ArrayRef<std::string> Names) {
  for (const std::string &Name : Names)
    if (!is_contained(listPasses(C.Families), Name))
      C.Diags.error(ErrorKind::InvalidLlvmModule,
                    "--spirv-print-after knows no pass '" + Name + "'",
                    "the passes are " + join(listPasses(C.Families), ", "));
  return !C.Diags.failed();
}

static void traceModule(LoweringContext &C, StringRef Pass) {
  Expected<std::string> Text = printIR(C.M);
  C.trace("; The IR after '" + Pass.str() + "'\n" +
          (Text ? *Text : "; " + toString(Text.takeError()) + "\n"));
}

static void runPasses(LoweringContext &C, ArrayRef<const LoweringPass *> Passes,
                      bool AreAll) {
#ifdef NDEBUG
  constexpr bool HasAssertions = false;
#else
  constexpr bool HasAssertions = true;
#endif
  ArrayRef<std::string> Traced = C.Opts.getPrintAfter();
  std::optional<PassChecker> Checker;
  if (HasAssertions || C.Opts.shouldVerifyEachPass())
    Checker.emplace(C);
  for (size_t I = 0; I < Passes.size() && !C.Diags.failed(); ++I) {
    const LoweringPass &Pass = *Passes[I];
    if (Pass.isEnabled(C.Features))
      Pass.Run(C);
    reattachTables(C.M);
    // A pass that refuses the module may leave it half rewritten.
    if (C.Diags.failed())
      return;
    if (!Traced.empty() && is_contained(Traced, Pass.Name))
      traceModule(C, Pass.Name);
    if (!Checker)
      continue;
    Checker->checkPass(Pass);
    if (!AreAll)
      continue;
    Checker->checkSurvey();
    if (I + 1 == Passes.size() || Passes[I + 1]->When != Pass.When)
      Checker->checkStage(Pass.When);
  }
}

void lower(Module &M, const Options &Opts, const Gate &Features,
           Diagnostics &Diags, ArrayRef<const LoweringFamily *> Families,
           SharedWalk *Shared, StringRef OnlyPass) {
  useDebugRecords(M);
  IRBuilder<> IR(M.getContext());
  BuiltinBuilder Builtins(M, IR, Diags, Spelling::SPIRVFriendlyIR,
                          Features.maxVersion());
  Builtins.setNarrowsAtomics(Features.avoids(Quirk::GenericAtomics));
  Legality Types(M, Features, Families);
  Survey Flaws(M, Features, Types, Shared);
  LoweringContext C{M,        Opts,  Features, Diags,   IR,
                    Builtins, Types, Flaws,    Families};
  SmallVector<const LoweringPass *, 96> Passes = schedulePasses(Families);
  if (!OnlyPass.empty())
    erase_if(Passes,
             [&](const LoweringPass *Pass) { return Pass->Name != OnlyPass; });
  if (checkPassNames(C, Opts.getPrintAfter()))
    runPasses(C, Passes, /*AreAll=*/OnlyPass.empty());
}

std::string describePlace(const Instruction &I) {
  const Function &F = *I.getFunction();
  return (Twine(isKernel(F) ? "in kernel '" : "in function '") + F.getName() +
          "': " + StringRef(printed(I)).ltrim())
      .str();
}

void locateError(Diagnostics &Diags, const Instruction &I) {
  std::string Position;
  if (const DILocation *Loc = I.getDebugLoc())
    Position = (Loc->getFilename() + ":" + Twine(Loc->getLine()) + ":" +
                Twine(Loc->getColumn()))
                   .str();
  Diags.locate(describePlace(I), Position);
}

} // namespace spirv

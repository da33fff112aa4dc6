// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The order in which a module is read. This file makes the reader's parts, each
// from those below it, and runs them.

#include "Reader/Reader.h"
#include "Builtins/BuiltinBuilder.h"
#include "Builtins/Typing.h"
#include "IR/Verify.h"
#include "Module/Queries.h"
#include "Reader/DebugReader.h"
#include "Reader/Declarations/Declarations.h"
#include "Reader/Function/FunctionReader.h"
#include "Reader/Header.h"
#include "Reader/Kernels.h"
#include "Reader/Passes/Passes.h"
#include "Reader/Selection.h"
#include "Reader/VolatileMemory.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"

namespace spirv {

namespace {
/// Nearly every instruction is made without a name, and LLVM's own inserter
/// takes several calls to find that out.
struct Inserter final : IRBuilderDefaultInserter {
  void InsertHelper(Instruction *I, const Twine &Name,
                    BasicBlock::iterator Before) const override {
    if (Before.isValid())
      I->insertInto(Before.getNodeParent(), Before);
    if (!Name.isTriviallyEmpty())
      I->setName(Name);
  }
};
} // namespace

/// OpenCL C has functions, such as get_global_id, where SPIR-V has variables.
static void replaceBuiltinVariables(const ReadContext &C,
                                    const Declarations &Declared,
                                    BuiltinBuilder &Builtins) {
  if (C.keepsBuiltinVariables())
    return;
  for (auto [Variable, Which] : Declared.builtinVariables())
    if (Builtins.replaceLoadsWithCalls(*Variable, Which))
      Variable->eraseFromParent();
}

/// Reads a function, and puts the builtins that it is the first to call after
/// it, as clang does in the friendly IR that it makes.
static void readFunction(const FunctionExtent &Extent,
                         const ModuleParts &Parts) {
  ReadContext &C = Parts.Ids.context();
  Module &M = C.module();
  Module::iterator Last = std::prev(M.end());
  FunctionReader(Extent, Parts).read();
  if (!C.isFriendly())
    return;
  auto *F = cast<Function>(Parts.Ids.findValue(Extent.Definition[1]));
  if (F != &*Last)
    M.getFunctionList().splice(std::next(F->getIterator()), M.getFunctionList(),
                               std::next(Last), M.end());
}

/// LLVM has one function for a name, so an export that is named as a builtin
/// would receive the calls to that builtin, even its own.
static void refuseCapturedBuiltins(ReadContext &C,
                                   const BuiltinBuilder &Builtins) {
  for (const Function &F : C.module())
    if (!F.isDeclaration() && !F.hasLocalLinkage() &&
        Builtins.hasCalled(F.getName()))
      return C.diagnostics().error(
          ErrorKind::InvalidModule,
          "the module exports a function as '" + F.getName() +
              "', which is the name of a builtin that it uses",
          "rename the function or make it internal, or read with another "
          "--spirv-target-env");
}

/// Fills the module of \p C, and stops at the first error.
static void buildModule(ReadContext &C) {
  readHeader(C);
  if (C.failed())
    return;

  IdTable Ids(C);
  Families Extensions(Ids);
  VolatileMemory Volatile(Ids);
  Declarations Declared(Ids, Extensions, Volatile);
  Declared.readAll();
  if (C.failed())
    return;

  // An instruction stays one even if its operands are constants, so that it
  // can carry its name and its decorations.
  IRBuilder<NoFolder, Inserter> IR(C.llvm());
  BuiltinBuilder Builtins(C.module(), IR, C.diagnostics(),
                          C.options().getDesiredBIsRepresentation());
  Builtins.nameSpacesAs(C.target().spaceNames());
  DebugReader Debug(Ids);
  FloatModes Floats(Ids, Extensions);
  ModuleParts Parts{Ids, Extensions, IR, Builtins, Debug, Floats, Volatile};
  for (const FunctionExtent &Extent : C.index().functions()) {
    readFunction(Extent, Parts);
    if (C.failed())
      return;
  }
  Debug.locateCalls();
  Volatile.markAccesses();

  readEntryPoints(Ids, Extensions);
  if (C.failed())
    return;
  Extensions.finishModule();
  if (C.failed())
    return;
  restoreIntrinsics(C.module());
  replaceBuiltinVariables(C, Declared, Builtins);
  Builtins.eraseScaffolding();
  refuseCapturedBuiltins(C, Builtins);
  if (C.failed())
    return;
  markConvergent(C.module());
  describeModule(C);
}

/// Whether the IR, as it was built, is not yet what the caller asked for.
static bool needsRetargeting(const ReadContext &C) {
  return C.target().Renumbers ||
         (C.target().HandlesArePointers && C.index().usesAny<Op>(isHandleType));
}

static Expected<std::unique_ptr<Module>>
readWhole(LLVMContext &Ctx, const ParsedModule &In, const Options &Opts) {
  if (Error E = checkVersion(In, Opts))
    return std::move(E);
  Expected<ModuleIndex> Index = ModuleIndex::create(In);
  if (!Index)
    return Index.takeError();
  if (Error E = checkModule(In, Opts))
    return std::move(E);
  if (Error E = checkExtensionOperands(In))
    return std::move(E);

  Expected<Target> For = Target::choose(Opts, Index->has32BitAddresses());
  if (!For)
    return For.takeError();
  auto M = std::make_unique<Module>("", Ctx);
  ReadContext C(*Index, *M, Opts, *For);
  buildModule(C);
  if (C.failed())
    return C.diagnostics().takeError();
  if (needsRetargeting(C))
    if (Error E = retarget(*M, *For))
      return std::move(E);
  if (C.needsVerifier())
    if (Error E = verifyIR(*M, ErrorKind::InvalidModule))
      return std::move(E);
  return std::move(M);
}

static Expected<std::unique_ptr<Module>>
readChosenKernels(LLVMContext &Ctx, const ParsedModule &In,
                  const Options &Opts) {
  if (Opts.getEntryPoints().empty())
    return readWhole(Ctx, In, Opts);
  Expected<ParsedModule> Reached = selectEntryPoints(In, Opts.getEntryPoints());
  if (!Reached)
    return Reached.takeError();
  return readWhole(Ctx, *Reached, Opts);
}

Expected<std::unique_ptr<Module>>
readModule(LLVMContext &Ctx, const ParsedModule &In, const Options &Opts) {
  Expected<std::optional<ParsedModule>> Rewritten = rewriteInput(In, Opts);
  if (!Rewritten)
    return Rewritten.takeError();
  return readChosenKernels(Ctx, *Rewritten ? **Rewritten : In, Opts);
}

} // namespace spirv

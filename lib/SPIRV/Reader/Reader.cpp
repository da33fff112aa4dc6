// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The reader's main loop: it reads the header, the declarations, each function
// and the entry points, in that order, and then runs the passes.

#include "Reader/Reader.h"
#include "Builtins/BuiltinBuilder.h"
#include "Builtins/Typing.h"
#include "IR/Replace.h"
#include "IR/Verify.h"
#include "Module/Queries.h"
#include "Reader/DebugReader.h"
#include "Reader/Declarations/Declarations.h"
#include "Reader/Function/FunctionReader.h"
#include "Reader/Header.h"
#include "Reader/Kernels.h"
#include "Reader/MachineLimits.h"
#include "Reader/Passes/Passes.h"
#include "Reader/Selection.h"
#include "Reader/VolatileMemory.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"

namespace spirv {

namespace {
/// An inserter that skips setName() for an empty name. Nearly every instruction
/// has none, and LLVM's own inserter takes several calls to find that out.
struct Inserter final : IRBuilderDefaultInserter {
  void InsertHelper(Instruction *I, const Twine &Name,
                    BasicBlock::iterator Before) const override {
    if (Before.isValid()) {
      // No debug record waits at the end of a block, and this bit saves LLVM a
      // look-up to learn that.
      BasicBlock *Block = Before.getNodeParent();
      if (Before == Block->end())
        Before.setHeadBit(true);
      I->insertBefore(*Block, Before);
    }
    if (!Name.isTriviallyEmpty())
      I->setName(Name);
  }
};
} // namespace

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
  assert(F->getParent() == &M && "readAll() has declared each function");
  if (F != &*Last)
    M.getFunctionList().splice(std::next(F->getIterator()), M.getFunctionList(),
                               std::next(Last), M.end());
}

/// Fills the module of \p C, and stops at the first error. \p For is the target
/// of \p C.
static void buildModule(ReadContext &C, Target &For) {
  assert(&For == &C.target() && C.module().empty() &&
         "the module is built once, for the context's target");
  readHeader(C);
  checkMachineLimits(C);
  if (C.failed())
    return;

  IdTable Ids(C);
  Families Extensions(Ids);
  VolatileMemory Volatile(Ids);
  Declarations Declared(Ids, Extensions, Volatile);
  Declared.readAll();
  if (C.failed())
    return;

  protectOwnNames(C.module());

  // The builder does not fold, because a constant could not carry the
  // instruction's name and decorations.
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
  reattachTables(C.module());
  if (C.failed())
    return;
  Extensions.finishModule();
  reattachTables(C.module());
  if (C.failed())
    return;
  restoreIntrinsics(C.module());
  if (!C.keepsBuiltinVariables() &&
      replaceBuiltinVariables(C, Builtins, Declared.builtinVariables())) {
    // Drivers have no address space for Input memory. These pointers are now
    // only numbers, so they can be global ones.
    For.Rules.Spaces[InputSpace] = For.Rules.Spaces[GlobalSpace];
    For.Renumbers = true;
  }
  Builtins.eraseScaffolding();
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
  buildModule(C, *For);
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

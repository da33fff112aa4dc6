// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The parts of the writer, and the order in which a module is written.
//
//   Families       the extensions' hooks, which the parts below call
//   Callees        what each function's name says
//   PointerTypes   what each pointer points to
//   TypeTable      the ids of types
//   Declarations   the ids of constants, variables and functions
//   FastMathPolicy which fast-math modes may be written
//   FunctionWriter one function's body, with parts of its own
//   DebugWriter    debug information, spliced into the finished code
//   EntryPoints    kernels' interfaces and modes, from the finished call graph
//
// Each is given those above it in this list, and knows none below it.

#include "Writer/Writer.h"
#include "IR/LLVMVersion.h"
#include "Lowering/Flaws.h"
#include "Lowering/Lowering.h"
#include "Mapping/Instructions.h"
#include "Mapping/Metadata.h"
#include "Writer/DebugWriter.h"
#include "Writer/DeviceChecks.h"
#include "Writer/EntryPoints.h"
#include "Writer/FunctionWriter.h"

namespace spirv::writer {
namespace {

/// What is known of a lowered module before any of it is written.
struct Findings {
  Findings(const Module &M, const Gate &Features, const Families &Hooks,
           Survey *Flaws)
      : Functions(M, Features, Hooks), Pointers(M, Functions, Flaws) {}

  Callees Functions;
  PointerTypes Pointers;
};

/// Gets the findings on lowering's survey if it can, and else on a walk of its
/// own.
class FirstWalk final : public SharedWalk, Context {
public:
  FirstWalk(const Context &C, const Families &Hooks)
      : Context(C), Hooks(Hooks) {}

  void walk(Survey &Flaws) override {
    Found.emplace(M, Features, Hooks, &Flaws);
  }
  void forget() override { Found.reset(); }

  /// Once lowering has ended.
  Findings &findings() {
    assert((!Found || Found->Pointers.hasSameValues(
                          Findings(M, Features, Hooks, nullptr).Pointers)) &&
           "a late pass has changed a pointer or a function");
    return Found ? *Found : Found.emplace(M, Features, Hooks, nullptr);
  }

private:
  const Families &Hooks;
  std::optional<Findings> Found;
};

class ModuleWriter : Context {
public:
  ModuleWriter(const Context &C, const Families &Hooks, Findings &Found)
      : Context(C), Hooks(Hooks), Pointers(Found.Pointers),
        Types(C, Hooks, Pointers.graph()),
        Decls(C, Hooks, Found.Functions, Pointers, Types), FastMath(C),
        Debug(C, Decls) {}

  void write();

private:
  void writeMemoryModel();
  void writeSource();
  void requireListedFeatures();
  const Instruction *writeFunction(const Function &F);

  const Families &Hooks;
  PointerTypes &Pointers;
  TypeTable Types;
  Declarations Decls;
  FastMathPolicy FastMath;
  DebugWriter Debug;
};

} // namespace

/// The strings in all the nodes of a named metadata.
static SmallVector<StringRef> stringsIn(const Module &M, StringRef Name) {
  SmallVector<StringRef> Strings;
  if (const NamedMDNode *Named = M.getNamedMetadata(Name))
    for (const MDNode *Node : Named->operands())
      for (unsigned I = 0; I < Node->getNumOperands(); ++I)
        if (StringRef S = stringAt(Node, I); !S.empty())
          Strings.push_back(S);
  return Strings;
}

void ModuleWriter::writeMemoryModel() {
  bool Is64Bit = tripleOf(M).getArchName().split('_').first.contains("64");
  checkAddressing(Features, Diags, Is64Bit ? 64 : 32);
  AddressingModel Addressing =
      Is64Bit ? AddressingModel::Physical64 : AddressingModel::Physical32;
  Word Memory = integerAt(firstNode(M, "spirv.MemoryModel"), 1)
                    .value_or(uint64_t(MemoryModel::OpenCL));
  Out.emit(Section::MemoryModel, Op::MemoryModel, {Word(Addressing), Memory});
}

void ModuleWriter::writeSource() {
  SmallVector<StringRef> Names = stringsIn(M, "spirv.SourceExtension");
  append_range(Names, stringsIn(M, "opencl.used.extensions"));
  sort(Names);
  Names.erase(llvm::unique(Names), Names.end());
  for (StringRef Name : Names)
    Out.emit(Section::Sources, Op::SourceExtension, encodeString(Name));

  SourceInfo Source = sourceOf(M);
  if (!findEntry(Source.Language))
    Source = {};
  Out.emit(Section::Sources, Op::Source,
           {Word(Source.Language), Source.Number});
}

/// A module may ask for extensions and capabilities that its code does not
/// show.
void ModuleWriter::requireListedFeatures() {
  for (StringRef Name : stringsIn(M, "spirv.Extension"))
    if (std::optional<Extension> Ext = findExtension(Name))
      Features.require(*Ext);
  if (const NamedMDNode *Named = M.getNamedMetadata("spirv.Capability"))
    for (const MDNode *Node : Named->operands())
      if (std::optional<uint64_t> Cap = integerAt(Node, 0))
        Features.require(Capability(*Cap));
}

/// Gives what FunctionWriter::write() does.
const Instruction *ModuleWriter::writeFunction(const Function &F) {
  const Declarations::Global &Declared = Decls.declare(F);
  if (Diags.failed()) {
    Diags.locate("in function '" + F.getName() + "'");
    return nullptr;
  }
  Section S = F.isDeclaration() ? Section::Declarations : Section::Definitions;
  Word Control = Features.preferBits(Kind::FunctionControl, functionControl(F));
  Out.emit(S, Op::Function, Declared.As.Type, Declared.As.Value,
           {Control, Declared.ValueType});
  for (unsigned I = 0; I < F.arg_size(); ++I) {
    Typed Parameter = Decls.parameter(Declared, I);
    Out.emit(S, Op::FunctionParameter, Parameter.Type, Parameter.Value, {});
  }
  const Instruction *FirstRefused =
      F.isDeclaration()
          ? nullptr
          : FunctionWriter(*this, Decls, FastMath, Debug, F).write();
  Out.emit(S, Op::FunctionEnd, {});
  return FirstRefused;
}

void ModuleWriter::write() {
  Out.reserve(Pointers.numInstructions());
  Features.require(Capability::Kernel);
  writeMemoryModel();
  writeSource();
  requireListedFeatures();
  Decls.declareGlobals();

  const Instruction *FirstRefused = nullptr;
  for (const Function &F : M)
    if (!F.isDeclaration() && !Diags.failed())
      if (const Instruction *Refused = writeFunction(F))
        FirstRefused = Refused;
  // Only after the bodies is it known which intrinsics must be imported.
  for (const Function &F : M)
    if (F.isDeclaration() && Decls.isWritten(F) && !Diags.failed())
      writeFunction(F);

  FastMath.writeBuiltinModes();
  for (FamilyWriter *Family : Hooks.at(Moment::EndOfModule))
    if (!Diags.failed())
      Family->finishModule(Decls);
  if (!Diags.failed())
    Debug.finishModule();
  if (!Diags.failed())
    EntryPoints(*this, Decls, FastMath).write();
  if (!Diags.failed())
    Out.checkTotals();
  if (Diags.failed())
    return;
  // An instruction is the best thing to blame. Without one, the gate says what
  // it was asked for.
  Features.reportRefused(/*NamesCause=*/!FirstRefused);
  if (FirstRefused)
    locateError(Diags, *FirstRefused);
}

} // namespace spirv::writer

namespace spirv {

SmallVector<const LoweringFamily *, 16> listLoweringFamilies() {
  SmallVector<const LoweringFamily *, 16> List;
  for (const writer::WriterFamily &Family : writer::writerFamilies())
    if (Family.Lowering)
      List.push_back(Family.Lowering);
  return List;
}

Expected<WordBuffer> writeModule(Module &M, const Options &Opts,
                                 function_ref<void()> AfterLowering) {
  Diagnostics Diags;
  ModuleBuilder Out(Opts, Diags);
  applyTriple(M, Out.gate(), Diags);
  writer::Context C(M, Opts, Out, Diags);
  writer::Families Hooks(C);
  writer::FirstWalk Walk(C, Hooks);
  if (!Diags.failed())
    lower(M, Opts, Out.gate(), Diags, listLoweringFamilies(), &Walk);
  if (AfterLowering)
    AfterLowering();
  if (!Diags.failed())
    writer::ModuleWriter(C, Hooks, Walk.findings()).write();
  if (Diags.failed())
    return Diags.takeError();
  return Out.finish();
}

} // namespace spirv

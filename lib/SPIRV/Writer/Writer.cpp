// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The order in which a module is written, and its header.

#include "IR/LLVMVersion.h"
#include "Lowering/Lowering.h"
#include "Mapping/Metadata.h"
#include "Module/OperandRules.h"
#include "Writer/Extensions/Extensions.h"

namespace spirv {

Expected<WordBuffer> writeModule(Module &M, const Options &Opts,
                                 function_ref<void()> AfterLowering) {
  Diagnostics Diags;
  ModuleBuilder Out(Opts, Diags);
  applyTriple(M, Out.gate(), Diags);
  if (!Diags.failed())
    lower(M, Opts, Out.gate(), Diags);
  if (AfterLowering)
    AfterLowering();
  if (!Diags.failed())
    Writer(M, Opts, Out, Diags).run();
  if (Diags.failed())
    return Diags.takeError();
  WordBuffer Words = Out.finish();
  if (hasOperandRules(Out.gate().capabilities())) {
    Expected<ParsedModule> Written = ParsedModule::create(Words);
    if (Error E = Written ? checkOperandRules(*Written) : Written.takeError())
      return std::move(E);
  }
  return std::move(Words);
}

Writer::Writer(const Module &M, const Options &Opts, ModuleBuilder &Out,
               Diagnostics &Diags)
    : M(M), Opts(Opts), Out(Out), Features(Out.gate()), Diags(Diags),
      Untyped(Features.allows(Extension::SPV_KHR_untyped_pointers)),
      Pointers(M), DecorationsKind(M.getMDKindID(DecorationsMD)) {
  Globals.reserve(M.size() + M.global_size());
  for (const GlobalObject &G : M.global_objects())
    Globals[&G];
}

Writer::Nested::Nested(Writer &W) : W(W) {
  if (++W.Nesting > MaxNesting)
    W.Diags.error(ErrorKind::InvalidLlvmModule,
                  "a type or a constant nests more than " + Twine(MaxNesting) +
                      " deep");
}

static void forEachString(const Module &M, StringRef Name,
                          function_ref<void(StringRef)> Visit) {
  if (const NamedMDNode *Named = M.getNamedMetadata(Name))
    for (const MDNode *Node : Named->operands())
      for (unsigned I = 0; I < Node->getNumOperands(); ++I)
        if (StringRef S = stringAt(Node, I); !S.empty())
          Visit(S);
}

void Writer::writeHeader() {
  OpenCLStdSet = Out.importSet("OpenCL.std");
  Features.require(Capability::Kernel);
  bool Is64Bit = tripleOf(M).getArchName().split('_').first.contains("64");
  const MDNode *Model = firstNode(M, "spirv.MemoryModel");
  auto Memory =
      MemoryModel(integerAt(Model, 1).value_or(uint64_t(MemoryModel::OpenCL)));
  Out.emit(Section::MemoryModel, Op::MemoryModel,
           {Word(Is64Bit ? AddressingModel::Physical64
                         : AddressingModel::Physical32),
            Word(Memory)});

  SmallVector<StringRef> SourceExtensions;
  for (StringRef Name : {"spirv.SourceExtension", "opencl.used.extensions"})
    forEachString(M, Name, [&](StringRef S) { SourceExtensions.push_back(S); });
  sort(SourceExtensions);
  SourceExtensions.erase(llvm::unique(SourceExtensions),
                         SourceExtensions.end());
  for (StringRef Name : SourceExtensions)
    Out.emit(Section::Sources, Op::SourceExtension, encodeString(Name));
  SourceInfo Source = sourceOf(M);
  if (!findEntry(Source.Language))
    Source = {};
  Out.emit(Section::Sources, Op::Source,
           {Word(Source.Language), Source.Number});

  forEachString(M, "spirv.Extension", [&](StringRef Name) {
    if (std::optional<Extension> Ext = findExtension(Name))
      Features.require(*Ext);
  });
  if (const NamedMDNode *Named = M.getNamedMetadata("spirv.Capability"))
    for (const MDNode *Node : Named->operands())
      if (std::optional<uint64_t> Cap = integerAt(Node, 0))
        Features.require(Capability(*Cap));
}

void Writer::run() {
  writeHeader();
  Debug.beginModule();
  declareGlobals();
  for (const Function &F : M)
    if (!F.isDeclaration() && !Diags.failed())
      writeFunction(F);
  // An intrinsic is declared only once a call to it is allowed.
  for (const Function &F : M)
    if (F.isDeclaration() && isWritten(F) && !Diags.failed())
      writeFunction(F);
  if (!Diags.failed())
    finishExtensions(*this);
  if (!Diags.failed())
    Debug.endModule();
  if (!Diags.failed())
    writeEntryPoints();
  Features.reportRefused();
  if (FirstRefused)
    locateError(Diags, *FirstRefused);
}

} // namespace spirv

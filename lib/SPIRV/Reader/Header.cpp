// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The target and the named metadata of the module being built.

#include "Reader/Header.h"
#include "IR/LLVMVersion.h"
#include "Mapping/Metadata.h"

namespace spirv {

static void checkImport(ReadContext &C, Inst Import) {
  StringRef Name = Import.string(1);
  // A set with no semantics can be ignored, whoever defines it.
  if (!findInstructionSet(Name) && !Name.starts_with("NonSemantic."))
    C.diagnostics().error(ErrorKind::InvalidBuiltinSetName,
                          "the extended instruction set '" + Name +
                              "' is not one that kernels use");
}

static void readMemoryModel(ReadContext &C, Inst I) {
  assert(I.op() == Op::MemoryModel && "the index has sorted the instructions");
  if (I[0] > Word(AddressingModel::Physical64))
    return C.diagnostics().error(ErrorKind::InvalidAddressingModel,
                                 "kernels have no addressing model " +
                                     spell(AddressingModel(I[0])));
  if (!findEntry(Kind::MemoryModel, I[1]))
    return C.diagnostics().error(ErrorKind::InvalidMemoryModel,
                                 "there is no memory model " + Twine(I[1]));
  Module &M = C.module();
  setTriple(M, C.target().Triple);
  M.setDataLayout(spirDataLayout(C.index().has32BitAddresses()));
  M.getOrInsertNamedMetadata("spirv.MemoryModel")
      ->addOperand(integersMD(C.llvm(), {I[0], I[1]}));
}

void readHeader(ReadContext &C) {
  for (Inst Import : C.index().imports()) {
    checkImport(C, Import);
    if (C.failedAt(Import))
      return;
  }
  Inst Model = C.index().memoryModel();
  if (!Model)
    return C.diagnostics().error(ErrorKind::UnspecifiedMemoryModel,
                                 "the module has no OpMemoryModel");
  readMemoryModel(C, Model);
  C.failedAt(Model);
}

static void addStrings(Module &M, StringRef Name, ArrayRef<StringRef> Strings) {
  SmallVector<Metadata *> Nodes;
  for (StringRef S : Strings)
    Nodes.push_back(MDString::get(M.getContext(), S));
  M.getOrInsertNamedMetadata(Name)->addOperand(
      MDNode::get(M.getContext(), Nodes));
}

static void describeFeatures(const ModuleIndex &Index, Module &M) {
  SmallVector<StringRef> Extensions;
  for (Inst I : Index.sourceExtensions())
    Extensions.push_back(I.string(0));
  if (Index.uses(Capability::Float16))
    Extensions.push_back("cl_khr_fp16");
  sort(Extensions);
  Extensions.erase(llvm::unique(Extensions), Extensions.end());
  addStrings(M, "opencl.used.extensions", Extensions);

  SmallVector<StringRef> Features;
  if (Index.uses(Capability::Float64))
    Features.push_back("cl_doubles");
  if (Index.uses(Capability::ImageBasic))
    Features.push_back("cl_images");
  addStrings(M, "opencl.used.optional.core.features", Features);
}

/// The generator's word has the tool's number in its high half, and the tool's
/// version in its low half.
static void describeGenerator(Word Generator, Module &M) {
  auto MakeHalf = [&](Word W) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt16Ty(M.getContext()), uint16_t(W)));
  };
  M.getOrInsertNamedMetadata("spirv.Generator")
      ->addOperand(MDNode::get(
          M.getContext(), {MakeHalf(Generator >> 16), MakeHalf(Generator)}));
}

void describeModule(ReadContext &C) {
  Inst Source = C.index().source();
  setSource(C.module(), Source
                            ? SourceInfo{SourceLanguage(Source[0]), Source[1]}
                            : SourceInfo());
  describeFeatures(C.index(), C.module());
  describeGenerator(C.input().generator(), C.module());
}

} // namespace spirv

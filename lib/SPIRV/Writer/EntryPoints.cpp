// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Follows what each kernel reaches, and writes its OpEntryPoint.

#include "Writer/EntryPoints.h"
#include "Mapping/Metadata.h"
#include "Writer/DeviceChecks.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {

/// Carries a list of `!kernel_arg_*` strings as "name.kernel.first,second,".
void EntryPoints::writeArgumentStrings(const Function &Kernel, StringRef Name) {
  const MDNode *Node = Kernel.getMetadata(Name);
  if (!Node)
    return;
  std::string Text = (Name + "." + Kernel.getName() + ".").str();
  for (unsigned I = 0; I < Node->getNumOperands(); ++I)
    (Text += stringAt(Node, I)) += ',';
  Out.string(Text);
}

void EntryPoints::writeEntryPoint(const Function &Kernel) {
  // From SPIR-V 1.4, the interface has every variable that the kernel reaches.
  bool ListsAll = Features.version() >= Version::SPIRV_1_4;
  Arithmetic Computed;
  Operands Interface;
  SmallSetVector<const GlobalValue *, 32> Reached;
  Reached.insert(&Kernel);
  for (size_t I = 0; I < Reached.size(); ++I) {
    const GlobalValue *G = Reached[I];
    const Declarations::Global &Record = Decls.declare(*G);
    Computed.add(Record.Uses.Computes);
    if (Record.IsInterface || (ListsAll && isa<GlobalVariable>(G)))
      Interface.push_back(Record.As.Value);
    Reached.insert(Record.Uses.Globals.begin(), Record.Uses.Globals.end());
  }
  checkLimits(Features, Diags, Kernel, Reached.getArrayRef());
  sort(Interface);

  Operands Ops{Word(ExecutionModel::Kernel), Decls.declare(Kernel).As.Value};
  appendString(Ops, Kernel.getName());
  append_range(Ops, Interface);
  Out.emit(Section::EntryPoints, Op::EntryPoint, Ops);
  Modes.finishKernel(Kernel, Computed);
}

void EntryPoints::write() {
  // Modes may raise the version, which the interfaces depend on.
  Modes.write();
  auto Kernels =
      make_filter_range(M, [](const Function &F) { return isEntryPoint(&F); });
  for (const Function &F : Kernels) {
    if (Opts.shouldPreserveOCLKernelArgTypeMetadataThroughString())
      for (StringRef Name : {"kernel_arg_type", "kernel_arg_type_qual"})
        writeArgumentStrings(F, Name);
    writeEntryPoint(F);
  }
  // Only a library may have no entry point.
  if (Kernels.empty())
    Features.require(Capability::Linkage);
}

} // namespace spirv::writer

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Follows what each kernel reaches, and writes its OpEntryPoint.

#include "Writer/EntryPoints.h"
#include "IR/Functions.h"
#include "IR/Reach.h"
#include "Mapping/Metadata.h"
#include "Writer/DeviceChecks.h"

#include "llvm/IR/Constants.h"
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

/// From SPIR-V 1.4, the interface has every variable that the kernel reaches.
bool EntryPoints::isInInterface(const GlobalValue &G) {
  return Decls.declare(G).IsInterface ||
         (isa<GlobalVariable>(G) && Features.version() >= Version::SPIRV_1_4);
}

std::vector<Needs> EntryPoints::findNeeds(ArrayRef<const Value *> Kernels) {
  // The first marks stand for kinds of arithmetic, and the rest for variables.
  constexpr std::array Kinds = {&Arithmetic::Sum, &Arithmetic::StrictSum,
                                &Arithmetic::StrictProduct};
  SmallVector<const GlobalValue *, 16> Variables;
  auto Describe = [&](const Value &V, ReachStep &Step) {
    // The operand of a variable is its initializer.
    if (!isa<Function>(V))
      copy_if(cast<Constant>(V).operand_values(), std::back_inserter(Step.Next),
              [](const Value *Part) { return !isa<ConstantData>(Part); });
    const auto *G = dyn_cast<GlobalValue>(&V);
    if (!G)
      return;
    const Needs &Declared = Decls.declare(*G).Uses;
    append_range(Step.Next, Declared.Globals);
    for (unsigned Index : seq(Kinds.size()))
      if (Declared.Computes.*Kinds[Index])
        Step.Direct.push_back(Index);
    if (isInInterface(*G) || (isa<GlobalVariable>(G) && Features.device())) {
      Step.Direct.push_back(Kinds.size() + Variables.size());
      Variables.push_back(G);
    }
  };
  std::vector<Needs> Found;
  for (const Marks &Reached : findReachedMarks(Kernels, Describe)) {
    Needs &All = Found.emplace_back();
    for (unsigned Mark : Reached)
      if (Mark < Kinds.size())
        All.Computes.*Kinds[Mark] = true;
      else
        All.Globals.push_back(Variables[Mark - Kinds.size()]);
  }
  return Found;
}

void EntryPoints::writeEntryPoint(const Function &Kernel, const Needs &All) {
  Operands Interface;
  for (const GlobalValue *G : All.Globals)
    if (isInInterface(*G))
      Interface.push_back(Decls.declare(*G).As.Value);
  checkLimits(Features, Diags, Kernel, All.Globals);
  std::sort(Interface.begin(), Interface.end());

  Operands Ops{Word(ExecutionModel::Kernel), Decls.declare(Kernel).As.Value};
  appendString(Ops, Kernel.getName());
  append_range(Ops, Interface);
  Out.emit(Section::EntryPoints, Op::EntryPoint, Ops);
  Modes.finishKernel(Kernel, All.Computes);
}

void EntryPoints::write() {
  // Modes may raise the version, which the interfaces depend on.
  Modes.write();
  SmallVector<const Value *> Kernels;
  for (const Function &F : M)
    if (isEntryPoint(F))
      Kernels.push_back(&F);
  std::vector<Needs> Found = findNeeds(Kernels);
  for (auto [Kernel, All] : zip(Kernels, Found)) {
    const auto &F = *cast<Function>(Kernel);
    if (Opts.shouldPreserveOCLKernelArgTypeMetadataThroughString())
      for (StringRef Name : {"kernel_arg_type", "kernel_arg_type_qual"})
        writeArgumentStrings(F, Name);
    writeEntryPoint(F, All);
  }
  // Only a library may have no entry point.
  if (Kernels.empty())
    Features.require(Capability::Linkage);
}

} // namespace spirv::writer

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Entry points, their interfaces and their execution modes.

#include "Writer/EntryPoints.h"
#include "Mapping/Metadata.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {

/// An entry of `!spirv.ExecutionMode`, which is `!{kernel, mode, operands...}`.
/// An operand that is a type is given as poison of that type.
void EntryPoints::writeListedMode(const MDNode &Node) {
  std::optional<uint64_t> Mode = integerAt(&Node, 1);
  const Entry *E = Mode ? findEntry(Kind::ExecutionMode, *Mode) : nullptr;
  if (!E)
    return Diags.error(ErrorKind::InvalidLlvmModule,
                       "an entry of !spirv.ExecutionMode names no known mode");
  const auto *F = mdconst::dyn_extract_or_null<Function>(Node.getOperand(0));
  if (!isEntryPoint(F) || !Features.allows(*E))
    return;
  Operands Args;
  auto IdOf = [&](const Constant *C) {
    return isa<UndefValue>(C) ? Decls.types().of(C->getType())
                              : Decls.constantId(C);
  };
  if (!operandsFromMetadata(*E, Node.operands().drop_front(2), Args, IdOf))
    return Diags.error(ErrorKind::InvalidLlvmModule,
                       "the execution mode " + E->name() + " of '" +
                           F->getName() + "' takes " + describeOperands(*E));
  Out.addMode(idOf(*F), ExecutionMode(*Mode), Args);
}

/// Gives \p Mode to the kernels of `llvm.global_ctors` or `llvm.global_dtors`.
void EntryPoints::markListedKernels(StringRef ListName, ExecutionMode Mode) {
  const GlobalVariable *List = M.getNamedGlobal(ListName);
  if (!List || !List->hasInitializer())
    return;
  for (const Value *Item : List->getInitializer()->operand_values()) {
    const auto *F = dyn_cast_or_null<Function>(
        cast<Constant>(Item)->getAggregateElement(1));
    // If a family wrote the list itself, that says all for a plain function.
    if (!F || (!isEntryPoint(F) && Decls.idIfWritten(*List)))
      continue;
    if (!Features.allows(Mode))
      Diags.error(ErrorKind::Requires1_1, Version::SPIRV_1_1,
                  "'" + F->getName() + "' is in " + ListName + ", and the " +
                      spell(Mode) + " mode needs SPIR-V 1.1",
                  "raise --spirv-max-version, or the version in the triple");
    else if (!isEntryPoint(F))
      Diags.error(ErrorKind::InvalidLlvmModule,
                  "'" + F->getName() + "' is in " + ListName +
                      ", but is not a kernel",
                  "give it the spir_kernel calling convention, or allow the "
                  "extension for function pointers");
    else
      Out.addMode(idOf(*F), Mode);
  }
}

Operands encodeKernelMode(const KernelModeRow &Row, const MDNode &Node) {
  // A size that is left out is one.
  Operands Args;
  for (size_t I = 0; I < findEntry(Row.Mode)->operands().size(); ++I)
    Args.push_back(integerAt(&Node, I).value_or(1));
  return Args;
}

/// The modes that are the kernel's own metadata.
void EntryPoints::writeKernelModes(const Function &Kernel) {
  Id Entry = idOf(Kernel);
  const Families &Hooks = Decls.families();
  for (const KernelModeRow &Row : CoreKernelModes) {
    const MDNode *Node = Kernel.getMetadata(Row.Name);
    if (!Node || !Features.allows(Row.Mode))
      continue;
    Operands Args = encodeKernelMode(Row, *Node);
    if (none_of(Hooks.at(Moment::KernelMode, Row.Mode), [&](FamilyWriter *F) {
          return F->writeKernelMode(Entry, Row.Mode, Args);
        }))
      Out.addMode(Entry, Row.Mode, Args);
  }
  for (FamilyWriter *Family : Hooks.at(Moment::Kernel))
    Family->describeKernel(Decls, Kernel, Entry);

  const MDNode *Hint = Kernel.getMetadata("vec_type_hint");
  if (Hint && Hint->getNumOperands())
    if (auto *V = dyn_cast_or_null<ValueAsMetadata>(Hint->getOperand(0)))
      if (std::optional<Word> Encoded = encodeVecTypeHint(V->getType()))
        Out.addMode(Entry, ExecutionMode::VecTypeHint, {*Encoded});
}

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
  bool NoContraction = false;
  Operands Interface;
  SmallPtrSet<const GlobalValue *, 32> Reached{&Kernel};
  for (SmallVector<const GlobalValue *> Work{&Kernel}; !Work.empty();) {
    const GlobalValue *G = Work.pop_back_val();
    const Declarations::Global &Record = Decls.declare(*G);
    NoContraction |= Record.Uses.NoContraction;
    if (Record.IsInterface || (ListsAll && isa<GlobalVariable>(G)))
      Interface.push_back(Record.As.Value);
    for (const GlobalValue *Used : Record.Uses.Globals)
      if (Reached.insert(Used).second)
        Work.push_back(Used);
  }
  sort(Interface);

  Operands Ops{Word(ExecutionModel::Kernel), idOf(Kernel)};
  appendString(Ops, Kernel.getName());
  append_range(Ops, Interface);
  Out.emit(Section::EntryPoints, Op::EntryPoint, Ops);
  SPIRV::FPContractMode Contraction = Opts.getFPContractMode();
  if (Contraction == SPIRV::FPContractMode::Off ||
      (Contraction == SPIRV::FPContractMode::On && NoContraction))
    Out.addMode(idOf(Kernel), ExecutionMode::ContractionOff);
}

void EntryPoints::write() {
  // Modes may raise the version, which the interfaces depend on.
  if (const NamedMDNode *List = M.getNamedMetadata(ExecutionModeMD))
    for (const MDNode *Node : List->operands())
      writeListedMode(*Node);
  markListedKernels("llvm.global_ctors", ExecutionMode::Initializer);
  markListedKernels("llvm.global_dtors", ExecutionMode::Finalizer);
  auto Kernels =
      make_filter_range(M, [](const Function &F) { return isEntryPoint(&F); });
  for (const Function &F : Kernels) {
    if (F.hasMetadata())
      writeKernelModes(F);
    if (Opts.shouldPreserveOCLKernelArgTypeMetadataThroughString())
      for (StringRef Name : {"kernel_arg_type", "kernel_arg_type_qual"})
        writeArgumentStrings(F, Name);
  }

  for (const Function &F : Kernels)
    writeEntryPoint(F);
  // Only a library may have no entry point.
  if (Kernels.empty())
    Features.require(Capability::Linkage);
}

} // namespace spirv::writer

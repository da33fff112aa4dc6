// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Entry points, their interfaces and their execution modes.

#include "Mapping/Metadata.h"
#include "Mapping/Vendors.h"
#include "Writer/Writer.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv {

bool isEntryPoint(const Function *F) {
  return F && F->getCallingConv() == CallingConv::SPIR_KERNEL &&
         !F->isDeclaration();
}

void Writer::executionMode(Id Entry, ExecutionMode Mode, ArrayRef<Word> Args) {
  Operands Ops{Entry, Word(Mode)};
  append_range(Ops, Args);
  // Only the float controls may be given more than once, for each width.
  bool PerWidth = findEntry(Mode)->name().contains("Denorm") ||
                  findEntry(Mode)->name().contains("Mode") ||
                  Mode == ExecutionMode::SignedZeroInfNanPreserve;
  uint64_t Key = uint64_t(Entry) << 32 | Word(Mode) << 8 |
                 (PerWidth && !Args.empty() ? Args[0] & 0xFF : 0);
  if (!Modes.insert(Key).second)
    return;
  bool TakesIds = any_of(findEntry(Mode)->operands(), [](OperandSpec S) {
    return categoryOf(S.K) == Category::Id;
  });
  Out.emit(Section::ExecutionModes,
           TakesIds ? Op::ExecutionModeId : Op::ExecutionMode, Ops);
}

/// `!spirv.ExecutionMode` lists `!{kernel, mode, operands...}`. An operand that
/// is a type is poison of that type.
void Writer::writeListedModes() {
  const NamedMDNode *List = M.getNamedMetadata(ExecutionModeMD);
  if (!List)
    return;
  for (const MDNode *Node : List->operands()) {
    std::optional<uint64_t> Mode = integerAt(Node, 1);
    const Entry *E = Mode ? findEntry(Kind::ExecutionMode, *Mode) : nullptr;
    if (!E)
      return Diags.error(
          ErrorKind::InvalidLlvmModule,
          "an entry of !spirv.ExecutionMode names no known mode");
    const auto *F = mdconst::dyn_extract_or_null<Function>(Node->getOperand(0));
    if (!isEntryPoint(F) || !Features.allows(*E))
      continue;
    Operands Args;
    if (!operandsFromMetadata(
            *E, Node->operands().drop_front(2), Args, [&](const Constant *C) {
              return isa<UndefValue>(C) ? type(C->getType()) : id(C);
            }))
      return Diags.error(ErrorKind::InvalidLlvmModule,
                         "the execution mode " + E->name() + " of '" +
                             F->getName() + "' takes " + describeOperands(*E));
    executionMode(declare(*F).As.Value, ExecutionMode(*Mode), Args);
  }
}

void Writer::writeKernelModes(const Function &Kernel, Id Entry) {
  if (!Kernel.hasMetadata())
    return;
  SmallVector<KernelModeRow, 8> Rows(kernelModes());
  sort(Rows, [](auto &A, auto &B) { return A.Mode < B.Mode; });
  for (const KernelModeRow &Row : Rows) {
    const MDNode *Node = Kernel.getMetadata(Row.Name);
    if (!Node || !Features.allows(Row.Mode))
      continue;
    // A size that is left out is one.
    Operands Args;
    for (size_t I = 0; I < findEntry(Row.Mode)->operands().size(); ++I)
      Args.push_back(integerAt(Node, I).value_or(1));
    if (Row.Mode == ExecutionMode::SubgroupSize &&
        Args[0] == PrimarySubgroupSize &&
        Features.allows(ExecutionMode::NamedSubgroupSizeINTEL))
      executionMode(Entry, ExecutionMode::NamedSubgroupSizeINTEL, {0});
    else
      executionMode(Entry, Row.Mode, Args);
  }
  const MDNode *Hint = Kernel.getMetadata("vec_type_hint");
  if (Hint && Hint->getNumOperands())
    if (auto *V = dyn_cast_or_null<ValueAsMetadata>(Hint->getOperand(0)))
      if (std::optional<Word> Encoded = encodeVecTypeHint(V->getType()))
        executionMode(Entry, ExecutionMode::VecTypeHint, {*Encoded});
}

/// Carries a list of `!kernel_arg_*` strings as "name.kernel.first,second,".
static void writeArgumentStrings(Writer &W, const Function &Kernel,
                                 StringRef Name) {
  const MDNode *Node = Kernel.getMetadata(Name);
  if (!Node)
    return;
  std::string Text = (Name + "." + Kernel.getName() + ".").str();
  for (unsigned I = 0; I < Node->getNumOperands(); ++I)
    (Text += stringAt(Node, I)) += ',';
  W.Out.string(Text);
}

/// Finds what the kernel reaches, for its interface and its contraction.
void Writer::writeEntryPoint(const Function &Kernel) {
  // From SPIR-V 1.4, the interface has every variable.
  bool ListsAll = Features.version() >= Version::SPIRV_1_4;
  bool ForbidsContraction = false;
  Operands Interface;
  for (SmallVector<const GlobalValue *> Work{&Kernel}; !Work.empty();) {
    const GlobalValue *G = Work.pop_back_val();
    Global &Record = Globals.find(G)->second;
    if (std::exchange(Record.Visitor, &Kernel) == &Kernel)
      continue;
    ForbidsContraction |= Record.ForbidsContraction;
    if (Record.IsInput || (ListsAll && isa<GlobalVariable>(G)))
      Interface.push_back(Record.As.Value);
    append_range(Work, Record.Uses);
  }
  sort(Interface);

  Id Entry = declare(Kernel).As.Value;
  Operands Ops{Word(ExecutionModel::Kernel), Entry};
  appendString(Ops, Kernel.getName());
  append_range(Ops, Interface);
  Out.emit(Section::EntryPoints, Op::EntryPoint, Ops);
  SPIRV::FPContractMode Contraction = Opts.getFPContractMode();
  if (Contraction == SPIRV::FPContractMode::Off ||
      (Contraction == SPIRV::FPContractMode::On && ForbidsContraction))
    executionMode(Entry, ExecutionMode::ContractionOff);
}

/// The kernels of `llvm.global_ctors` or `llvm.global_dtors`.
static SmallVector<const Function *> listedKernels(const Module &M,
                                                   StringRef Name) {
  SmallVector<const Function *> Kernels;
  const GlobalVariable *List = M.getNamedGlobal(Name);
  if (List && List->hasInitializer())
    for (const Value *Item : List->getInitializer()->operand_values())
      if (const auto *F = dyn_cast_or_null<Function>(
              cast<Constant>(Item)->getAggregateElement(1)))
        Kernels.push_back(F);
  return Kernels;
}

void Writer::writeEntryPoints() {
  // Modes may raise the version, which the interfaces depend on.
  writeListedModes();
  for (auto [Name, Mode] :
       {std::pair("llvm.global_ctors", ExecutionMode::Initializer),
        std::pair("llvm.global_dtors", ExecutionMode::Finalizer)})
    for (const Function *F : listedKernels(M, Name)) {
      if (idIfWritten(*M.getNamedGlobal(Name)) && !isEntryPoint(F))
        continue;
      if (!Features.allows(Mode))
        Diags.error(ErrorKind::Requires1_1,
                    "Initializer/Finalizer Execution Mode");
      else if (!isEntryPoint(F))
        Diags.error(ErrorKind::InvalidLlvmModule,
                    "'" + F->getName() + "' is in " + Name + ", but no kernel",
                    "give it the spir_kernel calling convention, or allow "
                    "--spirv-ext=+SPV_INTEL_function_pointers");
      else
        executionMode(declare(*F).As.Value, Mode);
    }
  auto Kernels =
      make_filter_range(M, [](const Function &F) { return isEntryPoint(&F); });
  for (const Function &F : Kernels) {
    writeKernelModes(F, declare(F).As.Value);
    if (Opts.shouldPreserveOCLKernelArgTypeMetadataThroughString())
      for (StringRef Name : {"kernel_arg_type", "kernel_arg_type_qual"})
        writeArgumentStrings(*this, F, Name);
  }
  for (const Function &F : Kernels)
    writeEntryPoint(F);
  // Only a library may have no entry point.
  if (Kernels.empty())
    Features.require(Capability::Linkage);
}

} // namespace spirv

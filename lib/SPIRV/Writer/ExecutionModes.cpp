// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Writes execution modes, and refuses those that cannot be kept.

#include "Writer/ExecutionModes.h"
#include "IR/Functions.h"
#include "Mapping/Metadata.h"
#include "Writer/DeviceChecks.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace spirv::writer {

Id ExecutionModes::idOf(const Function &Kernel) {
  return Decls.declare(Kernel).As.Value;
}

void ExecutionModes::add(const Function &Kernel, ExecutionMode Mode,
                         ArrayRef<Word> Args) {
  checkKernelMode(Features, Diags, Kernel, Mode);
  if (Mode == ExecutionMode::LocalSize && is_contained(Args, 0))
    Diags.error(ErrorKind::InvalidLlvmModule,
                "a required work-group size is zero in one dimension");
  else if (hasTrait(Mode, Trait::PerFloatWidth) &&
           !is_contained({16U, 32U, 64U}, Args[0]))
    Diags.error(ErrorKind::InvalidLlvmModule,
                "the execution mode " + spell(Mode) +
                    " takes a width of 16, 32 or 64");
  else if (none_of(Decls.families().at(Moment::KernelMode, Mode),
                   [&](FamilyWriter *Family) {
                     return Family->writeKernelMode(idOf(Kernel), Mode, Args);
                   }))
    Out.addMode(idOf(Kernel), Mode, Args);
  Diags.locate("in kernel '" + Kernel.getName() + "'");
}

/// Only an entry point has modes, so those of other functions are left out.
SmallVector<ExecutionModes::ListedMode> ExecutionModes::findListedModes() {
  SmallVector<ListedMode> Found;
  const NamedMDNode *List = M.getNamedMetadata(ExecutionModeMD);
  if (!List)
    return Found;
  for (const MDNode *Node : List->operands()) {
    std::optional<uint64_t> Number = integerAt(Node, 1);
    const Entry *E = Number ? findEntry(Kind::ExecutionMode, *Number) : nullptr;
    if (!E || !E->is(Entry::ForKernels)) {
      Diags.error(ErrorKind::InvalidLlvmModule,
                  "an entry of !spirv.ExecutionMode names no known mode of a "
                  "kernel");
      return {};
    }
    const auto *F = mdconst::dyn_extract_or_null<Function>(Node->getOperand(0));
    if (F && isEntryPoint(*F) &&
        (Features.allows(*E) || !E->has(Trait::HintMode)))
      Found.push_back({F, ExecutionMode(E->Value), Node});
  }
  return Found;
}

/// The operands are a value of the type, and the bits.
void ExecutionModes::writeFastMathDefault(const ListedMode &Listed) {
  const MDNode &Node = *Listed.Node;
  std::optional<uint64_t> Bits = integerAt(&Node, 3);
  const auto *Sample =
      Bits ? mdconst::dyn_extract_or_null<Constant>(Node.getOperand(2))
           : nullptr;
  if (!Sample || !Sample->getType()->isFloatingPointTy() ||
      !forEachEnumerant(Kind::FPFastMathMode, *Bits,
                        [](const Entry &) { return true; }))
    return Diags.error(ErrorKind::InvalidLlvmModule,
                       "the execution mode FPFastMathDefault of '" +
                           Listed.Kernel->getName() +
                           "' takes a scalar float and a fast-math mode");
  Type *Ty = Sample->getType();
  Word Mode = FastMath.spell(*Bits);
  if (Preserved.contains({Listed.Kernel, Ty->getScalarSizeInBits()}))
    Mode &= ~(Word(FPFastMathMode::NotNaN) | FPFastMathMode::NotInf |
              FPFastMathMode::NSZ);
  TypeTable &Types = Decls.types();
  add(*Listed.Kernel, Listed.Mode, {Types.of(Ty), Types.int32(Mode)});
}

/// A default with no bits forbids what ContractionOff and
/// SignedZeroInfNanPreserve do. False if the module has no float to name in
/// one.
bool ExecutionModes::addStrictDefaults(const Function &Kernel,
                                       std::optional<Word> Width) {
  LLVMContext &Ctx = M.getContext();
  TypeTable &Types = Decls.types();
  bool Added = false;
  for (Type *Ty :
       {Type::getHalfTy(Ctx), Type::getFloatTy(Ctx), Type::getDoubleTy(Ctx)})
    if (Types.isDeclared(Ty) && Width.value_or(Ty->getScalarSizeInBits()) ==
                                    Ty->getScalarSizeInBits()) {
      add(Kernel, ExecutionMode::FPFastMathDefault,
          {Types.of(Ty), Types.int32(0)});
      Added = true;
    }
  return Added;
}

void ExecutionModes::writeListedMode(const ListedMode &Listed) {
  auto [Kernel, Mode, Node] = Listed;
  if (Mode == ExecutionMode::FPFastMathDefault)
    return writeFastMathDefault(Listed);
  // These two may not stand beside a default, which says the same by the bits
  // that it lacks.
  if (Mode == ExecutionMode::ContractionOff)
    return forbidContraction(*Kernel);
  if (Mode == ExecutionMode::SignedZeroInfNanPreserve &&
      (WithDefaults.contains(Kernel) || FastMath.replacesOldModes())) {
    if (!WithDefaults.contains(Kernel))
      addStrictDefaults(*Kernel, integerAt(Node, 2));
    return;
  }
  const Entry &E = *findEntry(Mode);
  Operands Args;
  // An operand that is a type is given as poison of that type.
  auto IdOf = [&](const Constant *C) {
    return isa<UndefValue>(C) ? Decls.types().of(C->getType())
                              : Decls.constantId(C);
  };
  if (!operandsFromMetadata(E, Node->operands().drop_front(2), Args, IdOf))
    return Diags.error(ErrorKind::InvalidLlvmModule,
                       "the execution mode " + E.name() + " of '" +
                           Kernel->getName() + "' takes " +
                           describeOperands(E));
  add(*Kernel, Mode, Args);
}

/// Gives \p Mode to the kernels of `llvm.global_ctors` or `llvm.global_dtors`.
void ExecutionModes::markListedKernels(StringRef ListName, ExecutionMode Mode) {
  const GlobalVariable *List = M.getNamedGlobal(ListName);
  if (!List || !List->hasInitializer())
    return;
  for (const Value *Item : List->getInitializer()->operand_values()) {
    const auto *F = dyn_cast_or_null<Function>(
        cast<Constant>(Item)->getAggregateElement(1));
    // If a family wrote the list itself, that says all for a plain function.
    if (!F || (!isEntryPoint(*F) && Decls.idIfWritten(*List)))
      continue;
    checkKernelMode(Features, Diags, *F, Mode);
    if (!Features.allows(Mode))
      Diags.error(ErrorKind::Requires1_1, Version::SPIRV_1_1,
                  "'" + F->getName() + "' is in " + ListName + ", and the " +
                      spell(Mode) + " mode needs SPIR-V 1.1",
                  "raise --spirv-max-version, or the version in the triple");
    else if (!isEntryPoint(*F))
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

void ExecutionModes::writeKernelMetadata(const Function &Kernel) {
  for (const KernelModeRow &Row : CoreKernelModes)
    if (const MDNode *Node = Decls.kinds().findOn(Kernel, Row.Name))
      add(Kernel, Row.Mode, encodeKernelMode(Row, *Node));
  for (FamilyWriter *Family : Decls.families().at(Moment::Kernel))
    Family->describeKernel(Decls, Kernel, idOf(Kernel));

  const MDNode *Hint = Decls.kinds().findOn(Kernel, "vec_type_hint");
  if (Hint && Hint->getNumOperands())
    if (auto *V = dyn_cast_or_null<ValueAsMetadata>(Hint->getOperand(0)))
      if (std::optional<Word> Encoded = encodeVecTypeHint(V->getType()))
        add(Kernel, ExecutionMode::VecTypeHint, {*Encoded});
}

void ExecutionModes::write() {
  SmallVector<ListedMode> List = findListedModes();
  for (const ListedMode &Listed : List) {
    if (Listed.Mode == ExecutionMode::FPFastMathDefault)
      WithDefaults.insert(Listed.Kernel);
    if (Listed.Mode == ExecutionMode::SignedZeroInfNanPreserve)
      Preserved.insert({Listed.Kernel, integerAt(Listed.Node, 2).value_or(0)});
  }
  // A kernel keeps the first work-group size that it is given, so a hint of one
  // waits until the required sizes are in.
  auto IsSizeHint = [](const ListedMode &Listed) {
    return Listed.Mode == ExecutionMode::LocalSizeHint ||
           Listed.Mode == ExecutionMode::LocalSizeHintId;
  };
  for (const ListedMode &Listed : List)
    if (!IsSizeHint(Listed))
      writeListedMode(Listed);
  markListedKernels("llvm.global_ctors", ExecutionMode::Initializer);
  markListedKernels("llvm.global_dtors", ExecutionMode::Finalizer);
  for (const Function &F : M)
    if (isEntryPoint(F) && F.hasMetadata())
      writeKernelMetadata(F);
  for (const ListedMode &Listed : make_filter_range(List, IsSizeHint))
    writeListedMode(Listed);
}

void ExecutionModes::forbidContraction(const Function &Kernel) {
  // With a default, each instruction's own mode says whether it may contract.
  if (!WithDefaults.contains(&Kernel) &&
      !(FastMath.replacesOldModes() && addStrictDefaults(Kernel, std::nullopt)))
    add(Kernel, ExecutionMode::ContractionOff, {});
}

void ExecutionModes::finishKernel(const Function &Kernel, Arithmetic Reached) {
  SPIRV::FPContractMode Asked = Opts.getFPContractMode();
  bool MustNotContract =
      Asked == SPIRV::FPContractMode::Off ||
      (Asked == SPIRV::FPContractMode::On && Reached.forbidsContraction());
  if (MustNotContract)
    forbidContraction(Kernel);
  // A module that has OpFreezeKHR or OpPoisonKHR must give every kernel this
  // mode.
  if (Features.uses(Capability::PoisonFreezeKHR))
    add(Kernel, ExecutionMode::ArithmeticPoisonKHR, {});
}

} // namespace spirv::writer

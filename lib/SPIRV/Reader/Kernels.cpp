// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// From entry points to kernels, and from execution modes to metadata.

#include "Reader/Kernels.h"
#include "IR/Functions.h"
#include "Reader/KernelArguments.h"
#include "Reader/Passes/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace spirv {

/// Null unless \p I is a function.
static Function *findFunction(const IdTable &Ids, Id I) {
  if (Ids.context().input().definition(I).op() != Op::Function)
    return nullptr;
  return cast<Function>(Ids.findValue(I));
}

bool setKernelMode(Function &Kernel, ArrayRef<KernelModeRow> Rows,
                   ExecutionMode Mode, ArrayRef<Metadata *> Operands) {
  LLVMContext &Ctx = Kernel.getContext();
  for (const KernelModeRow &Row : Rows) {
    // LLVM prints metadata in the order in which its kinds were first asked
    // for, so asking for each row gives the table's order.
    unsigned Kind = Ctx.getMDKindID(Row.Name);
    if (Row.Mode == Mode || Row.ByIds == Mode) {
      Kernel.setMetadata(Kind, MDNode::get(Ctx, Operands));
      return true;
    }
  }
  return false;
}

void listExecutionMode(Function &Kernel, ExecutionMode Mode,
                       ArrayRef<Metadata *> Operands) {
  LLVMContext &Ctx = Kernel.getContext();
  SmallVector<Metadata *, 6> Nodes{ConstantAsMetadata::get(&Kernel),
                                   integerMD(Ctx, Word(Mode))};
  assert(!is_contained(Operands, nullptr) &&
         "each operand has become metadata");
  append_range(Nodes, Operands);
  Kernel.getParent()
      ->getOrInsertNamedMetadata(ExecutionModeMD)
      ->addOperand(MDNode::get(Ctx, Nodes));
}

static void setVectorHint(Function &Kernel, Word Hint) {
  LLVMContext &Ctx = Kernel.getContext();
  // The second operand says that the type is signed, which SPIR-V leaves open.
  if (Type *Ty = decodeVecTypeHint(Ctx, Hint))
    Kernel.setMetadata(
        "vec_type_hint",
        MDNode::get(Ctx, {ConstantAsMetadata::get(PoisonValue::get(Ty)),
                          integerMD(Ctx, 1)}));
}

static void readExecutionMode(const IdTable &Ids, const Families &Extensions,
                              Function &Kernel, Inst I) {
  auto Mode = ExecutionMode(I[1]);
  // Metadata cannot hold a type, so an operand that is one becomes its poison
  // value.
  auto ConstantOf = [&](Id Operand) -> Constant * {
    Type *Ty = Ids.findType(Operand);
    return Ty && Ty->isSized() ? PoisonValue::get(Ty)
                               : Ids.findConstant(Operand);
  };
  const Entry *E = findEntry(Mode);
  SmallVector<Metadata *, 4> Operands;
  if (!E || !operandsToMetadata(Kernel.getContext(), *E, I.from(2), Operands,
                                ConstantOf))
    return void(Ids.context().fail(
        "the execution mode is unknown, or its operands do not fit it"));
  if (Extensions.readMode(Kernel, I))
    return;
  if (Mode == ExecutionMode::VecTypeHint)
    setVectorHint(Kernel, I[2]);
  else if (!setKernelMode(Kernel, CoreKernelModes, Mode, Operands))
    listExecutionMode(Kernel, Mode, Operands);
}

/// Makes `llvm.global_ctors` or `llvm.global_dtors`.
static void addStructors(ReadContext &C, StringRef Name,
                         ArrayRef<Function *> Functions) {
  if (Functions.empty())
    return;
  Constant *LastPriority =
      ConstantInt::get(Type::getInt32Ty(C.llvm()), UINT16_MAX);
  Constant *NoData = ConstantPointerNull::get(C.pointerType(PrivateSpace));
  SmallVector<Constant *> Items;
  for (Function *F : Functions)
    Items.push_back(ConstantStruct::getAnon(
        {LastPriority,
         ConstantExpr::getPointerBitCastOrAddrSpaceCast(F, NoData->getType()),
         NoData}));
  auto *Ty = ArrayType::get(Items[0]->getType(), Items.size());
  C.module().insertGlobalVariable(new GlobalVariable(
      Ty, /*isConstant=*/false, GlobalValue::AppendingLinkage,
      ConstantArray::get(Ty, Items), Name));
}

/// For a function that is the entry point of several names, the kernels that
/// have the second name and those after it.
using MoreKernels = DenseMap<Function *, SmallVector<Function *, 1>>;

static void readExecutionModes(const IdTable &Ids, const Families &Extensions,
                               MoreKernels &Wrappers) {
  ReadContext &C = Ids.context();
  SmallVector<Function *> Initializers, Finalizers;
  for (Inst I : C.index().executionModes()) {
    Function *F = findFunction(Ids, I[0]);
    auto Mode = ExecutionMode(I[1]);
    if (!F)
      C.fail("the target of an execution mode must be a function");
    else if (Mode == ExecutionMode::Initializer)
      Initializers.push_back(F);
    else if (Mode == ExecutionMode::Finalizer)
      Finalizers.push_back(F);
    else if (Mode != ExecutionMode::ContractionOff &&
             C.spend(Wrappers[F].size(), "execution modes"))
      for (Function *Kernel :
           concat<Function *>(MutableArrayRef(F), Wrappers[F]))
        readExecutionMode(Ids, Extensions, *Kernel, I);
    if (C.failedAt(I))
      return;
  }
  addStructors(C, "llvm.global_ctors", Initializers);
  addStructors(C, "llvm.global_dtors", Finalizers);
  // This metadata lets a driver fuse any multiplication and addition in the
  // module. So it is left out if even one kernel or instruction restricts that.
  if (!C.index().uses(ExecutionMode::ContractionOff) &&
      !C.index().uses(ExecutionMode::FPFastMathDefault) &&
      !C.index().uses(Decoration::NoContraction))
    C.module().getOrInsertNamedMetadata("opencl.enable.FP_CONTRACT");
}

void readEntryPoints(IdTable &Ids, const Families &Extensions) {
  ReadContext &C = Ids.context();
  ArrayRef<Inst> EntryPoints = C.index().entryPoints();
  for (Inst I : EntryPoints) {
    Function *Kernel = findFunction(Ids, I[1]);
    C.check(Kernel && !Kernel->empty(),
            "an entry point is not a defined function");
    if (C.failedAt(I))
      return;
    Ids.setValue(I[1], &mergeKernelWrapper(*Kernel));
  }
  ArgumentLists Lists(Ids);
  for (Inst I : EntryPoints)
    Lists.addTo(*findFunction(Ids, I[1]), C.input().definition(I[1]));
  // The first name is the function's. Each other one gets a kernel that calls
  // it.
  MoreKernels Wrappers;
  for (Inst I : EntryPoints) {
    if (C.index().entryPointOf(I[1]).data() == I.data())
      continue;
    Function *F = findFunction(Ids, I[1]);
    assert(F && !F->empty() && "each entry point was checked above");
    freeName(C.module(), I.string(2));
    Wrappers[F].emplace_back(&addWrapper(*F))->setName(I.string(2));
  }
  readExecutionModes(Ids, Extensions, Wrappers);
  if (!C.failed())
    splitCalledKernels(C.module());
}

} // namespace spirv

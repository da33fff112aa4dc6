// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Expands the few intrinsics that would mislead the passes over calls and
// address spaces, and so cannot wait for the "builtins" pass. Most of them take
// or give a pointer, and hide where it leads.
//
//   %q = call ptr @llvm.launder.invariant.group(ptr %p)   =>   %p
//
//   %f = call ptr @llvm.load.relative(ptr @table, i32 %offset)
//     =>   %f = load ptr, ptr <element %offset / 4 of @table.absolute>
//
// The others are traps, or tie a call to a convergence token, which SPIR-V has
// no value for.

#include "Lowering/Intrinsics/Expander.h"
#include "Lowering/Intrinsics/Passes.h"
#include "Lowering/Types/Passes.h"

namespace spirv {

/// Erases the calls to a token's intrinsic, and the "convergencectrl" bundles
/// that name them. In SPIR-V, convergence follows from the control flow alone.
static void dropConvergenceTokens(Function &Declaration) {
  for (CallInst *Token : callsTo(Declaration)) {
    for (User *U : make_early_inc_range(Token->users())) {
      auto *Call = dyn_cast<CallBase>(U);
      // A call that gives a token itself is erased when its own intrinsic is
      // visited.
      if (!Call || Call->getType()->isTokenTy())
        continue;
      CallBase *Plain = CallBase::removeOperandBundle(
          Call, LLVMContext::OB_convergencectrl, Call->getIterator());
      if (Plain == Call)
        continue;
      Plain->copyMetadata(*Call);
      replaceInstruction(*Call, Plain);
    }
    replaceInstruction(*Token, getZero(Token->getType()));
  }
}

/// If \p Distance is `trunc(ptrtoint Target - ptrtoint Table)`, gives Target.
/// Otherwise null.
static Constant *findTarget(Constant *Distance, const GlobalVariable &Table) {
  auto OperandOf = [](Value *V, unsigned Opcode, unsigned N) -> Constant * {
    auto *E = dyn_cast_or_null<ConstantExpr>(V);
    return E && E->getOpcode() == Opcode ? E->getOperand(N) : nullptr;
  };
  if (Constant *Wide = OperandOf(Distance, Instruction::Trunc, 0))
    Distance = Wide;
  auto Side = [&](unsigned N) {
    return OperandOf(OperandOf(Distance, Instruction::Sub, N),
                     Instruction::PtrToInt, 0);
  };
  Constant *Target = Side(1) == &Table ? Side(0) : nullptr;
  if (auto *Local = dyn_cast_or_null<DSOLocalEquivalent>(Target))
    Target = Local->getGlobalValue();
  return Target && Target->getType() == Table.getType() ? Target : nullptr;
}

/// For position-independent code, LLVM makes a switch's table of addresses into
/// one of 32-bit distances. A driver may put variables further apart than that,
/// so this gives the addresses back. Null if \p Table is of another kind.
static GlobalVariable *makeAbsoluteTable(GlobalVariable &Table) {
  auto *Distances = Table.isConstant() && Table.hasDefinitiveInitializer()
                        ? dyn_cast<ConstantArray>(Table.getInitializer())
                        : nullptr;
  if (!Distances || !Distances->getType()->getElementType()->isIntegerTy(32))
    return nullptr;
  SmallVector<Constant *> Targets;
  for (Value *Distance : Distances->operand_values())
    if (!Targets.emplace_back(findTarget(cast<Constant>(Distance), Table)))
      return nullptr;
  auto *Ty = ArrayType::get(Table.getType(), Targets.size());
  return new GlobalVariable(
      *Table.getParent(), Ty, /*isConstant=*/true, GlobalValue::PrivateLinkage,
      ConstantArray::get(Ty, Targets), Table.getName() + ".absolute");
}

/// Whether only its own initializer mentions \p Table.
static bool isUnused(const GlobalVariable &Table) {
  SmallVector<const User *> Users(Table.users());
  SmallPtrSet<const User *, 16> Seen{&Table};
  while (!Users.empty()) {
    const User *U = Users.pop_back_val();
    if (!Seen.insert(U).second)
      continue;
    if (isa<Instruction, GlobalValue>(U))
      return false;
    append_range(Users, U->users());
  }
  return Table.hasLocalLinkage();
}

static void expandRelativeLoads(IRBuilderBase &IR, Function &Declaration) {
  SmallMapVector<GlobalVariable *, GlobalVariable *, 4> Absolute;
  for (CallInst *Call : callsTo(Declaration)) {
    IR.SetInsertPoint(Call);
    Value *Base = Call->getArgOperand(0), *Offset = Call->getArgOperand(1);
    auto *Table = dyn_cast<GlobalVariable>(Base);
    if (Table && !Absolute.contains(Table))
      Absolute[Table] = makeAbsoluteTable(*Table);
    Value *Result;
    if (GlobalVariable *Addresses = Absolute.lookup(Table)) {
      Type *Ty = Call->getType();
      Result = IR.CreateLoad(
          Ty, IR.CreateInBoundsGEP(Ty, Addresses, IR.CreateAShr(Offset, 2)));
    } else {
      Result = IR.CreatePtrAdd(
          Base, IR.CreateLoad(IR.getInt32Ty(), IR.CreatePtrAdd(Base, Offset)));
    }
    replaceInstruction(*Call, Result);
  }
  for (auto [Table, Addresses] : Absolute)
    if (Addresses && isUnused(*Table)) {
      Table->setInitializer(nullptr);
      Table->removeDeadConstantUsers();
      Table->eraseFromParent();
    }
}

/// Whether a parameter or the result is a pointer in address space 0, or a
/// vector of them.
static bool hasDefaultPointer(const Function &F) {
  return any_of(F.getFunctionType()->subtypes(), [](const Type *Ty) {
    return Ty->isPtrOrPtrVectorTy() && !Ty->getPointerAddressSpace();
  });
}

/// Left in place, a hint that takes a pointer would make its object seem to
/// escape.
static void expandHints(LoweringContext &C, Function &Declaration) {
  for (CallInst *Call : callsTo(Declaration)) {
    C.IR.SetInsertPoint(Call);
    Expander E(C, *Call);
    Value *V = expandHint(E);
    if (!V)
      V = expandAddressIntrinsic(E);
    if (V)
      replaceInstruction(*Call, V);
  }
}

/// llvm.looptrap and llvm.cond.loop stop a program by spinning, until something
/// outside it notices. Nothing would on a device, so they are plain traps.
static void replaceLoopTraps(IRBuilderBase &IR, Function &Declaration) {
  for (CallInst *Call : callsTo(Declaration)) {
    IR.SetInsertPoint(Call);
    emitIf(IR, Call->arg_empty() ? IR.getTrue() : Call->getArgOperand(0),
           nullptr, [&] { return emitTrap(IR, IR.getVoidTy()); });
    Call->eraseFromParent();
  }
}

void lowerEarlyIntrinsics(LoweringContext &C) {
  // This forbids the allocas and getelementptrs that llvm.structured.* become.
  if (StringRef Flag = "require-logical-pointer"; C.M.getModuleFlag(Flag))
    C.M.setModuleFlag(Module::Error, Flag,
                      ConstantAsMetadata::get(C.IR.getInt32(0)));
  for (Function &F : make_early_inc_range(C.M)) {
    if (!F.isIntrinsic() || F.use_empty())
      continue;
    switch (F.getIntrinsicID()) {
    case Intrinsic::experimental_convergence_anchor:
    case Intrinsic::experimental_convergence_entry:
    case Intrinsic::experimental_convergence_loop:
      dropConvergenceTokens(F);
      break;
    case Intrinsic::load_relative:
      expandRelativeLoads(C.IR, F);
      break;
    case Intrinsic::cond_loop:
    case Intrinsic::looptrap:
      replaceLoopTraps(C.IR, F);
      break;
    case Intrinsic::structured_alloca:
    case Intrinsic::structured_gep:
      expandHints(C, F);
      break;
    case Intrinsic::assume:
      // An operand bundle states a fact about a pointer, such as its alignment.
      // SPIR-V cannot say that, and it is only a hint.
      for (CallInst *Call : callsTo(F))
        if (Call->hasOperandBundles())
          Call->eraseFromParent();
      break;
    // These may be declared only for address space 0, so their pointers could
    // not be given another.
    case Intrinsic::masked_compressstore:
    case Intrinsic::masked_expandload:
    case Intrinsic::matrix_column_major_load:
    case Intrinsic::matrix_column_major_store:
      for (CallInst *Call : callsTo(F))
        if (canSplit(C, *Call))
          lowerIntrinsic(C, *Call);
      break;
    default:
      if (hasDefaultPointer(F))
        expandHints(C, F);
    }
    if (F.use_empty())
      F.eraseFromParent();
  }
  C.IR.ClearInsertionPoint();
}

} // namespace spirv

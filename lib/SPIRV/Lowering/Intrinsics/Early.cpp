// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The intrinsics that go before calls and address spaces are worked out: those
// that tie a call to a token, and those that only take pointers of space 0.

#include "Lowering/Intrinsics/Expander.h"
#include "Lowering/Intrinsics/Passes.h"
#include "Lowering/Types/Passes.h"

namespace spirv {

/// SPIR-V's own rules for convergence go by the shape of the control flow.
static void dropConvergenceTokens(Function &Declaration) {
  for (CallInst *Token : callsTo(Declaration)) {
    for (User *U : make_early_inc_range(Token->users())) {
      auto *Call = dyn_cast<CallBase>(U);
      // A token that is made from this one goes with it, or in its own turn.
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

/// What \p Distance leads to, if it is `trunc(Target - Table)`.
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

/// Whether a parameter or the result is a pointer in space 0, or has one.
static bool hasDefaultPointer(const Function &F) {
  return any_of(F.getFunctionType()->subtypes(), [](const Type *Ty) {
    return Ty->isPtrOrPtrVectorTy() && !Ty->getPointerAddressSpace();
  });
}

/// A hint that has a pointer would make its object seem to escape.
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

void lowerEarlyIntrinsics(LoweringContext &C) {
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
    case Intrinsic::assume:
      // What a bundle says of a pointer, SPIR-V has no way to say.
      for (CallInst *Call : callsTo(F))
        if (Call->hasOperandBundles())
          Call->eraseFromParent();
      break;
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

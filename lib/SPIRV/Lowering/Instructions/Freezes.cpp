// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Without SPV_KHR_poison_freeze, SPIR-V has no freeze. The driver's compiler is
// LLVM again, and makes poison of a wrapped sum or of a conversion that is out
// of range. So whatever a frozen value is computed from is made to give none,
// and then the freeze can go.

#include "Lowering/Instructions/Passes.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace spirv {
namespace {

/// Walks back from frozen values, through calls too. Each value is seen once.
class PoisonRemover {
public:
  explicit PoisonRemover(LoweringContext &C) : C(C), IR(C.IR) {}

  void settle(Use &Frozen) {
    settleOperand(Frozen);
    while (!Work.empty()) {
      Value *V = Work.pop_back_val();
      if (auto *I = dyn_cast<Instruction>(V))
        settleInstruction(*I);
      else if (auto *A = dyn_cast<Argument>(V))
        for (CallInst *Call : callsTo(*A->getParent()))
          settleOperand(Call->getArgOperandUse(A->getArgNo()));
      else
        for (BasicBlock &Block : cast<Function>(*V))
          if (isa<ReturnInst>(Block.back()))
            settleOperand(Block.back().getOperandUse(0));
    }
  }

private:
  /// A function stands for the values that it returns.
  void add(Value *V) {
    if (Seen.insert(V).second)
      Work.push_back(V);
  }

  void settleOperand(Use &U) {
    Type *Ty = U->getType();
    if (isa<Instruction, Argument>(U))
      add(U);
    else if (isa<UndefValue>(U) && !Ty->isTokenTy())
      U.set(getZero(Ty));
    else if (isa<Constant>(U) && Ty->isVectorTy())
      U.set(Constant::replaceUndefsWith(cast<Constant>(U),
                                        getZero(Ty->getScalarType())));
  }

  void settleInstruction(Instruction &I) {
    I.dropPoisonGeneratingAnnotations();
    auto *Call = dyn_cast<CallInst>(&I);
    if (Function *Callee = Call ? Call->getCalledFunction() : nullptr;
        Callee && !Callee->isDeclaration())
      return add(Callee);
    // What is in memory is out of sight.
    if (isa<AllocaInst>(I) || I.mayReadOrWriteMemory())
      return;
    for (Use &U : I.operands())
      settleOperand(U);
    IR.SetInsertPoint(&I);
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
      Shuffle->setShuffleMask(
          map_to_vector(Shuffle->getShuffleMask(),
                        [](int Lane) { return std::max(Lane, 0); }));
    else if (I.isShift())
      keepBelow(I.getOperandUse(1), I.getType()->getScalarSizeInBits());
    else if (isa<ExtractElementInst, InsertElementInst>(I))
      keepBelow(I.getOperandUse(I.getNumOperands() - 1),
                vectorLength(I.getOperand(0)->getType()));
    else if (isa<FPToSIInst, FPToUIInst>(I))
      saturate(I);
  }

  /// Changes \p U only where it is \p Limit or more.
  void keepBelow(Use &U, unsigned Limit) {
    Type *Ty = U->getType();
    if (!Limit || !isUIntN(Ty->getScalarSizeInBits(), Limit))
      return;
    U.set(isPowerOf2_32(Limit) ? IR.CreateAnd(U, Limit - 1)
                               : IR.CreateURem(U, ConstantInt::get(Ty, Limit)));
  }

  /// A conversion that saturates is defined for every float.
  void saturate(Instruction &I) {
    Type *Ty = I.getType();
    // OpenCL has no such function for other types, so there the driver goes by
    // SPIR-V, where the result is some number in any case.
    if (!isStandardWidth(Ty->getScalarSizeInBits()) ||
        (Ty->isVectorTy() && !isStandardLength(vectorLength(Ty))) ||
        I.getOperand(0)->getType()->getScalarType()->isBFloatTy())
      return;
    Modifiers Mods;
    Mods.Saturated = true;
    Value *Saturated = C.Builtins.friendly(
        {isa<FPToSIInst>(I) ? Op::ConvertFToS : Op::ConvertFToU,
         Ty,
         {I.getOperand(0)},
         Mods});
    Seen.erase(&I);
    replaceInstruction(I, Saturated);
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  SmallPtrSet<Value *, 16> Seen;
  SmallVector<Value *> Work;
};

} // namespace

void removeFreezes(LoweringContext &C) {
  PoisonRemover Remover(C);
  for (FunctionFlaws &Found : C.Flaws.functions())
    for (Instruction *Freeze : Found[Flaw::Freeze])
      Remover.settle(Freeze->getOperandUse(0));
  for (FunctionFlaws &Found : C.Flaws.functions())
    for (Instruction *Freeze : Found[Flaw::Freeze]) {
      // Only where nothing runs can a value be made from itself.
      Value *Settled = Freeze->getOperand(0);
      Freeze->replaceAllUsesWith(Settled == Freeze ? getZero(Freeze->getType())
                                                   : Settled);
      Freeze->eraseFromParent();
    }
}

} // namespace spirv

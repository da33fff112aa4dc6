// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Removes freeze, which SPIR-V has only with SPV_KHR_poison_freeze.
//
// It cannot simply be dropped: the driver's compiler is LLVM again, and makes
// poison of a wrapped sum or of a load from memory that nobody wrote. So every
// value in the backward slice of a freeze is first made well defined.
//
//   %n = load i32, %buffer             %n = load volatile i32, %buffer
//   %s = add nsw i32 %n, 1        =>   %s = add i32 %n, 1
//   %v = shl i32 %s, %by               %by.low = and i32 %by, 31
//   %f = freeze i32 %v                 %f = shl i32 %s, %by.low
//
// The slice goes through calls and returns. It ends at a value that is known to
// be well defined, or at one whose origin is out of sight, which is then hidden
// from the optimiser.

#include "IR/LeafRewriter.h"
#include "IR/ValueFollower.h"
#include "Lowering/Instructions/Passes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"

namespace spirv {
namespace {

/// \p V, with zero for each part that is undef or poison.
Constant *replaceUndefined(Constant *V) {
  LeafRewriter Definer([](Constant *Leaf) {
    Type *Ty = Leaf->getType();
    return isa<UndefValue>(Leaf) && !Ty->isTokenTy() ? getZero(Ty) : Leaf;
  });
  return Definer.rewrite(V);
}

/// Whether no optimiser can find undef or poison in the memory that \p Load
/// reads. That it is a kernel's buffer is not enough: the kernel may have
/// stored poison there, and the optimiser would forward it.
bool readsDefinedMemory(const LoadInst &Load) {
  if (Load.isVolatile() || Load.hasMetadata(LLVMContext::MD_noundef) ||
      Load.getPointerAddressSpace() == InputSpace)
    return true;
  const Value *Object = getUnderlyingObject(Load.getPointerOperand());
  if (const auto *G = dyn_cast<GlobalVariable>(Object))
    return G->hasInitializer()
               ? G->isConstant() &&
                     isa<ConstantDataSequential>(G->getInitializer())
               : G->getName().starts_with("__spirv_BuiltIn");
  const auto *Buffer = dyn_cast<Argument>(Object);
  return Buffer && isKernel(*Buffer->getParent()) &&
         (Buffer->getType()->getPointerAddressSpace() == ConstantSpace ||
          (Buffer->onlyReadsMemory() && !Buffer->hasByValAttr()));
}

/// Whether \p Call stands for an instruction, whose result is well defined if
/// its operands are.
bool isPureInstruction(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && Call.doesNotAccessMemory() &&
         (Callee->isIntrinsic() || mentions(Callee->getName(), "__spirv_"));
}

/// Makes backward slices well defined. Each value is visited once.
class PoisonRemover {
public:
  explicit PoisonRemover(LoweringContext &C) : C(C), IR(C.IR) {}

  void defineSlice(Use &Frozen) {
    defineOperand(Frozen);
    while (Value *V = Slice.next())
      if (auto *I = dyn_cast<Instruction>(V))
        defineInstruction(*I);
      else
        defineParameter(cast<Argument>(*V));
  }

private:
  /// Goes on to what callers pass for a parameter, or to what a callee returns.
  void defineSources(Value &V) {
    Slice.followBackwards(V, [&](Use &Source) { defineOperand(Source); });
  }

  void defineOperand(Use &U) {
    if (isa<Instruction, Argument>(U))
      Slice.add(*U);
    else if (auto *Known = dyn_cast<Constant>(U))
      U.set(replaceUndefined(Known));
  }

  void defineParameter(Argument &Parameter) {
    Function &F = *Parameter.getParent();
    // The host gives a kernel nothing but values.
    if (Parameter.hasAttribute(Attribute::NoUndef) || isKernel(F))
      return;
    if (Slice.isInSight(F))
      defineSources(Parameter);
    else
      hide(Parameter, F.front().getFirstNonPHIOrDbgOrAlloca());
  }

  void defineInstruction(Instruction &I) {
    I.dropPoisonGeneratingAnnotations();
    if (auto *Load = dyn_cast<LoadInst>(&I)) {
      // To follow a variable to its stores would miss that it may be unset.
      if (readsDefinedMemory(*Load))
        return;
      // A volatile load would keep a whole variable out of registers, and PoCL
      // crashes on one from a variable that is never written.
      if (is_contained({PrivateSpace, GenericSpace},
                       Load->getPointerAddressSpace()))
        return hide(I, std::next(I.getIterator()));
      return Load->setVolatile(true);
    }
    if (auto *Call = dyn_cast<CallInst>(&I)) {
      Function *Callee = Call->getCalledFunction();
      if (Call->hasRetAttr(Attribute::NoUndef))
        return;
      if (Callee && !Callee->isDeclaration() && !Callee->isInterposable())
        return defineSources(I);
      if (!isPureInstruction(*Call))
        return hide(I, std::next(I.getIterator()));
    }
    if (isa<AllocaInst>(I))
      return;
    for (Use &U : I.operands())
      defineOperand(U);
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

  /// Gives the users of \p V a copy that is made at \p Where, behind an
  /// optimiser barrier.
  void hide(Value &V, BasicBlock::iterator Where) {
    assert(!V.getType()->isVoidTy() && "only a value is in a slice");
    SmallVector<Use *> Uses(make_pointer_range(V.uses()));
    IR.SetInsertPoint(Where);
    Value *Hidden = hideFromOptimiser(C, &V);
    for (Use *U : Uses)
      U->set(Hidden);
  }

  /// Wraps the shift amount or lane index \p U, where it is \p Limit or more.
  void keepBelow(Use &U, unsigned Limit) {
    Type *Ty = U->getType();
    assert(Ty->isIntOrIntVectorTy() && "it is no amount or index");
    if (!Limit || !isUIntN(Ty->getScalarSizeInBits(), Limit))
      return;
    U.set(isPowerOf2_32(Limit) ? IR.CreateAnd(U, Limit - 1)
                               : IR.CreateURem(U, ConstantInt::get(Ty, Limit)));
  }

  /// A conversion that saturates is defined for every float.
  void saturate(Instruction &I) {
    Type *Ty = I.getType();
    // OpenCL has no such function for other types.
    if (!isStandardWidth(Ty->getScalarSizeInBits()) ||
        (Ty->isVectorTy() && !isStandardLength(vectorLength(Ty))) ||
        I.getOperand(0)->getType()->getScalarType()->isBFloatTy())
      return hide(I, std::next(I.getIterator()));
    Modifiers Mods;
    Mods.Saturated = true;
    Value *Saturated = C.Builtins.friendly(
        {isa<FPToSIInst>(I) ? Op::ConvertFToS : Op::ConvertFToU,
         Ty,
         {I.getOperand(0)},
         Mods});
    replaceInstruction(I, Saturated);
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  ValueFollower Slice;
};

} // namespace

void removeFreezes(LoweringContext &C) {
  PoisonRemover Remover(C);
  for (FunctionFlaws &Found : C.Flaws.functions())
    for (Instruction *Freeze : Found[Flaw::Freeze])
      Remover.defineSlice(Freeze->getOperandUse(0));
  for (FunctionFlaws &Found : C.Flaws.functions())
    for (Instruction *Freeze : Found[Flaw::Freeze]) {
      // In unreachable code a freeze may be its own operand.
      Value *Defined = Freeze->getOperand(0);
      Freeze->replaceAllUsesWith(Defined == Freeze ? getZero(Freeze->getType())
                                                   : Defined);
      Freeze->eraseFromParent();
    }
}

} // namespace spirv

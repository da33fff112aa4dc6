// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Extensions/VariableLengthArrays/Escapes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

namespace spirv {
namespace {

class EscapeFinder {
public:
  /// \p Outlives is asked of the phis, returns and variables of the function.
  EscapeFinder(AllocaInst &Object,
               function_ref<bool(const Instruction &)> Outlives)
      : Owner(Object.getFunction()), Outlives(Outlives) {
    Holders.insert(&Object);
    Reached.insert(Owner);
  }

  Instruction *run() {
    for (size_t N = 0; N < Holders.size(); ++N)
      for (Use &U : Holders[N]->uses())
        if (!follow(U))
          return cast<Instruction>(U.getUser());
    return nullptr;
  }

private:
  void hold(Value *V) {
    Type *Ty = V->getType();
    if (Ty->isAggregateType() ||
        (Ty->isPtrOrPtrVectorTy() &&
         is_contained({unsigned(PrivateSpace), unsigned(GenericSpace)},
                      Ty->getPointerAddressSpace())))
      Holders.insert(V);
  }

  SmallVector<CallInst *, 8> reachedCalls(Function &F) {
    SmallVector<CallInst *, 8> Calls = callsTo(F);
    erase_if(Calls, [&](CallInst *Call) {
      return !Reached.contains(Call->getFunction());
    });
    return Calls;
  }

  /// Whether the address may be kept where \p Pointer points.
  bool keepAt(Value *Pointer) {
    SmallSetVector<Value *, 4> Objects;
    Objects.insert(getUnderlyingObject(Pointer));
    for (size_t N = 0; N < Objects.size(); ++N) {
      auto *Variable = dyn_cast<AllocaInst>(Objects[N]);
      auto *Parameter = dyn_cast<Argument>(Objects[N]);
      if (Variable ? Variable->getFunction() == Owner && Outlives(*Variable)
                   : !Parameter || Parameter->getParent() == Owner)
        return false;
      Holders.insert(Objects[N]);
      if (Parameter)
        for (CallInst *Call : reachedCalls(*Parameter->getParent()))
          Objects.insert(
              getUnderlyingObject(Call->getArgOperand(Parameter->getArgNo())));
    }
    return true;
  }

  /// False if the address escapes.
  bool follow(Use &U) {
    auto *I = cast<Instruction>(U.getUser());
    if (isa<ReturnInst, PHINode>(I) && I->getFunction() == Owner &&
        Outlives(*I))
      return false;
    if (isa<StoreInst>(I))
      return U.getOperandNo() || keepAt(I->getOperand(1));
    if (isa<ReturnInst>(I) && I->getFunction() != Owner)
      for (CallInst *Call : reachedCalls(*I->getFunction()))
        hold(Call);
    auto *Call = dyn_cast<CallInst>(I);
    Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    if (!Callee || Callee->isDeclaration()) {
      hold(I);
    } else if (U.getOperandNo() < Callee->arg_size()) {
      Reached.insert(Callee);
      hold(Callee->getArg(U.getOperandNo()));
    }
    return true;
  }

  Function *Owner;
  function_ref<bool(const Instruction &)> Outlives;
  /// What may be the address, or point to memory that has it.
  SmallSetVector<Value *, 16> Holders;
  SmallPtrSet<Function *, 4> Reached;
};

} // namespace

Instruction *findEscape(AllocaInst &Object,
                        function_ref<bool(const Instruction &)> Outlives) {
  return EscapeFinder(Object, Outlives).run();
}

} // namespace spirv

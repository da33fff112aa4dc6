// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Extensions/VariableLengthArrays/Escapes.h"
#include "IR/ValueFollower.h"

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
    Carriers.add(Object);
    Reached.insert(Owner);
  }

  Instruction *run() {
    while (Value *Carrier = Carriers.next())
      for (Use &U : Carrier->uses())
        if (!follow(U))
          return cast<Instruction>(U.getUser());
    return nullptr;
  }

private:
  void addIfCarrier(Value *V) {
    Type *Ty = V->getType();
    if (Ty->isAggregateType() ||
        (Ty->isPtrOrPtrVectorTy() &&
         is_contained({unsigned(PrivateSpace), unsigned(GenericSpace)},
                      Ty->getPointerAddressSpace())))
      Carriers.add(*V);
  }

  SmallVector<CallInst *, 8> findReachedCalls(Function &F) {
    SmallVector<CallInst *, 8> Calls = callsTo(F);
    erase_if(Calls, [&](CallInst *Call) {
      return !Reached.contains(Call->getFunction());
    });
    return Calls;
  }

  /// Notes that the address is stored where \p Pointer points. False if that
  /// place may outlive the iteration.
  bool storeAt(Value *Pointer) {
    SmallSetVector<Value *, 4> Objects;
    Objects.insert(getUnderlyingObject(Pointer));
    for (size_t N = 0; N < Objects.size(); ++N) {
      auto *Variable = dyn_cast<AllocaInst>(Objects[N]);
      auto *Parameter = dyn_cast<Argument>(Objects[N]);
      if (Variable ? Variable->getFunction() == Owner && Outlives(*Variable)
                   : !Parameter || Parameter->getParent() == Owner)
        return false;
      Carriers.add(*Objects[N]);
      if (Parameter)
        for (CallInst *Call : findReachedCalls(*Parameter->getParent()))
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
      return U.getOperandNo() || storeAt(I->getOperand(1));
    if (isa<ReturnInst>(I) && I->getFunction() != Owner)
      for (CallInst *Call : findReachedCalls(*I->getFunction()))
        addIfCarrier(Call);
    Value *Receiver = findReceiver(U);
    if (auto *Parameter = dyn_cast_or_null<Argument>(Receiver))
      Reached.insert(Parameter->getParent());
    // An instruction that does not pass the address on may still give it.
    addIfCarrier(Receiver ? Receiver : I);
    return true;
  }

  Function *Owner;
  function_ref<bool(const Instruction &)> Outlives;
  /// What may be the address, or point to memory that has it.
  ValueFollower Carriers;
  /// The functions that get the address. Other callers of those do not.
  SmallPtrSet<Function *, 4> Reached;
};

} // namespace

Instruction *findEscape(AllocaInst &Object,
                        function_ref<bool(const Instruction &)> Outlives) {
  return EscapeFinder(Object, Outlives).run();
}

} // namespace spirv

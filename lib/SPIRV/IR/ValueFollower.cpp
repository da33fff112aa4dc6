// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "IR/ValueFollower.h"
#include "IR/Functions.h"
#include "IR/LLVMVersion.h"

namespace spirv {

/// The variable that \p Address names. Unoptimised SYCL and HIP reach each of
/// theirs through a cast to the generic address space.
static Value *findVariable(Value *Address) {
  if (auto *Cast = dyn_cast<AddrSpaceCastOperator>(Address))
    Address = Cast->getPointerOperand();
  return isa<AllocaInst, GlobalVariable>(Address) ? Address : nullptr;
}

/// The uses of the addresses that name \p Variable.
static SmallVector<Use *, 8> findUsesByName(Value &Variable) {
  SmallVector<Use *, 8> Uses;
  for (Use &U : Variable.uses())
    if (isa<AddrSpaceCastOperator>(U.getUser()))
      append_range(Uses, make_pointer_range(U.getUser()->uses()));
    else
      Uses.push_back(&U);
  return Uses;
}

static bool isStoreAddress(const Use &U) {
  return isa<StoreInst>(U.getUser()) &&
         U.getOperandNo() == StoreInst::getPointerOperandIndex();
}

/// Whether \p Variable is only loaded and stored, whole and with its own type.
static bool isOnlyLoadedAndStored(Value &Variable) {
  auto *Local = dyn_cast<AllocaInst>(&Variable);
  auto *Global = dyn_cast<GlobalVariable>(&Variable);
  if (Local ? Local->isArrayAllocation()
            : !Global->hasLocalLinkage() || Global->isExternallyInitialized())
    return false;
  Type *Ty = Local ? Local->getAllocatedType() : Global->getValueType();
  return all_of(findUsesByName(Variable), [&](const Use *U) {
    const User *By = U->getUser();
    return isa<LoadInst>(By) || isStoreAddress(*U) ? getLoadStoreType(By) == Ty
                                                   : isa<LifetimeIntrinsic>(By);
  });
}

static Function *findDefinedCallee(Value &V) {
  auto *Call = dyn_cast<CallInst>(&V);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && !Callee->isDeclaration() ? Callee : nullptr;
}

Value *findHolderFilledBy(Use &U) {
  if (auto *Return = dyn_cast<ReturnInst>(U.getUser()))
    return Return->getFunction();
  auto *Store = dyn_cast<StoreInst>(U.getUser());
  return Store && !isStoreAddress(U) ? findVariable(Store->getPointerOperand())
                                     : nullptr;
}

Value *findHolderReadBy(Value &V) {
  if (auto *Load = dyn_cast<LoadInst>(&V))
    return findVariable(Load->getPointerOperand());
  return findDefinedCallee(V);
}

Value *findReceiver(Use &U) {
  User *By = U.getUser();
  if (isa<PHINode, FreezeInst>(By) || (isa<SelectInst>(By) && U.getOperandNo()))
    return By;
  Function *Callee = findDefinedCallee(*By);
  return Callee && U.getOperandNo() < Callee->arg_size()
             ? Callee->getArg(U.getOperandNo())
             : nullptr;
}

StoreInst *findOnlyStore(LoadInst &Load) {
  // This is asked of each load, so a variable with many would be quadratic.
  constexpr unsigned MaxUses = 256;
  Value *Address = Load.getPointerOperand(), *Variable = findVariable(Address);
  if (!isa_and_nonnull<AllocaInst>(Variable) ||
      Variable->hasNUsesOrMore(MaxUses) || Address->hasNUsesOrMore(MaxUses) ||
      !isOnlyLoadedAndStored(*Variable))
    return nullptr;
  StoreInst *Only = nullptr;
  for (Use *U : findUsesByName(*Variable))
    if (isStoreAddress(*U) &&
        std::exchange(Only, cast<StoreInst>(U->getUser())))
      return nullptr;
  return Only;
}

bool ValueFollower::isInSight(Value &Holder) {
  assert((isa<Function, AllocaInst, GlobalVariable>(Holder)) &&
         "a holder is a function or a variable");
  auto [Known, IsNew] = InSight.try_emplace(&Holder);
  if (IsNew) {
    auto *F = dyn_cast<Function>(&Holder);
    Known->second = F ? hasOnlyKnownCallers(*F) : isOnlyLoadedAndStored(Holder);
  }
  return Known->second;
}

Passage ValueFollower::followForwards(Use &U,
                                      function_ref<void(Value &)> Visit) {
  auto Reach = [&](Value &V) { Visit ? Visit(V) : add(V); };
  if (Value *Receiver = findReceiver(U)) {
    Reach(*Receiver);
    return Passage::Followed;
  }
  Value *Holder = findHolderFilledBy(U);
  if (!Holder)
    return isa<StoreInst>(U.getUser()) && !isStoreAddress(U) ? Passage::Lost
                                                             : Passage::None;
  if (OpenedForwards.insert(Holder).second)
    for (Value *Reader : findReaders(*Holder))
      Reach(*Reader);
  return through(*Holder);
}

SmallVector<Value *, 8> findReaders(Value &Holder) {
  SmallVector<Value *, 8> Readers;
  if (auto *F = dyn_cast<Function>(&Holder))
    append_range(Readers, callsTo(*F));
  else
    for (Use *Access : findUsesByName(Holder))
      if (isa<LoadInst>(Access->getUser()))
        Readers.push_back(Access->getUser());
  return Readers;
}

SmallVector<Use *, 8> findFillers(Value &Holder) {
  SmallVector<Use *, 8> Fillers;
  if (auto *F = dyn_cast<Function>(&Holder)) {
    for (BasicBlock &Block : *F)
      if (isa<ReturnInst>(Block.back()) && Block.back().getNumOperands())
        Fillers.push_back(&Block.back().getOperandUse(0));
    return Fillers;
  }
  if (auto *G = dyn_cast<GlobalVariable>(&Holder); G && G->hasInitializer())
    Fillers.push_back(&G->getOperandUse(0));
  for (Use *Access : findUsesByName(Holder))
    if (isStoreAddress(*Access))
      Fillers.push_back(&Access->getUser()->getOperandUse(0));
  return Fillers;
}

Passage ValueFollower::followBackwards(Value &V,
                                       function_ref<void(Use &)> Visit) {
  auto Reach = [&](Use &U) { Visit ? Visit(U) : add(*U); };
  if (isa<PHINode, SelectInst, FreezeInst>(V)) {
    for_each(drop_begin(cast<User>(V).operands(), isa<SelectInst>(V)), Reach);
    return Passage::Followed;
  }
  if (auto *Parameter = dyn_cast<Argument>(&V)) {
    for (CallInst *Call : callsTo(*Parameter->getParent()))
      Reach(Call->getArgOperandUse(Parameter->getArgNo()));
    return through(*Parameter->getParent());
  }
  Value *Holder = findHolderReadBy(V);
  if (!Holder)
    return isa<LoadInst>(V) ? Passage::Lost : Passage::None;
  if (OpenedBackwards.insert(Holder).second)
    for (Use *Filler : findFillers(*Holder))
      Reach(*Filler);
  return through(*Holder);
}

bool pointsIntoStack(Value &Pointer, const Function *GivenStack) {
  constexpr unsigned MaxSteps = 1024;
  ValueFollower Sources;
  Sources.add(Pointer);
  unsigned Steps = 0;
  while (Value *V = Sources.next()) {
    auto *Parameter = dyn_cast<Argument>(V);
    if (isa<AllocaInst, ConstantData>(V) ||
        (Parameter &&
         (Parameter->hasByValAttr() || Parameter->getParent() == GivenStack)))
      continue;
    // An offset from null is how some languages make a number a pointer.
    if (isa<GEPOperator, AddrSpaceCastOperator>(V) &&
        !isa<ConstantData>(cast<User>(V)->getOperand(0)))
      Sources.add(*cast<User>(V)->getOperand(0));
    else if (Sources.followBackwards(*V, [&](Use &Source) {
               ++Steps;
               Sources.add(*Source);
             }) != Passage::Followed)
      return false;
    if (++Steps > MaxSteps)
      return false;
  }
  return true;
}

} // namespace spirv

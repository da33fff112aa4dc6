// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Builds the graph of a module's pointers, and finds the groups in it.

#include "Lowering/AddressSpaces/PointerFlow.h"
#include "Lowering/Instructions/Passes.h"

namespace spirv {

/// Whether every call to \p F is in sight, so that its signature can change.
bool PointerFlow::isFollowed(const Function &F) {
  auto [It, IsNew] = Answers.try_emplace(&F);
  if (IsNew)
    It->second =
        F.hasLocalLinkage() && F.getCallingConv() != CallingConv::SPIR_KERNEL &&
        all_of(F.uses(), [&](const Use &U) {
          const auto *Call = dyn_cast<CallInst>(U.getUser());
          return Call && Call->isCallee(&U) && Call->getCalledFunction() == &F;
        });
  return It->second;
}

/// Whether \p Slot holds one pointer, and is only loaded and stored.
bool PointerFlow::isFollowed(const AllocaInst &Slot) {
  if (Slot.getAllocatedType() != Followed || Slot.isArrayAllocation())
    return false;
  auto [It, IsNew] = Answers.try_emplace(&Slot);
  if (IsNew)
    It->second = all_of(Slot.uses(), [&](const Use &U) {
      const User *By = U.getUser();
      bool Accesses =
          isa<LoadInst>(By) || (isa<StoreInst>(By) && U.getOperandNo());
      return Accesses ? getLoadStoreType(By) == Followed
                      : isa<LifetimeIntrinsic>(By);
    });
  return It->second;
}

AllocaInst *PointerFlow::findSlot(Value *Pointer) {
  auto *Slot = dyn_cast<AllocaInst>(Pointer);
  return Slot && isFollowed(*Slot) ? Slot : nullptr;
}

unsigned PointerFlow::getNode(Value *V, bool IsInside) {
  auto [It, IsNew] = NodeOf.try_emplace(Key(V, IsInside), Nodes.size());
  if (IsNew)
    Nodes.push_back({Key(V, IsInside), !IsInside && isa<Constant>(V)
                                           ? Followed->getAddressSpace()
                                           : Unknown});
  return It->second;
}

/// Notes where the pointer that \p I gives comes from, unless its operands say.
void PointerFlow::addDefinition(Instruction &I) {
  unsigned Own = getNode(&I);
  auto *Call = dyn_cast<CallInst>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  Value *Holder = nullptr;
  if (Callee && isFollowed(*Callee))
    Holder = Callee;
  else if (isa<LoadInst>(I))
    Holder = findSlot(I.getOperand(0));
  if (Holder) {
    unsigned Inside = getNode(Holder, /*IsInside=*/true);
    return Nodes[Inside].Next.push_back(Own);
  }
  // An offset from null is how some languages make a number a pointer.
  if (isa<PHINode, SelectInst, FreezeInst>(I) ||
      (isa<GetElementPtrInst, BitCastInst>(I) &&
       I.getOperand(0)->getType() == Followed &&
       !isa<ConstantData>(I.getOperand(0))))
    return;
  auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
  Nodes[Own].Space = Cast && Cast->getSrcAddressSpace() != GenericSpace
                         ? Cast->getSrcAddressSpace()
                         : Followed->getAddressSpace();
}

/// The subtraction that \p I is for, if that gives the distance between two
/// pointers and is all that their addresses are taken for.
static Instruction *findDifference(Instruction &I) {
  auto *Sub = I.hasOneUse() ? dyn_cast<BinaryOperator>(I.user_back()) : nullptr;
  auto IsLike = [&](const Value *Side) {
    return isa<PtrToIntInst>(Side) && Side->hasOneUse() &&
           cast<User>(Side)->getOperand(0)->getType() ==
               I.getOperand(0)->getType();
  };
  return Sub && Sub->getOpcode() == Instruction::Sub &&
                 all_of(Sub->operand_values(), IsLike)
             ? Sub
             : nullptr;
}

bool takesAnySpace(const Function &Declaration) {
  std::optional<FriendlyName> Name = decodeFriendlyName(Declaration.getName());
  return Name && Declaration.isDeclaration() &&
         !Declaration.getReturnType()->isPointerTy() &&
         !Name->Code.has(Trait::GenericCast) &&
         !Name->Code.has(Trait::ComparesPointers) &&
         !Name->Code.has(Trait::TakesFunction) &&
         (Name->Code.Set == Kind::OpenCLStd || Name->Code.has(Trait::Atomic) ||
          Name->Code.has(Trait::Convergent) || Declaration.hasStructRetAttr());
}

/// The role of \p U, and the node that it passes its pointer to. A comparison
/// and a difference are nodes too, since both sides must be in one space.
std::pair<PointerFlow::Role, unsigned> PointerFlow::classify(Use &U) {
  auto &I = *cast<Instruction>(U.getUser());
  auto PassTo = [&](Value *To, bool IsInside = false) {
    return To ? std::pair(Role::PassesOn, getNode(To, IsInside))
              : std::pair(Role::NeedsSpace, Unknown);
  };
  switch (I.getOpcode()) {
  case Instruction::Load:
    return {Role::Reads, Unknown};
  case Instruction::Store:
    if (U.getOperandNo())
      return {Role::Writes, Unknown};
    return PassTo(findSlot(I.getOperand(1)), /*IsInside=*/true);
  case Instruction::AtomicRMW:
  case Instruction::AtomicCmpXchg:
    return {U.getOperandNo() ? Role::NeedsSpace : Role::Writes, Unknown};
  case Instruction::GetElementPtr:
  case Instruction::BitCast:
    return PassTo(I.getType() == Followed ? &I : nullptr);
  case Instruction::PHI:
  case Instruction::Select:
  case Instruction::Freeze:
  case Instruction::ICmp:
    return PassTo(&I);
  case Instruction::PtrToInt:
    return PassTo(findDifference(I));
  case Instruction::AddrSpaceCast:
    return {Role::Casts, Unknown};
  case Instruction::Ret:
    return PassTo(isFollowed(*I.getFunction()) ? I.getFunction() : nullptr,
                  /*IsInside=*/true);
  case Instruction::Call:
    break;
  default:
    return PassTo(nullptr);
  }
  auto &Call = cast<CallInst>(I);
  Function *Callee = Call.getCalledFunction();
  if (!Callee || U.getOperandNo() >= Callee->arg_size() ||
      Call.isByValArgument(U.getOperandNo()))
    return PassTo(nullptr);
  if (isFollowed(*Callee))
    return PassTo(Callee->getArg(U.getOperandNo()));
  if (isa<MemIntrinsic>(Call))
    return {U.getOperandNo() ? Role::Reads : Role::Writes, Unknown};
  // Only a generic pointer is sure to be one that a builtin has in other forms.
  bool IsOverloaded =
      isa<LifetimeIntrinsic>(Call) ||
      (Followed->getAddressSpace() == GenericSpace && takesAnySpace(*Callee));
  return {IsOverloaded ? Role::Writes : Role::NeedsSpace, Unknown};
}

void PointerFlow::addFunction(Function &F) {
  // A constant expression cannot change its type, but an instruction can.
  FunctionFlaws Found(F, C.Types, /*KeepsFreezes=*/true);
  expandConstantExpressions(Found);
  for (Argument &A : F.args())
    if (A.getType() == Followed) {
      unsigned Own = getNode(&A);
      if (!isFollowed(F) || A.hasByValAttr())
        Nodes[Own].Space = Followed->getAddressSpace();
    }
  for (BasicBlock &Block : F)
    for (Instruction &I : Block) {
      if (I.getType() == Followed)
        addDefinition(I);
      for (Use &U : findComputedOperands(I)) {
        if (U->getType() != Followed || (isCallee(U) && isa<Function>(U)))
          continue;
        auto [Does, To] = classify(U);
        unsigned From = isa<ConstantData>(U) ? Unknown : getNode(U);
        if (From != Unknown && To != Unknown)
          Nodes[From].Next.push_back(To);
        Uses.push_back({&U, Does, From, To});
      }
    }
}

PointerFlow::PointerFlow(LoweringContext &C, unsigned Space)
    : C(C), Followed(C.IR.getPtrTy(Space)) {
  for (Function &F : C.M)
    if (!F.isDeclaration())
      addFunction(F);
}

/// Whether \p By is only part of LLVM's lists of what is annotated or used,
/// which no code loads from. They are at most \p Depth constants above it.
static bool isOnlyListed(const User *By, unsigned Depth = 3) {
  if (isa<GlobalValue>(By))
    return is_contained(
        {"llvm.global.annotations", "llvm.used", "llvm.compiler.used"},
        By->getName());
  return Depth && isa<Constant>(By) && all_of(By->users(), [&](const User *Up) {
           return isOnlyListed(Up, Depth - 1);
         });
}

/// Whether an initializer holds the address of \p G, other than cast to the
/// generic space. \p IsCast is set if one holds that.
static bool isHeldUncast(GlobalVariable &G, bool &IsCast) {
  G.removeDeadConstantUsers();
  SmallVector<const Value *> Addresses{&G};
  while (!Addresses.empty())
    for (const User *By : Addresses.pop_back_val()->users()) {
      if (isa<Instruction>(By) || isOnlyListed(By))
        continue;
      if (isa<GEPOperator>(By))
        Addresses.push_back(By);
      else if (isa<AddrSpaceCastOperator>(By))
        IsCast = true;
      else
        return true;
    }
  return false;
}

IntEqClasses PointerFlow::findClasses() const {
  IntEqClasses Classes(Nodes.size());
  for (auto [From, Its] : enumerate(Nodes))
    for (unsigned To : Its.Next)
      Classes.join(From, To);
  Classes.compress();
  return Classes;
}

std::vector<PointerFlow::Group> PointerFlow::findGroups() const {
  IntEqClasses Classes = findClasses();
  std::vector<Group> Groups(Classes.getNumClasses());
  for (auto [I, Its] : enumerate(Nodes))
    if (Its.Space != Unknown && !isa<GlobalVariable>(Its.Is.getPointer()))
      Groups[Classes[I]].IsClosed = false;
  for (const PointerUse &Each : Uses) {
    if (Each.From == Unknown)
      continue;
    Group &Its = Groups[Classes[Each.From]];
    Its.IsClosed &= Each.Does != Role::NeedsSpace;
    Its.IsWritten |= Each.Does == Role::Writes;
    Its.IsCast |= Each.Does == Role::Casts;
  }
  for (GlobalVariable &G : C.M.globals()) {
    if (G.getType() != Followed)
      continue;
    auto It = NodeOf.find(Key(&G, false));
    Group &Its = It == NodeOf.end() ? Groups.emplace_back()
                                    : Groups[Classes[It->second]];
    Its.Variables.push_back(&G);
    if (isHeldUncast(G, Its.IsCast) || G.isDeclaration())
      Its.IsClosed = false;
  }
  erase_if(Groups, [](const Group &Its) { return Its.Variables.empty(); });
  return Groups;
}

} // namespace spirv

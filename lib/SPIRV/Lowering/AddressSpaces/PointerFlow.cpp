// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Builds the graph of a module's pointers, and finds the groups in it.

#include "Lowering/AddressSpaces/PointerFlow.h"
#include "Lowering/Instructions/Passes.h"

#include "llvm/ADT/BitVector.h"

namespace spirv {

/// Whether \p Holder, which may be null, is a function or a local variable
/// whose pointers are all in sight, so that their type can change.
bool PointerFlow::isFollowed(Value *Holder) {
  auto *Variable = dyn_cast_or_null<AllocaInst>(Holder);
  if (!Variable)
    return isa_and_nonnull<Function>(Holder) && Holders.isInSight(*Holder);
  return Variable->getAllocatedType() == Followed &&
         Holders.isInSight(*Variable);
}

unsigned PointerFlow::getNode(Value *V, bool IsHeld) {
  auto [It, IsNew] = NodeOf.try_emplace(Key(V, IsHeld), Nodes.size());
  if (IsNew)
    Nodes.push_back({Key(V, IsHeld), !IsHeld && isa<Constant>(V)
                                         ? Followed->getAddressSpace()
                                         : Unknown});
  return It->second;
}

/// Notes where the pointer that \p I gives comes from, unless its operands say.
void PointerFlow::addDefinition(Instruction &I) {
  assert(I.getType() == Followed && "other pointers have no nodes");
  unsigned Defined = getNode(&I);
  if (Value *Holder = findHolderReadBy(I); isFollowed(Holder)) {
    unsigned Held = getNode(Holder, /*IsHeld=*/true);
    return Nodes[Held].Next.push_back(Defined);
  }
  // An offset from null is how some languages make a number a pointer.
  if (isa<PHINode, SelectInst, FreezeInst>(I) ||
      (isa<GetElementPtrInst, BitCastInst>(I) &&
       I.getOperand(0)->getType() == Followed &&
       !isa<ConstantData>(I.getOperand(0))))
    return;
  auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
  Nodes[Defined].Space = Cast && Cast->getSrcAddressSpace() != GenericSpace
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

bool takesConstantSpace(const Function &Declaration) {
  std::optional<FriendlyName> Name = decodeFriendlyName(Declaration.getName());
  return Name && Declaration.isDeclaration() &&
         (Name->Code.has(Trait::OnlyReads) || Name->Code == Op::AtomicLoad);
}

/// The role of \p U, and the node that it passes its pointer to. A comparison
/// and a difference are nodes too, since both sides must be in one space.
std::pair<PointerFlow::Role, unsigned> PointerFlow::classify(Use &U) {
  auto &I = *cast<Instruction>(U.getUser());
  auto PassTo = [&](Value *To, bool IsHeld = false) {
    return To ? std::pair(Role::PassesOn, getNode(To, IsHeld))
              : std::pair(Role::NeedsSpace, Unknown);
  };
  switch (I.getOpcode()) {
  case Instruction::Load:
    return {Role::Reads, Unknown};
  case Instruction::Store:
    if (U.getOperandNo())
      return {Role::Writes, Unknown};
    [[fallthrough]];
  case Instruction::Ret: {
    Value *Holder = findHolderFilledBy(U);
    return PassTo(isFollowed(Holder) ? Holder : nullptr, /*IsHeld=*/true);
  }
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
  if (isFollowed(Callee))
    return PassTo(Callee->getArg(U.getOperandNo()));
  if (isa<MemIntrinsic>(Call))
    return {U.getOperandNo() ? Role::Reads : Role::Writes, Unknown};
  // Only a generic pointer is sure to be one that a builtin has in other forms.
  bool IsOverloaded =
      isa<LifetimeIntrinsic>(Call) ||
      (Followed->getAddressSpace() == GenericSpace && takesAnySpace(*Callee));
  if (!IsOverloaded)
    return PassTo(nullptr);
  return {takesConstantSpace(*Callee) ? Role::Reads : Role::Writes, Unknown};
}

void PointerFlow::addFunction(Function &F) {
  // A constant expression cannot change its type, but an instruction can.
  FunctionFlaws Found(F, C.Types, /*KeepsFreezes=*/true);
  Found.reexamine();
  expandConstantExpressions(Found);
  for (Argument &A : F.args())
    if (A.getType() == Followed) {
      unsigned Defined = getNode(&A);
      if (!isFollowed(&F) || A.hasByValAttr())
        Nodes[Defined].Space = Followed->getAddressSpace();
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

bool isOnlyListed(const User *By, unsigned Depth) {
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
  for (auto [From, Source] : enumerate(Nodes))
    for (unsigned To : Source.Next)
      Classes.join(From, To);
  Classes.compress();
  return Classes;
}

std::vector<PointerFlow::Group> PointerFlow::findGroups() const {
  IntEqClasses Classes = findClasses();
  std::vector<Group> Groups(Classes.getNumClasses());
  for (auto [I, Pointer] : enumerate(Nodes))
    if (Pointer.Space != Unknown &&
        !isa<GlobalVariable>(Pointer.Is.getPointer()))
      Groups[Classes[I]].IsClosed = false;
  for (const PointerUse &Access : Uses) {
    if (Access.From == Unknown)
      continue;
    Group &Set = Groups[Classes[Access.From]];
    Set.IsClosed &= Access.Does != Role::NeedsSpace;
    Set.IsWritten |= Access.Does == Role::Writes;
    Set.IsCast |= Access.Does == Role::Casts;
  }
  for (GlobalVariable &G : C.M.globals()) {
    if (G.getType() != Followed)
      continue;
    auto It = NodeOf.find(Key(&G, false));
    Group &Set = It == NodeOf.end() ? Groups.emplace_back()
                                    : Groups[Classes[It->second]];
    Set.Variables.push_back(&G);
    if (isHeldUncast(G, Set.IsCast) || G.isDeclaration())
      Set.IsClosed = false;
  }
  erase_if(Groups, [](const Group &Set) { return Set.Variables.empty(); });
  return Groups;
}

PointerFlow::PossibleSpaces
PointerFlow::findPossibleSpaces(SpaceSet Escaped) const {
  assert(Followed->getAddressSpace() == GenericSpace &&
         "others have one space");
  // One more node stands for everything that is out of sight. Integers are,
  // even in a difference: a program may add that to another pointer's bits.
  const unsigned OutOfSight = Nodes.size();
  BitVector Escapes(Nodes.size());
  for (const PointerUse &Access : Uses)
    if (Access.From != Unknown && (Access.Does == Role::NeedsSpace ||
                                   isa<PtrToIntInst>(Access.U->getUser())))
      Escapes.set(Access.From);

  std::vector<SpaceSet> Sets(Nodes.size() + 1);
  SmallVector<unsigned> Work, FromOutOfSight;
  auto Add = [&](unsigned To, SpaceSet Spaces) {
    if (Sets[To].insert(Spaces))
      Work.push_back(To);
  };
  Add(OutOfSight, Escaped);
  for (auto [I, Pointer] : enumerate(Nodes))
    if (Pointer.Space == GenericSpace)
      FromOutOfSight.push_back(I);
    else if (Pointer.Space != Unknown)
      Add(I, {Pointer.Space});
  // A set grows at most once for each space, so this is linear.
  while (!Work.empty()) {
    unsigned From = Work.pop_back_val();
    if (From == OutOfSight) {
      for (unsigned To : FromOutOfSight)
        Add(To, Sets[From]);
      continue;
    }
    for (unsigned To : Nodes[From].Next)
      Add(To, Sets[From]);
    if (Escapes[From])
      Add(OutOfSight, Sets[From]);
  }

  PossibleSpaces Found;
  Found.Escaped = Sets[OutOfSight];
  for (const PointerUse &Access : Uses)
    if (Access.Does != Role::PassesOn && Access.Does != Role::NeedsSpace)
      (Access.Does == Role::Casts ? Found.Casts : Found.Accesses)
          .push_back({Access.U,
                      Access.From == Unknown ? SpaceSet() : Sets[Access.From],
                      Access.Does == Role::Writes});
  return Found;
}

} // namespace spirv

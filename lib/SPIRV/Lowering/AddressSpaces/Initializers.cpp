// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers initializers that hold addresses which SPIR-V cannot state.
//
// A variable's initializer can name only the variables before it, so a cycle of
// addresses, such as the head of an empty circular list, is broken at one of
// them. That member starts as a marker, and gets its address at run time:
//
//   @head = global ptr @head    =>    @head = global ptr inttoptr (i64 MARKER)
//                                     define spir_kernel void @k() {
//                                       call void @store.addresses()
//
// Drivers do not agree on running an Initializer kernel, so each kernel makes
// that call. For Quirk::VariableAddresses, every address of a writable variable
// is stored in that way.

#include "IR/LeafRewriter.h"
#include "Lowering/AddressSpaces/Passes.h"
#include "Module/DeviceFeatures.h"

#include "llvm/ADT/SetVector.h"

namespace spirv {

using ConstantSet = DenseSet<const Value *>;

/// The variables that \p V names, at any depth, outside its parts in \p Skip.
static SmallVector<GlobalVariable *, 4> findVariables(Constant *V,
                                                      const ConstantSet &Skip) {
  SmallVector<GlobalVariable *, 4> Found;
  SmallSetVector<Value *, 8> Parts;
  Parts.insert(V);
  for (size_t I = 0; I < Parts.size(); ++I) {
    if (auto *G = dyn_cast<GlobalVariable>(Parts[I]))
      Found.push_back(G);
    else if (isa<ConstantExpr, ConstantAggregate>(Parts[I]) &&
             !Skip.contains(Parts[I]))
      for (Value *Operand : cast<User>(Parts[I])->operand_values())
        if (!isa<ConstantData>(Operand))
          Parts.insert(Operand);
  }
  return Found;
}

SmallVector<GlobalVariable *, 4> findVariables(Constant *V) {
  return findVariables(V, {});
}

static bool mayHoldAddress(const GlobalVariable &G) {
  return G.hasInitializer() && !isa<ConstantData>(G.getInitializer()) &&
         isProgramVariable(G);
}

/// A cast of null between two named spaces is no instruction of SPIR-V.
///
///   ptr addrspace(1) addrspacecast (ptr null to ptr addrspace(1))   =>   null
void foldNullCastsInInitializers(LoweringContext &C) {
  LeafRewriter Folder([](Constant *V) {
    auto *Cast = dyn_cast<AddrSpaceCastOperator>(V);
    return Cast && isa<ConstantPointerNull>(Cast->getPointerOperand()) &&
                   Cast->getDestAddressSpace() != GenericSpace
               ? getZero(V->getType())
               : V;
  });
  for (GlobalVariable &G : C.M.globals())
    if (G.hasInitializer())
      G.setInitializer(Folder.rewrite(G.getInitializer()));
}

namespace {

/// A member of a variable that gets its value at run time.
struct LateMember {
  GlobalVariable *Variable;
  uint64_t Offset;
  Constant *Value;
};

/// The marker, which each 32-bit word of such a member holds until then. No
/// address has it for its upper half, and no aligned one for its lower half.
constexpr uint32_t Unset = 0xFFFE5A5B;

/// A shared part of an initializer gives a late member each time it occurs, so
/// the size of the input does not bound their number.
constexpr size_t MaxLateMembers = 1 << 18;

/// The addresses that an initializer may not hold.
enum class Forbidden { Cycles, WritableVariables };

class AddressDeferrer {
public:
  AddressDeferrer(LoweringContext &C, Forbidden Which)
      : C(C), IR(C.IR), Which(Which) {}

  void run() {
    for (GlobalVariable &G : C.M.globals())
      visit(G);
    if (Late.empty() || C.Diags.failed())
      return;
    Function &Initialize = defineInitializer();
    for (Function *F : findEntries()) {
      if (F == &Initialize)
        continue;
      moveToEntry(IR, *F);
      IR.CreateCall(&Initialize)->setCallingConv(Initialize.getCallingConv());
      F->removeFnAttr(Attribute::Memory);
    }
  }

private:
  /// Searches the variables depth first, along the addresses in their
  /// initializers. A variable is open while it is on the search's path, so the
  /// address of an open one is a back edge, which closes a cycle.
  void visit(GlobalVariable &Root) {
    for (SmallVector<std::pair<GlobalVariable *, bool>> Stack{{&Root, false}};
         !Stack.empty();) {
      auto [G, IsDone] = Stack.pop_back_val();
      if (IsDone) {
        G->setInitializer(deferAddresses(*G, G->getInitializer(), 0, 0));
        IsOpen[G] = false;
      } else if (mayHoldAddress(*G) && IsOpen.try_emplace(G, true).second) {
        Stack.push_back({G, true});
        for (GlobalVariable *Named :
             findVariables(G->getInitializer(), Settled))
          Stack.push_back({Named, false});
      }
    }
  }

  /// A variable that the search has finished becomes no more writable than it
  /// is.
  bool isForbidden(GlobalVariable *Named) const {
    return Which == Forbidden::Cycles
               ? IsOpen.lookup(Named)
               : isInGlobalMemory(*Named) && !Named->isConstant();
  }

  /// Reports that \p G has, or leads to, an address that cannot be deferred.
  /// \p OfCycle is the message if that address closes a cycle.
  void refuse(const GlobalValue &G, const Twine &OfCycle, const Twine &WayOut) {
    if (Which == Forbidden::Cycles)
      return C.Diags.error(ErrorKind::InvalidLlvmModule, OfCycle, WayOut);
    refuseFeature(C.Diags, *C.Features.device(),
                  "the address of a writable variable that '" + G.getName() +
                      "' leads to",
                  "PoCL 7", WayOut);
  }

  /// Gives \p V, which is at \p Offset in \p G, with a marker for each member
  /// that names a forbidden variable. The writer refuses what nests too deeply
  /// for this.
  Constant *deferAddresses(GlobalVariable &G, Constant *V, uint64_t Offset,
                           unsigned Depth) {
    if (isa<ConstantData>(V) || Depth > MaxNesting || Settled.contains(V) ||
        C.Diags.failed())
      return V;
    if (isa<ConstantAggregate>(V)) {
      SmallVector<Constant *> Members;
      for (auto [I, Member] : enumerate(V->operand_values()))
        Members.push_back(deferAddresses(
            G, cast<Constant>(Member),
            Offset + getMemberOffset(C.Types.sourceLayout(), V->getType(), I),
            Depth + 1));
      if (!equal(Members, V->operand_values()))
        return constantComposite(V->getType(), Members);
    } else if (any_of(findVariables(V, Settled), [&](GlobalVariable *Named) {
                 return isForbidden(Named);
               })) {
      return defer(G, V, Offset);
    }
    Settled.insert(V);
    return V;
  }

  /// Notes that \p V is to be stored at run time, and gives its marker.
  Constant *defer(GlobalVariable &G, Constant *V, uint64_t Offset) {
    uint64_t Bytes = storeSize(C.Types.targetLayout(), V->getType());
    if (G.getAddressSpace() != GlobalSpace || Offset % 4 || Bytes % 4 ||
        !V->getType()->isIntOrPtrTy())
      refuse(G,
             "the initializer of '" + G.getName() +
                 "' depends on its own address, which can be stored "
                 "only in whole words of global memory",
             "put the variable in address space 1, or store the "
             "address from a kernel");
    else if (Late.size() == MaxLateMembers)
      refuse(G,
             "with '" + G.getName() + "', more than " + Twine(MaxLateMembers) +
                 " addresses in initializers close a cycle",
             "store the addresses from a kernel");
    if (C.Diags.failed())
      return V;
    Late.push_back({&G, Offset, V});
    G.setConstant(false);
    G.setAlignment(
        std::max(Align(4), G.getPointerAlignment(C.Types.sourceLayout())));
    Constant *Marker = IR.getInt(APInt::getSplat(Bytes * 8, APInt(32, Unset)));
    return V->getType()->isPointerTy()
               ? ConstantExpr::getIntToPtr(Marker, V->getType())
               : Marker;
  }

  /// Many work-items may run this at once, and one may have changed a member by
  /// the time another gets to it. So each word is replaced only if it is still
  /// unset, and nobody has to wait for anybody.
  Function &defineInitializer() {
    SyncScope::ID Device = C.M.getContext().getOrInsertSyncScopeID("device");
    GlobalVariable *Done =
        &addVariable(C.M, IR.getInt32(0), /*IsConstant=*/false, GlobalSpace,
                     "addresses.stored");
    Function *F = &addFunction(C.M, FunctionType::get(IR.getVoidTy(), false),
                               "store.addresses");
    startBlock(IR, *F);
    IR.SetInsertPoint(IR.CreateRetVoid());
    LoadInst *IsDone = IR.CreateLoad(IR.getInt32Ty(), Done);
    IsDone->setAtomic(AtomicOrdering::Acquire, Device);
    emitReturnIf(IR, IR.CreateIsNotNull(IsDone), nullptr);
    for (auto [Variable, Offset, V] : Late) {
      uint64_t Bytes = storeSize(C.Types.targetLayout(), V->getType());
      Value *Bits = IR.CreateBitOrPointerCast(V, IR.getIntNTy(Bytes * 8));
      for (uint64_t At = 0; At < Bytes; At += 4)
        IR.CreateAtomicCmpXchg(
            IR.CreateConstGEP1_64(IR.getInt8Ty(), Variable, Offset + At),
            IR.getInt32(Unset),
            IR.CreateTrunc(At ? IR.CreateLShr(Bits, At * 8) : Bits,
                           IR.getInt32Ty()),
            Align(4), AtomicOrdering::AcquireRelease, AtomicOrdering::Acquire,
            Device);
    }
    IR.CreateStore(IR.getInt32(1), Done)
        ->setAtomic(AtomicOrdering::Release, Device);
    return *F;
  }

  /// The kernels, and the functions that could be the first to reach a late
  /// member when another module's kernel calls them.
  SmallSetVector<Function *, 8> findEntries() {
    SmallSetVector<Function *, 8> Entries;
    for (Function &F : C.M)
      if (isEntryPoint(F))
        Entries.insert(&F);
    bool HasKernel = !Entries.empty();
    SmallSetVector<Value *, 16> Reaching;
    for (const LateMember &Member : Late)
      Reaching.insert(Member.Variable);
    for (size_t I = 0; I < Reaching.size(); ++I) {
      auto *G = dyn_cast<GlobalValue>(Reaching[I]);
      if (G && !G->hasLocalLinkage() && isa<Function>(G))
        Entries.insert(cast<Function>(G));
      else if (G && !G->hasLocalLinkage() && !HasKernel &&
               isProgramVariable(cast<GlobalVariable>(*G)))
        refuse(*G,
               "'" + G->getName() +
                   "' leads to a cycle of addresses, and a library "
                   "cannot store those before another module reads them",
               "make the variable internal, or link this module with "
               "its kernels first");
      for (User *By : Reaching[I]->users())
        Reaching.insert(
            isa<Instruction>(By) ? cast<Instruction>(By)->getFunction() : By);
    }
    return Entries;
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  Forbidden Which;
  DenseMap<GlobalVariable *, bool> IsOpen;
  /// The constants that name only variables which the search has finished.
  ConstantSet Settled;
  SmallVector<LateMember> Late;
};

} // namespace

void breakInitializerCycles(LoweringContext &C) {
  AddressDeferrer(C, Forbidden::Cycles).run();
}

void deferWritableAddresses(LoweringContext &C) {
  assert(C.Features.device() && "only a known driver has this quirk");
  AddressDeferrer(C, Forbidden::WritableVariables).run();
}

} // namespace spirv

// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers thread-local variables. A work-item is a thread, and its stack is the
// only memory of its own. So each kernel allocates the variables that it
// reaches, and hands a frame of their addresses down to the functions that need
// them.
//
//   @count = thread_local global i32 0
//   define void @f() {                    define void @f(ptr %frame) {
//     store i32 1, ptr @count       =>      %count = load ptr, ptr %frame
//                                           store i32 1, ptr %count

#include "IR/CallGraph.h"
#include "IR/Reach.h"
#include "Lowering/Rewriting.h"
#include "Lowering/WholeModule/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/ReplaceConstant.h"

namespace spirv {
namespace {

class ThreadLocalMover {
public:
  ThreadLocalMover(LoweringContext &C, ArrayRef<GlobalVariable *> Variables)
      : C(C), IR(C.IR), Variables(Variables), Slots(Variables.size()) {}

  void run() {
    for (unsigned Index : seq(Variables.size()))
      if (!findUsers(Index))
        return;
    FunctionSet Users =
        findTransitiveCallers(to_vector(make_first_range(UsedBy)));
    if (!all_of(Users, [&](Function *F) { return checkCallers(*F); }))
      return;
    SmallVector<Function *> Kernels, Others;
    for (Function *F : Users)
      (isKernel(*F) ? Kernels : Others).push_back(F);

    std::vector<Marks> Reached = findReachedVariables(Kernels, Others);
    std::vector<unsigned> FrameLengths = assignSlots(Reached);
    for (auto [Kernel, Indices, Length] : zip(Kernels, Reached, FrameLengths))
      allocateVariables(*Kernel, Indices, Length);
    for (Function *&F : Others)
      F = &addFrameParameter(*F);
    for (Function *F : Others)
      passFrameTo(*F);
    for (auto [Index, G] : enumerate(Variables)) {
      for (Use &U : make_early_inc_range(G->uses()))
        U.set(Addresses.lookup(
            {cast<Instruction>(U.getUser())->getFunction(), Index}));
      G->eraseFromParent();
    }
  }

private:
  bool refuse(const GlobalValue &Symbol, const Twine &Why,
              const Twine &WayOut) {
    C.Diags.error(ErrorKind::InvalidLlvmModule,
                  "each work-item keeps its thread-local variables on its "
                  "stack, but '" +
                      Symbol.getName() + "' " + Why,
                  WayOut);
    return false;
  }

  bool findUsers(unsigned Index) {
    GlobalVariable &G = *Variables[Index];
    if (G.isDeclaration())
      return refuse(G, "is defined in another module",
                    "link the modules before translating them");
    if (G.getAddressSpace() != PrivateSpace &&
        G.getAddressSpace() != GenericSpace)
      return refuse(G, "is in address space " + Twine(G.getAddressSpace()),
                    "give it no address space");
    convertUsersOfConstantsToInstructions(&G);
    G.removeDeadConstantUsers();
    for (User *U : G.users()) {
      auto *I = dyn_cast<Instruction>(U);
      if (!I)
        return refuse(G, "has its address in an initializer",
                      "take the address in a function");
      Marks &Used = UsedBy[I->getFunction()];
      if (Used.empty() || Used.back() != Index)
        Used.push_back(Index);
      if (!isKernel(*I->getFunction()))
        Slots[Index] = 0;
    }
    return true;
  }

  /// The signature of \p F is to change, which only direct calls from this
  /// module can know.
  bool checkCallers(Function &F) {
    F.removeDeadConstantUsers();
    return isKernel(F) ||
           (all_of(F.uses(), isDirectCall) &&
            (!F.use_empty() || F.isDiscardableIfUnused())) ||
           refuse(F, "uses one and is not only called, directly, from here",
                  "pass the variable's address as an argument");
  }

  /// For each of \p Kernels, the indices of the variables that it reaches.
  std::vector<Marks> findReachedVariables(ArrayRef<Function *> Kernels,
                                          ArrayRef<Function *> Others) {
    DenseMap<const Value *, SmallVector<const Value *, 2>> Callees;
    for (Function *F : Others)
      for (CallInst *Call : callsTo(*F))
        Callees[Call->getFunction()].push_back(F);
    return findReachedMarks(SmallVector<const Value *>(Kernels),
                            [&](const Value &F, ReachStep &Step) {
                              append_range(Step.Next, Callees.lookup(&F));
                              append_range(Step.Direct,
                                           UsedBy.lookup(const_cast<Function *>(
                                               cast<Function>(&F))));
                            });
  }

  /// A variable has the same slot in every frame, and variables that no kernel
  /// has together may share one. Gives the length of each kernel's frame.
  std::vector<unsigned> assignSlots(ArrayRef<Marks> Reached) {
    std::vector<SmallVector<unsigned, 2>> KernelsOf(Variables.size());
    for (auto [Kernel, Indices] : enumerate(Reached))
      for (unsigned Index : Indices)
        KernelsOf[Index].push_back(Kernel);
    // Those that most kernels have go first, so that few slots are left empty.
    auto Order = to_vector(seq<unsigned>(Variables.size()));
    sort(Order, [&](unsigned A, unsigned B) {
      return std::pair(KernelsOf[B].size(), A) <
             std::pair(KernelsOf[A].size(), B);
    });
    std::vector<unsigned> Lengths(Reached.size());
    for (unsigned Index : Order) {
      std::optional<unsigned> &Slot = Slots[Index];
      if (!Slot)
        continue;
      for (unsigned Kernel : KernelsOf[Index])
        Slot = std::max(*Slot, Lengths[Kernel]);
      for (unsigned Kernel : KernelsOf[Index])
        Lengths[Kernel] = *Slot + 1;
    }
    return Lengths;
  }

  /// The frame holds the variables' addresses, so each keeps its alignment.
  void allocateVariables(Function &Kernel, ArrayRef<unsigned> Reached,
                         unsigned FrameLength) {
    moveToEntry(IR, Kernel);
    if (FrameLength)
      Frames[&Kernel] =
          IR.CreateAlloca(ArrayType::get(IR.getPtrTy(), FrameLength),
                          PrivateSpace, nullptr, "thread_locals");
    for (unsigned Index : Reached) {
      GlobalVariable &G = *Variables[Index];
      AllocaInst *Object = IR.CreateAlloca(G.getValueType(), PrivateSpace);
      Object->setAlignment(C.Types.sourceLayout().getPreferredAlign(&G));
      initialize(*Object, G);
      if (Slots[Index])
        IR.CreateStore(Object, emitSlotAddress(Kernel, Index));
      Addresses[{&Kernel, Index}] = IR.CreateAddrSpaceCast(Object, G.getType());
    }
  }

  Value *emitSlotAddress(Function &F, unsigned Index) {
    return IR.CreateConstInBoundsGEP1_32(IR.getPtrTy(), Frames.lookup(&F),
                                         Slots[Index].value_or(0));
  }

  /// An aggregate is copied, since it may be too large to be a value.
  void initialize(AllocaInst &Object, GlobalVariable &G) {
    Type *Ty = G.getValueType();
    Constant *Start = G.getInitializer();
    if (!Ty->isAggregateType()) {
      IR.CreateStore(Start, &Object);
      return;
    }
    GlobalVariable *&Image = Images[&G];
    if (!Image)
      Image = &addVariable(C.M, Start, /*IsConstant=*/true, ConstantSpace,
                           G.getName() + ".start");
    IR.CreateMemCpy(&Object, Object.getAlign(), Image, Align(1),
                    allocSize(C.Types.sourceLayout(), Ty));
  }

  Function &addFrameParameter(Function &Old) {
    Marks Used = UsedBy.lookup(&Old);
    Function &New = appendParameter(Old, IR.getPtrTy());
    makeInternal(New);
    Frames[&New] = New.getArg(New.arg_size() - 1);
    moveToEntry(IR, New);
    for (unsigned Index : Used)
      Addresses[{&New, Index}] = IR.CreateAddrSpaceCast(
          IR.CreateLoad(IR.getPtrTy(), emitSlotAddress(New, Index)),
          Variables[Index]->getType());
    return New;
  }

  void passFrameTo(Function &F) {
    for (User *U : SmallVector<User *>(F.users())) {
      auto &Call = *cast<CallInst>(U);
      replaceInstruction(
          Call, &appendArgument(Call, Frames.lookup(Call.getFunction())));
    }
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  ArrayRef<GlobalVariable *> Variables;
  /// The variables that each function names itself, by their indices.
  MapVector<Function *, Marks> UsedBy;
  /// Each variable's place in a frame. One that only kernels name has none.
  std::vector<std::optional<unsigned>> Slots;
  DenseMap<Function *, Value *> Frames;
  /// By the function, and the index of the variable.
  DenseMap<std::pair<Function *, unsigned>, Value *> Addresses;
  DenseMap<GlobalVariable *, GlobalVariable *> Images;
};

} // namespace

void moveThreadLocalsToStack(LoweringContext &C) {
  SmallVector<GlobalVariable *> Variables;
  for (GlobalVariable &G : C.M.globals()) {
    if (!G.isThreadLocal())
      continue;
    // Each use of the variable will get this work-item's address anyway.
    for (User *U : SmallVector<User *>(G.users()))
      if (auto *Call = dyn_cast<IntrinsicInst>(U);
          Call && Call->getIntrinsicID() == Intrinsic::threadlocal_address) {
        Call->replaceAllUsesWith(&G);
        Call->eraseFromParent();
      }
    G.setThreadLocal(false);
    // One copy of a constant serves every thread.
    if (!G.isConstant() && !G.use_empty())
      Variables.push_back(&G);
  }
  if (!Variables.empty())
    ThreadLocalMover(C, Variables).run();
}

} // namespace spirv

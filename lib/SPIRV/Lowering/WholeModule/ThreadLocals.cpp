// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers thread-local variables. A work-item is a thread, and its stack is the
// only memory of its own. So each kernel allocates the variables, and hands a
// frame of their addresses down to the functions that need them.
//
//   @count = thread_local global i32 0
//   define void @f() {                    define void @f(ptr %frame) {
//     store i32 1, ptr @count       =>      %count = load ptr, ptr %frame
//                                           store i32 1, ptr %count

#include "IR/CallGraph.h"
#include "Lowering/Rewriting.h"
#include "Lowering/WholeModule/Passes.h"

#include "llvm/IR/ReplaceConstant.h"

namespace spirv {
namespace {

class ThreadLocalMover {
public:
  ThreadLocalMover(LoweringContext &C, ArrayRef<GlobalVariable *> Variables)
      : C(C), IR(C.IR), Variables(Variables) {}

  void run() {
    for (GlobalVariable *G : Variables)
      if (!findUsers(*G))
        return;
    Users = findTransitiveCallers(Users.getArrayRef());
    if (!all_of(Users, [&](Function *F) { return checkCallers(*F); }))
      return;
    // One frame leads to them all, so that a function needs one more argument.
    SmallVector<Type *> Members;
    for (GlobalVariable *G : Variables)
      Members.push_back(IR.getPtrTy(G->getAddressSpace()));
    Frame = StructType::get(C.M.getContext(), Members);

    SmallVector<Function *> Rebuilt;
    for (Function *F : Users)
      if (isKernel(*F))
        allocateFrame(*F);
      else
        Rebuilt.push_back(&addFrameParameter(*F));
    for (Function *F : Rebuilt)
      passFrameTo(*F);
    for (auto [Index, G] : enumerate(Variables))
      replaceVariable(*G, Index);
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

  bool findUsers(GlobalVariable &G) {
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
      Users.insert(I->getFunction());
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

  /// The frame holds the variables' addresses, so each keeps its alignment.
  void allocateFrame(Function &Kernel) {
    moveToEntry(IR, Kernel);
    Value *Addresses =
        IR.CreateAlloca(Frame, PrivateSpace, nullptr, "thread_locals");
    for (auto [Index, G] : enumerate(Variables)) {
      AllocaInst *Object = IR.CreateAlloca(G->getValueType(), PrivateSpace);
      Object->setAlignment(C.Types.sourceLayout().getPreferredAlign(G));
      initialize(*Object, *G);
      Value *Address = IR.CreateAddrSpaceCast(Object, G->getType());
      FrameEnds[&Kernel] =
          IR.CreateStore(Address, IR.CreateStructGEP(Frame, Addresses, Index));
    }
    Frames[&Kernel] = Addresses;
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
    Function &New = appendParameter(Old, IR.getPtrTy());
    makeInternal(New);
    Frames[&New] = New.getArg(New.arg_size() - 1);
    return New;
  }

  void passFrameTo(Function &F) {
    for (User *U : SmallVector<User *>(F.users())) {
      auto &Call = *cast<CallInst>(U);
      replaceInstruction(
          Call, &appendArgument(Call, Frames.lookup(Call.getFunction())));
    }
  }

  void replaceVariable(GlobalVariable &G, unsigned Index) {
    DenseMap<Function *, Value *> Addresses;
    for (Use &U : make_early_inc_range(G.uses())) {
      Function *F = cast<Instruction>(U.getUser())->getFunction();
      Value *&Address = Addresses[F];
      if (!Address) {
        moveAfterFrame(*F);
        Address = IR.CreateLoad(
            G.getType(), IR.CreateStructGEP(Frame, Frames.lookup(F), Index));
      }
      U.set(Address);
    }
    G.eraseFromParent();
  }

  void moveAfterFrame(Function &F) {
    moveToEntry(IR, F);
    if (auto It = FrameEnds.find(&F); It != FrameEnds.end())
      IR.SetInsertPoint(It->second->getParent(),
                        std::next(It->second->getIterator()));
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  ArrayRef<GlobalVariable *> Variables;
  /// The functions that use a variable, and all that call them.
  FunctionSet Users;
  StructType *Frame = nullptr;
  DenseMap<Function *, Value *> Frames;
  /// The last instruction that fills each kernel's frame.
  DenseMap<Function *, Instruction *> FrameEnds;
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

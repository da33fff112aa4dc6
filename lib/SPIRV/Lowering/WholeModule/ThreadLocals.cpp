// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Thread-local variables. A work-item is a thread, and its only memory of its
// own is its stack. So each kernel allocates the variables, and hands their
// addresses down to the functions that need them.

#include "Lowering/WholeModule/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/ReplaceConstant.h"

namespace spirv {
namespace {

bool isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::SPIR_KERNEL;
}

class ThreadLocalMover {
public:
  ThreadLocalMover(LoweringContext &C, ArrayRef<GlobalVariable *> Variables)
      : C(C), IR(C.IR), Variables(Variables) {}

  void run() {
    for (GlobalVariable *G : Variables)
      if (!findUsers(*G))
        return;
    if (!findCallers())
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

  bool findCallers() {
    for (size_t I = 0; I < Users.size(); ++I) {
      Function &F = *Users[I];
      if (isKernel(F))
        continue;
      F.removeDeadConstantUsers();
      SmallVector<CallInst *, 8> Calls = callsTo(F);
      // The signature changes, which only the callers in this module can know.
      if (!F.hasNUses(Calls.size()) || F.isVarArg() ||
          (Calls.empty() && !F.isDiscardableIfUnused()))
        return refuse(F, "uses one and is not only called, directly, from here",
                      "pass the variable's address as an argument");
      for (CallInst *Call : Calls)
        Users.insert(Call->getFunction());
    }
    return true;
  }

  void moveToStart(Function &F) {
    IR.SetInsertPoint(F.front().getFirstNonPHIOrDbgOrAlloca());
    IR.SetCurrentDebugLocation({});
  }

  /// The frame holds the variables' addresses, so each keeps its alignment.
  void allocateFrame(Function &Kernel) {
    moveToStart(Kernel);
    Value *Own = IR.CreateAlloca(Frame, PrivateSpace, nullptr, "thread_locals");
    for (auto [Index, G] : enumerate(Variables)) {
      AllocaInst *Object = IR.CreateAlloca(G->getValueType(), PrivateSpace);
      Object->setAlignment(C.Types.sourceLayout().getPreferredAlign(G));
      initialize(*Object, *G);
      Value *Address = IR.CreateAddrSpaceCast(Object, G->getType());
      FrameEnds[&Kernel] =
          IR.CreateStore(Address, IR.CreateStructGEP(Frame, Own, Index));
    }
    Frames[&Kernel] = Own;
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
      Image = new GlobalVariable(C.M, Ty, /*isConstant=*/true,
                                 GlobalValue::PrivateLinkage, Start,
                                 G.getName() + ".start", nullptr,
                                 GlobalValue::NotThreadLocal, ConstantSpace);
    IR.CreateMemCpy(&Object, Object.getAlign(), Image, Align(1),
                    allocSize(C.Types.sourceLayout(), Ty));
  }

  Function &addFrameParameter(Function &Old) {
    SmallVector<Type *> Params(Old.getFunctionType()->params());
    Params.push_back(IR.getPtrTy());
    Function &New = moveToSignature(
        Old, FunctionType::get(Old.getReturnType(), Params, false));
    New.setLinkage(GlobalValue::InternalLinkage);
    New.removeFnAttr(Attribute::Memory);
    for (auto [Was, Is] : zip(Old.args(), New.args()))
      Was.replaceAllUsesWith(&Is);
    Old.eraseFromParent();
    Frames[&New] = New.getArg(Params.size() - 1);
    return New;
  }

  void passFrameTo(Function &F) {
    for (User *U : SmallVector<User *>(F.users())) {
      auto *Old = cast<CallInst>(U);
      SmallVector<Value *> Args(Old->args());
      Args.push_back(Frames.lookup(Old->getFunction()));
      IR.SetInsertPoint(Old);
      CallInst *New = IR.CreateCall(&F, Args);
      New->setCallingConv(Old->getCallingConv());
      New->setAttributes(Old->getAttributes());
      New->removeFnAttr(Attribute::Memory);
      replaceInstruction(*Old, New);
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
    moveToStart(F);
    if (auto It = FrameEnds.find(&F); It != FrameEnds.end())
      IR.SetInsertPoint(It->second->getParent(),
                        std::next(It->second->getIterator()));
  }

  LoweringContext &C;
  IRBuilderBase &IR;
  ArrayRef<GlobalVariable *> Variables;
  /// The functions that use a variable, and all that call them.
  SetVector<Function *> Users;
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
    // The name is the address.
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

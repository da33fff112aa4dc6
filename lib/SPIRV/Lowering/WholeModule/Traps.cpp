// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Lowers llvm.trap. Without SPV_KHR_abort, SPIR-V has no way to stop a kernel.
// To drop the trap would not do: a driver would take the `unreachable` after it
// as leave to remove the check before it. So the work-item returns from each
// function that it is in, and a function tells its caller through a flag.
//
//   define i32 @get() {              define i32 @get.trapping(ptr %flag) {
//     call void @llvm.trap()    =>     store i8 1, ptr %flag
//     unreachable                      ret i32 0
//
//   %r = call i32 @get()        =>   %r = call i32 @get.trapping(ptr %flag)
//                                    ; and return, if the flag is set
//
// A function of another module has no flag, and just returns from its trap. So
// an `unreachable` that follows a call to one is a trap too.

#include "IR/CallGraph.h"
#include "IR/Replace.h"
#include "Lowering/Rewriting.h"
#include "Lowering/WholeModule/Passes.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"

namespace spirv {

/// Erases \p Trap, and leaves the builder to end its block.
static void cutAt(IRBuilderBase &IR, CallInst &Trap) {
  assert(Trap.use_empty() && "a trap gives no value");
  BasicBlock *Block = Trap.getParent();
  if (!isa<UnreachableInst>(Trap.getNextNode()))
    Block = splitBlock(std::next(Trap.getIterator())).first;
  IR.SetInsertPoint(Block);
  IR.SetCurrentDebugLocation(Trap.getDebugLoc());
  Block->getTerminator()->eraseFromParent();
  Trap.eraseFromParent();
}

/// What a function returns after a trap. A caller in another module goes on
/// with it. Were it undefined, an optimiser could take it for the usual result,
/// and remove the check.
static Value *getResultAfterTrap(IRBuilderBase &IR) {
  return getZero(IR.getCurrentFunctionReturnType());
}

namespace {

class TrapReturner {
public:
  explicit TrapReturner(IRBuilderBase &IR) : IR(IR) {}

  void run(ArrayRef<CallInst *> Traps) {
    SmallVector<Function *> Holders;
    for (CallInst *Trap : Traps)
      Holders.push_back(Trap->getFunction());
    SmallVector<Function *> Flagged;
    for (Function *F : findTransitiveCallers(Holders))
      if (any_of(F->uses(), isDirectCall))
        Flagged.push_back(&addFlagParameter(*F));
    for (CallInst *Trap : Traps) {
      Value *Flag = Flags.lookup(Trap->getFunction());
      cutAt(IR, *Trap);
      if (Flag)
        IR.CreateStore(IR.getInt8(1), Flag);
      IR.CreateRet(getResultAfterTrap(IR));
    }
    for (Function *F : Flagged)
      for (User *Call : SmallVector<User *>(F->users()))
        passFlag(*cast<CallInst>(Call));
  }

private:
  /// The direct calls of \p F are left without the flag.
  Function &addFlagParameter(Function &F) {
    assert(!F.isDeclaration() && !Flags.contains(&F) &&
           "a function that may trap gets one flag");
    std::string Name = F.getName().str();
    F.removeFnAttr(Attribute::NoReturn);
    F.removeFnAttr(Attribute::Memory);
    // Other modules, and calls through a pointer, know of no flag.
    if (!hasOnlyKnownCallers(F)) {
      Function &Wrapper = addWrapper(F);
      Wrapper.takeName(&F);
      detachFromTables(F);
      F.replaceUsesWithIf(&Wrapper, [](Use &U) { return !isDirectCall(U); });
    }
    Function &Body = appendParameter(F, IR.getPtrTy(PrivateSpace));
    Body.setName(Name + ".trapping");
    makeInternal(Body);
    Flags[&Body] = Body.getArg(Body.arg_size() - 1);
    return Body;
  }

  void passFlag(CallInst &Old) {
    assert(Flags.contains(cast<Function>(Old.getCalledOperand())) &&
           "the callee takes a flag");
    Function &Caller = *Old.getFunction();
    Value *&Flag = Flags[&Caller];
    if (!Flag) {
      IRBuilder<> Entry(&Caller.front(), Caller.front().begin());
      Flag = Entry.CreateAlloca(IR.getInt8Ty(), PrivateSpace, nullptr);
      Entry.CreateStore(IR.getInt8(0), Flag);
    }
    CallInst &New = appendArgument(Old, Flag);
    New.removeFnAttr(Attribute::NoReturn);
    IR.SetInsertPoint(&Old);
    // The result after a trap is zero, which is what the caller's must be.
    auto *Next = dyn_cast<ReturnInst>(Old.getNextNode());
    if (!Next || (Next->getReturnValue() && Next->getReturnValue() != &Old))
      emitReturnIf(IR, IR.CreateIsNotNull(IR.CreateLoad(IR.getInt8Ty(), Flag)),
                   getResultAfterTrap(IR));
    replaceInstruction(Old, &New);
  }

  IRBuilderBase &IR;
  /// Each function's flag: its parameter, or else its own variable.
  DenseMap<Function *, Value *> Flags;
};

} // namespace

/// The blocks of \p F from which every path ends in `unreachable`, each after
/// its successors.
static SmallVector<BasicBlock *> findDeadEnds(Function &F) {
  SmallVector<BasicBlock *> DeadEnds;
  for (BasicBlock &Block : F)
    if (isa<UnreachableInst>(Block.back()))
      DeadEnds.push_back(&Block);
  DenseMap<BasicBlock *, unsigned> DeadEdges;
  for (size_t I = 0; I < DeadEnds.size(); ++I)
    for (BasicBlock *Before : predecessors(DeadEnds[I]))
      if (++DeadEdges[Before] == succ_size(Before))
        DeadEnds.push_back(Before);
  return DeadEnds;
}

static bool isAbort(const Function *F) {
  return F && F->isDeclaration() &&
         baseName(F->getName()) == "__spirv_AbortKHR";
}

/// Puts a trap before each `unreachable` that cannot be avoided after a call
/// which may return from a trap of another module.
static void trapAfterUnseenTraps(LoweringContext &C) {
  SmallVector<Function *> Unseen;
  auto IsIndirectCall = [](const Instruction &I) {
    return isa<CallInst>(I) && cast<CallInst>(I).isIndirectCall();
  };
  for (Function &F : C.M)
    if (F.isDeclaration()
            ? !F.use_empty() && !isBuiltin(F)
            : F.isInterposable() || (C.census().HasIndirectCall &&
                                     any_of(instructions(F), IsIndirectCall)))
      Unseen.push_back(&F);
  FunctionSet MayHideTrap = findTransitiveCallers(Unseen);
  auto MayReturnFromTrap = [&](Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    return Call && !Call->isInlineAsm() &&
           (!Call->getCalledFunction() ||
            MayHideTrap.contains(Call->getCalledFunction()));
  };
  for (Function *F : MayHideTrap) {
    SmallPtrSet<BasicBlock *, 8> FollowsCall;
    SmallVector<BasicBlock *> DeadEnds = findDeadEnds(*F);
    for (BasicBlock *Block : reverse(DeadEnds)) {
      if (!FollowsCall.contains(Block) && none_of(*Block, MayReturnFromTrap))
        continue;
      FollowsCall.insert(succ_begin(Block), succ_end(Block));
      auto *Last = dyn_cast_or_null<CallInst>(Block->back().getPrevNode());
      bool HasTrap = Last && Last->getIntrinsicID() == Intrinsic::trap;
      if (succ_empty(Block) && !HasTrap &&
          !(Last && isAbort(Last->getCalledFunction()))) {
        C.IR.SetInsertPoint(&Block->back());
        emitTrap(C.IR, C.IR.getVoidTy());
      }
    }
  }
}

/// OpAbortKHR ends its block, so what follows a call to it goes.
static void cutAfterAborts(Module &M) {
  for (Function &F : M)
    if (isAbort(&F))
      for (CallInst *Call : callsTo(F))
        if (!isa<UnreachableInst>(Call->getNextNode())) {
          BasicBlock *Block = splitBlock(std::next(Call->getIterator())).first;
          Block->getTerminator()->eraseFromParent();
          new UnreachableInst(M.getContext(), Block);
        }
}

void lowerTraps(LoweringContext &C) {
  cutAfterAborts(C.M);
  if (C.census().HasUnreachable)
    trapAfterUnseenTraps(C);
  SmallVector<CallInst *> Traps;
  for (StringRef Name : {"llvm.trap", "llvm.ubsantrap"})
    if (Function *Declaration = C.M.getFunction(Name))
      append_range(Traps, callsTo(*Declaration));
  if (!C.Features.isNamed(Extension::SPV_KHR_abort))
    return TrapReturner(C.IR).run(Traps);
  for (CallInst *Trap : Traps) {
    cutAt(C.IR, *Trap);
    C.Builtins.friendly({Op::AbortKHR, C.IR.getVoidTy(), {C.IR.getInt32(0)}});
    C.IR.CreateUnreachable();
  }
}

} // namespace spirv

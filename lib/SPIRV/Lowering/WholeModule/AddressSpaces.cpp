// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Variables in an address space where SPIR-V cannot declare them.

#include "Lowering/Rewriting.h"
#include "Lowering/WholeModule/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

namespace spirv {

/// A larger constant is not copied if it can move to constant memory.
constexpr uint64_t MaxCopiedBytes = 256;

/// Whether \p U takes a pointer to any address space.
static bool takesAnySpace(const Use &U, unsigned Space) {
  const User *By = U.getUser();
  if (isa<StoreInst>(By))
    return U.getOperandNo() == StoreInst::getPointerOperandIndex() &&
           Space != ConstantSpace;
  if (const auto *Cast = dyn_cast<AddrSpaceCastInst>(By))
    return Space != ConstantSpace &&
           is_contained({Space, unsigned(GenericSpace)},
                        Cast->getDestAddressSpace());
  return isa<LoadInst, MemIntrinsic, LifetimeIntrinsic>(By);
}

/// Puts \p Object in \p Space, if each use of its address allows that.
static bool moveToSpace(Value &Object, unsigned Space) {
  SmallVector<Value *> Pointers{&Object};
  SmallSetVector<Instruction *, 8> Ends;
  for (size_t I = 0; I < Pointers.size(); ++I)
    for (Use &U : Pointers[I]->uses()) {
      User *By = U.getUser();
      if (isa<GetElementPtrInst>(By) && By->getType()->isPointerTy())
        Pointers.push_back(By);
      else if (takesAnySpace(U, Space))
        Ends.insert(cast<Instruction>(By));
      else
        return false;
    }
  for (Value *Pointer : Pointers)
    Pointer->mutateType(PointerType::get(Object.getContext(), Space));
  for (Instruction *I : Ends) {
    if (auto *Call = dyn_cast<IntrinsicInst>(I)) {
      SmallVector<Type *, 4> Params, Overloads;
      for (const Value *Arg : Call->args())
        Params.push_back(Arg->getType());
      Intrinsic::getIntrinsicSignature(
          Call->getIntrinsicID(),
          FunctionType::get(Call->getType(), Params, false), Overloads);
      Call->setCalledFunction(Intrinsic::getOrInsertDeclaration(
          Call->getModule(), Call->getIntrinsicID(), Overloads));
    } else if (isa<CastInst>(I) && I->getType() == Object.getType()) {
      replaceInstruction(*I, I->getOperand(0));
    }
  }
  return true;
}

static void makeAllocaPrivate(LoweringContext &C, Instruction &I) {
  if (moveToSpace(I, PrivateSpace))
    return;
  // A generic pointer can still point to it.
  if (I.getType()->getPointerAddressSpace() != GenericSpace)
    return C.Diags.error(ErrorKind::InvalidInstruction,
                         "an alloca whose address is passed on must be in "
                         "address space 0",
                         "allocate it there, and cast it to address space 4");
  Instruction *Private = C.IR.Insert(I.clone());
  Private->mutateType(C.IR.getPtrTy());
  for (User *U : make_early_inc_range(I.users()))
    if (auto *Marker = dyn_cast<LifetimeIntrinsic>(U))
      Marker->eraseFromParent();
  replaceInstruction(I, C.IR.CreateAddrSpaceCast(Private, I.getType()));
}

void makeAllocasPrivate(LoweringContext &C) {
  for (FunctionFlaws &Found : C.Flaws.functions())
    if (lowerEach(C, Found, Flaw::ForeignAlloca,
                  [&](Instruction &I) { makeAllocaPrivate(C, I); }))
      Found.reexamine();
}

/// Gives each function that uses \p G a copy.
static void copyIntoFunctions(LoweringContext &C, GlobalVariable &G) {
  SmallMapVector<Function *, AllocaInst *, 4> Copies;
  for (Use &U : make_early_inc_range(G.uses())) {
    auto *User = dyn_cast<Instruction>(U.getUser());
    if (!User)
      continue;
    AllocaInst *&Copy = Copies[User->getFunction()];
    if (!Copy) {
      C.IR.SetInsertPoint(User->getFunction()->front().begin());
      C.IR.SetCurrentDebugLocation({});
      Copy = C.IR.CreateAlloca(G.getValueType(), PrivateSpace);
      Copy->setAlignment(std::max(Copy->getAlign(), G.getAlign().valueOrOne()));
      C.IR.CreateStore(G.getInitializer(), Copy);
    }
    U.set(Copy);
  }
  for (auto [F, Copy] : Copies)
    if (Instruction *Escape = F->getCallingConv() == CallingConv::SPIR_KERNEL
                                  ? nullptr
                                  : findEscape(*Copy, IsaPred<ReturnInst>)) {
      C.Diags.error(
          ErrorKind::InvalidInstruction,
          "the address of '" + G.getName() +
              "', a constant in address space 0, outlives the function",
          "inline the function, or put the constant in address "
          "space 1 or 2");
      return locateError(C.Diags, *Escape);
    }
}

/// A generic pointer may point to a variable, but none is declared so.
void makeGenericVariablesGlobal(LoweringContext &C) {
  for (GlobalVariable &G : make_early_inc_range(C.M.globals())) {
    if (G.getAddressSpace() != GenericSpace ||
        G.getSection() == "llvm.metadata")
      continue;
    auto *New = new GlobalVariable(
        C.M, G.getValueType(), G.isConstant(), G.getLinkage(),
        G.hasInitializer() ? G.getInitializer() : nullptr, "", &G,
        GlobalValue::NotThreadLocal, GlobalSpace);
    New->copyAttributesFrom(&G);
    New->copyMetadata(&G, 0);
    New->takeName(&G);
    G.replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(New, G.getType()));
    G.eraseFromParent();
  }
}

/// SPIR-V has no variable of private storage outside a function.
void localizePrivateConstants(LoweringContext &C) {
  auto IsPrivateConstant = [](const GlobalVariable &G) {
    return G.getAddressSpace() == PrivateSpace && G.isConstant() &&
           G.hasInitializer() && G.getSection() != "llvm.metadata";
  };
  // One constant may hold the address of another, which is then used anew.
  for (unsigned Round = 0, Erased = 1; Erased && Round <= MaxNesting; ++Round) {
    Erased = 0;
    for (GlobalVariable &G : make_early_inc_range(C.M.globals())) {
      if (!IsPrivateConstant(G) || C.Diags.failed())
        continue;
      convertUsersOfConstantsToInstructions({&G});
      G.removeDeadConstantUsers();
      if (allocSize(C.M.getDataLayout(), G.getValueType()) > MaxCopiedBytes &&
          !G.use_empty() && !G.getInitializer()->needsRelocation() &&
          moveToSpace(G, ConstantSpace))
        continue;
      copyIntoFunctions(C, G);
      if (G.use_empty()) {
        G.eraseFromParent();
        ++Erased;
      }
    }
  }
}

} // namespace spirv

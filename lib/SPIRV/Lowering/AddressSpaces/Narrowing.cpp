// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Gives each pointer in a PointerFlow the narrowest address space that it can
// have. A node changes its space at most twice, so the work is linear.

#include "Lowering/AddressSpaces/PointerFlow.h"
#include "Lowering/Rewriting.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

namespace spirv {

void PointerFlow::spreadFrom(unsigned Start) {
  for (SmallVector<unsigned> Work{Start}; !Work.empty();) {
    const Node &From = Nodes[Work.pop_back_val()];
    for (unsigned Next : From.Next) {
      unsigned &Space = Nodes[Next].Space;
      if (Space == From.Space || Space == GenericSpace)
        continue;
      Space = Space == Unknown ? From.Space : unsigned(GenericSpace);
      Work.push_back(Next);
    }
  }
}

void PointerFlow::propagate() {
  for (unsigned I = 0; I < Nodes.size(); ++I)
    if (Nodes[I].Space != Unknown)
      spreadFrom(I);
  // What is left is only ever null, or never runs. Any space will do, and every
  // device has the global one.
  unsigned Space = Followed->getAddressSpace();
  for (unsigned I = 0; I < Nodes.size(); ++I)
    if (Nodes[I].Space == Unknown) {
      Nodes[I].Space = Space == GenericSpace ? unsigned(GlobalSpace) : Space;
      spreadFrom(I);
    }
}

/// A workaround for Intel's CPU runtime, which assumes that a private parameter
/// points elsewhere than any generic pointer that is loaded from memory. So an
/// address that may be kept in memory passes between functions as generic.
void PointerFlow::widenEscapedPrivateParameters() {
  IntEqClasses Classes = findClasses();
  BitVector Escapes(Classes.getNumClasses());
  for (const PointerUse &Each : Uses)
    if (Each.Does == Role::NeedsSpace && Each.From != Unknown)
      Escapes.set(Classes[Each.From]);
  for (unsigned I = 0; I < Nodes.size(); ++I)
    if (Nodes[I].Space == PrivateSpace && Escapes[Classes[I]] &&
        isa<Argument, Function>(Nodes[I].Is.getPointer())) {
      Nodes[I].Space = GenericSpace;
      spreadFrom(I);
    }
}

void PointerFlow::retypeSignature(Function &Old) {
  SmallVector<Type *, 8> Params;
  for (const Argument &A : Old.args())
    Params.push_back(A.getType());
  auto Result = NodeOf.find(Key(&Old, true));
  FunctionType *Ty = FunctionType::get(
      Result == NodeOf.end() ? Old.getReturnType()
                             : C.IR.getPtrTy(Nodes[Result->second].Space),
      Params, Old.isVarArg());
  SmallVector<CallInst *, 8> Calls = callsTo(Old);
  Function &New = moveToSignature(Old, Ty);
  for (auto [Was, Is] : zip(Old.args(), New.args())) {
    Was.replaceAllUsesWith(&Is);
    // The result may have become another type than the parameter.
    Is.removeAttr(Attribute::Returned);
  }
  for (CallInst *Call : Calls) {
    Call->mutateFunctionType(Ty);
    for (unsigned I = 0; I < Call->arg_size(); ++I)
      Call->removeParamAttr(I, Attribute::Returned);
  }
  Old.eraseFromParent();
}

/// Leaves operands that have another type than their users want.
void PointerFlow::retypeValues() {
  SmallSetVector<Function *, 8> Signatures;
  SmallVector<Instruction *> Casts;
  for (const Node &Each : Nodes) {
    Value *V = Each.Is.getPointer();
    PointerType *Ty = C.IR.getPtrTy(Each.Space);
    if (Ty == Followed)
      continue;
    if (Each.Is.getInt() && isa<Function>(V))
      Signatures.insert(cast<Function>(V));
    else if (Each.Is.getInt())
      cast<AllocaInst>(V)->setAllocatedType(Ty);
    else if (V->getType() == Followed)
      V->mutateType(Ty);
    if (auto *A = dyn_cast<Argument>(V))
      Signatures.insert(A->getParent());
    else if (auto *Cast = dyn_cast<AddrSpaceCastInst>(V))
      Casts.push_back(Cast);
  }
  for (Instruction *Cast : Casts) {
    Cast->replaceAllUsesWith(Cast->getOperand(0));
    Cast->eraseFromParent();
  }
  for (Function *F : Signatures)
    retypeSignature(*F);
}

/// Casts \p Pointer where it is defined, so that the cast serves all its uses.
static Value *castAtDefinition(Value *Pointer, Type *Ty) {
  if (auto *Known = dyn_cast<Constant>(Pointer))
    return ConstantExpr::getAddrSpaceCast(Known, Ty);
  auto *I = dyn_cast<Instruction>(Pointer);
  std::optional<BasicBlock::iterator> At =
      I ? I->getInsertionPointAfterDef()
        : cast<Argument>(Pointer)->getParent()->front().begin();
  // Only `callbr` has no such place, and the writer refuses that.
  return At ? new AddrSpaceCastInst(Pointer, Ty, "", *At)
            : static_cast<Value *>(PoisonValue::get(Ty));
}

Instruction *PointerFlow::narrow() {
  propagate();
  if (Followed->getAddressSpace() == GenericSpace)
    widenEscapedPrivateParameters();
  retypeValues();
  Instruction *CastBack = nullptr;
  DenseMap<std::pair<Value *, Type *>, Value *> Made;
  SmallSetVector<CallInst *, 8> Overloaded;
  SmallVector<Instruction *> Casts;
  for (const PointerUse &Each : Uses) {
    Use &U = *Each.U;
    auto *By = cast<Instruction>(U.getUser());
    if (Each.Does != Role::PassesOn && Each.Does != Role::NeedsSpace) {
      if (Each.Does == Role::Casts && By->getType() == U->getType())
        Casts.push_back(By);
      else if (isa<CallInst>(By) && U->getType() != Followed)
        Overloaded.insert(cast<CallInst>(By));
      continue;
    }
    Type *Wanted = Each.Does == Role::PassesOn
                       ? C.IR.getPtrTy(Nodes[Each.To].Space)
                       : Followed;
    if (U->getType() == Wanted)
      continue;
    if (Each.From == Unknown) {
      U.set(isa<UndefValue>(U) ? UndefValue::get(Wanted) : getZero(Wanted));
      continue;
    }
    if (!CastBack && Wanted == Followed)
      CastBack = By;
    Value *&Cast = Made[{U.get(), Wanted}];
    if (!Cast)
      Cast = castAtDefinition(U, Wanted);
    U.set(Cast);
  }
  for (CallInst *Call : Overloaded)
    selectOverload(*Call, Call->getType());
  for (Instruction *Cast : Casts) {
    Cast->replaceAllUsesWith(Cast->getOperand(0));
    Cast->eraseFromParent();
  }
  return CastBack;
}

} // namespace spirv
